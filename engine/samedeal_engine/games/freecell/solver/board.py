"""A position as masks of cards, and what it costs: a guess at how far it is from a win.

A card's number is 4 * its rank + its suit, black before red. So `card ^ 1` is its twin, of the same
rank and colour, and it may lie on `card + 4 ^ 2`, its first base, or on `card + 4 ^ 3`, its second.
The masks say what each card lies on, but not in which column or cell, as that makes no difference.
"""

import cython

from samedeal_engine.cards import BUILDS, RANKS
from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.search.player import Taste

if not cython.compiled:
    from samedeal_engine.search.bits import bit, count, lowest

CARD = [rank + suit for rank in RANKS for suit in "CSDH"]
_NUMBER = {card: number for number, card in enumerate(CARD)}
ALL = (1 << 52) - 1
CLUBS = ALL // 15
BLACK = 3 * CLUBS
EVEN = 5 * CLUBS
# Where a card goes, if not on another.
HOME = 52
CELL = 53
FLOOR = 54
TARGET = [*CARD, "F", "C", ""]


class BoardTaste(Taste):
    pass


class Board:
    def __init__(self, position: FreeCell, taste: BoardTaste) -> None:
        self.taste = taste
        self.home = self.cells = self.floor = self.on_first = self.on_second = self.tops = 0
        # Of the position given. They hold for a card for as long as it is loose.
        self.under = [0] * 52
        self.beneath = [0] * 52
        self.above = [0] * 52
        for suit, height in zip((0, 2, 3, 1), position.foundations, strict=True):
            self.home |= CLUBS << suit & bit(4 * height) - 1
        for name in filter(None, position.cells):
            self.cells |= bit(_NUMBER[name])
        # What the cards cost for where they lie, which a move changes for its own alone.
        self.lying = taste.away * count(ALL ^ self.home) + taste.cell * count(self.cells)
        for column in position.columns:
            pile = base = 0
            for name in column:
                card = _NUMBER[name]
                self.under[card], self.beneath[card] = base, pile
                self.lying += self.burden(card, pile)
                if not pile:
                    self.floor |= bit(card)
                    self.lying += self.floor_cost(card)
                elif name in BUILDS[CARD[base]]:
                    self.link(card, base)
                else:
                    self.lying += self.loose_cost(card)
                pile, base = pile | bit(card), card
            self.tops |= pile & bit(base)
            for name in column:
                self.above[_NUMBER[name]] = pile & ~self.beneath[_NUMBER[name]]

    def wanted(self) -> int:
        return (self.home << 4 | 15) & ALL & ~self.home

    def safe(self) -> int:
        """The free cards that lose nothing by going home.

        Whatever could lie on such a card is home already. Or it can go home instead, and so can
        whatever could lie on that.
        """
        due, soon, later = self.home << 4 | 15, self.home << 8 | 255, self.home << 12 | 4095
        unneeded = opposite(due & twin(due)) | opposite(soon & twin(soon)) & twin(later)
        return due & unneeded & (self.tops | self.cells)

    def heads(self, longest: int) -> int:
        """The cards of the columns that can move, with at most so many in their run."""
        found, level = 0, self.tops
        while level and longest:
            found |= level
            level = opposite(level & self.on_first | twin(level & self.on_second)) << 4
            longest -= 1
        return found

    def play(self, card: int, target: int) -> None:
        """The card takes its run along."""
        moved, taste = bit(card), self.taste
        if self.cells & moved:
            self.cells ^= moved
            self.tops |= moved
            self.lying -= taste.cell
        else:
            self.lift(card)
        if target == HOME:
            self.home |= moved
            self.tops ^= moved
            self.lying -= taste.away
        elif target == CELL:
            self.cells |= moved
            self.tops ^= moved
            self.lying += taste.cell
        elif target == FLOOR:
            self.floor |= moved
            self.lying += self.floor_cost(card)
        else:
            self.link(card, target)
            self.tops ^= bit(target)
            self.lying += self.run_burden(card)

    def sweep(self) -> None:
        while safe := self.safe():
            self.play(lowest(safe), HOME)

    def lift(self, card: int) -> None:
        moved = bit(card)
        if self.floor & moved:
            self.floor ^= moved
            self.lying -= self.floor_cost(card)
            return
        self.lying -= self.run_burden(card)
        if (self.on_first | self.on_second) & moved:
            self.tops |= bit(self.base_of(card))
            self.on_first &= ~moved
            self.on_second &= ~moved
        else:
            self.tops |= bit(self.under[card])
            self.lying -= self.loose_cost(card)

    def link(self, card: int, base: int) -> None:
        if base == card + 4 ^ 2:
            self.on_first |= bit(card)
        else:
            self.on_second |= bit(card)

    def base_of(self, card: int) -> int:
        return card + 4 ^ (2 if self.on_first & bit(card) else 3)

    def cost(self) -> int:
        taste, wanted = self.taste, self.wanted()
        # A loose card lies where it was dealt, on one that it does not fit.
        loose = ALL ^ (self.home | self.cells | self.floor | self.on_first | self.on_second)
        in_the_way = 0
        while wanted:
            in_the_way |= self.above[lowest(wanted)] & ~bit(lowest(wanted))
            wanted &= wanted - 1
        misfits = ~fitting(self.tops)
        return (
            self.lying
            + taste.in_the_way * count(in_the_way & loose)
            + taste.crowded * (count(self.cells | self.floor) > 10)
            + taste.no_place * count(self.cells & misfits)
            + taste.stranded * count(loose & self.tops & misfits)
        )

    def run_burden(self, card: int) -> int:
        """What a card and those on it cost, for the lower ones that they cover."""
        anchor = card
        while (self.on_first | self.on_second) & bit(anchor):
            anchor = self.base_of(anchor)
        if self.floor & bit(anchor):
            return 0
        total = self.burden(card, self.beneath[anchor])
        while run := opposite(bit(card)) >> 4 & self.on_first | (
            opposite(twin(bit(card))) >> 4 & self.on_second
        ):
            card = lowest(run)
            total += self.burden(card, self.beneath[anchor])
        return total

    def burden(self, card: int, pile: int) -> int:
        taste, lower = self.taste, pile & bit(card & ~3) - 1
        if not lower:
            return 0
        own_suit = lower & CLUBS << (card & 3) != 0
        return taste.covers + taste.covers_each * count(lower) + taste.covers_suit * own_suit

    def floor_cost(self, card: int) -> int:
        return self.taste.column + self.taste.floor * (12 - card // 4)

    def loose_cost(self, card: int) -> int:
        taste, lower = self.taste, self.beneath[card] & bit(card & ~3) - 1
        if not lower:
            return taste.loose
        own_suit = lower & CLUBS << (card & 3) != 0
        low = taste.loose_on_low * (12 - lowest(lower) // 4)
        return taste.loose + taste.loose_covers + taste.loose_covers_suit * own_suit + low


def twin(cards: int) -> int:
    return (cards & EVEN) << 1 | cards >> 1 & EVEN


def opposite(cards: int) -> int:
    """For each card, one of its rank and the other colour."""
    return (cards & BLACK) << 2 | cards >> 2 & BLACK


def fitting(bases: int) -> int:
    return opposite(bases | twin(bases)) >> 4
