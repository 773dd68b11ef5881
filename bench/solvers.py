"""The solvers' CPU time a deal, beside other solvers on the same deals in the same run.

python -m bench.solvers [JOB...] [--seeds PREFIX] [--deals N] [--peer PATH]... [--no-pyksolve]

A peer is a program run as `PATH JOB SECONDS`. It reads one deck a line, and answers each with a
line `VERDICT CPU_MS`; for a par, any word but `unknown` will do. If it lacks the job, it exits.

Klondike has two rows of ours. "samedeal" is the whole call. "search alone" is the part that a peer
does too, and the ratios are to that row where there is one.
"""

import argparse
import importlib.util
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import fmean, median, quantiles
from subprocess import PIPE, Popen
from time import process_time
from typing import NamedTuple

from samedeal_engine import VARIANTS, deck_of, solver
from samedeal_engine.cards import RANK, SUIT, Deck
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.klondike.solver import winning_steps
from samedeal_engine.search.budget import GaveUp
from samedeal_server.workers.cpu import cpu_limit

PAR = "tripeaks-par"
JOBS = [*VARIANTS, PAR]
WHOLE_CALL, SEARCH_ALONE = "samedeal", "search alone"
LIMIT_SECONDS = 1
PYKSOLVE_DRAWS = {"klondike-draw3": 3, "klondike-relaxed": 1}
PYKSOLVE_STATES = 1_000_000  # it has no time limit, and this takes it over a second


class Result(NamedTuple):
    verdict: str
    cpu_ms: float


Solver = Callable[[Deck], Result | None]  # None if it lacks the job


def samedeal(job: str, deck: Deck) -> Result:
    """The time includes dealing, and the rules' replay of the line."""
    started = process_time()
    if job == PAR:
        verdict = str(solver.par(VARIANTS["tripeaks"](deck)))
    else:
        verdict = solver.solve(VARIANTS[job](deck), cpu_limit(LIMIT_SECONDS)).verdict
    return Result(verdict, 1000 * (process_time() - started))


def search_alone(job: str, deck: Deck) -> Result | None:
    """From a dealt position to the steps of a win, with all of the search's set-up and clean-up.

    It leaves out dealing, turning the steps into moves, and the rules' replay.
    """
    if job == PAR or not isinstance(position := VARIANTS[job](deck), Klondike):
        return None
    stop = cpu_limit(LIMIT_SECONDS)
    started = process_time()
    try:
        verdict = "unwinnable" if winning_steps(position, stop) is None else "winnable"
    except GaveUp:
        verdict = "unknown"
    return Result(verdict, 1000 * (process_time() - started))


def pyksolve(job: str, deck: Deck) -> Result | None:
    if job not in PYKSOLVE_DRAWS:
        return None
    game = importlib.import_module("pyksolve.solver").Solitaire()
    game.load_solitaire("".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in deck))
    game.reset_game(PYKSOLVE_DRAWS[job])
    started = process_time()
    game.solve_fast(max_closed_count=PYKSOLVE_STATES)
    # Its fast search leaves moves out, so only its wins count.
    verdict = "winnable" if game.foundation_count == len(deck) else "unknown"
    return Result(verdict, 1000 * (process_time() - started))


@contextmanager
def program(path: Path, job: str) -> Iterator[Solver]:
    command = [str(path.resolve()), job, str(LIMIT_SECONDS)]
    with Popen(command, bufsize=0, stdin=PIPE, stdout=PIPE) as peer:

        def ask(deck: Deck) -> Result | None:
            assert peer.stdin and peer.stdout
            with suppress(BrokenPipeError):
                peer.stdin.write(" ".join(deck).encode() + b"\n")
            words = peer.stdout.readline().decode().split()
            return Result(words[0], float(words[1])) if words else None

        yield ask


def race(solvers: dict[str, Solver], seeds: list[str]) -> dict[str, list[Result]]:
    """Deal by deal in turn, so that a change in the machine's load touches all alike."""
    results: dict[str, list[Result]] = {}
    for seed in seeds:
        answers = {name: got for name, solve in solvers.items() if (got := solve(deck_of(seed)))}
        if {"winnable", "unwinnable"} <= {answer.verdict for answer in answers.values()}:
            raise SystemExit(f"The solvers disagree on {seed}: {answers}")
        for name, answer in answers.items():
            late = answer.cpu_ms > 1000 * LIMIT_SECONDS
            capped = Result("unknown", 1000 * LIMIT_SECONDS) if late else answer
            results.setdefault(name, []).append(capped)
    return results


def report(job: str, results: dict[str, list[Result]]) -> None:
    ours = [result.cpu_ms for result in results.get(SEARCH_ALONE, results[WHOLE_CALL])]
    for name, answers in results.items():
        times = [answer.cpu_ms for answer in answers]
        decided = sum(answer.verdict != "unknown" for answer in answers)
        figures = fmean(times), median(times), quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"| {job} | {name} | {decided} of {len(answers)} | "
            + " | ".join(f"{figure:.3f}" for figure in figures)
            + f" | {fmean(times) / fmean(ours):.2f} | {median(times) / median(ours):.2f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("jobs", nargs="*", default=JOBS, help=", ".join(JOBS))
    parser.add_argument("--seeds", default="ref", help="the seeds are PREFIX-0001 and on")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--peer", type=Path, action="append", default=[])
    parser.add_argument("--no-pyksolve", action="store_true")
    options = parser.parse_args()
    if not set(options.jobs) <= set(JOBS) or options.deals < 2:
        parser.error(f"Give at least 2 deals, and jobs among {', '.join(JOBS)}.")
    if not options.no_pyksolve and not importlib.util.find_spec("pyksolve"):
        parser.error("Run `pip install pyksolve`, or give --no-pyksolve.")
    seeds = [f"{options.seeds}-{number:04}" for number in range(1, options.deals + 1)]

    print(f"The solver is {'' if solver.COMPILED else 'NOT '}compiled.\n")
    print("| job | solver | decided | mean ms | median | p95 | mean ÷ ours | median ÷ ours |")
    print("|---" * 8 + "|")
    for job in options.jobs:
        # The search alone goes first, or the whole call would have warmed the processor for it.
        solvers: dict[str, Solver] = {
            SEARCH_ALONE: partial(search_alone, job),
            WHOLE_CALL: partial(samedeal, job),
        }
        if not options.no_pyksolve:
            solvers["pyksolve"] = partial(pyksolve, job)
        with ExitStack() as stack:
            solvers |= {path.name: stack.enter_context(program(path, job)) for path in options.peer}
            report(job, race(solvers, seeds))


if __name__ == "__main__":
    main()
