"""A Klondike position as a player knows it: masks of cards, numbered as the solver's are.

The talon is the waste and the stock as one row of places. A turner is a face-up card that lies on a
face-down one, and a root is one that lies on the table itself.
"""

import cython

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import (
        KINGS,
        bare_pairs,
        next_in_suit,
        previous_in_suit,
    )
    from samedeal_engine.search.bits import bit, count, highest, lowest


class Talon:
    """The order of its cards, which never changes."""

    def __init__(self, draw_size: int, redeals: bool) -> None:
        self.draw_size, self.redeals = draw_size, redeals
        self.cards = [0] * 24
        self.places = [0] * 52
        self.before = [0] * 25  # for each place, the cards at those before it


class Spread:
    def __init__(self, talon: Talon) -> None:
        self.talon = talon
        self.home = self.face_up = self.turners = self.roots = self.unseen = self.in_talon = 0
        self.reach = self.later = self.places = self.stock_start = self.columns = 0
        self.bare = self.fits = self.due = 0
        self.firsts = self.seconds = self.thirds = 0  # the talon's cards, counted off in threes
        self.looking = False  # the stock counts as unseen, so only the waste's top is in reach

    def add_to_talon(self, place: int, card: int) -> None:
        """Each place in turn, from the first."""
        talon, added = self.talon, bit(card)
        talon.cards[place], talon.places[card] = card, place
        talon.before[place + 1] = talon.before[place] | added
        self.firsts |= added if place % 3 == 0 else 0
        self.seconds |= added if place % 3 == 1 else 0
        self.thirds |= added if place % 3 == 2 else 0
        if self.looking and place >= self.stock_start:
            self.unseen |= added
        else:
            self.in_talon |= added

    def draw_unseen(self) -> None:
        self.stock_start += lowest(self.places >> self.stock_start) + 1
        self.unseen ^= self.waste_top()
        self.in_talon |= self.waste_top()
        self.find_reach()

    def copy(self, other: "Spread") -> None:
        self.home, self.face_up, self.unseen = other.home, other.face_up, other.unseen
        self.turners, self.roots, self.columns = other.turners, other.roots, other.columns
        self.in_talon, self.places = other.in_talon, other.places
        self.stock_start, self.looking = other.stock_start, other.looking
        self.reach, self.later = other.reach, other.later
        self.firsts, self.seconds, self.thirds = other.firsts, other.seconds, other.thirds

    def move(self, card: int, goes_home: bool) -> None:
        """It turns no card, since it is also used to look ahead. Call `survey` afterwards."""
        moved = bit(card)
        if moved & self.in_talon:
            self.in_talon ^= moved
            self.stock_start = self.talon.places[card]
            self.places ^= bit(self.stock_start)
            kept = self.talon.before[self.stock_start]
            shifted = ~(kept | moved)
            self.firsts, self.seconds, self.thirds = (
                self.firsts & kept | self.seconds & shifted,
                self.seconds & kept | self.thirds & shifted,
                self.thirds & kept | self.firsts & shifted,
            )
            self.find_reach()
        self.columns -= moved & self.roots != 0
        self.turners &= ~moved
        self.roots &= ~moved
        if goes_home:
            self.home |= moved
            self.face_up &= ~moved
        else:
            self.home &= ~moved
            self.face_up |= moved
            self.roots |= moved & KINGS
            self.columns += moved & KINGS != 0

    def find_reach(self) -> None:
        """`reach` has the cards that can be played now, or after free draws. `later` has those of
        a fresh pass, or with one pass the card beneath the waste's top.
        """
        talon, waste = self.talon, self.waste()
        self.reach = self.waste_top()
        if self.looking:
            waste ^= bit(highest(waste)) if waste else 0
            self.later = bit(talon.cards[highest(waste)]) if waste else 0
        elif talon.draw_size == 1 or not self.places:
            self.reach = self.later = self.in_talon
        else:
            self.later = self.thirds | bit(talon.cards[highest(self.places)])
            rest = count(waste) % 3
            ahead = self.firsts if rest == 1 else self.seconds if rest == 2 else self.thirds
            self.reach |= self.later | ahead & ~talon.before[self.stock_start]

    def survey(self) -> None:
        self.bare = bare_pairs(self.face_up, self.face_up & ~(self.turners | self.roots))
        self.fits = self.bare >> 4 | (KINGS if self.columns < 7 else 0)  # on some column
        self.due = (next_in_suit(self.home) | 0b1111) & ~self.home  # on a foundation

    def waste(self) -> int:
        return self.places & (bit(self.stock_start) - 1)

    def waste_top(self) -> int:
        waste = self.waste()
        return bit(self.talon.cards[highest(waste)]) if waste else 0

    def safe(self) -> int:
        """The ranks up to two above the lowest foundation, which no column needs."""
        return bit(lowest(~self.home) // 4 * 4 + 8) - 1

    def returnable(self) -> int:
        return self.home & ~previous_in_suit(self.home) & self.fits & ~self.safe()

    def draws_to(self, card: int) -> int:
        """For a card in reach, the redeal included."""
        size, waste = count(self.places), count(self.waste())
        goal = count(self.places & (bit(self.talon.places[card]) - 1)) + 1
        if self.talon.draw_size == 1:
            return goal - waste if goal >= waste else size - waste + 1 + goal
        if goal >= waste and ((goal - waste) % 3 == 0 or goal == size):
            return (goal - waste + 2) // 3
        return (size - waste + 2) // 3 + 1 + (goal + 2) // 3

    def next_playable(self) -> int:
        playable, nearest = self.reach & (self.fits | self.due), 0
        while playable:
            if not nearest or self.draws_to(lowest(playable)) < self.draws_to(lowest(nearest)):
                nearest = bit(lowest(playable))
            playable &= playable - 1
        return nearest

    def is_sure_win(self) -> bool:
        """With every card at hand, the lowest that is not home can always go there."""
        if self.turners:
            return False
        if not self.talon.redeals:
            return not self.places
        return self.talon.draw_size == 1 or not self.places & (self.places - 1)
