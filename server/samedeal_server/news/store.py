"""Each player's latest news."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from samedeal_server.ids import PlayerId
from samedeal_server.news import messages
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs, whole


@dataclass
class NewsStore:
    _redis: RedisConnection

    async def post(self, player: PlayerId, kind: str, subject: str, now_ms: int) -> None:
        """Posting the same thing twice changes nothing."""
        names = keys.of_player(player)
        await self._redis.run("news_post", [names.player, names.news], now_ms, f"{kind} {subject}")

    async def withdraw(self, player: PlayerId, kind: str, subject: str) -> None:
        await self._redis.call("ZREM", keys.of_player(player).news, f"{kind} {subject}")

    async def items(self, player: PlayerId) -> list[messages.NewsItem]:
        names = keys.of_player(player)
        flat, seen = await asyncio.gather(
            self._redis.call("ZREVRANGE", names.news, 0, -1, "WITHSCORES"),
            self._redis.call("HGET", names.player, "news_seen"),
        )
        found: list[Any] = [(*item.split(), whole(ms)) for item, ms in pairs(flat).items()]
        marked = json.loads(seen or "[]")
        return [
            {"kind": kind, "subject": of, "at_ms": ms, "seen": [kind, of, ms] in marked}
            for kind, of, ms in found
        ]

    async def mark_seen(self, player: PlayerId, until_ms: int) -> None:
        """Item by item, since one that is posted later may be of an earlier time."""
        items = (one for one in await self.items(player) if one["seen"] or one["at_ms"] <= until_ms)
        text = json.dumps([[one["kind"], one["subject"], one["at_ms"]] for one in items])
        await self._redis.run("update_hash", [keys.player_hash(player)], "news_seen", text)
