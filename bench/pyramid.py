"""Pyramid's CPU time for a verdict, for par and for `stuck`, beside a peer in the same run.

python -m bench.pyramid DECKS [--peer PATH] [--peer-decks N]

DECKS is a file with one deck a line. The peer is a program as in `bench.solvers`, for the job
`pyramid-par`. In place of a verdict it answers with the moves of the shortest win, or 0.
"""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import fmean, median
from time import thread_time_ns

from bench.coach.deals import timed
from bench.solvers import program
from bench.stuck import casual_game
from samedeal_engine import VARIANTS, solver
from samedeal_engine.cards import check_deck, typed_cards

STUCK_GAMES = 300
UNDO_SHARE = 0.02


def row(name: str, ms: Sequence[float], peer_ms: Sequence[float] = ()) -> None:
    """The ratio is over the decks that the peer was given, which are the first."""
    ratio = f"{sum(peer_ms) / sum(ms[: len(peer_ms)]):.0f}" if peer_ms else ""
    print(f"| {name} | {len(ms)} | {fmean(ms):.3f} | {median(ms):.3f} | {max(ms):.1f} | {ratio} |")


def stuck_ms() -> list[float]:
    costs = []
    for number in range(STUCK_GAMES):
        for game in casual_game("pyramid", f"stuck-{number}", UNDO_SHARE):
            started = thread_time_ns()
            _ = game.status
            costs.append((thread_time_ns() - started) / 1e6)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("decks", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--peer-decks", type=int, default=100)
    options = parser.parse_args()
    decks = [check_deck(typed_cards(line)) for line in options.decks.read_text().splitlines()]

    verdict_ms, par_ms, pars = [], [], []
    peer_ms: list[float] = []
    with ExitStack() as stack:
        peer = stack.enter_context(program(options.peer, "pyramid-par")) if options.peer else None
        for number, deck in enumerate(decks, 1):
            start = VARIANTS["pyramid"](deck)
            verdict_ms.append(1000 * timed(partial(solver.solve, start))[1])
            best, seconds = timed(partial(solver.par, start))
            par_ms.append(1000 * seconds)
            pars.append(best.score if best else 0)
            if peer and number <= options.peer_decks:
                answer = peer(deck)
                if not answer or answer.verdict != str(pars[-1]):
                    raise SystemExit(f"Deck {number} has par {pars[-1]}; the peer says {answer}.")
                peer_ms.append(answer.cpu_ms)

    won = list(filter(None, pars))
    print(f"The solver is {'' if solver.COMPILED else 'NOT '}compiled.")
    print(f"{len(won)} of {len(decks)} decks can be won, in {fmean(won or [0]):.1f} moves.\n")
    print("| job | times | mean ms | median | worst | peer ÷ ours |\n" + "|---" * 6 + "|")
    row("verdict", verdict_ms, peer_ms)
    row("par", par_ms, peer_ms)
    if peer_ms:
        row("the peer's par", peer_ms)
    row("stuck", stuck_ms())


if __name__ == "__main__":
    main()
