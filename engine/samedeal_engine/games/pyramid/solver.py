"""Searches Pyramid depth first, for any win or for the shortest.

Its slots are the 28 places and then the talon, which is the waste and the stock in their order.
A pile is a mask of slots. A step removes cards, and the draws before it are only its cost.
"""

import cython

from samedeal_engine.cards import RANK
from samedeal_engine.games.pyramid.rules import ALL_PLACES, Pyramid, removal_of
from samedeal_engine.position import Move
from samedeal_engine.search.budget import GaveUp, Stop
from samedeal_engine.search.table import Table

if not cython.compiled:
    from samedeal_engine.search.bits import bit, count, highest, lowest

STEPS_A_POLL = 16384 if cython.compiled else 128
LOST = 200  # more moves than any game has


def uncovered(left: int) -> int:
    """The free places. A row's covers lie one bit further on than those of the row above."""
    pairs = left | left >> 1
    covered = pairs >> 1 & 0x1 | pairs >> 2 & 0x6 | pairs >> 3 & 0x38
    return left & ~(covered | pairs >> 4 & 0x3C0 | pairs >> 5 & 0x7C00 | pairs >> 6 & 0x1F8000)


class Search:
    def __init__(
        self, position: Pyramid, stop: Stop, keep: int = 0, steps_a_poll: int = STEPS_A_POLL
    ) -> None:
        """It counts as a win to leave no more than `keep` cards in the pyramid."""
        self.position, self.stop, self.keep = position, stop, keep
        self.steps_a_poll = self.until_poll = steps_a_poll
        self.cards = position.pyramid + position.waste + position.stock
        self.visited, self.relaxed = Table(), Table()
        self.path = [0] * 52  # the slots that each step removes
        self.partners = [0] * 52  # for each slot, those that make 13 with it
        self.supply = [0] * 52  # what a slot adds to the talon's counts: 3 bits for each rank
        self.wanted = [0] * 52  # where those counts have a slot's partners
        of_rank = [0] * 14
        for slot, card in enumerate(self.cards):
            of_rank[RANK[card]] |= bit(slot)
        for slot, card in enumerate(self.cards):
            if (rank := RANK[card]) < 13:
                self.partners[slot] = of_rank[13 - rank]
                self.supply[slot] = bit(3 * (rank - 1)) if bit(slot) > ALL_PLACES else 0
                self.wanted[slot] = bit(3 * (12 - rank))
        self.kings = of_rank[13]

    def run(self, shortest: bool) -> list[Move] | None:
        """The removals of a win. Raises GaveUp."""
        end = len(self.cards)
        stock = bit(end) - bit(end - len(self.position.stock))
        waste = bit(end) - bit(28) - stock
        self.stock_kings = self.kings & stock
        self.counts = 0
        for slot in range(end):
            self.counts += self.supply[slot]
        self.shortest, self.fewest, self.depth = shortest, LOST, 0
        self.found: list[int] | None = None
        self.visit(self.position.left, waste, stock, self.position.redeals, 0)
        if self.found is None:
            return None
        return [removal_of(self.cards[lowest(s)], self.cards[highest(s)]) for s in self.found]

    def visit(self, left: int, waste: int, stock: int, redeals: int, moves: int) -> bool:
        """Whether the search is over."""
        self.tick()
        if moves + self.fewest_removals(left, self.counts) >= self.fewest:
            return False
        if count(left) <= self.keep:
            self.fewest, self.found = moves, list(self.path)[: self.depth]
            return not self.shortest
        free = uncovered(left)
        if free & self.kings:  # it can only be in the way, and costs one move whenever it goes
            return self.take(bit(lowest(free & self.kings)), left, waste, stock, redeals, moves)
        if not self.is_new(left, waste, stock, redeals, moves):
            return False
        # A removal is tried only at its first chance. To draw first and remove later ends where
        # removing first and drawing later does, and is no shorter.
        top = bit(highest(waste)) if waste else 0
        offered = free | top
        while offered:
            slot = highest(offered)
            offered ^= bit(slot)
            if self.pair(slot, offered, left, waste, stock, redeals, moves):
                return True
        if top & self.kings and self.take(top, left, waste, stock, redeals, moves):
            return True
        return self.go_round(free, left, waste, stock, redeals, moves)

    def go_round(
        self, free: int, left: int, waste: int, stock: int, redeals: int, moves: int
    ) -> bool:
        """Brings each card of the talon to the top of the stock once."""
        waiting = waste | stock
        while waiting and moves < self.fewest:
            if not stock:
                if not redeals:
                    break
                waste, stock, redeals, moves = 0, waste, redeals - 1, moves + 1
            slot = lowest(stock)
            offered = free | bit(highest(waste)) if waste else free
            if self.pair(slot, offered, left, waste, stock, redeals, moves):
                return True
            # To remove a king costs the same as to draw it, and it is never in the way again.
            waste |= bit(slot) & ~self.kings
            waiting, stock, moves = waiting ^ bit(slot), stock ^ bit(slot), moves + 1
        return False

    def pair(
        self, slot: int, offered: int, left: int, waste: int, stock: int, redeals: int, moves: int
    ) -> bool:
        offered &= self.partners[slot]
        while offered:
            if self.take(bit(slot) | bit(lowest(offered)), left, waste, stock, redeals, moves):
                return True
            offered &= offered - 1
        return False

    def take(self, slots: int, left: int, waste: int, stock: int, redeals: int, moves: int) -> bool:
        used = self.supply[lowest(slots)] + self.supply[highest(slots)]
        self.path[self.depth] = slots
        self.depth, self.counts = self.depth + 1, self.counts - used
        is_over = self.visit(left & ~slots, waste & ~slots, stock & ~slots, redeals, moves + 1)
        self.depth, self.counts = self.depth - 1, self.counts + used
        return is_over

    def is_new(self, left: int, waste: int, stock: int, redeals: int, moves: int) -> bool:
        """Not if an earlier visit, with the same cards left, could have drawn its way here.

        Positions that differ only in the draws, redeals and stock's kings behind them lie on one
        track, and `ahead` counts those from here to its end. For the shortest win, the earlier
        visit must also get here in no more moves, which is to have more of them to `spare`.
        """
        talon = (waste | stock) & ~self.stock_kings
        ahead = 1 + count(stock) + redeals * (count(talon) + 1)
        spare = LOST - moves - ahead if self.shortest else 0
        cell = self.visited.find(left | talon)
        before = self.visited.cells[cell]
        if before >> 16 >= ahead and before & 0xFFFF >= spare:
            return False
        self.visited.cells[cell] = ahead << 16 | spare
        return True

    def fewest_removals(self, left: int, counts: int) -> int:
        """In an easier game, where every card of the talon is free; LOST if even that is lost.

        Any real win is a win there too, less its draws and its pairs within the talon. So this
        never overstates. When any win will do, it settles for the first that it finds.
        """
        if count(left) <= self.keep:
            return 0
        free = uncovered(left)
        if free & self.kings:
            return min(
                LOST, 1 + self.fewest_removals(left ^ bit(lowest(free & self.kings)), counts)
            )
        cell = self.relaxed.find(counts << 28 | left)
        if fewest := self.relaxed.cells[cell]:
            return fewest
        self.tick()
        fewest = LOST
        while free and (self.shortest or fewest == LOST):
            place = highest(free)
            free ^= bit(place)
            others, wanted = free & self.partners[place], self.wanted[place]
            while others and (self.shortest or fewest == LOST):
                rest = left ^ bit(place) ^ bit(lowest(others))
                fewest = min(fewest, 1 + self.fewest_removals(rest, counts))
                others &= others - 1
            if counts & 7 * wanted and (self.shortest or fewest == LOST):
                fewest = min(fewest, 1 + self.fewest_removals(left ^ bit(place), counts - wanted))
        cell = self.relaxed.find(counts << 28 | left)
        self.relaxed.cells[cell] = fewest
        return fewest

    def tick(self) -> None:
        self.until_poll -= 1
        if not self.until_poll:
            self.until_poll = self.steps_a_poll
            if self.stop():
                raise GaveUp
