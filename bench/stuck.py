"""How many Klondike dead ends `stuck` names, and what it costs beside a plain search.

python -m bench.stuck [GAMES]
"""

import sys
from collections.abc import Iterator
from random import Random
from statistics import fmean, quantiles
from time import thread_time_ns

from samedeal_engine import VARIANTS, Game
from samedeal_engine.games.klondike.rules import Klondike

KLONDIKES = [name for name in VARIANTS if name.startswith("klondike")]
IDLE_ACTIONS = 40


def casual_game(variant: str, seed: str, undo_share: float) -> Iterator[Game]:
    """A player who mostly scores or draws, at times moves at random, and is slow to give up."""
    chance, game, idle = Random(seed), Game.start(variant, seed), 0
    while idle < IDLE_ACTIONS and (moves := game.moves()):
        position = game.position
        scoring = [move for move in moves if position.play(move).score > position.score]
        if chance.random() < undo_share:
            actions = ["undo"] * min(len(game.line), chance.randint(1, 12))
        elif scoring and chance.random() < 0.9:
            actions = [chance.choice(scoring)]
        else:
            actions = [moves[-1] if chance.random() < 0.85 else chance.choice(moves)]
        for action in actions:
            before, game = game, game.act(action)
            idle = (
                idle + 1 if (game.seen, game.best_score) == (before.seen, before.best_score) else 0
            )
            yield game


def reachable(start: Klondike) -> Iterator[Klondike]:
    """By trying every real move in every position. The order of the columns does not count."""
    found, visited = [start], set()
    for position in found:
        piles = frozenset(zip(position.down, position.columns, strict=True))
        if (key := (piles, position.waste, position.stock)) not in visited:
            visited.add(key)
            yield position
            found += map(position.play, position.moves())


def is_dead_end(game: Game, max_positions: int) -> bool | None:
    """None if there are too many positions to tell."""
    assert isinstance(game.position, Klondike)
    for number, position in enumerate(reachable(game.position)):
        if position.won or position.shown & ~game.seen or position.score > game.best_score:
            return False
        if number > max_positions:
            return None
    return True


def measure(variant: str, games: int, undo_share: float) -> str:
    costs_us, plain_us = [], []
    confirmed = said = wrong = undecided = 0
    for number in range(games):
        stuck = False
        for game in casual_game(variant, f"stuck-{number}", undo_share):
            started = thread_time_ns()
            stuck = game.status == "stuck"
            ended = thread_time_ns()
            costs_us.append(
                (2 * ended - started - thread_time_ns()) / 1000
            )  # less the clock's cost
        started = thread_time_ns()
        truth = is_dead_end(game, 100_000)
        plain_us.append((thread_time_ns() - started) / 1000)
        confirmed += truth is True
        said += stuck and truth is True
        wrong += stuck and truth is False
        undecided += truth is None
    return (
        f"| {variant} | {'yes' if undo_share else 'no'} | {said} of {confirmed} | {wrong} "
        f"| {undecided} | {fmean(costs_us):.1f} | {quantiles(costs_us, n=100)[-1]:.0f} "
        f"| {max(costs_us):.0f} | {fmean(plain_us):.0f} |"
    )


if __name__ == "__main__":
    print("| variant | undos | said | wrong | too big | mean µs | p99 µs | max µs | plain µs |")
    print("|---" * 9 + "|")
    for name in KLONDIKES:
        for share in (0, 0.02):
            print(measure(name, int(sys.argv[1]) if sys.argv[1:] else 300, share), flush=True)
