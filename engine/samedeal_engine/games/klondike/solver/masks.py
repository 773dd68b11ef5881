"""Sets of cards as 52-bit masks, numbered so that the rules become shifts.

Each rank has four bits. Twins, the two cards of one rank and colour, are neighbours and form a
pair. The colours swap sides from rank to rank, so the pair that a card builds on is 4 bits up.
"""

from samedeal_engine.cards import CARDS, RANK, Card, is_red


def _number(card: Card) -> int:
    return 4 * (RANK[card] - 1) + 2 * ((RANK[card] + is_red(card)) % 2) + (card[1] in "HS")


NUMBER = {card: _number(card) for card in CARDS}
CARD = tuple(sorted(CARDS, key=_number))

ALL = 0xFFFFFFFFFFFFF
KINGS = 0xF000000000000
FIRST_TWINS = 0x5555555555555
LOW_PAIRS = 0x3333333333333


def pairs(cards: int) -> int:
    """The cards and their twins. Bits past the kings are dropped."""
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


def next_in_suit(cards: int) -> int:
    """One rank up, and over to the other side: 6 bits from the low pair, 2 from the high one."""
    return ((cards & LOW_PAIRS) << 6 | (cards & ~LOW_PAIRS) << 2) & ALL


def previous_in_suit(cards: int) -> int:
    return (cards & LOW_PAIRS) >> 2 | (cards & ~LOW_PAIRS) >> 6


def bare_pairs(face_up: int, built: int) -> int:
    """The pairs that have more cards face up than there are cards built on them.

    Either twin of such a pair can be uncovered, by moving its run over to the other one. That
    move can always be taken back, so which twin carries a run never matters.
    """
    load = built << 4
    one_spare = (face_up | face_up >> 1) & ~(load | load >> 1)
    two_with_room = face_up & face_up >> 1 & ~(load & load >> 1)
    return ((one_spare | two_with_room) & FIRST_TWINS) * 3
