"""What one player feels while others keep the solver busy, or replay a very long game."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from itertools import count, cycle, islice
from statistics import median
from time import perf_counter

from bench.load import games
from bench.load.crowd import spread
from bench.load.games import Script
from bench.load.stage import Process, Stage, hang_up
from bench.load.wire import Wire
from samedeal_engine import VARIANTS
from samedeal_engine.game import MAX_ACTIONS
from samedeal_engine.position import after
from samedeal_server import limits

PUPILS = 40
REPLAYERS = 8
_HINTS = 60
_MOVES = 1000
_ROUNDS = 5
_PAUSE_SECONDS = 0.003


@asynccontextmanager
async def _beside(chores: Iterable[Callable[[], Awaitable[object]]]) -> AsyncIterator[list[int]]:
    """Each chore is done again and again. Yields how many have been done so far."""
    done = [0]

    async def repeat(chore: Callable[[], Awaitable[object]]) -> None:
        while True:
            await chore()
            done[0] += 1

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(repeat(chore)) for chore in chores]
        await asyncio.sleep(1)
        yield done
        for task in tasks:
            task.cancel()


async def hints(stage: Stage) -> None:
    """Each pupil asks for the review of a lost game again as soon as it comes."""
    lost = (s for s in map(games.solo, cycle(games.KLONDIKES), count()) if s.score < 745)

    async def pupil(wire: Wire, script: Script) -> Callable[[], Awaitable[object]]:
        game, seq = await games.start(wire, script), len(script.moves)
        await games.rush(wire, game, script, range(seq))
        await wire.ask("resign", game=game, seq=seq)
        return lambda: wire.ask("review", game=game, seq=seq + 1)

    with stage.server() as server:
        bystander, *wires = await server.connect(await server.sign_up(1 + PUPILS))
        reviews = await asyncio.gather(*map(pupil, wires, islice(lost, PUPILS)))
        alone = await _hints_ms(bystander)
        async with _beside(reviews) as done:
            crowded = await _hints_ms(bystander)
        hang_up([bystander, *wires])
    print(
        f"a hint while {PUPILS} players ask for reviews ({done[0]} done): {spread(crowded)}; "
        f"{sum(crowded) / sum(alone):.2f} times the same hints alone, {spread(alone)}"
    )


async def _hints_ms(wire: Wire) -> list[float]:
    """On deals given by their seed, for which the server has no line in hand."""
    waits_ms = []
    for number, variant in zip(range(_HINTS), cycle(VARIANTS)):
        game = await games.start(wire, Script("solo", variant, f"hint-{number}", [], 0))
        await asyncio.sleep(0.1)
        began = perf_counter()
        await wire.ask("hint", game=game, seq=0)
        waits_ms.append(1000 * (perf_counter() - began))
    return waits_ms


async def replays(stage: Stage) -> None:
    """The replayers ask by turns for its first page, its last page and its record."""
    with stage.server() as server:
        owner, bystander = await server.connect(await server.sign_up(2))
        long = _round_the_stock(MAX_ACTIONS)
        game = await games.start(owner, long)
        await games.rush(owner, game, long, range(MAX_ACTIONS))
        paths = cycle(("replay", f"replay?offset={MAX_ACTIONS - limits.REPLAY_PAGE}", "record"))
        rounds = [await _replay_round(server, bystander, game, paths) for _ in range(_ROUNDS)]
        hang_up([owner, bystander])
    ratio, alone_ms, crowded_ms, a_second = map(median, zip(*rounds, strict=True))
    print(
        f"a move while {REPLAYERS} clients replay a game of {MAX_ACTIONS:,} actions: {ratio:.2f} "
        f"times as long ({min(rounds)[0]:.2f} to {max(rounds)[0]:.2f}); a mean of "
        f"{crowded_ms:.2f} ms against {alone_ms:.2f} ms; {a_second:.0f} replays a second"
    )


async def _replay_round(
    server: Process, bystander: Wire, game: str, paths: "cycle[str]"
) -> tuple[float, ...]:
    async def replay() -> None:
        async with session.get(f"/api/v1/games/{game}/{next(paths)}") as response:
            await response.read()

    alone_ms = await _move_ms(bystander)
    async with server.http() as session, _beside([replay] * REPLAYERS) as done:
        began, before = perf_counter(), done[0]
        crowded_ms = await _move_ms(bystander)
        a_second = (done[0] - before) / (perf_counter() - began)
    await asyncio.sleep(0.5)  # until the last replays have been dropped
    return crowded_ms / alone_ms, alone_ms, crowded_ms, a_second


async def _move_ms(wire: Wire) -> float:
    script, spent = _round_the_stock(_MOVES), 0.0
    game = await games.start(wire, script)
    for seq in range(_MOVES):
        await asyncio.sleep(_PAUSE_SECONDS)
        began = perf_counter()
        await games.rush(wire, game, script, range(seq, seq + 1))
        spent += perf_counter() - began
    return 1000 * spent / _MOVES


def _round_the_stock(moves: int) -> Script:
    variant, line = "klondike-relaxed", list(islice(cycle(["draw"] * 24 + ["redeal"]), moves))
    return Script("solo", variant, "long", line, after(VARIANTS[variant].start("long"), line).score)
