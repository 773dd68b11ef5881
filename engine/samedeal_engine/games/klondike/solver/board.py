"""A Klondike position as a few masks, and how a step changes it.

A column's first face-up card is its anchor; every other face-up card is built. The talon is the
waste and the stock as one row of places, whose order never changes. Drawing is not a step: a card
is in reach if draws alone bring it to the top. A free card is a talon card that is always in reach.
"""

import cython

from samedeal_engine.cards import SUIT
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.klondike.solver.masks import CARD, NUMBER

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import ALL, KINGS, bare_pairs, next_in_suit
    from samedeal_engine.search.bits import bit, highest, lowest

_HOME_WEIGHTS = [14 ** SUIT[card] for card in CARD]


class Layout:
    """What stays the same throughout a search."""

    def __init__(self, position: Klondike) -> None:
        self.redeals = position.redeals
        self.waste_size = len(position.waste)
        if not cython.compiled:  # compiled, these are arrays that start as zeros
            self.under = [0] * 52  # the face-down card beneath each card, as a mask
            self.place = [0] * 52
            self.talon = [0] * 24
            self.leave_weight = [0] * 52
        # A position's key is a number with a digit for each foundation's height, each column's
        # count of cards gone, and each talon card. Those settle the rest, and need under 56 bits.
        self.home_weight = _HOME_WEIGHTS
        weight = 14**4
        self.face_up = self.anchors = self.bottoms = elsewhere = 0
        for index, down in enumerate(position.down):
            column, beneath = position.columns[index], 0
            for card in down + column[:1]:
                number = NUMBER[card]
                self.under[number], self.leave_weight[number] = beneath, weight
                self.bottoms |= 0 if beneath else bit(number)
                beneath = bit(number)
                elsewhere |= beneath
            self.anchors |= beneath
            weight *= len(down) + 2
            for card in column:
                self.face_up |= bit(NUMBER[card])
        self.places = 0
        for place, card in enumerate(position.waste + position.stock):
            number = NUMBER[card]
            self.talon[place], self.place[number] = number, place
            self.leave_weight[number] = weight * bit(place)
            self.places |= bit(place)
            elsewhere |= bit(number)
        self.home = ALL & ~(elsewhere | self.face_up)

    def cards_at(self, places: int) -> int:
        cards = 0
        while places:
            cards |= bit(self.talon[lowest(places)])
            places &= places - 1
        return cards

    def reach(self, talon: int, stock_start: int) -> int:
        """The places in reach, when those before `stock_start` are the waste."""
        waste = talon & (bit(stock_start) - 1)
        reach = bit(highest(waste)) if waste else 0
        if not self.redeals:
            return reach | talon ^ waste
        if not talon:
            return 0
        # This is a draw of three: drawing singly with redeals, every card is free.
        return reach | every_third(talon ^ waste) | every_third(talon) | bit(highest(talon))


def every_third(places: int) -> int:
    thirds = 0
    while places:
        places &= places - 1
        places &= places - 1
        rest = places & (places - 1)
        thirds |= places ^ rest
        places = rest
    return thirds


class Board:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def start(self, ordered: int) -> None:
        """Become the first position, with all but the talon's first `ordered` cards free."""
        layout = self.layout
        self.key = 0
        for card in range(52):
            if layout.home & bit(card):
                self.key += layout.home_weight[card]
        self.home, self.face_up, self.anchors = layout.home, layout.face_up, layout.anchors
        self.talon = layout.places & (bit(ordered) - 1)
        self.free = layout.cards_at(layout.places ^ self.talon)
        self.reach = layout.reach(self.talon, layout.waste_size)
        self._survey()

    def follow(self, before: "Board", card: int, goes_home: bool) -> None:
        """Become the position after a card has gone to its foundation, or to a column."""
        layout, moved = self.layout, bit(card)
        self.key, self.home, self.face_up = before.key, before.home, before.face_up | moved
        self.anchors, self.free = before.anchors, before.free & ~moved
        self.talon, self.reach = before.talon, before.reach
        if moved & before.anchors:
            self.key += layout.leave_weight[card]
            self.anchors ^= moved | layout.under[card]
            self.face_up |= layout.under[card]
        elif moved & before.home:
            self.key -= layout.home_weight[card]
            self.home ^= moved
        elif not moved & before.face_up:
            self.key += layout.leave_weight[card]
            if not moved & before.free:
                self.talon ^= bit(layout.place[card])
                self.reach = layout.reach(self.talon, layout.place[card])
        if goes_home:
            self.key += layout.home_weight[card]
            self.home |= moved
            self.face_up ^= moved
        self._survey()

    def _survey(self) -> None:
        built = self.face_up & ~self.anchors
        self.bare = bare_pairs(self.face_up, built)
        columns = self.anchors | built & KINGS
        for _ in range(6):
            columns &= columns - 1  # only a seventh column leaves a bit
        self.fits = self.bare >> 4 | (0 if columns else KINGS)  # on some column
        self.due = (next_in_suit(self.home) | 0b1111) & ~self.home  # on a foundation
