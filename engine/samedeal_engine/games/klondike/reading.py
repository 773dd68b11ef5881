"""Deals as PySolFC, Solvitaire and Klondike-Solver write them."""

import re
from itertools import islice

from samedeal_engine.cards import CARDS, RANK, SUIT, Deck, typed_cards
from samedeal_engine.games.klondike.rules import COLUMNS, Klondike
from samedeal_engine.games.klondike.shuffle import LAST_NUMBER, numbered_deck
from samedeal_engine.layout import COLUMN, FOUNDATIONS, STOCK, WASTE, Layout, Lines, Misread, Pile

_BY_DIGITS = {f"{RANK[card]:02}{SUIT[card] + 1}": card for card in CARDS}
_DIGITS = 3 * len(CARDS)
_DIAGRAM = (WASTE, *[COLUMN] * COLUMNS, STOCK, *[FOUNDATIONS] * 4)
_ONLY_FRESH = "This is not a fresh deal of Klondike, and no other is read"
_OWN_LINE = re.compile(
    r"""[\s"',]*(?:
        (?P<digits>[0-9]{20,})[\s"',;]*(?:\#.*|$)
      | game:?\s+(?P<number>\S+)\s*$
      | (?P<diagram>0:)
      | minimum\ moves\ needed | (?:minimal\ solution|solved)\ in | (?:impossible|unknown)\.\ max
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def arrange(layout: Layout) -> Deck | None:
    if layout.is_bare:
        return None
    layout.check("Klondike", (STOCK, WASTE, FOUNDATIONS))
    columns = layout.columns()
    if len(columns) != COLUMNS:
        raise layout.fault(f"Klondike has {COLUMNS} columns, not {len(columns)}.")
    is_marked = any(column.face_down for column in columns)
    for size, column in enumerate(columns, start=1):
        if len(column.cards) != size or (is_marked and column.face_down != size - 1):
            cause = f"{_ONLY_FRESH}: column {size} starts with {size - 1} down and 1 up."
            raise layout.fault(cause, column)
    if layout.cards_in(WASTE, FOUNDATIONS):
        raise layout.fault(f"{_ONLY_FRESH}: no card starts in the waste or on a foundation.")
    dealt = (column.cards[row] for row in range(COLUMNS) for column in columns[row:])
    return (*dealt, *layout.cards_in(STOCK))


def own_layouts(line: int, text: str, rest: Lines) -> list[Layout] | None:
    """Klondike-Solver's three ways to give a deal, and the remarks that it prints below one."""
    if not (found := _OWN_LINE.match(text)):
        return None
    if found["digits"]:
        return [_dealt(line, _deck_in_digits(line, found["digits"]))]
    if number := found["number"]:
        if not re.fullmatch("[0-9]{1,10}", number) or int(number) > LAST_NUMBER:
            cause = f"A game's number is from 0 to {LAST_NUMBER:,}, not {number[:12]!r}."
            raise Misread(line, line, cause)
        return [_dealt(line, numbered_deck(int(number)))]
    if found["diagram"]:
        return [_diagram([(line, text), *islice(rest, len(_DIAGRAM) - 1)])]
    return []


def _deck_in_digits(line: int, digits: str) -> Deck:
    if len(digits) != _DIGITS:
        raise Misread(line, line, f"A deck in digits has {_DIGITS} of them, not {len(digits)}.")
    try:
        return tuple(_BY_DIGITS[digits[at : at + 3]] for at in range(0, _DIGITS, 3))
    except KeyError as error:
        cause = f"{error} is not a card: a rank is 01 to 13, and a suit is 1 to 4."
        raise Misread(line, line, cause) from None


def _dealt(line: int, deck: Deck) -> Layout:
    start = Klondike.deal(deck, draw_size=1, redeals=True)
    piles = zip(start.down, start.columns, strict=True)
    columns = [Pile(0, COLUMN, down + up) for down, up in piles]
    return Layout(line, line, [*columns, Pile(0, STOCK, start.stock)])


def _diagram(lines: list[tuple[int, str]]) -> Layout:
    """Numbered piles, each from its top card down. A dash comes before a face-down card."""
    piles = []
    for label, (line, text) in zip(_DIAGRAM, lines, strict=False):
        cards = typed_cards(text.partition(":")[2].replace("-", " "))
        piles.append(Pile(line, label, cards if label == STOCK else cards[::-1], text.count("-")))
    return Layout(lines[0][0], lines[-1][0], piles)
