"""The deal that Klondike-Solver makes of `Game: N`."""

from collections.abc import Iterator
from itertools import islice

from samedeal_engine.cards import RANKS, Deck

LAST_NUMBER = 2**31 - 1
_SWAPS = 269


def numbered_deck(number: int) -> Deck:
    deck = [rank + suit for suit in "CDSH" for rank in RANKS]
    places = (value % len(deck) for value in _random_numbers(number))
    for one, other in islice(zip(places, places, strict=True), _SWAPS):
        deck[one], deck[other] = deck[other], deck[one]
    return tuple(deck)


def _random_numbers(seed: int) -> Iterator[int]:
    """Its generator has three words of state, and is seeded twice in its first 1,000 rounds."""
    a, b, c = seed, 51651237, 895213268
    for _ in range(50):
        a, b, c = _round(a, b, c)
    a = 0x9417B3AF ^ seed ^ seed >> 15
    for _ in range(950):
        a, b, c = _round(a, b, c)
    while True:
        a, b, c = _round(a, b, c)
        yield a % 2**31


def _round(a: int, b: int, c: int) -> tuple[int, int, int]:
    next_b = a ^ b ^ c
    blend = (c - b) ^ next_b
    a ^= c - next_b
    c ^= a ^ blend
    a ^= c << 7 ^ _signed(next_b) >> 16 ^ blend << 8
    return _signed(a), _signed(next_b), _signed(c)


def _signed(word: int) -> int:
    return (word + 2**31) % 2**32 - 2**31
