"""What a page of a board costs, at a thousand entries and at a million."""

import datetime as dt
from random import Random
from statistics import median

from bench.load.cost import ROUNDS, cpu_us
from bench.load.stage import Process, Stage
from samedeal_server.boards.store.boards import Result, pack
from samedeal_server.ids import DailyId
from samedeal_server.redis import keys

SIZES = {"klondike-draw1": 1000, "klondike-draw3": 1_000_000}
_READERS = 200
_AT_ONCE = 10_000


async def pages(stage: Stage) -> None:
    with stage.server() as server:
        tokens = await server.sign_up(_READERS)
        today = dt.date.fromisoformat(stage.redis.hget(keys.CALENDAR, "today"))
        boards = {variant: keys.of_daily(DailyId(variant, today)).board for variant in SIZES}
        for variant, size in SIZES.items():
            _fill(stage, boards[variant], [token.partition(".")[0] for token in tokens], size)
        for name, query in (("top page", ""), ("around me", "?around=me")):
            rounds = [
                [await _read(stage, server, tokens, variant, query) for variant in SIZES]
                for _ in range(ROUNDS)
            ]
            small, large = (
                [median(costs) for costs in zip(*size, strict=True)]
                for size in zip(*rounds, strict=True)
            )
            print(
                f"{name} at 1,000,000 entries: {sum(large) / sum(small):.2f} times that at 1,000; "
                f"server {large[0]:.0f} µs against {small[0]:.0f}, "
                f"store {large[1]:.0f} µs against {small[1]:.0f}"
            )
        stage.redis.delete(*boards.values())


def _fill(stage: Stage, board: str, readers: list[str], size: int) -> None:
    """Rows are written straight to the store; the readers' lie all over the board."""
    below = Random(size).randrange
    players = [*readers, *(f"{n:012}" for n in range(size - len(readers)))]
    stage.redis.delete(board)
    for first in range(0, size, _AT_ONCE):
        rows = {
            player: pack(Result(below(746), below(300), below(600_000)))
            for player in players[first : first + _AT_ONCE]
        }
        stage.redis.zadd(board, rows)


async def _read(
    stage: Stage, server: Process, tokens: list[str], variant: str, query: str
) -> list[float]:
    async def read(token: str) -> None:
        path = f"/api/v1/daily/{variant}/today/leaderboard{query}"
        async with session.get(path, headers={"Authorization": f"Bearer {token}"}) as response:
            page = await response.json()
        assert (page["total"], len(page["entries"])) == (SIZES[variant], 20)

    async with server.http() as session:
        return [us / len(tokens) for us in await cpu_us([server, stage.store], map(read, tokens))]
