"""What each thing costs in a position. Both sets are fitted, on deals from `ms-40001` on."""

from functools import lru_cache
from random import Random

from samedeal_engine.games.freecell.solver.board import BoardTaste

# For a win in few positions searched, and for a win in few moves.
_WEIGHTS = {
    "move": (117, 10),
    "away": (31, 69),  # each card that is not home
    "column": (226, 72),  # each that is not empty
    "floor": (10, 8),  # each rank by which its first card is lower than a king
    "cell": (239, 100),
    "crowded": (73, 30),  # at most one cell or column is empty
    "no_place": (23, 8),  # a cell's card that fits on no column
    "stranded": (85, 21),  # the same, of a loose card that is free
    "in_the_way": (33, 41),  # a loose card over one that a foundation wants
    "covers": (46, 8),  # any card over a lower one
    "covers_each": (5, 4),
    "covers_suit": (4, 15),  # over a lower one of its own suit
    "loose": (127, 29),
    "loose_covers": (11, 37),
    "loose_covers_suit": (4, 16),
    "loose_on_low": (1, 2),  # each rank by which the lowest that it covers is lower than a king
}


@lru_cache(maxsize=128)
def hasty(style: int) -> BoardTaste:
    """Any style but 0 has each weight between a half and twice the usual."""
    chance = Random(style)
    scales = [2 ** (2 * chance.random() - 1) if style else 1 for _ in _WEIGHTS]
    return BoardTaste({name: round(scales.pop() * _WEIGHTS[name][0]) for name in _WEIGHTS}, 0)


@lru_cache(maxsize=128)
def thrifty(style: int) -> BoardTaste:
    return BoardTaste({name: weight for name, (_, weight) in _WEIGHTS.items()}, style)
