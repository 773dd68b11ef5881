"""Pyramid. Its places are numbered row by row from the top: 0, then 1 and 2, down to 21 to 27."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from typing_extensions import TypedDict

from samedeal_engine.cards import CARDS, RANK, Card, Deck, mask_of
from samedeal_engine.position import IllegalMove, Move

ROWS = 7
PLACES = 28
ALL_PLACES = (1 << PLACES) - 1
REDEALS = 2
CARD_POINTS = 10
WINNING_SCORE = CARD_POINTS * PLACES

ROW_OF = tuple(row for row in range(ROWS) for _ in range(row + 1))
# For each place, the mask of the two places that cover it.
COVERS = tuple(0b11 << place + row + 1 & ALL_PLACES for place, row in enumerate(ROW_OF))
# Each move that removes cards, with those cards.
REMOVALS: dict[Move, Deck] = {card: (card,) for card in CARDS if RANK[card] == 13} | {
    f"{low}+{high}": (low, high)
    for low, high in permutations(CARDS, 2)
    if RANK[low] < RANK[high] == 13 - RANK[low]
}
_MOVE_OF = {cards: move for move, cards in REMOVALS.items()}


def removal_of(card: Card, other: Card) -> Move:
    """The move that removes two cards, in either order. A king is its own other."""
    return _MOVE_OF.get((card, other)) or _MOVE_OF.get((other, card), card)


@cache
def free_places(left: int) -> bytes:
    """The uncovered ones among the places in a mask. The pyramid has only 1,430 shapes."""
    return bytes(p for p in range(PLACES) if left >> p & 1 and not left & COVERS[p])


class PyramidView(TypedDict):
    pyramid: list[Card | None]
    """For each place its card, or null once it is gone."""
    stock: int
    """How many cards it has, its top one included."""
    top: Card | None
    """The stock's top card."""
    waste: Deck
    """The top card last."""
    redeals: int
    """How many are left."""


class Pyramid(NamedTuple):
    pyramid: Deck  # as dealt
    left: int  # the mask of the places that still hold their card
    waste: Deck  # the top card last
    stock: Deck  # the top card first
    redeals: int  # how many are left
    shown: int

    @classmethod
    def deal(cls, deck: Deck) -> "Pyramid":
        shown = mask_of(deck[: PLACES + 1])
        return cls(deck[:PLACES], ALL_PLACES, (), deck[PLACES:], REDEALS, shown)

    @property
    def score(self) -> int:
        return CARD_POINTS * (PLACES - self.left.bit_count())

    @property
    def won(self) -> bool:
        return not self.left

    @property
    def progress(self) -> int:
        return 100 * self.score // WINNING_SCORE

    def free_cards(self) -> list[Card]:
        uncovered = (self.pyramid[place] for place in free_places(self.left))
        return [*uncovered, *self.waste[-1:], *self.stock[:1]]

    def moves(self) -> list[Move]:
        if self.won:
            return []
        free = self.free_cards()
        moves = [card for card in free if card in REMOVALS]
        moves += [_MOVE_OF[pair] for pair in permutations(free, 2) if pair in _MOVE_OF]
        if self.stock:
            moves.append("draw")
        elif self.waste and self.redeals:
            moves.append("redeal")
        return moves

    def is_step(self, move: Move) -> bool:
        return True

    def play(self, move: Move) -> "Pyramid":
        pyramid, left, waste, stock, redeals, shown = self
        if self.won:
            raise IllegalMove(move)
        if move == "draw" and stock:
            waste, stock = waste + stock[:1], stock[1:]
        elif move == "redeal" and redeals and waste and not stock:
            waste, stock, redeals = (), waste, redeals - 1
        elif move in REMOVALS and set(REMOVALS[move]).issubset(self.free_cards()):
            for card in REMOVALS[move]:
                if card in pyramid:
                    left ^= 1 << pyramid.index(card)
                elif card in waste:
                    waste = waste[:-1]
                else:
                    stock = stock[1:]
        else:
            raise IllegalMove(move)
        return Pyramid(pyramid, left, waste, stock, redeals, shown | mask_of(stock[:1]))

    def view(self) -> PyramidView:
        return {
            "pyramid": [
                card if self.left >> p & 1 else None for p, card in enumerate(self.pyramid)
            ],
            "stock": len(self.stock),
            "top": self.stock[0] if self.stock else None,
            "waste": self.waste,
            "redeals": self.redeals,
        }
