"""A deal as text."""

from itertools import zip_longest

from samedeal_engine.cards import Deck
from samedeal_engine.games.freecell.rules import FreeCell


def draw(start: FreeCell) -> tuple[list[str], dict[str, Deck]]:
    columns = [[f"{number} ", *column] for number, column in enumerate(start.columns, start=1)]
    return [" " + "    ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="")], {}
