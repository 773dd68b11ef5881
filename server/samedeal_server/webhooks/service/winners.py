"""Telling a group's hook who won each day."""

import datetime as dt
from dataclasses import dataclass

from samedeal_engine import VARIANTS
from samedeal_server import limits
from samedeal_server.boards.service import Boards
from samedeal_server.boards.store.boards import unpack
from samedeal_server.calendar.service import ONE_DAY, Calendar
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.groups.store import GroupStore, members_at
from samedeal_server.ids import DailyId
from samedeal_server.webhooks.service.webhooks import Webhooks
from samedeal_server.webhooks.store import HookStore


@dataclass
class DayWinners:
    _store: HookStore
    _group_store: GroupStore
    _boards: Boards
    _calendar: Calendar
    _dailies: Dailies
    _webhooks: Webhooks

    async def settle(self, group: str) -> int | None:
        """It looks a few days back, for those that closed while no server ran."""
        hook = await self._store.get(group)
        if hook is None or hook.problem == "gone":
            return None
        date = (await self._calendar.today()).date - limits.WEBHOOK_DAYS_BACK * ONE_DAY
        while await self._calendar.state(date) == "closed":
            if (closes_ms := await self._calendar.closes_ms(date)) > hook.set_ms:
                await self._tell(group, date, closes_ms)
            date += ONE_DAY
        return await self._calendar.closes_ms(date)

    async def _tell(self, group: str, date: dt.date, closes_ms: int) -> None:
        members, winners = members_at(await self._group_store.stays(group), closes_ms), {}
        for daily in (DailyId(variant, date) for variant in VARIANTS):
            await self._dailies.state(daily)  # marks it closed
            if results := await self._boards.results(daily, members):
                best = max(results.values())
                first = [player for player, result in results.items() if result == best]
                if score := unpack(best).score:
                    winners[daily.variant] = score, first
        if winners:
            await self._webhooks.day_closed(group, date, winners)
