"""The limits per player and per address. Each server process counts for itself."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from samedeal_server.limits import MINUTE_MS, Rate
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal

_MOST_DEBT_MS = MINUTE_MS // 2


class Rates:
    def __init__(self, clock: Clock, enabled: bool) -> None:
        self.enabled = enabled
        self._clock = clock
        # A token bucket, kept as the time at which it will be full again.
        self._full_ms: dict[tuple[str, str], float] = {}
        self._held: Counter[tuple[Reason, str]] = Counter()

    def spend(self, rate: Rate, who: str, tokens: int = 1, on_credit: bool = False) -> None:
        """For work that is already done, spend `on_credit`: it is the next request that waits."""
        if not self.enabled:
            return
        now_ms, token_ms = self._clock.now_ms(), 1000 / rate.per_second
        full_ms = self._full_ms.get((rate.name, who), 0)
        if not now_ms < full_ms < now_ms + rate.burst * token_ms + MINUTE_MS:
            full_ms = now_ms  # it has filled up, or the clock has gone back
        full_ms += tokens * token_ms
        if full_ms - now_ms > rate.burst * token_ms and not on_credit:
            raise Refusal(Reason.too_fast, what=rate.name)
        self._full_ms[rate.name, who] = min(full_ms, now_ms + rate.burst * token_ms + _MOST_DEBT_MS)

    @contextmanager
    def hold(self, who: str, most: int, reason: Reason) -> Iterator[None]:
        """One of the `most` things that `who` may have at once."""
        key = reason, who
        if self.enabled and self._held[key] >= most:
            raise Refusal(reason)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]

    async def forget_full_buckets(self) -> None:
        now_ms = self._clock.now_ms()
        self._full_ms = {key: ms for key, ms in self._full_ms.items() if ms > now_ms}
