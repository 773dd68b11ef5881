"""CPU time per move: against the echo, and late in a long game against early."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from itertools import cycle, islice, repeat
from statistics import median

from bench.load import games
from bench.load.games import KLONDIKES, Script
from bench.load.stage import Process, Stage, hang_up
from bench.load.wire import Wire
from samedeal_engine import VARIANTS
from samedeal_engine.position import after

SOCKETS = 500
ROUNDS = 7
_ECHOES = 100
_LONG_GAMES = 100
_WINDOW = 40


async def cpu_us(processes: Sequence[Process], work: Iterable[Awaitable[None]]) -> list[float]:
    before = [process.cpu_us() for process in processes]
    await asyncio.gather(*work)
    return [process.cpu_us() - then for process, then in zip(processes, before, strict=True)]


async def moves(stage: Stage) -> None:
    """Each round is timed between two of the echo. The games' starts are counted in."""
    with stage.server() as server, stage.echo() as echo:
        echoing = await echo.connect([""] * SOCKETS)
        for kind, variants in (("TriPeaks", ("tripeaks",)), ("Klondike", KLONDIKES)):
            for script_of in (games.daily, games.solo):
                scripts = [script_of(variants[n % len(variants)], n) for n in range(SOCKETS)]
                rounds, after_us = [], await _echo_us(echo, echoing)
                for _ in range(ROUNDS):
                    server_us, store_us = await _round(stage, server, scripts)
                    before_us, after_us = after_us, await _echo_us(echo, echoing)
                    echo_us = (before_us + after_us) / 2
                    rounds.append((server_us / echo_us, server_us, echo_us, store_us))
                ratio, server_us, echo_us, store_us = map(median, zip(*rounds, strict=True))
                print(
                    f"{kind} {scripts[0].mode}: {ratio:.2f} times the echo "
                    f"({min(rounds)[0]:.2f} to {max(rounds)[0]:.2f}); server {server_us:.0f} µs "
                    f"a move, echo {echo_us:.1f} µs, store {store_us:.0f} µs"
                )
        hang_up(echoing)


async def moves_beside(stage: Stage, python: str) -> None:
    """Against the server that another checkout's Python has, by turns on one store."""
    with stage.server() as ours, stage.server(python) as theirs:
        for kind, variants in (("TriPeaks", ("tripeaks",)), ("Klondike", KLONDIKES)):
            scripts = [games.daily(variants[n % len(variants)], n) for n in range(SOCKETS)]
            ratios = []
            for turn in range(ROUNDS):
                order = (ours, theirs) if turn % 2 else (theirs, ours)
                spent_us = {server: (await _round(stage, server, scripts))[0] for server in order}
                ratios.append(spent_us[ours] / spent_us[theirs])
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{kind} daily: {median(ratios):.2f} times the other's CPU a move ({spread})")


async def _echo_us(echo: Process, wires: list[Wire]) -> float:
    async def talk(wire: Wire) -> None:
        for seq in range(_ECHOES):
            await wire.send(games.move_request("tripeaks.2027-03-01.k3P9xQ2mA4bC", seq, "draw"))

    [spent_us] = await cpu_us([echo], map(talk, wires))
    return spent_us / (len(wires) * _ECHOES)


async def _round(stage: Stage, server: Process, scripts: list[Script]) -> list[float]:
    async def play(wire: Wire, script: Script) -> None:
        await games.rush(wire, await games.start(wire, script), script, range(len(script.moves)))

    wires = await server.connect(await server.sign_up(SOCKETS))
    spent_us = await cpu_us([server, stage.store], map(play, wires, scripts))
    hang_up(wires)
    return [us / sum(len(script.moves) for script in scripts) for us in spent_us]


async def long_games(stage: Stage) -> None:
    """Only going round the stock makes a game this long, so that is what both ends do."""
    line = list(islice(cycle(["draw"] * 24 + ["redeal"]), 2000 + _WINDOW // 2))
    seeds, variant = [f"long-{n}" for n in range(_LONG_GAMES)], "klondike-relaxed"
    scripts = [
        Script("solo", variant, seed, line, after(VARIANTS[variant].start(seed), line).score)
        for seed in seeds
    ]

    async def move_us(ids: list[str], seqs: range) -> float:
        work = map(games.rush, wires, ids, scripts, repeat(seqs))
        return sum(await cpu_us([server, stage.store], work)) / len(seqs) / len(wires)

    with stage.server() as server:
        wires = await server.connect(await server.sign_up(_LONG_GAMES))
        ids = await asyncio.gather(*map(games.start, wires, scripts))
        await move_us(ids, range(len(line) - _WINDOW))
        late_us = await move_us(ids, range(len(line) - _WINDOW, len(line)))
        ids = await asyncio.gather(*map(games.start, wires, scripts))  # now that the server is warm
        early_us = await move_us(ids, range(_WINDOW))
        hang_up(wires)
    print(
        f"the 2,000th action: {late_us / early_us:.2f} times the 20th; "
        f"{late_us:.0f} µs against {early_us:.0f} µs, server and store together"
    )
