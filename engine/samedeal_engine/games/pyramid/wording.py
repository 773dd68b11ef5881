"""A move in English."""

from samedeal_engine.cards import Card
from samedeal_engine.games.pyramid.rules import REMOVALS, Pyramid
from samedeal_engine.position import Move


def word(position: Pyramid, move: Move) -> str:
    if move not in REMOVALS:
        return "draw" if move == "draw" else "turn the waste over"
    return "remove " + " and ".join(_named(position, card) for card in REMOVALS[move])


def _named(position: Pyramid, card: Card) -> str:
    if card in position.pyramid:
        return card
    return f"{card} (waste)" if card in position.waste else f"{card} (stock)"
