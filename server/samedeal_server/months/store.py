"""What is kept of a group's finished months."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_server.ids import PlayerId
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection


class Frozen(NamedTuple):
    members: list[PlayerId]  # when the month closed
    champions: dict[str, dict[PlayerId, int]]  # by variant, with their points
    hidden: list[PlayerId]  # those of the members who were so then


@dataclass
class MonthStore:
    _redis: RedisConnection

    async def months(self, group: str) -> list[str]:
        """Those that are frozen, the latest first."""
        return sorted(await self._redis.call("HKEYS", keys.of_group(group).months), reverse=True)

    async def get(self, group: str, month: str) -> Frozen | None:
        text = await self._redis.call("HGET", keys.of_group(group).months, month)
        return Frozen(*json.loads(text)) if text else None

    async def freeze(self, group: str, month: str, frozen: Frozen, closes_ms: int) -> None:
        """The first to do so wins. Departures before the close are then forgotten."""
        names = keys.of_group(group)
        used = [names.group, names.months, names.departures]
        await self._redis.run("month_freeze", used, month, json.dumps(frozen), closes_ms)

    async def forget(self, group: str, months: Sequence[str]) -> None:
        await self._redis.call("HDEL", keys.of_group(group).months, *months)
