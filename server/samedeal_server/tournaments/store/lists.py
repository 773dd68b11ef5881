"""The lists of tournaments: the site's, the home page's, a group's and a player's.

Each is in the order of ending, and those that have not ended come last. An entry is written
before what it stands for, so a reader passes over a spare one.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_server.ids import PlayerId, TournamentId
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection

_UNDER_WAY = 1 << 52


class List(NamedTuple):
    key: str
    owner: str | None = None  # the key that it does not outlast

    @classmethod
    def of_player(cls, player: PlayerId) -> "List":
        names = keys.of_player(player)
        return cls(names.tournaments, names.player)

    @classmethod
    def of_duellist(cls, player: PlayerId) -> "List":
        names = keys.of_player(player)
        return cls(names.duels, names.player)

    @classmethod
    def of_group(cls, group: str) -> "List":
        names = keys.of_group(group)
        return cls(names.tournaments, names.group)


EVERY, FEATURED = List(keys.TOURNAMENTS), List(keys.FEATURED)


@dataclass
class ListStore:
    _redis: RedisConnection

    async def add(self, to: List, tournament: TournamentId) -> None:
        if to.owner:
            await self._redis.run("tournament_listed", [to.owner, to.key], _UNDER_WAY, tournament)
        else:
            await self._redis.call("ZADD", to.key, "NX", _UNDER_WAY, tournament)

    async def remove(self, of: List, tournament: TournamentId) -> None:
        await self._redis.call("ZREM", of.key, tournament)

    async def note_end(self, of: List, tournament: TournamentId, ends_ms: int) -> None:
        await self._redis.call("ZADD", of.key, "XX", ends_ms, tournament)

    async def since(self, of: List, since_ms: int) -> list[TournamentId]:
        """Those that had not ended by then."""
        return list(await self._redis.call("ZRANGEBYSCORE", of.key, since_ms, "+inf"))

    async def under_way(self, of: List) -> list[TournamentId]:
        return await self.since(of, _UNDER_WAY)

    async def ended(self, of: List, offset: int, count: int) -> list[TournamentId]:
        """The latest first. A count of -1 is all."""
        span = (f"({_UNDER_WAY}", "-inf", "LIMIT", offset, count)
        return list(await self._redis.call("ZREVRANGEBYSCORE", of.key, *span))

    async def every(self) -> AsyncIterator[list[TournamentId]]:
        """Some at a time. One may come twice."""
        async for found in self._redis.scan("ZSCAN", keys.TOURNAMENTS, 200):
            yield list(found)
