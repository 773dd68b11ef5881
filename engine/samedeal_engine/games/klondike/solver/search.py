"""The depth-first search, in rounds.

One early mistake can hide a win behind millions of lost positions. So a round ends after a few
hundred, and the next starts from the top, with a random quarter of the cards tried last. Finished
positions stay in the table and only the abandoned path is reopened, so the search is complete.
"""

from random import Random

import cython

from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.klondike.solver.board import Layout
from samedeal_engine.games.klondike.solver.choices import Choices
from samedeal_engine.games.klondike.solver.line import Step
from samedeal_engine.games.klondike.solver.masks import CARD
from samedeal_engine.search.budget import GaveUp, Stop
from samedeal_engine.search.table import Table

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.deadlock import is_deadlocked
    from samedeal_engine.games.klondike.solver.masks import ALL
    from samedeal_engine.search.bits import bit

FIRST_ROUND_POSITIONS = 200
MORE_POSITIONS_A_ROUND = 5
POSITIONS_A_POLL = 2048 if cython.compiled else 128
VISITED = 1 << 24  # in the table, beside the 24 places of the talon
_STEPS = [(card, goes_home) for card in CARD for goes_home in (False, True)]


class Node(Choices):
    """A position on the search's path."""

    card: int  # with `goes_home`, the step being tried
    goes_home: bool
    claimed: int  # the bits that this visit added to the table


def new_node(layout: Layout) -> Node:
    """Compiled, this avoids the Python call that `__init__` would cost."""
    node = Node.__new__(Node)
    node.layout = layout
    return node


class Search:
    def __init__(self, position: Klondike, stop: Stop) -> None:
        self.stop = stop
        self.layout = Layout(position)
        self.path = [new_node(self.layout)]
        self.depth = 0
        self.positions = 0

    def first_round(self, ordered: int) -> bool:
        """Start afresh, with all but the talon's first `ordered` cards free. True if decided."""
        self.table = Table()
        return self.round(ordered, self.positions + FIRST_ROUND_POSITIONS, 0)

    def wins(self, ordered: int) -> bool:
        """Start afresh, and go on until it is decided."""
        if not self.first_round(ordered):
            budget, random = FIRST_ROUND_POSITIONS, Random(0)
            decided = False
            while not decided:
                self.reopen_path()
                budget += MORE_POSITIONS_A_ROUND
                shunned = random.getrandbits(52) & random.getrandbits(52)
                decided = self.round(ordered, self.positions + budget, shunned)
        return self.depth >= 0

    def steps(self) -> list[Step] | None:
        """The win that was just found, or None after a loss."""
        if self.depth < 0:
            return None
        return [_STEPS[2 * node.card + node.goes_home] for node in self.path[: self.depth]]

    def reopen_path(self) -> None:
        for node in self.path[: self.depth + 1]:
            if node.claimed:
                cell = self.table.find(node.key)
                self.table.cells[cell] ^= node.claimed

    def round(self, ordered: int, last_position: int, shunned: int) -> bool:
        """Whether it came to an answer: a path that ends in a win, or a depth below zero."""
        node = self.path[0]
        node.start(ordered)
        self.depth = 0
        self.enter(node)
        while node.home != ALL:
            if self.positions > last_position:
                return False
            if node.builds | node.ups:
                node = self.advance(node, node.pick(shunned))
                continue
            self.depth -= 1
            if self.depth < 0:
                break
            node = self.path[self.depth]
        return True

    def advance(self, node: Node, card: int) -> Node:
        moved = bit(card)
        node.card, node.goes_home = card, not node.builds & moved
        if node.goes_home:
            node.ups ^= moved
        else:
            node.builds ^= moved
        self.depth += 1
        if self.depth == len(self.path):
            self.path.append(new_node(self.layout))
        child = self.path[self.depth]
        child.follow(node, card, node.goes_home)
        child.claimed = 0
        by_choice = not (node.goes_home and moved & node.safe())
        if not (moved & node.free and by_choice and child.list_sequels(card, node.goes_home)):
            self.enter(child)
        return child

    def enter(self, node: Node) -> None:
        """List the node's steps, or none if it is known or lost."""
        node.claimed = 0
        if node.force():
            return
        # The size of the waste is not in the key. It only decides which talon card can be taken
        # next, so the table holds the places tried, and a second visit tries only the others.
        cell = self.table.find(node.key)
        node.claimed = (node.reach | VISITED) & ~self.table.cells[cell]
        if not node.claimed:
            return
        self.table.cells[cell] |= node.claimed
        node.reach &= node.claimed
        if self.positions % POSITIONS_A_POLL == 0 and self.stop():
            raise GaveUp
        self.positions += 1
        if not is_deadlocked(node):
            node.list_all()
