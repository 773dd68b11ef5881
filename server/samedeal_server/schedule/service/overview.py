"""The calendar as an admin sees it, coming days included."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.calendar.service import Calendar, days_of_month
from samedeal_server.calendar.store import CalendarStore
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.schedule import messages


@dataclass
class Overview:
    _calendar_store: CalendarStore
    _daily_store: DailyStore
    _moderation_store: ModerationStore
    _calendar: Calendar
    _dailies: Dailies
    _variants: Sequence[str]

    async def month(self, month: str | None, viewer: PlayerId) -> messages.PlannedMonth:
        today = (await self._calendar.today()).date
        dates = days_of_month(month, today)
        dailies = await self._daily_store.on(dates, self._variants)
        found = await asyncio.gather(*(self.describe(daily, viewer) for daily in dailies))
        void = await self._calendar_store.void_days()
        return {
            "month": f"{dates[0]:%Y-%m}",
            "today": str(today),
            "dailies": [daily for daily in found if daily],
            "void": [str(date) for date in dates if date in void],
        }

    async def describe(self, daily: DailyId, viewer: PlayerId) -> messages.PlannedDaily | None:
        scheduled = await self._daily_store.get(daily)
        if scheduled is None:
            return None
        players, wins = await self._moderation_store.count_players_and_wins(daily)
        return {
            **await self._dailies.describe(daily, scheduled),
            "skill": scheduled.deal.skill,
            "fair": scheduled.deal.fair,
            "started": scheduled.started,
            "players": players,
            "wins": wins,
            "previewed": await self._moderation_store.has_previewed(daily, viewer),
        }
