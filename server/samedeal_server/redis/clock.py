"""Time is the store's, so that every server process agrees on it."""

import time
from contextlib import suppress
from typing import Protocol

from samedeal_server import limits
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection
from samedeal_server.redis.failures import StoreDown


class Clock(Protocol):
    def now_ms(self) -> int: ...

    async def sync(self) -> None: ...


class StoreClock:
    """It runs on the monotonic clock, so this machine's own date never matters."""

    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis
        self._offset_ms = 0

    def now_ms(self) -> int:
        return time.monotonic_ns() // 1_000_000 + self._offset_ms

    async def sync(self) -> None:
        before_ms = time.monotonic_ns() // 1_000_000
        seconds, microseconds = await self._redis.run("time", [keys.CALENDAR])
        store_ms = int(seconds) * 1000 + int(microseconds) // 1000
        # The store read its clock between our two readings: move ours only as far as that proves.
        proven_ms = min(max(store_ms, before_ms + self._offset_ms), self.now_ms())
        self._offset_ms += store_ms - proven_ms


class SiteClock:
    """A clock that doubts a leap of more than a day until the new time has lasted some minutes.

    A wrong clock looks just like a site that was switched off for months. So play goes by
    `now_ms`, and whatever cannot be taken back goes by `sure_ms`.
    """

    def __init__(self, redis: RedisConnection, source: Clock, takes_notes: bool) -> None:
        """Only a server `takes_notes`: a command sees too little of a time to believe it."""
        self._takes_notes = takes_notes
        self._redis = redis
        self._source = source
        self._believed_ms = 0  # the latest time that the site has believed, to within a minute
        self.now_ms = source.now_ms

    @property
    def in_doubt(self) -> bool:
        return self.now_ms() > self._believed_ms + limits.LEAP_MS

    def sure_ms(self) -> int:
        """The time, or while that is in doubt, the time before the leap."""
        return self._believed_ms if self.in_doubt else self.now_ms()

    def ms_for(self, made_ms: int) -> int:
        """The time for something made then. One from before a leap waits until that is believed."""
        return self.now_ms() if made_ms > self.now_ms() - limits.DAY_MS // 2 else self.sure_ms()

    def latest_ms(self) -> int:
        """To count an expiry from, which a clock that is behind would bring forward."""
        return max(self.now_ms(), self._believed_ms)

    async def sync(self) -> None:
        await self._source.sync()
        with suppress(StoreDown):  # a store that refuses writes can still be read
            arguments = self.now_ms(), int(self._takes_notes)
            believed = await self._redis.run("time_note", [keys.CALENDAR], *arguments)
            self._believed_ms = int(believed)


def is_in_time(until_ms: int, lifetime_ms: int, now_ms: int) -> bool:
    """For a link or a session. One made while the clock was ahead must not outlive its term."""
    return 0 < until_ms - now_ms <= lifetime_ms + limits.HOUR_MS
