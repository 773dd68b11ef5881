"""A deal as text."""

from samedeal_engine.cards import Deck, drawn
from samedeal_engine.games.pyramid.rules import ROW_OF, ROWS, Pyramid


def draw(start: Pyramid) -> tuple[list[str], dict[str, Deck]]:
    rows = ["  " * (ROWS - 1 - row) for row in range(ROWS)]
    for card, row in zip(start.pyramid, ROW_OF, strict=True):
        rows[row] += drawn(card, face_down=False)
    return [row.rstrip() for row in rows], {"stock": start.stock}
