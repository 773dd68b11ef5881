"""Turns the search's steps into a player's moves: with the draws, and the columns named."""

from collections.abc import Iterable

from samedeal_engine.cards import BUILDS, Card
from samedeal_engine.games.klondike.rules import KINGS, Klondike
from samedeal_engine.position import Move

# A card, and whether it goes to its foundation rather than to a column.
Step = tuple[Card, bool]


def real_moves(position: Klondike, steps: Iterable[Step]) -> list[Move]:
    player = _Player(position)
    for card, goes_home in steps:
        player.play(card, goes_home)
    return player.moves


class _Player:
    """Tracks only where the cards are; the rules check the line afterwards."""

    def __init__(self, position: Klondike) -> None:
        self.moves: list[Move] = []
        self.columns = [
            [*down, *up] for down, up in zip(position.down, position.columns, strict=True)
        ]
        self.column_of = {card: column for column in self.columns for card in column}
        self.talon = [*position.waste, *position.stock]
        self.waste_size = len(position.waste)
        self.draw_size = position.draw_size

    def play(self, card: Card, goes_home: bool) -> None:
        run = [card]
        if column := self.column_of.pop(card, None):
            cut = column.index(card)
            if goes_home and card != column[-1]:
                self.play(column[cut + 1], False)  # over to the card's twin
            run = column[cut:]
            target = None if goes_home else self._target(card)
            del column[cut:]
        else:
            if card in self.talon:
                self._take_from_talon(card)
            target = None if goes_home else self._target(card)
        if target is None:
            self.moves.append(card + ":F")
            return
        self.moves.append(f"{card}:{target + 1}")
        self.columns[target] += run
        for moved in run:
            self.column_of[moved] = self.columns[target]

    def _target(self, card: Card) -> int:
        for index, column in enumerate(self.columns):
            if card in (BUILDS[column[-1]] if column else KINGS):
                return index
        raise RuntimeError(f"The solver builds {card}, which fits no column.")

    def _take_from_talon(self, card: Card) -> None:
        size, goal = len(self.talon), self.talon.index(card) + 1
        ahead = goal - self.waste_size
        if ahead < 0 or (ahead % self.draw_size and goal < size):
            self._draw(size - self.waste_size)
            self.moves.append("redeal")
            ahead = goal
        self._draw(ahead)
        self.talon.remove(card)
        self.waste_size = goal - 1

    def _draw(self, cards: int) -> None:
        self.moves += ["draw"] * ((cards + self.draw_size - 1) // self.draw_size)
