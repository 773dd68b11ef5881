"""What two players have had to do with each other."""

from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.ids import PlayerId, TournamentId
from samedeal_server.ratings.messages import HeadToHead
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection


@dataclass
class PairStore:
    _redis: RedisConnection

    async def meet(self, one: PlayerId, other: PlayerId, duel: TournamentId, now_ms: int) -> bool:
        """False if they have had as many rated duels as a day allows."""
        return bool(
            await self._redis.run("pair_meet", [keys.of_pair(one, other).met], duel, now_ms)
        )

    async def meetings(self, one: PlayerId, other: PlayerId, now_ms: int) -> int:
        since = f"({now_ms - limits.DAY_MS}"
        return int(await self._redis.call("ZCOUNT", keys.of_pair(one, other).met, since, "+inf"))

    async def unmeet(self, one: PlayerId, other: PlayerId, duel: TournamentId) -> None:
        await self._redis.call("ZREM", keys.of_pair(one, other).met, duel)

    async def note(
        self, one: PlayerId, other: PlayerId, duel: TournamentId, winner: PlayerId | None
    ) -> None:
        await self._redis.call("HSET", keys.of_pair(one, other).winners, duel, winner or "")

    async def record(self, one: PlayerId, other: PlayerId) -> HeadToHead:
        winners = await self._redis.call("HVALS", keys.of_pair(one, other).winners)
        wins, draws, losses = (winners.count(winner) for winner in (one, "", other))
        return {"wins": wins, "draws": draws, "losses": losses}
