"""A TriPeaks position as numbers.

A shape is the mask of the places that still hold a card. A turn starts with a card that can open a
streak: turn 0 with the waste's top, turn n with the nth card of the stock. Ranks count from 0.
"""

import cython

from samedeal_engine.cards import RANK
from samedeal_engine.games.tripeaks.rules import PLACES, TriPeaks
from samedeal_engine.position import Move
from samedeal_engine.search.table import Table

if not cython.compiled:
    from samedeal_engine.search.bits import bit


class Peaks:
    def __init__(self, position: TriPeaks) -> None:
        self.position = position
        self.table = Table()
        self.backwards: list[Move] = []  # the line found, last move first
        self.turns = 1 + len(position.stock)
        self.openers = [0] * 24
        for turn, card in enumerate(position.waste[-1:] + position.stock):
            self.openers[turn] = RANK[card] - 1
        self.ranks = [RANK[card] - 1 for card in position.peaks]
        self.fits = [0] * 13  # for each rank, the places that hold a neighbour of it
        for place in range(PLACES):
            self.fits[(self.ranks[place] + 1) % 13] |= bit(place)
            self.fits[(self.ranks[place] + 12) % 13] |= bit(place)


def face_up(shape: int) -> int:
    return shape & ~covered_by(shape | shape >> 1)


def covered_by(left_covers: int) -> int:
    """A place is covered by two neighbours, a fixed distance on for each row of each peak."""
    covered = left_covers >> 9 & 0x3FE00
    covered |= left_covers >> 6 & 0x18 | left_covers >> 7 & 0x60 | left_covers >> 8 & 0x180
    return covered | left_covers >> 3 & 1 | left_covers >> 4 & 2 | left_covers >> 5 & 4
