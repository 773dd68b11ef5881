"""A Klondike position without what can be changed back for free, for looking ahead in.

Two cards of one rank and colour are twins. A run can hop between twins as soon as either is
bare, and a king between empty columns, so an outline only counts the bare cards of each pair.
Drawing is no step either: every card that draws can bring to the top is playable at once.
An outline holds no unseen card, so nothing worked out from it can depend on one.
"""

from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple

from samedeal_engine.cards import BIT, CARDS, RANK, RANKS, SUITS, Card, is_red
from samedeal_engine.games.klondike.rules import (
    FOUNDATION_POINTS,
    STOCK_POINTS,
    TURN_POINTS,
    Klondike,
)

Step = int
"""A card's flag to send it to its foundation, or the negative to build it on a column."""


def _flag(card: Card) -> int:
    """Twins get adjacent bits, and the pair that they build on lies four bits higher."""
    return 1 << 4 * (RANK[card] - 1) + 2 * (is_red(card) ^ RANK[card] % 2) + (card[1] in "HS")


FLAG = {card: _flag(card) for card in CARDS}
CARD_OF = {flag: card for card, flag in FLAG.items()}
ALL_CARDS = (1 << 52) - 1
KING_FLAGS = 0b1111 << 48
UNSEEN = 0

_PAIRS = ALL_CARDS // 3  # the lower bit of each pair
_EMPTY_COLUMN = 1 << 52
# What a card adds to `Outline.bare` while it is bare, and what it takes away while it is built.
_OWN = {flag: flag if flag & _PAIRS else flag >> 1 for flag in CARD_OF}
_BASE = {flag: min(own << 4, _EMPTY_COLUMN) for flag, own in _OWN.items()}
# For each suit and height: the cards on the foundation, and the one that it takes next.
_SUIT_FLAGS = [[FLAG[rank + suit] for rank in RANKS] for suit in SUITS]
_FOUNDED = [[0, *accumulate(flags)] for flags in _SUIT_FLAGS]
_WANTED = [[*flags, 0] for flags in _SUIT_FLAGS]
_HIGHER = {a: b for flags in _WANTED for a, b in pairwise(flags)}
# For each card, the two that may be built on it.
CHILDREN = {flag: own * 3 >> 4 for flag, own in _OWN.items()}


def wanted_by(foundations: tuple[int, ...]) -> int:
    clubs, diamonds, hearts, spades = foundations
    return _WANTED[0][clubs] | _WANTED[1][diamonds] | _WANTED[2][hearts] | _WANTED[3][spades]


def each(flags: int) -> Iterator[int]:
    """The cards of a set, low rank first."""
    while flags:
        card = flags & -flags
        flags ^= card
        yield card


def _outlived(card: Card) -> int:
    """What must be on the foundations before all that could be built on a card can go up too."""
    return sum(
        FLAG[other]
        for other in CARDS
        if RANK[other] <= RANK[card] - (3 if is_red(other) == is_red(card) else 2)
    )


_SAFE_AFTER = {FLAG[card]: _outlived(card) for card in CARDS}


class Outline(NamedTuple):
    """Sets of cards are sums of their flags."""

    founded: int
    face_up: int  # in the columns
    roots: int  # each column's lowest face-up card, unless it is a king with nothing beneath
    waste_size: int
    talon: tuple[int, ...]  # the waste, then the stock
    bare: int  # two bits a pair count its bare cards; the bits above count the empty columns
    wanted: int  # the next card of each foundation
    score: int
    beneath: Mapping[int, int]  # for each card that lies on a face-down one, that card
    draw_size: int
    redeals: bool

    @classmethod
    def of(cls, position: Klondike, seen: int) -> "Outline":
        face_up = roots = bare = 0
        beneath = {}
        for down, column in zip(position.down, position.columns, strict=True):
            if not column:
                bare += _EMPTY_COLUMN
                continue
            for card in column:
                face_up += FLAG[card]
            bare += _OWN[FLAG[column[-1]]]
            above = FLAG[column[0]]
            roots += above if down else above & ~KING_FLAGS
            for card in reversed(down):
                if not seen & BIT[card]:
                    beneath[above] = UNSEEN
                    break
                beneath[above] = FLAG[card]
                above = FLAG[card]
        talon = [FLAG[c] if seen & BIT[c] else UNSEEN for c in position.waste + position.stock]
        return cls(
            sum(map(list.__getitem__, _FOUNDED, position.foundations)),
            face_up,
            roots,
            len(position.waste),
            tuple(talon),
            bare,
            wanted_by(position.foundations),
            position.score,
            beneath,
            position.draw_size,
            position.redeals,
        )

    @property
    def key(self) -> tuple[int, ...]:
        """Equal for outlines of one deal that have the same future."""
        founded, face_up, roots, waste_size, talon, _, _, _, _, draw_size, redeals = self
        if redeals and (waste_size % draw_size == 0 or waste_size == len(talon)):
            waste_size = 0
        return founded, face_up, roots, waste_size

    def options(self) -> tuple[int, int]:
        """The cards that can go to a foundation, and those that can be built on a column."""
        founded, face_up, roots, waste_size, talon, bare, wanted, _, _, draw_size, redeals = self
        if draw_size == 1:
            drawable = sum(talon if redeals or not waste_size else talon[waste_size - 1 :])
        else:
            drawable = sum(talon[draw_size - 1 :: draw_size]) | sum(talon[-1:])
            if waste_size:
                drawable |= sum(talon[waste_size - 1 :: draw_size])
        uncoverable = ((bare | bare >> 1) & _PAIRS) * 3
        fits = uncoverable >> 4 | (KING_FLAGS if bare >= _EMPTY_COLUMN else 0)
        # From one rank to the next, a suit changes sides within its four bits.
        next_founded = (founded >> 6 & 0x3333333333333) | (founded >> 2 & 0xCCCCCCCCCCCCC)
        tops = founded & ~next_founded
        return wanted & (face_up & uncoverable | drawable), fits & (roots | drawable | tops)

    def is_safe(self, card: int) -> bool:
        """Whether a card is of no more use in a column than on its foundation."""
        return not _SAFE_AFTER[card] & ~self.founded

    def turns_unseen(self, card: int) -> bool:
        return bool(card & self.roots) and self.beneath.get(card) == UNSEEN

    def draws_to(self, card: int) -> int:
        """How many draws and redeals come before a playable card can move."""
        if card & (self.face_up | self.founded):
            return 0
        size, waste_size, place = self.draw_size, self.waste_size, self.talon.index(card) + 1
        ahead = place - waste_size
        if ahead >= 0 and (ahead % size == 0 or place == len(self.talon)):
            return -(-ahead // size)
        return -((waste_size - len(self.talon)) // size) + 1 - (-place // size)

    def after(self, step: Step) -> "Outline":
        """The outline after one of its options that turns no unseen card."""
        founded, face_up, roots, waste_size, talon, bare, wanted, score, beneath, size, again = self
        card = abs(step)
        if card & face_up:
            face_up ^= card
            bare -= _OWN[card]
            turned = beneath.get(card) if card & roots else None
            roots &= ~card
            if turned:
                face_up |= turned
                roots |= turned if turned in beneath else turned & ~KING_FLAGS
                bare += _OWN[turned]
                score += TURN_POINTS
            else:
                bare += _EMPTY_COLUMN if card & self.roots else _BASE[card]
        elif card & founded:
            founded ^= card
            wanted ^= card | _HIGHER[card]
            score -= FOUNDATION_POINTS
        else:
            waste_size = talon.index(card)
            talon = talon[:waste_size] + talon[waste_size + 1 :]
            score += STOCK_POINTS
        if step > 0:
            founded |= card
            wanted ^= card | _HIGHER[card]
            score += FOUNDATION_POINTS
        else:
            face_up |= card
            bare += _OWN[card] - _BASE[card]
        return Outline(
            founded, face_up, roots, waste_size, talon, bare, wanted, score, beneath, size, again
        )
