"""FreeCell: a win, a short win, and whether a game is at a dead end."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from samedeal_engine.cards import CARDS
from samedeal_engine.games.freecell.rules import CARD_POINTS, FreeCell
from samedeal_engine.games.freecell.solver.board import CARD, TARGET
from samedeal_engine.games.freecell.solver.search import Search, Step
from samedeal_engine.games.freecell.solver.weights import hasty, thrifty
from samedeal_engine.position import Move
from samedeal_engine.search.budget import GaveUp, Stop, never
from samedeal_engine.search.table import COMPILED

FIRST_ROUND_POSITIONS = 500
MORE_POSITIONS_A_ROUND = 1.4  # times as many
PAR_WIDTH = 2048 if COMPILED else 16
# A search that has not ended by then says "not stuck", which is always safe.
STUCK_POSITIONS = 1000 if COMPILED else 50
_DEEPEST = 80  # moves of a short win, less those to a foundation


def winning_line(position: FreeCell, stop: Stop) -> list[Move] | None:
    steps = winning_steps(position, stop)
    return None if steps is None else real_moves(position, steps)


def winning_steps(position: FreeCell, stop: Stop) -> list[Step] | None:
    """The search alone.

    One early mistake can hide a win behind millions of lost positions. So each round starts afresh
    with other weights, and may go on for longer, until one has seen every position.
    """
    for style in count():
        if stop():
            break
        search = Search(position, hasty(style), stop)
        if search.run(int(FIRST_ROUND_POSITIONS * MORE_POSITIONS_A_ROUND**style), 0, len(CARDS)):
            return search.steps() if search.cards_home() == len(CARDS) else None
    raise GaveUp


def short_line(position: FreeCell, width: int, stop: Stop) -> list[Move] | None:
    """A win found by keeping only so many positions after each move. None proves nothing."""
    search = Search(position, thrifty(0), stop)
    with suppress(GaveUp):
        search.run(_DEEPEST * width, width, len(CARDS))
    return real_moves(position, search.steps()) if search.cards_home() == len(CARDS) else None


def par_line(position: FreeCell, stop: Stop) -> list[Move] | None:
    """The narrower searches cost little, and leave a good line if time runs out."""
    if (win := winning_line(position, stop)) is None:
        return None
    widths = (PAR_WIDTH // 16, PAR_WIDTH // 4, PAR_WIDTH)
    return min([win, *filter(None, (short_line(position, w, stop) for w in widths))], key=len)


def is_stuck(position: FreeCell, seen: int, best_score: int) -> bool:
    if position.won:
        return False
    goal, search = best_score // CARD_POINTS + 1, Search(position, hasty(0), never)
    return search.run(STUCK_POSITIONS, 0, goal) and search.cards_home() < goal


def real_moves(position: FreeCell, steps: Iterable[Step]) -> list[Move]:
    moves = []
    for card, target in steps:
        name = TARGET[target]
        if name not in ("F", "C"):
            lasts = ["".join(column[-1:]) for column in position.columns]
            name = str(lasts.index(name) + 1)
        moves.append(f"{CARD[card]}:{name}")
        position = position.play(moves[-1])
    return moves
