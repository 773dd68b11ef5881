"""Finds a line that clears the peaks: depth first, the card that needs the fewest draws first."""

import cython

from samedeal_engine.games.tripeaks.rules import PLACES
from samedeal_engine.games.tripeaks.solver.peaks import Peaks
from samedeal_engine.position import Move

if not cython.compiled:
    from samedeal_engine.games.tripeaks.solver.peaks import face_up
    from samedeal_engine.search.bits import bit, lowest

DRAWING = 13  # in the table, in place of the top's rank


class WinSearch(Peaks):
    def run(self) -> list[Move] | None:
        shape = self.position.left
        self.on_peaks = [0] * 13  # how many cards of each rank
        self.in_stock = [0] * 13
        for place in range(PLACES):
            self.on_peaks[self.ranks[place]] += shape >> place & 1
        for turn in range(1, self.turns):
            self.in_stock[self.openers[turn]] += 1
        return self.backwards[::-1] if self.wins(shape, self.openers[0], 0) else None

    def wins(self, shape: int, top: int, turn: int) -> bool:
        if not shape:
            return True
        in_sight = face_up(shape)
        playable = in_sight & self.fits[top]
        if playable and self.is_new(shape, top, turn) and self.wins_by(playable, shape, turn, 0):
            return True
        # What fits now is never worth a draw, and each other card only the fewest that it needs.
        waiting = in_sight ^ playable
        return (
            waiting != 0 and self.is_new(shape, DRAWING, turn) and self.draw(waiting, shape, turn)
        )

    def is_new(self, shape: int, top: int, turn: int) -> bool:
        """With the same shape and top, an earlier turn can do all that a later one can."""
        cell = self.table.find(shape << 4 | top)
        turns_left = self.turns - turn
        if self.table.cells[cell] >= turns_left:
            return False
        self.table.cells[cell] = turns_left
        return True

    def wins_by(self, playable: int, shape: int, turn: int, draws: int) -> bool:
        while playable:
            place = lowest(playable)
            playable &= playable - 1
            self.on_peaks[self.ranks[place]] -= 1
            if self.wins(shape ^ bit(place), self.ranks[place], turn):
                self.backwards += [self.position.peaks[place]] + ["draw"] * draws
                return True
            self.on_peaks[self.ranks[place]] += 1
        return False

    def draw(self, waiting: int, shape: int, turn: int) -> bool:
        now = turn
        while waiting and now + 1 < self.turns:
            now += 1
            top = self.openers[now]
            self.in_stock[top] -= 1
            playable = waiting & self.fits[top]
            waiting ^= playable
            if playable and self.lacks_neighbours(top):
                break
            if self.wins_by(playable, shape, now, now - turn):
                return True
        for drawn in range(turn + 1, now + 1):
            self.in_stock[self.openers[drawn]] += 1
        return False

    def lacks_neighbours(self, top: int) -> bool:
        """Each card on the peaks needs a neighbour of its own to be played on.

        Ranks two apart compete for the rank between them. So go round the ranks in twos, twice to
        meet every stretch, and let each use up the rank below before it takes from the one above.
        """
        spare, rank = 4, 0
        for _ in range(26):
            above = rank + 1 if rank < 12 else 0
            missing = max(0, self.on_peaks[rank] - spare)
            spare = self.on_peaks[above] + self.in_stock[above] + (above == top) - missing
            if spare < 0:
                return True
            rank = above + 1 if above < 12 else 0
        return False
