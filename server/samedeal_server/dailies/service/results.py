"""The dailies as one player has played them: today, a month, the streak and the placings."""

import asyncio
import datetime as dt
from collections.abc import Mapping, Set
from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.boards.service import placing_of
from samedeal_server.boards.store.boards import BoardStore, Standing
from samedeal_server.calendar.service import ONE_DAY, Calendar, days_of_month
from samedeal_server.calendar.store import CalendarStore
from samedeal_server.dailies import messages
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.dailies.store.results import DayResult, ResultStore
from samedeal_server.games.store.history import HistoryStore
from samedeal_server.ids import DailyId, GameRef, PlayerId
from samedeal_server.redis.clock import Clock


def streak_of(won: Mapping[dt.date, int], excused: Set[dt.date], today: dt.date) -> messages.Streak:
    """`won` has a bit for each day from a date on. An excused day breaks no streak."""
    first, bits = min([today, *won]), 0
    for date, days_won in won.items():
        bits |= days_won << (date - first).days
    length = (today - first).days + 1
    days = bytearray(f"{bits:0{length}b}"[: -length - 1 : -1], "ascii")  # the first one first
    for index in ((date - first).days for date in excused if first <= date <= today):
        if days[index] == ord("0"):
            days[index] = ord("-")
    runs = days.replace(b"-", b"").split(b"0")
    return {"current": len(runs[-1]), "best": max(map(len, runs))}


@dataclass
class DailyResults:
    _store: ResultStore
    _board_store: BoardStore
    _calendar_store: CalendarStore
    _history: HistoryStore
    _clock: Clock
    _calendar: Calendar
    _dailies: Dailies

    async def with_results(
        self, player: PlayerId | None, dailies: dict[DailyId, messages.Daily]
    ) -> list[messages.Daily]:
        if player:
            for daily, result in (await self._store.of(player, list(dailies))).items():
                dailies[daily]["mine"] = shown_result(player, daily, result)
        return list(dailies.values())

    async def with_tries(
        self, player: PlayerId | None, dailies: dict[DailyId, messages.Daily]
    ) -> list[messages.Daily]:
        """Each result also leads to the player's last game of that deal."""
        if not player:
            return list(dailies.values())
        shown, found = await asyncio.gather(
            self.with_results(player, dailies), self._history.tries(player, list(dailies))
        )
        for daily, (latest, playing, won_score) in zip(shown, found, strict=True):
            if mine := daily["mine"]:
                mine.update({"latest": latest, "playing": playing, "won_score": won_score})
        return shown

    async def today(self, player: PlayerId | None) -> messages.Today:
        today = await self._calendar.today()
        dailies = await self._dailies.on([today.date])
        won = (await self._store.totals(player)).streak_days if player else {}
        return {
            "date": str(today.date),
            "ms_left": max(0, today.ends_ms - self._clock.now_ms()),
            "closing_ms_left": await self._calendar.closing_ms_left(),
            "dailies": await self.with_tries(player, dailies),
            "streak": await self.streak(won),
        }

    async def calendar(self, player: PlayerId | None, month: str | None) -> messages.Calendar:
        today = (await self._calendar.today()).date
        dates = days_of_month(month, today)
        dailies = await self.with_results(player, await self._dailies.on(dates))
        return {"month": f"{dates[0]:%Y-%m}", "today": str(today), "dailies": dailies}

    async def streak(self, won: Mapping[dt.date, int]) -> messages.Streak:
        """A day is excused if it is void, or can still be won."""
        today = (await self._calendar.today()).date
        excused = await self._calendar_store.void_days() | {today}
        if await self._calendar.state(today - ONE_DAY) != "closed":
            excused.add(today - ONE_DAY)
        return streak_of(won, excused, today)

    async def placings(self, player: PlayerId, last: DailyId) -> messages.Placings:
        """In the last days of a variant, up to that one."""
        dates = (last.date - dt.timedelta(days=n) for n in reversed(range(limits.PLACINGS_DAYS)))
        played = await self._store.of(player, [last._replace(date=d) for d in dates])
        found = await asyncio.gather(*(self._board_store.standing(d, player) for d in played))
        return {
            "placings": [
                {**placing_of(standing), "date": str(daily.date)}
                for daily, standing in zip(played, found, strict=True)
                if isinstance(standing, Standing)
            ]
        }


def shown_result(player: PlayerId, daily: DailyId, result: DayResult) -> messages.DayResult:
    score, won, solved = result
    return {
        "game": GameRef.of_daily(daily, player).id,
        "score": score,
        "won": won,
        "solved": solved,
    }
