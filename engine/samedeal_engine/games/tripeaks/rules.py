"""TriPeaks.

      0           1           2
    3   4       5   6       7   8
  9  10  11  12  13  14  15  16  17
18  19  20  21  22  23  24  25  26  27
"""

from functools import cache
from typing import NamedTuple

from typing_extensions import TypedDict

from samedeal_engine.cards import BIT, CARDS, RANK, Card, Deck, mask_of
from samedeal_engine.position import IllegalMove, Move

PLACES = 28
ALL_PLACES = (1 << PLACES) - 1
PEAK_TOPS = 0b111
PEAK_BONUS = 15
LAST_PEAK_BONUS = 30
FACE_DOWN = "?"

_LEFT_COVERS = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
# For each place, the mask of the two places that cover it.
COVERS = (*(0b11 << left for left in _LEFT_COVERS), *[0] * 10)
# Seven places as they look face down, by the mask of those that still hold a card.
_SEVEN_BACKS = [[FACE_DOWN if mask >> p & 1 else None for p in range(7)] for mask in range(128)]

_NEIGHBOURS = {
    top: frozenset(card for card in CARDS if (RANK[card] - RANK[top]) % 13 in (1, 12))
    for top in CARDS
}


@cache
def face_up_places(left: int) -> bytes:
    """The uncovered ones among the places in a mask. The peaks have only 22,932 shapes."""
    return bytes(p for p in range(PLACES) if left >> p & 1 and not left & COVERS[p])


class TriPeaksView(TypedDict):
    peaks: list[Card | None]
    """For each place a card, "?" if it is face down, or null once it is gone."""
    waste: tuple[Card, ...]
    """Its last two cards, the top one last."""
    stock: int
    streak: int


class TriPeaks(NamedTuple):
    peaks: Deck  # as dealt
    left: int  # the mask of the places that still hold their card
    waste: Deck
    stock: Deck  # the next card first
    streak: int
    score: int
    shown: int

    @classmethod
    def deal(cls, deck: Deck) -> "TriPeaks":
        waste, stock = deck[PLACES : PLACES + 1], deck[PLACES + 1 :]
        return cls(deck[:PLACES], ALL_PLACES, waste, stock, 0, 0, mask_of(deck[18 : PLACES + 1]))

    @property
    def won(self) -> bool:
        return not self.left

    @property
    def progress(self) -> int:
        return 100 * (PLACES - self.left.bit_count()) // PLACES

    def moves(self) -> list[Move]:
        peaks, fits = self.peaks, _NEIGHBOURS[self.waste[-1]]
        moves = [peaks[place] for place in face_up_places(self.left) if peaks[place] in fits]
        if self.stock and self.left:
            moves.append("draw")
        return moves

    def is_step(self, move: Move) -> bool:
        return True

    def play(self, move: Move) -> "TriPeaks":
        peaks, left, waste, stock, streak, score, shown = self
        if move == "draw" and stock and left:
            card = stock[0]
            return TriPeaks(peaks, left, (*waste, card), stock[1:], 0, score, shown | BIT[card])
        if move not in _NEIGHBOURS[waste[-1]] or move not in peaks:
            raise IllegalMove(move)
        place = peaks.index(move)
        if place not in face_up_places(left):
            raise IllegalMove(move)
        left ^= 1 << place
        streak += 1
        score += streak
        if PEAK_TOPS >> place & 1:
            score += PEAK_BONUS if left & PEAK_TOPS else LAST_PEAK_BONUS
        for uncovered in face_up_places(left):
            shown |= BIT[peaks[uncovered]]
        return TriPeaks(peaks, left, (*waste, peaks[place]), stock, streak, score, shown)

    def is_stuck(self, seen: int, best_score: int) -> bool:
        return not self.stock and not self.won and not self.moves()

    def view(self) -> TriPeaksView:
        left = self.left
        peaks: list[Card | None] = []
        for first in (0, 7, 14, 21):
            peaks += _SEVEN_BACKS[left >> first & 127]
        for place in face_up_places(left):
            peaks[place] = self.peaks[place]
        return {
            "peaks": peaks,
            "waste": self.waste[-2:],
            "stock": len(self.stock),
            "streak": self.streak,
        }
