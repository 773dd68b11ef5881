"""Between the steps of a Klondike outline and real moves."""

from collections.abc import Iterable

from samedeal_engine.cards import BUILDS, Card
from samedeal_engine.games.klondike.outline import CARD_OF, FLAG, Step
from samedeal_engine.games.klondike.rules import KINGS, Klondike
from samedeal_engine.position import Move


def steps_of(moves: Iterable[Move]) -> list[Step]:
    """A hop between twins becomes a step that builds a card which is built already."""
    named = (move.split(":") for move in moves if ":" in move)
    return [FLAG[card] if target == "F" else -FLAG[card] for card, target in named]


def moves_of(position: Klondike, steps: Iterable[Step]) -> list[Move]:
    """The steps with the draws and hops that they need."""
    moves = []

    def play(move: Move) -> None:
        nonlocal position
        position = position.play(move)
        moves.append(move)

    for step in steps:
        card = CARD_OF[abs(step)]
        if card in position.stock or card in position.waste:
            while position.waste[-1:] != (card,):
                play("draw" if position.stock else "redeal")
        if step < 0:
            play(_build(position, card))
            continue
        for column in position.columns:
            if card in column[:-1]:
                play(_build(position, column[column.index(card) + 1]))
        play(f"{card}:F")
    return moves


def _build(position: Klondike, card: Card) -> Move:
    return next(
        f"{card}:{number}"
        for number, column in enumerate(position.columns, start=1)
        if card in (BUILDS[column[-1]] if column else KINGS)
    )
