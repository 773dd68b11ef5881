"""The computer player of Pyramid: it weighs each pair in sight against drawing.

Its slots are the 28 places, the waste and the stock. A card is just its rank. It counts which
ranks the stock still holds, as anyone can from the other cards, but never reads their order.
"""

from itertools import product

import cython

from samedeal_engine.cards import RANK
from samedeal_engine.games.pyramid.rules import CARD_POINTS, COVERS, PLACES, Pyramid, removal_of
from samedeal_engine.games.pyramid.stuck import is_stuck
from samedeal_engine.position import Line
from samedeal_engine.search.player import Player, Taste

if not cython.compiled:
    from samedeal_engine.games.pyramid.solver import uncovered
    from samedeal_engine.search.bits import bit, count, highest, lowest

# Fitted to the scores, wins and moves of simulated games, by coordinate search. A draw is worth 0.
WEIGHTS = {
    "both": 150,  # a pair within the pyramid
    "one": 200,  # a card of the pyramid with one of the stock or the waste
    "neither": -10,  # the stock's card with the waste's
    "strands": -600,  # some card is left without a partner that it could ever meet
    "ways": 113,  # or else, the share of the two ranks' pairings that stay possible
    "rivals": -20,  # each other card of the pyramid that could have used the talon's card
    "spends": -26,  # the same, when the pair takes nothing from the pyramid
    # The rest are of a pair that takes something from the pyramid.
    "from_waste": 12,
    "last_pass": 514,
    "buried": 8,  # each card that lies under those removed
    "goes_on": 29,  # each card uncovered whose partner is free, or still in the stock
}
OVERLOOKS = 15  # of a hundred slips, so many miss every pair in sight
DRAW = 0  # beside the masks of slots

# For each slot, the mask of the places that cannot be free until it is gone.
UNDER = [0] * 52
for _place, _covered in product(range(PLACES), repeat=2):
    if COVERS[_covered] >> _place & 1:
        UNDER[_place] |= bit(_covered) | UNDER[_covered]


class PyramidTaste(Taste):
    pass


class PyramidPlayer(Player):
    def __init__(self, position: Pyramid, seen: int, style: int) -> None:
        self.names = position.pyramid + position.waste + position.stock
        super().__init__(self.names, seen, RANK)
        self.position, self.seen, self.taste = position, seen, PyramidTaste(WEIGHTS, style)
        self.end, self.card_points = len(self.names), CARD_POINTS
        self.first_left, self.first_redeals = position.left, position.redeals
        self.first_stock = bit(self.end) - bit(self.end - len(position.stock))
        self.left = self.waste = self.stock = self.redeals = 0
        self.of_rank = [0] * 14  # the slots that hold each
        self.options = [0] * 32  # the slots of each removal that can be made now

    def choices(self) -> list[Line]:
        """There are none once it is won, or stuck, though the talon may still have moves."""
        position = self.position
        if position.won or is_stuck(position, self.seen, position.score):
            return []
        moves = position.moves()
        self.shuffle(0)
        self.lay_out()
        if (options := self.find_options()) and (slots := self.favourite(options)) != DRAW:
            best = removal_of(self.names[lowest(slots)], self.names[highest(slots)])
            if slots & self.of_rank[13]:
                return [(best,)]
            moves.sort(key=best.__ne__)
        else:
            moves = moves[-1:] + moves[:-1]  # the draw or the redeal first
        return [(move,) for move in moves]

    def play_out(self) -> None:
        self.lay_out()
        moves = 0
        while self.left:
            moves, slots = moves + 1, DRAW
            if options := self.find_options():
                slots = self.any_of(options) if self.slips_up() else self.favourite(options)
            if slots != DRAW:
                if slots & self.left:
                    self.steps = moves
                self.left &= ~slots
                self.waste &= ~slots
                self.stock &= ~slots
            elif self.stock:
                self.waste |= bit(lowest(self.stock))
                self.stock &= self.stock - 1
            elif self.waste and self.redeals:
                self.waste, self.stock, self.redeals = 0, self.waste, self.redeals - 1
            else:
                break
        self.score, self.won = self.card_points * (28 - count(self.left)), not self.left

    def lay_out(self) -> None:
        self.left, self.stock, self.redeals = self.first_left, self.first_stock, self.first_redeals
        self.waste, self.steps = bit(self.end) - bit(28) - self.stock, 0
        for rank in range(14):
            self.of_rank[rank] = 0
        for slot in range(self.end):
            self.of_rank[self.cards[slot]] |= bit(slot)

    def find_options(self) -> int:
        """Fills `options`, and says how many there are. A king is the only one: it never hurts."""
        free = uncovered(self.left)
        if self.stock:
            free |= bit(lowest(self.stock))
        if self.waste:
            free |= bit(highest(self.waste))
        if free & self.of_rank[13]:
            self.options[0] = bit(lowest(free & self.of_rank[13]))
            return 1
        found = 0
        while free:
            slot = lowest(free)
            free &= free - 1
            others = free & self.of_rank[13 - self.cards[slot]]
            while others:
                self.options[found] = bit(slot) | bit(lowest(others))
                others &= others - 1
                found += 1
        return found

    def can_draw(self) -> bool:
        return self.stock != 0 or (self.waste != 0 and self.redeals > 0)

    def any_of(self, options: int) -> int:
        if self.can_draw() and self.roll(100) < OVERLOOKS:
            return DRAW
        return self.options[self.roll(options)]

    def favourite(self, options: int) -> int:
        """The slots to remove, or DRAW."""
        best, best_worth = DRAW, 0
        if self.options[0] & self.of_rank[13]:
            return self.options[0]
        if not self.can_draw():
            best_worth = -(1 << 30)
        for index in range(options):
            worth = self.worth(self.options[index])
            if worth >= best_worth:
                best, best_worth = self.options[index], worth
        return best

    def worth(self, slots: int) -> int:
        taste, cleared = self.taste, count(slots & self.left)
        rank, left = self.cards[lowest(slots)], self.left & ~slots
        cards = self.left | self.waste | self.stock
        these, those = cards & self.of_rank[rank], cards & self.of_rank[13 - rank]
        worth = taste.both if cleared == 2 else taste.one if cleared else taste.neither
        if ways := self.pairings(these, those):
            kept = self.pairings(these & ~slots, those & ~slots)
            worth += taste.ways * kept // ways if kept else taste.strands
        if not cleared:
            return worth + taste.spends * count(left & (these | those))
        if cleared == 1:
            worth += taste.rivals * count(left & these)
        free = uncovered(left)
        freed = free & ~uncovered(self.left)
        worth += taste.buried * (count(UNDER[lowest(slots)]) + count(UNDER[highest(slots)]))
        worth += taste.from_waste * count(slots & self.waste) + taste.last_pass * (not self.redeals)
        while freed:
            rank = self.cards[lowest(freed)]
            freed &= freed - 1
            if rank == 13 or (free | self.stock & ~slots) & self.of_rank[13 - rank]:
                worth += taste.goes_on
        return worth

    def pairings(self, these: int, those: int) -> int:
        """In how many ways two ranks can be paired off, if no card takes one that lies under it."""
        if not these or not those:
            return 1
        slot, ways, others = lowest(these), 0, those
        while others:
            other = lowest(others)
            others &= others - 1
            if not (UNDER[slot] & bit(other) or UNDER[other] & bit(slot)):
                ways += self.pairings(these ^ bit(slot), those ^ bit(other))
        return ways
