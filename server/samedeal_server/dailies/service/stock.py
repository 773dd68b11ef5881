"""Keeping deals in stock: two weeks of dailies, and pools for races and solo games.

A server tends each variant by itself, so that one which cannot be picked holds up no other.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from itertools import count

import structlog

from samedeal_server import limits
from samedeal_server.calendar.service import ONE_DAY, Calendar
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.deals.service import DIFFICULTIES, difficulty_of, picked_deal
from samedeal_server.deals.store import Deal, PoolStore
from samedeal_server.ids import DailyId
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.wire import Difficulty
from samedeal_server.workers import jobs
from samedeal_server.workers.scheduler import OPERATOR, Priority, Scheduler

log = structlog.get_logger()


@dataclass
class Stock:
    _store: DailyStore
    _pool_store: PoolStore
    _clock: Clock
    _calendar: Calendar
    _scheduler: Scheduler
    _variants: Sequence[str]

    async def missing(self, days: int, variants: Sequence[str] = ()) -> list[DailyId]:
        """From today on, in order. By default, of every variant on offer."""
        today, variants = (await self._calendar.today()).date, variants or self._variants
        dates = [today + n * ONE_DAY for n in range(days)]
        found = await self._store.on(dates, variants)
        return [daily for d in dates for v in variants if (daily := DailyId(v, d)) not in found]

    async def days_ahead(self, variant: str) -> int:
        """How many in a row have a deal, from today on, up to those that a server keeps."""
        today, most = (await self._calendar.today()).date, limits.DAYS_AHEAD + 1
        found = await self._store.on([today + n * ONE_DAY for n in range(most)], [variant])
        return next(n for n in count() if DailyId(variant, today + n * ONE_DAY) not in found)

    async def fill(self, dailies: Sequence[DailyId]) -> AsyncIterator[DailyId]:
        """Pick a deal for each that has none, and yield it when done."""
        cores = self._scheduler.cores
        for start in range(0, len(dailies), cores):
            some = dailies[start : start + cores]
            await asyncio.gather(*(self._fill(daily, Priority.ADMIN, OPERATOR) for daily in some))
            for daily in some:
                yield daily

    async def keep_today(self, variant: str) -> None:
        """Players wait for today's deal, and soon will for tomorrow's."""
        today = await self._calendar.today()
        await self._fill(DailyId(variant, today.date), Priority.DEAL, variant)
        if today.ends_ms - self._clock.now_ms() < limits.HOUR_MS:
            await self._fill(DailyId(variant, today.date + ONE_DAY), Priority.DEAL, variant)

    async def keep_ahead(self, variant: str) -> None:
        """Fill the pools and the coming days by turns, once today has its deal."""
        today = DailyId(variant, (await self._calendar.today()).date)
        missing = await self.missing(limits.DAYS_AHEAD + 1, [variant])
        while today not in missing and (await self._add_to_a_pool(variant) or missing):
            if missing:
                await self._fill(missing.pop(0), Priority.STOCK, variant)

    async def _add_to_a_pool(self, variant: str) -> bool:
        """To the emptiest. False if all are full."""
        sizes = await asyncio.gather(*(self._pool_store.size(variant, one) for one in DIFFICULTIES))
        if min(sizes) >= limits.POOLED_DEALS:
            return False
        difficulty = DIFFICULTIES[sizes.index(min(sizes))]
        deal = await self._pick(variant, difficulty, Priority.STOCK, variant)
        await self._pool_store.add(variant, deal)
        return True

    async def _fill(self, daily: DailyId, priority: Priority, owner: str) -> None:
        if not await self._store.get(daily):
            deal = await self._pick(daily.variant, difficulty_of(daily.date), priority, owner)
            await self._store.put(daily, deal, replace=False)

    async def _pick(
        self, variant: str, difficulty: Difficulty, priority: Priority, owner: str
    ) -> Deal:
        try:
            return picked_deal(
                await self._scheduler.run(priority, owner, jobs.pick, variant, difficulty)
            )
        except Refusal as refusal:
            timed_out = refusal.reason is Reason.deal_not_ready
            cause = f"none was found in {limits.PICK_SECONDS} s" if timed_out else str(refusal)
            log.warning("no deal was picked", variant=variant, difficulty=difficulty, cause=cause)
            raise
