"""What the coach has worked out. All but a player's accuracy can be worked out again."""

import zlib
from base64 import b64decode, b64encode
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from samedeal_engine import Game
from samedeal_server import limits
from samedeal_server.games import messages
from samedeal_server.games.store.gamelog import Header
from samedeal_server.ids import GameRef, PlayerId, digest
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs, whole
from samedeal_server.redis.format import RELEASE
from samedeal_server.redis.lock import locked


def stamp_of(header: Header, game: Game) -> str:
    """Any move or undo changes it, and a hint does not. Another release may judge otherwise."""
    return digest(f"{RELEASE} {header.dealt_ms} {game.steps} {game.line}")


@dataclass
class CoachStore:
    _redis: RedisConnection

    async def slices(self, ref: GameRef, stamp: str, first: int, count: int) -> list[bytes]:
        """Of the game's analysis, if it is of the game as it stands."""
        found = await self._redis.run("analysis_read", [keys.analysis(ref)], stamp, first, count)
        return [zlib.decompress(b64decode(text)) for text in found]

    async def add_slice(self, ref: GameRef, stamp: str, number: int, content: bytes) -> None:
        text = b64encode(zlib.compress(content)).decode()
        await self._redis.run("analysis_add", [keys.analysis(ref)], stamp, number, text)

    def analysing(self, ref: GameRef) -> AbstractAsyncContextManager[None]:
        return locked(self._redis, keys.analysis_lock(ref))

    async def note_accuracy(
        self, ref: GameRef, header: Header, accuracy: float, luck: float
    ) -> None:
        names = keys.of_player(header.player)
        entry = f"{ref.id} {header.variant} {accuracy:.3f} {luck:.3f}"
        await self._redis.run(
            "accuracy_note", [names.accuracy, names.player], ref.id, header.dealt_ms, entry
        )

    async def accuracy(self, player: PlayerId) -> list[messages.ReviewedGame]:
        flat = await self._redis.call(
            "ZRANGE", keys.of_player(player).accuracy, 0, -1, "WITHSCORES"
        )
        return [_reviewed(entry, whole(ms)) for entry, ms in pairs(flat).items()]

    async def expert_game(self, variant: str, seed: str) -> str | None:
        text: str | None = await self._redis.call("GET", _expert_key(variant, seed))
        return text

    async def keep_expert_game(self, variant: str, seed: str, text: str) -> None:
        key = _expert_key(variant, seed)
        await self._redis.call("SET", key, text, "PX", limits.EXPERT_GAME_MS)


def _expert_key(variant: str, seed: str) -> str:
    return keys.expert(variant, digest(f"{RELEASE} {seed}"))


def _reviewed(entry: str, started_ms: int) -> messages.ReviewedGame:
    game, variant, accuracy, luck = entry.split()
    return {
        "game": game,
        "variant": variant,
        "started_ms": started_ms,
        "accuracy": float(accuracy),
        "luck": float(luck),
    }
