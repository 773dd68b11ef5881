"""A month's table: points by place among the members, day by day."""

import asyncio
import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_server import limits
from samedeal_server.boards.service import Boards
from samedeal_server.calendar.service import Calendar, days_of_month
from samedeal_server.groups.store import Group, GroupStore, members_at
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.months import messages
from samedeal_server.months.store import MonthStore
from samedeal_server.places import Place, places_of, standings_of
from samedeal_server.players.store import PlayerStore


def month_of(date: dt.date) -> str:
    return f"{date:%Y-%m}"


def dates_of(month: str) -> list[dt.date]:
    return days_of_month(month, dt.date.min)


class Table(NamedTuple):
    standings: dict[PlayerId, Place]  # of those with a result, in order
    days: dict[dt.date, dict[PlayerId, Place]]

    @property
    def leaders(self) -> dict[PlayerId, int]:
        return {player: int(at.points) for player, at in self.standings.items() if at.rank == 1}


@dataclass
class MonthTables:
    _store: MonthStore
    _group_store: GroupStore
    _player_store: PlayerStore
    _boards: Boards
    _calendar: Calendar

    async def of_group(self, group: Group, daily: DailyId) -> tuple[messages.GroupMonth, Table]:
        """Of that daily's month and variant."""
        month = month_of(daily.date)
        final = await self.has_closed(month)
        # A month from before the group's time had no members, and so takes the present ones.
        members = (final and await self._members_at_close(group.id, month)) or group.members
        table = await self.among(members, daily.variant, month)
        named = await self._player_store.shown(table.standings)
        played = Counter(player for places in table.days.values() for player in places)
        shown: messages.GroupMonth = {
            "variant": daily.variant,
            "month": month,
            "final": final,
            "best_of": limits.MONTH_BEST_DAYS,
            "entries": [
                {
                    "rank": rank,
                    "player": named[player],
                    "points": int(points),
                    "days": played[player],
                }
                for player, (rank, points) in table.standings.items()
            ],
        }
        return shown, table

    async def among(self, members: Sequence[PlayerId], variant: str, month: str) -> Table:
        today = (await self._calendar.today()).date
        dates = [date for date in dates_of(month) if date <= today]
        reads = (self._boards.results(DailyId(variant, date), members) for date in dates)
        days = list(map(places_of, await asyncio.gather(*reads)))
        players = [member for member in members if any(member in places for places in days)]
        standings = standings_of(players, days, limits.MONTH_BEST_DAYS)
        return Table(standings, dict(zip(dates, days, strict=True)))

    async def has_closed(self, month: str) -> bool:
        return await self._calendar.state(dates_of(month)[-1]) == "closed"

    async def closes_ms(self, month: str) -> int:
        return await self._calendar.closes_ms(dates_of(month)[-1])

    async def _members_at_close(self, group: str, month: str) -> list[PlayerId]:
        if frozen := await self._store.get(group, month):
            return frozen.members
        return members_at(await self._group_store.stays(group), await self.closes_ms(month))
