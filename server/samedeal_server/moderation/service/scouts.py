"""Players luckier than anyone can be, as is someone who has seen the deal before.

A flag asks for a look, and changes nothing.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from samedeal_engine import Record, coach
from samedeal_server import limits
from samedeal_server.batches import in_batches
from samedeal_server.boards.store.boards import BoardStore, unpack
from samedeal_server.games.store import gamelog
from samedeal_server.ids import DailyId, GameRef, PlayerId
from samedeal_server.moderation import messages
from samedeal_server.moderation.store import EvidenceStore, FortuneStore, Measured
from samedeal_server.players.store import PlayerStore
from samedeal_server.workers.scheduler import Priority, Scheduler

_OWNER = "scouts"  # to the solver, this is one more player who wants reviews


class _Result(NamedTuple):
    daily: DailyId
    score: int


def measure(log: str) -> Measured | None:
    """The luck of a game's ranked part. This runs in a worker."""
    try:
        header, entries = gamelog.split(log)
        game, actions = header.deal(), []
        for action, at_ms in gamelog.decode(header.variant, entries):
            if (after := game.act(action, at_ms)).ranked.frozen:
                break
            game = after
            actions.append(action)
    except (ValueError, TypeError, IndexError):
        return None  # a damaged game is an audit's to name
    return Measured(coach.fortune(Record(header.variant, header.seed, actions)), game.position.won)


@dataclass
class Scouts:
    _board_store: BoardStore
    _evidence: EvidenceStore
    _fortunes: FortuneStore
    _player_store: PlayerStore
    _scheduler: Scheduler
    _variants: Sequence[str]

    async def flagged(self, date: dt.date) -> list[messages.Lucky]:
        """Among the top rows of that day's boards, by each player's latest games up to it."""
        found = []
        for daily in (DailyId(variant, date) for variant in self._variants):
            for player, results in (await self._latest_results(daily)).items():
                if lucky := await self._judge(player, daily.variant, results):
                    found.append(lucky)
        return found

    async def _latest_results(self, last: DailyId) -> dict[PlayerId, list[_Result]]:
        """From the boards, which leave out the hidden and the void, and outlast an account."""
        rows = (await self._board_store.slice(last, "day", 0, limits.SCOUTED_ROWS)).rows
        latest: dict[PlayerId, list[_Result]] = {player: [] for player, _ in rows}
        for days_ago in range(limits.SCOUTED_DAYS):
            daily = last._replace(date=last.date - dt.timedelta(days=days_ago))
            players = [p for p, results in latest.items() if len(results) < coach.SCOUT_GAMES]
            if not players:
                break
            for player, value in (await self._board_store.values(daily, "day", players)).items():
                if score := unpack(value).score:  # a game that was only opened tells nothing
                    latest[player].insert(0, _Result(daily, score))
        return latest

    async def _judge(
        self, player: PlayerId, variant: str, results: list[_Result]
    ) -> messages.Lucky | None:
        found = await in_batches(partial(self._measured, player), results, self._scheduler.cores)
        games = {result: measured for result, measured in found.items() if measured}
        if not coach.is_scouting([measured.fortune for measured in games.values()]):
            return None
        return {
            "player": (await self._player_store.shown([player]))[player],
            "variant": variant,
            "games": [
                {
                    "game": GameRef.of_daily(daily, player).id,
                    "date": str(daily.date),
                    "score": score,
                    "won": won,
                    "luck": round(fortune.luck, 1),
                    "usual": round(fortune.usual, 1),
                    "copied": fortune.copied,
                }
                for (daily, score), (fortune, won) in games.items()
            ],
        }

    async def _measured(self, player: PlayerId, result: _Result) -> Measured | None:
        [evidence] = await self._evidence.read(result.daily, [player])
        log = evidence.log or ""
        if known := await self._fortunes.get(result.daily, player, log):
            return known
        if measured := await self._scheduler.run(Priority.REVIEW, _OWNER, measure, log):
            await self._fortunes.put(result.daily, player, log, measured)
        return measured
