"""FreeCell: eight columns, four cells and four foundations, with every card face up."""

from collections.abc import Iterator
from typing import NamedTuple

from typing_extensions import TypedDict

from samedeal_engine.cards import ALL_CARDS, BUILDS, CARDS, RANK, SUIT, Card, Deck
from samedeal_engine.position import IllegalMove, Move

COLUMNS = 8
CELLS = 4
CARD_POINTS = 10
WINNING_SCORE = CARD_POINTS * len(CARDS)
TARGETS = "12345678FC"

_PARSED = {f"{card}:{target}": (card, target) for card in CARDS for target in TARGETS}


class FreeCellView(TypedDict):
    columns: tuple[Deck, ...]
    """The uncovered card last."""
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    """The heights of clubs, diamonds, hearts and spades."""


class FreeCell(NamedTuple):
    columns: tuple[Deck, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]  # heights, in the order of SUITS

    @classmethod
    def deal(cls, deck: Deck) -> "FreeCell":
        return cls(tuple(deck[n::COLUMNS] for n in range(COLUMNS)), (None,) * CELLS, (0, 0, 0, 0))

    @property
    def score(self) -> int:
        return CARD_POINTS * sum(self.foundations)

    @property
    def shown(self) -> int:
        return ALL_CARDS

    @property
    def won(self) -> bool:
        return self.score == WINNING_SCORE

    @property
    def progress(self) -> int:
        return 100 * self.score // WINNING_SCORE

    def moves(self) -> list[Move]:
        columns, cells, _ = self
        lasts, held = [column[-1] for column in columns if column], [*filter(None, cells)]
        moves = [f"{card}:F" for card in lasts + held if self.is_wanted(card)]
        # How many cards move, when each does.
        sizes = dict.fromkeys(held, 1)
        for column in columns:
            sizes.update((card, size) for size, card in enumerate(run_of(column), start=1))
        most = self.longest_move()
        for number, column in enumerate(columns, start=1):
            fitting, limit = (BUILDS[column[-1]], most) if column else (sizes, most // 2)
            moves += [f"{card}:{number}" for card in fitting if 0 < sizes.get(card, 0) <= limit]
        if None in cells:
            moves += [f"{card}:C" for card in lasts]
        return moves

    def is_wanted(self, card: Card) -> bool:
        """By its foundation."""
        return RANK[card] == self.foundations[SUIT[card]] + 1

    def longest_move(self) -> int:
        """The most cards that move as one. To an empty column it is half as many."""
        return self.cells.count(None) + 1 << self.columns.count(())

    def is_step(self, move: Move) -> bool:
        return True

    def takes_thought(self, move: Move) -> bool:
        """The table may send cards home by itself."""
        return not move.endswith("F")

    def play(self, move: Move) -> "FreeCell":
        if move not in _PARSED:
            raise IllegalMove(move)
        card, target = _PARSED[move]
        columns, cells, heights = list(self.columns), list(self.cells), list(self.foundations)

        run: Deck = (card,)
        if card in cells and target != "C":
            cells[cells.index(card)] = None
        else:
            source = next((n for n, column in enumerate(columns) if card in column), None)
            if source is None or card not in run_of(columns[source]):
                raise IllegalMove(move)
            cut = columns[source].index(card)
            columns[source], run = columns[source][:cut], columns[source][cut:]

        if target == "F" and len(run) == 1 and self.is_wanted(card):
            heights[SUIT[card]] += 1
        elif target == "C" and len(run) == 1 and None in cells:
            cells[cells.index(None)] = card
        elif target.isdigit() and self._takes(base := self.columns[int(target) - 1], run):
            columns[int(target) - 1] = base + run
        else:
            raise IllegalMove(move)
        return FreeCell(tuple(columns), tuple(cells), tuple(heights))

    def _takes(self, column: Deck, run: Deck) -> bool:
        if column:
            return run[0] in BUILDS[column[-1]] and len(run) <= self.longest_move()
        return len(run) <= self.longest_move() // 2

    def view(self) -> FreeCellView:
        return {"columns": self.columns, "cells": self.cells, "foundations": self.foundations}


def run_of(column: Deck) -> Iterator[Card]:
    """The cards that lie in order at a column's end, the uncovered one first."""
    for depth in reversed(range(len(column))):
        yield column[depth]
        if column[depth] not in BUILDS[column[depth - 1]]:
            return
