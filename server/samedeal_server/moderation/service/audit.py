"""A day's games, replayed against its boards and its commitments. It only reads."""

import asyncio
import datetime as dt
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from samedeal_engine import VARIANTS
from samedeal_server import limits
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.calendar.service import ONE_DAY, Calendar
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.deals.store import Deal
from samedeal_server.ids import DailyId, GameRef, PlayerId
from samedeal_server.moderation.service.mismatches import (
    Findings,
    Mismatch,
    is_ranked,
    mismatches,
    of_winning_line,
)
from samedeal_server.moderation.service.round_audit import RoundAudit
from samedeal_server.moderation.store import EvidenceStore
from samedeal_server.workers.scheduler import Scheduler

_BATCH = 200


@dataclass
class Audit:
    _daily_store: DailyStore
    _evidence: EvidenceStore
    _moderation_store: ModerationStore
    _scheduler: Scheduler
    _calendar: Calendar
    _rounds: RoundAudit

    async def run(self, date: dt.date) -> Findings:
        """The whole day at once, with the first of its mismatches."""
        games, found = 0, list[Mismatch]()
        async for some in self.stream(date):
            games += some.games
            found += some.mismatches[: limits.SHOWN_MISMATCHES - len(found)]
        return Findings(games, found)

    async def count_rows(self, date: dt.date) -> int:
        dailies = (DailyId(variant, date) for variant in VARIANTS)
        counts = await asyncio.gather(*map(self._moderation_store.count_players_and_wins, dailies))
        return sum(players for players, _ in counts)

    async def stream(self, date: dt.date) -> AsyncIterator[Findings]:
        for daily in (DailyId(variant, date) for variant in VARIANTS):
            if scheduled := await self._daily_store.get(daily):
                committed_on = await self._daily_store.last_date_of(scheduled.deal.seed)
                problems = _of_deal(daily, scheduled.deal, committed_on)
                yield Findings(0, [Mismatch(str(daily), problem) for problem in problems])
            evidence, seen, ranked = self._evidence, set[PlayerId](), 0
            at_once = _BATCH * self._scheduler.cores
            for source in (evidence.players, evidence.players_by_key):
                async for players in _once_each(source(daily), seen, at_once):
                    batches = (players[n : n + _BATCH] for n in range(0, len(players), _BATCH))
                    for findings in await asyncio.gather(*(self._check(daily, b) for b in batches)):
                        ranked += findings.games
                        yield findings
                if ranked >= await evidence.count_ranked_games(daily):
                    break  # no game has lost its row, so none has to be searched for
        days = (date - ONE_DAY, date)
        ends_ms = [await self._calendar.closes_ms(day) - limits.LAST_HOUR_MS for day in days]
        async for findings in self._rounds.stream(*ends_ms):
            yield findings

    async def _check(self, daily: DailyId, players: list[PlayerId]) -> Findings:
        batch = await self._evidence.read(daily, players)
        found = await self._scheduler.for_operator(mismatches, daily.variant, batch)
        return Findings(
            sum(map(is_ranked, batch)),
            [Mismatch(GameRef.of_daily(daily, player).id, problem) for player, problem in found],
        )


async def _once_each(
    source: AsyncIterator[list[PlayerId]], seen: set[PlayerId], size: int
) -> AsyncIterator[list[PlayerId]]:
    waiting = list[PlayerId]()
    async for players in source:
        waiting += set(players) - seen
        seen.update(players)
        while len(waiting) >= size:
            yield waiting[:size]
            del waiting[:size]
    yield waiting


def _of_deal(daily: DailyId, deal: Deal, committed_on: dt.date | None) -> Iterator[str]:
    if committed_on != daily.date:
        yield "The seed does not match a commitment made for this date."
    yield from of_winning_line(daily.variant, deal.seed, deal.line)
