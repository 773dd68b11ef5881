"""A best-first search, which the solver, par, the bots and the check for a dead end all use.

Only a position that it turns to is stored. Those that wait are one number each in a heap: their
priority, the position that they come from, and the step from there.
"""

import cython

from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.freecell.solver.board import Board, BoardTaste
from samedeal_engine.search.budget import GaveUp, Stop
from samedeal_engine.search.table import Table

if not cython.compiled:
    from samedeal_engine.games.freecell.solver.board import CELL, FLOOR, HOME, fitting
    from samedeal_engine.search.bits import bit, count, lowest, words

Step = tuple[int, int]  # a card and its target

MOST_BYTES = 1 << 26  # for the positions, and again for the heap
POSITIONS_A_POLL = 1024 if cython.compiled else 16
# More than any position costs. A search of a given width so ends a depth before it begins the next.
DEPTH_COST = 1 << 17
FIRST_ROOM = 256
MOST_STEPS = 128  # from one position


def doubled(memory: bytearray) -> bytearray:
    if len(memory) >= MOST_BYTES:
        raise GaveUp
    return memory * 2


class Search:
    def __init__(self, position: FreeCell, taste: BoardTaste, stop: Stop) -> None:
        self.stop = stop
        self.board = Board(position, taste)
        # Eight words a position. The first is the one given, and the second the search's start.
        self.node_memory, self.heap_memory = bytearray(64 * FIRST_ROOM), bytearray(64 * FIRST_ROOM)
        self.nodes, self.heap = words(self.node_memory), words(self.heap_memory)
        self.store(0, 0)
        self.best = self.polls = 0

    def run(self, positions: int, width: int, goal: int) -> bool:
        """Whether it is decided, within so many positions, if `goal` cards can be brought home.

        It starts from `best`, and leaves there the position that has, or else the cheapest. With a
        `width`, it turns to at most so many positions of each depth, and so proves no loss.
        """
        board, move_cost = self.board, self.board.taste.move
        self.load(self.best)
        board.sweep()
        self.table, self.stored, self.waiting, self.best = Table(), 1, 0, 1
        self.is_new(0)
        least = board.cost()
        node, depth, of_this_depth = 1, 0, 1
        while count(board.home) < goal:
            if self.stored > positions:
                return False
            self.expand(node, DEPTH_COST if width else move_cost)
            node = 0
            while not node:
                if not self.waiting:
                    return True
                entry = self.pop()
                if entry >> 34 >= (depth + 1) * DEPTH_COST:
                    depth, of_this_depth = depth + 1, 0
                if not width or of_this_depth < width:
                    node = self.enter(entry)
            of_this_depth += 1
            if (cost := board.cost() + move_cost * self.depth_of(node)) < least:
                least, self.best = cost, node
        self.best = node
        return True

    def stray(self, choice: int) -> None:
        """After a run, makes any one move from `best`."""
        self.waiting = 0
        self.load(self.best)
        self.expand(self.best, 0)
        if self.waiting:
            self.best = self.enter(self.heap[choice % self.waiting]) or self.best

    def cards_home(self) -> int:
        return count(self.nodes[8 * self.best])

    def has_moved(self) -> bool:
        return self.best > 1

    def depth(self) -> int:
        return self.depth_of(self.best)

    def steps(self) -> list[Step]:
        """From the position given to `best`, if no earlier run has moved."""
        chosen, node = [], self.best
        while node > 1:
            link = self.nodes[8 * node + 7]
            chosen.append((link >> 6 & 63, link & 63))
            node = link >> 12 & 0x3FFFFF
        self.load(0)
        steps: list[Step] = []
        while True:
            if safe := self.board.safe():
                steps.append((lowest(safe), HOME))
            elif chosen:
                steps.append(chosen.pop())
            else:
                return steps
            self.board.play(steps[-1][0], steps[-1][1])

    def enter(self, entry: int) -> int:
        """The new position's number, or 0 if it is known."""
        parent = 0x3FFFFF ^ entry >> 12 & 0x3FFFFF
        self.load(parent)
        target = entry & 63
        self.board.play(entry >> 6 & 63, target)
        self.board.sweep()
        depth = self.depth_of(parent) + (target != HOME)
        return self.stored - 1 if self.is_new(depth << 34 | parent << 12 | entry & 4095) else 0

    def is_new(self, link: int) -> bool:
        """If so, the board is stored. The key is a hash, so what it finds is compared in full."""
        board = self.board
        key = board.home + 5 * board.on_first + 37 * board.on_second
        key += 211 * board.cells + 1021 * board.floor
        key ^= key >> 29
        cell = self.table.find(key)
        while self.table.cells[cell]:
            if self.holds_board(self.table.cells[cell]):
                return False
            key += 1
            cell = self.table.find(key)
        self.table.cells[cell] = self.stored
        self.store(self.stored, link)
        self.stored += 1
        return True

    def expand(self, node: int, move_cost: int) -> None:
        self.make_room()
        board = self.board
        tops, cells, floor = board.tops, board.cells, board.floor
        held, empty = count(cells), 8 - count(floor)
        longest = 5 - held << empty
        home = board.wanted() & (tops | cells)
        building = (board.heads(longest) | cells) & fitting(tops)
        # Neither a whole column nor a second empty one would give a new position.
        starting = board.heads(longest // 2) & ~floor | cells if empty else 0
        spent = move_cost * self.depth_of(node)
        self.offer_all(node, home, HOME, spent)
        self.offer_all(node, starting, FLOOR, spent + move_cost)
        self.offer_all(node, tops if held < 4 else 0, CELL, spent + move_cost)
        while building:
            card = lowest(building)
            building &= building - 1
            for base in range(card + 4 & ~1 ^ 2, (card + 4 & ~1 ^ 2) + 2):
                if tops & bit(base):
                    self.offer_all(node, bit(card), base, spent + move_cost)

    def offer_all(self, node: int, cards: int, target: int, spent: int) -> None:
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            self.load(node)
            self.board.play(card, target)
            self.board.sweep()
            priority = spent + self.board.cost()
            # Of equals the latest goes first.
            self.push(priority << 34 | (0x3FFFFF ^ node) << 12 | card << 6 | target)

    def depth_of(self, node: int) -> int:
        """Moves to a foundation are left out, since every win has as many."""
        return self.nodes[8 * node + 7] >> 34

    def store(self, node: int, link: int) -> None:
        board, at = self.board, 8 * node
        self.nodes[at], self.nodes[at + 1], self.nodes[at + 2] = (
            board.home,
            board.cells,
            board.floor,
        )
        self.nodes[at + 3], self.nodes[at + 4] = board.on_first, board.on_second
        self.nodes[at + 5], self.nodes[at + 6], self.nodes[at + 7] = board.tops, board.lying, link

    def load(self, node: int) -> None:
        board, at = self.board, 8 * node
        board.home, board.cells, board.floor = (
            self.nodes[at],
            self.nodes[at + 1],
            self.nodes[at + 2],
        )
        board.on_first, board.on_second = self.nodes[at + 3], self.nodes[at + 4]
        board.tops, board.lying = self.nodes[at + 5], self.nodes[at + 6]

    def holds_board(self, node: int) -> bool:
        board, at = self.board, 8 * node
        return (
            self.nodes[at] == board.home
            and self.nodes[at + 1] == board.cells
            and self.nodes[at + 2] == board.floor
            and self.nodes[at + 3] == board.on_first
            and self.nodes[at + 4] == board.on_second
        )

    def make_room(self) -> None:
        self.polls += 1
        if self.polls % POSITIONS_A_POLL == 0 and self.stop():
            raise GaveUp
        if 64 * self.stored == len(self.node_memory):
            self.node_memory = doubled(self.node_memory)
            self.nodes = words(self.node_memory)
        if 8 * (self.waiting + MOST_STEPS) > len(self.heap_memory):
            self.heap_memory = doubled(self.heap_memory)
            self.heap = words(self.heap_memory)

    def push(self, entry: int) -> None:
        at = self.waiting
        self.waiting += 1
        while at and self.heap[at - 1 >> 1] > entry:
            self.heap[at] = self.heap[at - 1 >> 1]
            at = at - 1 >> 1
        self.heap[at] = entry

    def pop(self) -> int:
        self.waiting -= 1
        first, last = self.heap[0], self.heap[self.waiting]
        at, child = 0, 1
        while child < self.waiting:
            child += self.heap[child + 1] < self.heap[child]
            if self.heap[child] >= last:
                break
            self.heap[at] = self.heap[child]
            at, child = child, 2 * child + 1
        self.heap[at] = last
        return first
