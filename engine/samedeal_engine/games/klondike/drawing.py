"""A deal as text."""

from itertools import zip_longest

from samedeal_engine.cards import Deck, drawn
from samedeal_engine.games.klondike.rules import Klondike


def draw(start: Klondike) -> tuple[list[str], dict[str, Deck]]:
    columns = [
        [f" {number}  ", *(drawn(card, card in down) for card in down + up)]
        for number, (down, up) in enumerate(zip(start.down, start.columns, strict=True), start=1)
    ]
    rows = ["  ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="    ")]
    return rows, {"stock": start.stock}
