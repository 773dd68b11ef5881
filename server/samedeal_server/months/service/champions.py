"""The winners of a group's finished months."""

import datetime as dt
from dataclasses import dataclass

from samedeal_engine import VARIANTS
from samedeal_server import limits
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.calendar.service import ONE_DAY, Calendar
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.endings.store import DueStore
from samedeal_server.groups.store import GroupStore, Stay, members_at
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.months import messages
from samedeal_server.months.service.tables import MonthTables, dates_of, month_of
from samedeal_server.months.store import Frozen, MonthStore
from samedeal_server.players.store import PlayerStore


@dataclass
class Champions:
    _store: MonthStore
    _due: DueStore
    _group_store: GroupStore
    _moderation_store: ModerationStore
    _player_store: PlayerStore
    _calendar: Calendar
    _dailies: Dailies
    _tables: MonthTables

    async def settle(self, group: str) -> int | None:
        """Freezes each month that has closed, as of its close, however long ago that was."""
        if not (stays := await self._group_store.stays(group)):
            return None
        month = await self._first_unfrozen(group, stays)
        while await self._tables.has_closed(month):
            await self._freeze(group, month, stays)
            month = _after(month)
            stays = await self._group_store.stays(group)
        return await self._tables.closes_ms(month)

    async def page(self, group: str, variant: str, offset: int) -> messages.GroupChampions:
        await self._forget_false_future(group)
        await self.settle(group)  # a page asks the moment that a month closes
        months, end = await self._store.months(group), offset + limits.CHAMPIONS_PAGE
        found: list[messages.MonthChampions] = []
        for month in months[offset:end]:
            if winners := await self._winners(group, variant, month):
                listed = list(winners)[: limits.SHOWN_CHAMPIONS]
                named = await self._player_store.shown(listed)
                found.append(
                    {
                        "month": month,
                        "points": max(winners.values()),
                        "players": [named[player] for player in listed],
                        "shared_by": len(winners),
                    }
                )
        return {"months": found, "next": end if end < len(months) else None}

    async def _winners(self, group: str, variant: str, month: str) -> dict[PlayerId, int]:
        members, champions, were_hidden = await self._store.get(group, month) or Frozen([], {}, [])
        hidden = await self._moderation_store.hidden_among(members)
        if hidden == set(were_hidden):
            return champions.get(variant, {})
        others = [member for member in members if member not in hidden]
        return (await self._tables.among(others, variant, month)).leaders

    async def _first_unfrozen(self, group: str, stays: list[Stay]) -> str:
        if frozen := await self._store.months(group):
            return _after(frozen[0])
        today = (await self._calendar.today()).date
        oldest = today - dt.timedelta(days=30 * limits.MONTHS_PER_GROUP)
        began = self._calendar.date_at(min(stay.joined_ms for stay in stays))
        return month_of(min(max(began, oldest), today))

    async def _freeze(self, group: str, month: str, stays: list[Stay]) -> None:
        closes_ms = await self._tables.closes_ms(month)
        members, champions = members_at(stays, closes_ms), {}
        hidden = sorted(await self._moderation_store.hidden_among(members))
        for variant in VARIANTS:
            await self._dailies.state(DailyId(variant, dates_of(month)[-1]))  # marks it closed
            if leaders := (await self._tables.among(members, variant, month)).leaders:
                champions[variant] = leaders
        await self._store.freeze(group, month, Frozen(members, champions, hidden), closes_ms)

    async def _forget_false_future(self, group: str) -> None:
        """A wrong clock may have frozen months that the calendar has since come back to."""
        present = month_of((await self._calendar.today()).date)
        if early := [month for month in await self._store.months(group) if month >= present]:
            await self._due.add("group", group, await self._tables.closes_ms(present))
            await self._store.forget(group, early)


def _after(month: str) -> str:
    return month_of(dates_of(month)[-1] + ONE_DAY)
