"""The FreeCell solver on Microsoft's numbered deals.

python -m bench.freecell [verdicts] [speed] [par]

`speed` needs Debian's freecell-solver-bin.
"""

import argparse
import re
import subprocess
from collections import Counter
from resource import RUSAGE_CHILDREN, getrusage
from statistics import fmean, median
from time import process_time

from samedeal_engine import VARIANTS, solver
from samedeal_engine.games.freecell.solver import winning_steps
from samedeal_server.workers.cpu import cpu_limit

FREECELL = VARIANTS["freecell"]
PEER = "freecell-solver-range-parallel-solve"
SPEED_DEALS = 1000
ROUNDS = 7


def verdicts() -> None:
    """The time is the whole call's, with the line's replay by the rules."""
    counts: Counter[str] = Counter()
    times_ms = []
    for number in range(1, 32_001):
        start = FREECELL.start(f"ms-{number}")
        started = process_time()
        verdict = solver.solve(start).verdict
        times_ms.append(1000 * (process_time() - started))
        counts[verdict] += 1
        if verdict != "winnable":
            print(f"ms-{number}: {verdict}")
    print(f"{dict(counts)}: mean {fmean(times_ms):.2f} ms, most {max(times_ms):.0f} ms")


def speed() -> None:
    """The two take turns. The peer's start is timed on one deal, and taken off."""
    starts = [FREECELL.start(f"ms-{number}") for number in range(1, SPEED_DEALS + 1)]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        started = process_time()
        assert all(winning_steps(start, solver.never) for start in starts)
        ours.append(1000 * (process_time() - started) / SPEED_DEALS)
        theirs.append(1000 * (_peer_seconds(SPEED_DEALS) - _peer_seconds(1)) / (SPEED_DEALS - 1))
    ratios = sorted(mine / peer for mine, peer in zip(ours, theirs, strict=True))
    print(f"search alone {median(ours):.3f} ms a deal, the peer {median(theirs):.3f} ms")
    print(f"ours ÷ its: {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})")


def _peer_seconds(deals: int) -> float:
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    command = [PEER, "1", str(deals), str(deals), "-l", "lg"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert not re.search("Unsolved|Intractable", said), said
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def par() -> None:
    pars, firsts, times_ms = [], [], []
    for number in range(1, 101):
        start = FREECELL.start(f"ms-{number}")
        started = process_time()
        best = solver.par(start, cpu_limit(2))
        times_ms.append(1000 * (process_time() - started))
        assert best
        pars.append(best.score)
        firsts.append(len(solver.solve(start).moves or ()))
    print(f"par {fmean(pars):.1f} moves, against {fmean(firsts):.1f} for the first win found")
    print(f"mean {fmean(times_ms):.0f} ms, most {max(times_ms):.0f} ms")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (verdicts, speed, par)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("jobs", nargs="*", default=[*jobs])
    for name in parser.parse_args().jobs:
        if name not in jobs:
            parser.error(f"The jobs are {', '.join(jobs)}.")
        jobs[name]()
