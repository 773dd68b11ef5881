"""Reading the boards. A day's result packs into 52 bits, which a double holds exactly."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from samedeal_engine import Game
from samedeal_server.boards.messages import Period
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.limits import SCORE_SHIFT
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs, whole

_MS_BITS = 28  # 74 hours; a change of time zone can stretch a day to 51
_MOVE_BITS = SCORE_SHIFT - _MS_BITS
_MAX_MS = (1 << _MS_BITS) - 1
_MAX_MOVES = (1 << _MOVE_BITS) - 1


class Result(NamedTuple):
    score: int = 0
    moves: int = 0  # steps, or actions on a day that release 1.0 opened
    ms: int = 0

    @classmethod
    def of(cls, game: Game, by_steps: bool) -> "Result":
        ranked = game.ranked
        return cls(ranked.score, game.ranked_steps if by_steps else ranked.actions, ranked.ms)


def pack(result: Result) -> int:
    """Higher is better: more points, then fewer moves, then less time."""
    moves, ms = _MAX_MOVES - result.moves, _MAX_MS - min(result.ms, _MAX_MS)
    return result.score << SCORE_SHIFT | moves << _MS_BITS | ms


def unpack(value: int) -> Result:
    moves = _MAX_MOVES - (value >> _MS_BITS & _MAX_MOVES)
    return Result(value >> SCORE_SHIFT, moves, _MAX_MS - (value & _MAX_MS))


class Slice(NamedTuple):
    total: int
    offset: int
    first_rank: int
    rows: list[tuple[PlayerId, int]]  # best first: a day's packed result, or a week's sum
    leader: list[tuple[PlayerId, int]]  # the board's first row, if it has any


class DayFacts(NamedTuple):
    """What a day's rows need beside their packed results."""

    by_steps: bool
    void: bool
    hidden_rows: int
    wins: dict[PlayerId, str | None]  # how each won before the day closed, if they did
    actions: dict[PlayerId, int]  # where they are more than the result's moves


class Standing(NamedTuple):
    better: int
    worse: int
    players: int


@dataclass
class BoardStore:
    _redis: RedisConnection

    async def version(self, daily: DailyId) -> int:
        return int(await self._redis.call("GET", keys.of_daily(daily).version) or 0)

    async def slice(
        self, daily: DailyId, period: Period, offset: int, limit: int, around: PlayerId = ""
    ) -> Slice:
        total, offset, rank, *rows = await self._redis.run(
            "board_slice", [_board(daily, period)], offset, limit, around
        )
        return Slice(total, offset, rank, *map(_rows, rows))

    async def values(
        self, daily: DailyId, period: Period, players: Sequence[PlayerId]
    ) -> dict[PlayerId, int]:
        found = await self._redis.call("ZMSCORE", _board(daily, period), *players)
        return {p: whole(value) for p, value in zip(players, found, strict=True) if value}

    async def day_facts(self, daily: DailyId, players: Sequence[PlayerId]) -> DayFacts:
        names, asked = keys.of_daily(daily), players or [""]
        (by_actions, void), hidden_rows, wins, actions = await asyncio.gather(
            self._redis.call("HMGET", names.deal, "by_actions", "void"),
            self._redis.call("ZCARD", names.hidden),
            self._redis.call("HMGET", names.wins, *asked),
            self._redis.call("HMGET", names.actions, *asked),
        )
        won = dict(zip(asked, wins, strict=True))
        counts = {p: int(count) for p, count in zip(asked, actions, strict=True) if count}
        return DayFacts(not by_actions, bool(void), hidden_rows, won, counts)

    async def count_hidden(self, daily: DailyId, players: Sequence[PlayerId]) -> int:
        found = await self._redis.call("ZMSCORE", keys.of_daily(daily).hidden, *players)
        return sum(value is not None for value in found)

    async def count_scores(self, daily: DailyId, bounds: Sequence[range]) -> list[int]:
        board = keys.of_daily(daily).board
        spans = [(span.start << SCORE_SHIFT, (span.stop << SCORE_SHIFT) - 1) for span in bounds]
        return list(await asyncio.gather(*(self._redis.call("ZCOUNT", board, *s) for s in spans)))

    async def standing(
        self, daily: DailyId, player: PlayerId
    ) -> Standing | Literal["hidden"] | None:
        """None without a row, and on a void day."""
        found = await self._redis.run("board_standing", keys.of_daily(daily)[:3], player)
        return "hidden" if found == "hidden" else found and Standing(*found)


def _rows(flat: list[str]) -> list[tuple[PlayerId, int]]:
    return [(player, whole(value)) for player, value in pairs(flat).items()]


def _board(daily: DailyId, period: Period) -> str:
    names = keys.of_daily(daily)
    return names.board if period == "day" else names.week
