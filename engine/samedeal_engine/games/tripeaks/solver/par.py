"""Finds the highest score, turn by turn.

A draw ends the streak, so between turns all that matters of a shape is the best score that reaches
it. Peak bonuses follow from the final shape alone, and are left out until the end.
"""

import cython

from samedeal_engine.games.tripeaks.rules import LAST_PEAK_BONUS, PEAK_BONUS, PEAK_TOPS
from samedeal_engine.games.tripeaks.solver.peaks import Peaks
from samedeal_engine.position import Move
from samedeal_engine.search.table import Table

if not cython.compiled:
    from samedeal_engine.games.tripeaks.solver.peaks import face_up
    from samedeal_engine.search.bits import bit, lowest, words

SHAPES = 22_932  # all that the peaks can take
# Streaks this long are remembered, or a deck in order would have billions to try.
LONG_STREAK = 8
# The bonuses earned, by the mask of the peaks' tops that are left.
_BONUSES = [PEAK_BONUS * (3 - tops.bit_count()) for tops in range(PEAK_TOPS + 1)]
_BONUSES[0] = 2 * PEAK_BONUS + LAST_PEAK_BONUS


class ParSearch(Peaks):
    def run(self) -> list[Move]:
        # Each of these has a word for every shape. Shapes are numbered as they are met.
        self.memory: list[bytearray] = []
        self.shapes = self.allocate(SHAPES)
        self.scores = self.allocate(SHAPES)
        scores_before = self.allocate(SHAPES)
        self.improved = self.allocate(SHAPES)  # the mask of the turns in which its score rose
        self.origins = self.allocate(SHAPES * self.turns)  # for each such turn, from which shape
        self.count = 0
        self.number(self.position.left)
        last_opened = [-1] * 13
        for turn in range(self.turns):
            top, count = self.openers[turn], self.count
            streak = 0 if turn else self.position.streak
            for origin in range(count):
                scores_before[origin] = self.scores[origin]
            since = last_opened[top]
            last_opened[top] = turn
            for origin in range(count):
                # A shape that has already met this rank with this score has nothing to add.
                if since < 0 or self.improved[origin] & (bit(turn) - bit(since)):
                    self.turn, self.origin = turn, origin
                    self.extend(self.shapes[origin], top, streak, scores_before[origin])
        return self.trace(self.best_end())

    def allocate(self, size: int) -> memoryview:
        self.memory.append(bytearray(8 * size))
        return words(self.memory[-1])

    def number(self, shape: int) -> int:
        cell = self.table.find(shape)
        if not self.table.cells[cell]:
            self.shapes[self.count] = shape
            self.count += 1
            self.table.cells[cell] = self.count
        return self.table.cells[cell] - 1

    def extend(self, shape: int, top: int, streak: int, score: int) -> None:
        """Try every way to go on with a streak."""
        playable = face_up(shape) & self.fits[top]
        if playable and streak >= LONG_STREAK:
            cell = self.table.find(shape | bit(28) * (streak << 4 | top))
            if self.table.cells[cell] > score:
                return
            self.table.cells[cell] = score + 1
        streak += 1
        score += streak
        while playable:
            place = lowest(playable)
            playable &= playable - 1
            reached = self.number(shape ^ bit(place))
            if score > self.scores[reached]:
                self.scores[reached] = score
                self.improved[reached] |= bit(self.turn)
                self.origins[self.turn * SHAPES + reached] = self.origin
            self.extend(shape ^ bit(place), self.ranks[place], streak, score)

    def best_end(self) -> int:
        """The shape with the highest final score; the win, if that ties for it."""
        best, best_worth = 0, 0
        for end in range(self.count):
            shape = self.shapes[end]
            worth = 2 * (self.scores[end] + _BONUSES[shape & PEAK_TOPS]) + (not shape)
            if worth > best_worth:
                best, best_worth = end, worth
        return best

    def trace(self, end: int) -> list[Move]:
        for turn in range(self.turns - 1, -1, -1):
            if self.improved[end] & bit(turn):
                origin = self.origins[turn * SHAPES + end]
                self.table = Table()  # for the dead ends that `join` meets
                self.join(self.shapes[origin], self.openers[turn], self.shapes[end])
                end = origin
            if turn and self.backwards:
                self.backwards.append("draw")
        return self.backwards[::-1]

    def join(self, shape: int, top: int, goal: int) -> bool:
        """Add a streak that leads from one shape to another. All such streaks score the same."""
        playable = face_up(shape) & self.fits[top] & ~goal
        cell = self.table.find(shape << 4 | top)
        if self.table.cells[cell]:
            return False
        self.table.cells[cell] = 1
        while playable:
            place = lowest(playable)
            playable &= playable - 1
            if self.join(shape ^ bit(place), self.ranks[place], goal):
                self.backwards.append(self.position.peaks[place])
                return True
        return shape == goal
