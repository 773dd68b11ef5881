"""What every game's position offers."""

from collections.abc import Iterable, Mapping
from typing import Protocol, Self

Move = str
Line = tuple[Move, ...]


class IllegalMove(ValueError):
    """The message names the move alone, so it tells nothing of a hidden card."""

    def __init__(self, move: Move) -> None:
        super().__init__(move)
        self.move = move

    def __str__(self) -> str:
        is_plain = self.move.replace(":", "").replace("+", "").isalnum()
        return f"{self.move if is_plain else repr(self.move)} cannot be played now."


class Position(Protocol):
    """An immutable layout of all the cards, the hidden ones too."""

    def __hash__(self) -> int: ...

    @property
    def score(self) -> int: ...

    @property
    def shown(self) -> int:
        """The mask of the cards shown on the way from the deal to here."""

    @property
    def won(self) -> bool: ...

    @property
    def progress(self) -> int:
        """How far the win is along, from 0 to 100."""

    def moves(self) -> list[Move]: ...

    def is_step(self, move: Move) -> bool:
        """Whether the move counts on a board. Looking through a stock without limit is free."""

    def play(self, move: Move) -> Self:
        """The position after a move. Raises IllegalMove."""

    def view(self) -> Mapping[str, object]:
        """What the player may be shown."""


def after(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = position.play(move)
    return position


def scores(position: Position, move: Move) -> bool:
    return position.play(move).score > position.score
