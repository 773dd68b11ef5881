"""The games of a round. Each has a row, which one script writes with its log."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from samedeal_engine.game import Status
from samedeal_server.games.store.gamelog import Header
from samedeal_server.games.store.games import Cursor, Outcome
from samedeal_server.ids import GameRef, PlayerId, RoundId
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs
from samedeal_server.tournaments.store.tournaments import Round, Tournament


class Row(NamedTuple):
    score: int
    ms: int
    status: Status
    finished_ms: int  # when it counts as finished, if its player does nothing more
    ends_ms: int  # when its time is up

    def encode(self) -> str:
        return " ".join(map(str, self))

    @classmethod
    def decode(cls, text: str) -> "Row":
        score, ms, status, finished_ms, ends_ms = text.split()
        return cls(int(score), int(ms), cast(Status, status), int(finished_ms), int(ends_ms))


@dataclass
class RoundStore:
    _redis: RedisConnection

    async def start(
        self, seen: Tournament, round: Round, header: Header, row: Row, entries: str = ""
    ) -> bool:
        """False if the game exists, or its round or its player's entry is no longer as seen."""
        names, player = keys.of_tournament(seen.id), header.player
        game = keys.game(GameRef.of_round(round.id, player))
        outcome = await self._redis.run(
            "round_start",
            [names.terms, names.entrants, names.outside, keys.round_rows(round.id), game],
            *(seen.guard(f"closed {round.number}", "final"), round.number),
            *(player, header.encode() + entries, row.encode()),
        )
        return bool(outcome == "done")

    def append(
        self,
        round: RoundId,
        player: PlayerId,
        now_ms: int,
        cursor: Cursor,
        entry: str,
        row: Row | None,
    ) -> Awaitable[Outcome]:
        """A conflict, also once the game's time is up."""
        return self._redis.run(
            "round_append",
            (keys.of_tournament(round.tournament).terms, keys.round_rows(round), cursor.key),
            *(
                round.number,
                player,
                now_ms,
                cursor.start,
                cursor.tail,
                entry,
                row.encode() if row else "",
            ),
        )

    async def rows(self, round: RoundId) -> dict[PlayerId, Row]:
        found = pairs(await self._redis.call("HGETALL", keys.round_rows(round)))
        return {player: Row.decode(text) for player, text in found.items()}

    async def rows_of(self, player: PlayerId, rounds: Sequence[Round]) -> list[Row | None]:
        calls = (self._redis.call("HGET", keys.round_rows(round.id), player) for round in rounds)
        return [Row.decode(text) if text else None for text in await asyncio.gather(*calls)]

    async def games(
        self, round: RoundId, players: Sequence[PlayerId]
    ) -> list[tuple[str | None, str | None]]:
        """Each one's row and log as they are stored, at one instant."""
        logs = (keys.game(GameRef.of_round(round, player)) for player in players)
        found = await self._redis.run("round_games", [keys.round_rows(round), *logs], *players)
        return [(row, log) for row, log in found]
