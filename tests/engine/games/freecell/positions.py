"""FreeCell positions to test on."""

from samedeal_engine.cards import CARDS, RANK, SUIT
from samedeal_engine.games.freecell.rules import FreeCell


def freecell(*columns, cells="", heights=(0, 0, 0, 0)):
    """Columns as "9H 8S". For the rules alone, as cards that are not named are missing."""
    piles = [tuple(column.split()) for column in columns]
    held = [None if card == "-" else card for card in cells.split()]
    return FreeCell((*piles, *[()] * (8 - len(piles))), (*held, *[None] * (4 - len(held))), heights)


def crowded(chance):
    """Part of the pack, with few free cells, so that there are few ways to go on."""
    level = chance.randint(0, 8)
    heights = tuple(level + chance.randint(0, 2) for _ in range(4))
    cards = [card for card in CARDS if RANK[card] > heights[SUIT[card]]]
    cards.sort(key=lambda card: RANK[card] + chance.gauss(0, 5))
    cells = [cards.pop() for _ in range(chance.randint(3, 4))]
    columns = [" ".join(cards[column::8]) for column in range(8)]
    return freecell(*columns, cells=" ".join(cells), heights=heights)


def nearly_won(chance):
    """Six cards of two suits, in one column or two."""
    cards, width = chance.sample(["JH", "QH", "KH", "JS", "QS", "KS"], 6), chance.randint(1, 2)
    columns = (" ".join(cards[column::width]) for column in range(width))
    return freecell(*columns, heights=(13, 13, 10, 10))
