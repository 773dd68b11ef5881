"""Players, their sessions, their codes and their invitations. Secrets are stored as digests."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_server import limits, wire
from samedeal_server.ids import BOTS, PlayerId, digest, new_id
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs, whole


class Player(NamedTuple):
    id: PlayerId
    name: str
    named: bool
    created_ms: int
    recovery: str  # the recovery code's digest, or ""
    hidden: bool
    banned: bool
    barred_names: tuple[str, ...]  # those that an admin took away, the oldest first
    imposed_name: str  # the last that an admin gave
    link_batch: str  # a device link works only if it was made since this last changed


@dataclass
class PlayerStore:
    _redis: RedisConnection
    _site_id: str = ""

    async def site_id(self) -> str:
        """Tells this store's sessions from another's. It is made at first need."""
        while not self._site_id:
            self._site_id = await self._redis.call("HGET", keys.CALENDAR, "site_id") or ""
            if not self._site_id:
                await self._redis.call("HSETNX", keys.CALENDAR, "site_id", new_id())
        return self._site_id

    async def create(self, player: PlayerId, name: str, named: bool, now_ms: int) -> None:
        await self._redis.call("ZADD", keys.PLAYERS, now_ms, player)
        fields = ("name", name, "named", "1" if named else "", "created_ms", now_ms)
        await self._redis.call("HSET", keys.player_hash(player), *fields)

    async def note_seen(self, player: PlayerId, now_ms: int) -> None:
        """Does nothing to a player who has been deleted."""
        await self._redis.call("ZADD", keys.PLAYERS, "XX", "GT", now_ms, player)

    async def seen_ms(self, player: PlayerId) -> int | None:
        score = await self._redis.call("ZSCORE", keys.PLAYERS, player)
        return whole(score) if score else None

    async def last_seen_ms(self) -> AsyncIterator[dict[PlayerId, int]]:
        """Everyone, some at a time. One may come twice."""
        async for scores in self._redis.scan("ZSCAN", keys.PLAYERS, 200):
            yield {player: whole(score) for player, score in scores.items()}

    async def get(self, player: PlayerId) -> Player | None:
        fields = pairs(await self._redis.call("HGETALL", keys.player_hash(player)))
        if not fields:
            return None
        named, hidden, banned = (bool(fields.get(flag)) for flag in ("named", "hidden", "banned"))
        created_ms, recovery = int(fields["created_ms"]), fields.get("recovery", "")
        return Player(
            *(player, fields["name"], named, created_ms, recovery, hidden, banned),
            barred_names=tuple(fields.get("barred_names", "").splitlines()),
            imposed_name=fields.get("imposed_name", ""),
            link_batch=fields.get("link_batch", ""),
        )

    async def update(self, player: PlayerId, **fields: str) -> None:
        """Does nothing to a player who has been deleted."""
        flat = (part for pair in fields.items() for part in pair)
        await self._redis.run("update_hash", [keys.player_hash(player)], *flat)

    async def rename(self, player: Player, name: str) -> bool:
        """False if their barred names have changed since the player was read."""
        arguments = (name, "\n".join(player.barred_names))
        return bool(
            await self._redis.run("player_rename", [keys.player_hash(player.id)], *arguments)
        )

    async def impose_name(self, player: PlayerId, name: str, barred: Sequence[str]) -> None:
        barred_names = "\n".join(barred)
        await self.update(
            player, name=name, named="1", imposed_name=name, barred_names=barred_names
        )

    async def end_device_links(self, player: PlayerId) -> None:
        await self.update(player, link_batch=new_id())

    async def names(self, players: Iterable[PlayerId]) -> dict[PlayerId, str]:
        """A deleted player's name is empty."""
        calls = {p: self._redis.call("HGET", keys.player_hash(p), "name") for p in set(players)}
        names = await asyncio.gather(*calls.values())
        return {player: name or "" for player, name in zip(calls, names, strict=True)}

    async def shown(self, players: Iterable[PlayerId]) -> dict[PlayerId, wire.Player]:
        """As messages name them."""
        return {
            p: {"id": p, "name": f"{BOTS[p].title()} bot", "bot": BOTS[p]}
            if p in BOTS
            else {"id": p, "name": name}
            for p, name in (await self.names(players)).items()
        }

    async def delete(self, player: PlayerId) -> None:
        await self._redis.call("DEL", *keys.of_player(player))
        await self._redis.call("ZREM", keys.PLAYERS, player)

    async def add_session(self, player: PlayerId, token: str, now_ms: int) -> None:
        sessions = keys.of_player(player).sessions
        await asyncio.gather(
            self._redis.call("ZREMRANGEBYRANK", sessions, 0, -limits.SESSIONS_PER_PLAYER),
            self._redis.call("ZADD", sessions, now_ms, digest(token)),
        )

    async def has_session(self, player: PlayerId, token: str) -> bool:
        sessions = keys.of_player(player).sessions
        return await self._redis.call("ZSCORE", sessions, digest(token)) is not None

    async def end_session(self, player: PlayerId, token: str) -> bool:
        return bool(await self._redis.call("ZREM", keys.of_player(player).sessions, digest(token)))

    async def end_other_sessions(self, player: PlayerId, token: str) -> None:
        sessions = keys.of_player(player).sessions
        if others := set(await self._redis.call("ZRANGE", sessions, 0, -1)) - {digest(token)}:
            await self._redis.call("ZREM", sessions, *others)

    async def announce_revoked(self, player: PlayerId, now_ms: int) -> None:
        """Have every process check this player's open sockets again."""
        await asyncio.gather(
            self._redis.call("ZREMRANGEBYSCORE", keys.REVOKED, "-inf", now_ms - limits.HOUR_MS),
            self._redis.call("ZADD", keys.REVOKED, now_ms, player),
        )

    async def revoked_since(self, since_ms: int) -> list[PlayerId]:
        return list(await self._redis.call("ZRANGEBYSCORE", keys.REVOKED, since_ms, "+inf"))


@dataclass
class CodeStore:
    """Secret codes, each of a kind, that stand for a text."""

    _redis: RedisConnection

    async def put(self, kind: str, code: str, value: str, keep_ms: int | None = None) -> None:
        expiry = ("PX", keep_ms) if keep_ms else ()
        await self._redis.call("SET", keys.code(kind, digest(code)), value, *expiry)

    def get(self, kind: str, code: str, use_up: bool = False) -> Awaitable[str | None]:
        return self._redis.call("GETDEL" if use_up else "GET", keys.code(kind, digest(code)))

    async def forget(self, kind: str, code_digest: str) -> None:
        await self._redis.call("DEL", keys.code(kind, code_digest))


_KEYS = (keys.INVITATIONS, keys.INVITATION_USES)


class InvitationTerms(NamedTuple):
    note: str
    made_ms: int
    most_uses: int | None
    until_ms: int | None


@dataclass
class InvitationStore:
    _redis: RedisConnection

    async def add(self, code_digest: str, terms: InvitationTerms) -> None:
        await self._redis.call("HSET", keys.INVITATIONS, code_digest, json.dumps(terms._asdict()))

    async def use(self, code_digest: str, now_ms: int) -> bool:
        """False if it is used up or out of date."""
        return bool(await self._redis.run("invitation_use", _KEYS, code_digest, now_ms))

    async def with_uses(self) -> dict[str, tuple[InvitationTerms, int]]:
        terms, uses = [pairs(await self._redis.call("HGETALL", key)) for key in _KEYS]
        return {
            name: (InvitationTerms(**json.loads(text)), int(uses.get(name, 0)))
            for name, text in terms.items()
        }

    async def forget(self, code_digest: str) -> None:
        for key in _KEYS:
            await self._redis.call("HDEL", key, code_digest)
