"""Microsoft's numbered deals, which FreeCell players have known by their numbers since 1995."""

import re

from samedeal_engine import cards
from samedeal_engine.cards import CARDS, Deck

LAST_NUMBER = 2**31 - 1
_NUMBERED = re.compile("ms-([1-9][0-9]{0,9})")


def deck_of(seed: str) -> Deck:
    """`ms-617` is deal number 617. Any other seed has its usual deck."""
    found = _NUMBERED.fullmatch(seed)
    if not found or (state := int(found[1])) > LAST_NUMBER:
        return cards.deck_of(seed)
    left, deck = list(CARDS), []
    while left:
        state = (214013 * state + 2531011) % 2**31
        index = (state >> 16) % len(left)
        left[index], left[-1] = left[-1], left[index]
        deck.append(left.pop())
    return tuple(deck)
