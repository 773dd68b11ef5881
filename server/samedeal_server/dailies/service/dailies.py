"""A daily's public facts, and its closing."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from samedeal_engine import VARIANTS, commitment_of
from samedeal_server import wire
from samedeal_server.calendar.service import ONE_DAY, Calendar
from samedeal_server.calendar.store import CalendarStore
from samedeal_server.dailies import messages
from samedeal_server.dailies.store.dailies import DailyStore, Scheduled
from samedeal_server.games.store.games import GameStore
from samedeal_server.ids import DailyId, GameRef
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.wire import DayState


def public_seed(seed: str, state: DayState) -> str | None:
    """The one rule for a daily's seed, wherever it is told."""
    return seed if state == "closed" else None


@dataclass
class Dailies:
    _store: DailyStore
    _calendar_store: CalendarStore
    _game_store: GameStore
    _calendar: Calendar
    _variants: Sequence[str]

    async def scheduled(self, daily: DailyId) -> Scheduled:
        if scheduled := await self._store.get(daily):
            return scheduled
        is_today = daily.date == (await self._calendar.today()).date
        raise Refusal(Reason.deal_not_ready if is_today else Reason.no_daily)

    async def state(self, daily: DailyId, scheduled: Scheduled | None = None) -> wire.DayState:
        """A seed must not be told while its board can change, so a day is marked closed first.

        The mark then holds, whatever the clock says later.
        """
        scheduled = scheduled or await self._store.get(daily)
        if scheduled and scheduled.closed:
            return "closed"
        state = await self._calendar.state(daily.date)
        if state == "closed":
            await self._store.close(daily)
        return state

    async def is_in_play(self, seed: str) -> bool:
        """Whether a day that has opened and not yet closed has this seed, in any variant."""
        date = await self._store.last_date_of(seed)
        if date is None or date > (await self._calendar.today()).date:
            return False
        states = [await self.state(d) for d in await self._store.holders(seed, date)]
        return any(state != "closed" for state in states)

    async def describe(self, daily: DailyId, scheduled: Scheduled) -> messages.Daily:
        deal, state = scheduled.deal, await self.state(daily, scheduled)
        return {
            "date": str(daily.date),
            "variant": daily.variant,
            "commitment": commitment_of(deal.seed),
            "seed": public_seed(deal.seed, state),
            "difficulty": deal.difficulty,
            "par": deal.par,
            "state": state,
            "void": scheduled.void,
            "mine": None,
        }

    async def on(self, dates: Sequence[dt.date]) -> dict[DailyId, messages.Daily]:
        """Those that have a deal, up to today."""
        today = (await self._calendar.today()).date
        found = await self._store.on((date for date in dates if date <= today), self._variants)
        return {daily: await self.describe(daily, one) for daily, one in found.items()}

    async def settle(self, name: str) -> int | None:
        """The end of the day of that date, and of any before it that no server saw."""
        await self.close_ended_days()
        date = dt.date.fromisoformat(name)
        if date < await self._calendar_store.to_compact():
            return None
        return await self._calendar.closes_ms(date)

    async def close_ended_days(self) -> None:
        """Their games are then compacted too, as most will never grow again."""
        await self._calendar.today()
        date = await self._calendar_store.to_compact()
        while date < (await self._calendar.today()).date:
            for daily in (DailyId(variant, date) for variant in VARIANTS):
                if await self.state(daily) != "closed":
                    return
                async for players in self._store.players(daily):
                    games = (GameRef.of_daily(daily, player) for player in players)
                    await asyncio.gather(*map(self._game_store.compact, games))
            date += ONE_DAY
            await self._calendar_store.set_to_compact(date)
