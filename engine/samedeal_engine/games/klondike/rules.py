"""Klondike, with a draw of one or three, and one pass or many."""

from typing import NamedTuple

from typing_extensions import TypedDict

from samedeal_engine.cards import (
    BIT,
    BUILDS,
    CARDS,
    RANK,
    RANKS,
    SUIT,
    SUITS,
    Card,
    Deck,
    mask_of,
)
from samedeal_engine.position import IllegalMove, Move, scores

Piles = tuple[tuple[Card, ...], ...]

COLUMNS = 7
WINNING_SCORE = 745
FOUNDATION_POINTS = 10
TURN_POINTS = 5
STOCK_POINTS = 5

KINGS = tuple(card for card in CARDS if RANK[card] == 13)
# For each suit, the top card of its foundation by height.
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (
    (None, *(rank + suit for rank in RANKS), None) for suit in SUITS
)
_FULL = (13, 13, 13, 13)
_TO_COLUMN = {card: tuple(f"{card}:{n + 1}" for n in range(COLUMNS)) for card in CARDS}
_TO_FOUNDATION = {card: f"{card}:F" for card in CARDS}
_PARSED: dict[Move, tuple[Card, int | None]] = {
    **{move: (card, n) for card in CARDS for n, move in enumerate(_TO_COLUMN[card])},
    **{move: (card, None) for card, move in _TO_FOUNDATION.items()},
}


class KlondikeView(TypedDict):
    down: list[int]
    """How many face-down cards each column has."""
    columns: Piles
    """Each column's face-up cards, the uncovered one last."""
    foundations: tuple[int, ...]
    """The heights of clubs, diamonds, hearts and spades."""
    waste: tuple[Card, ...]
    """The top card last."""
    stock: int
    draw_size: int
    redeals: bool


class Klondike(NamedTuple):
    down: Piles
    columns: Piles  # the face-up part
    foundations: tuple[int, ...]  # heights, in the order of SUITS
    waste: Deck  # the top card last
    stock: Deck  # the next card first
    score: int
    shown: int
    draw_size: int
    redeals: bool

    @classmethod
    def deal(cls, deck: Deck, draw_size: int, redeals: bool) -> "Klondike":
        cards = iter(deck)
        piles: list[list[Card]] = [[] for _ in range(COLUMNS)]
        for row in range(COLUMNS):
            for pile in piles[row:]:
                pile.append(next(cards))
        down = tuple(tuple(pile[:-1]) for pile in piles)
        columns = tuple((pile[-1],) for pile in piles)
        shown = mask_of(pile[-1] for pile in piles)
        return cls(down, columns, (0, 0, 0, 0), (), tuple(cards), 0, shown, draw_size, redeals)

    @property
    def won(self) -> bool:
        return self.foundations == _FULL

    @property
    def progress(self) -> int:
        return 100 * self.score // WINNING_SCORE

    def moves(self) -> list[Move]:
        _, columns, heights, waste, stock, _, _, _, redeals = self
        if heights == _FULL:
            return []
        c, d, h, s = heights
        wanted = _CLUBS[c + 1], _DIAMONDS[d + 1], _HEARTS[h + 1], _SPADES[s + 1]
        movable = {_CLUBS[c], _DIAMONDS[d], _HEARTS[h], _SPADES[s]}
        movable.update(waste[-1:], *columns)
        moves, builds = [], []
        for target, column in enumerate(columns):
            if column and column[-1] in wanted:
                moves.append(_TO_FOUNDATION[column[-1]])
            for card in BUILDS[column[-1]] if column else KINGS:
                if card in movable:
                    builds.append(_TO_COLUMN[card][target])
        if waste and waste[-1] in wanted:
            moves.append(_TO_FOUNDATION[waste[-1]])
        moves += builds
        if stock:
            moves.append("draw")
        elif waste and redeals:
            moves.append("redeal")
        return moves

    def is_step(self, move: Move) -> bool:
        return not (self.redeals and move in ("draw", "redeal"))

    def takes_thought(self, move: Move) -> bool:
        """Once every card is face up, the table may finish by itself."""
        return any(self.down) and scores(self, move)

    def play(self, move: Move) -> "Klondike":
        down, columns, heights, waste, stock, score, shown, draw_size, redeals = self
        if move == "draw" and stock:
            drawn = stock[:draw_size]
            waste, stock, shown = waste + drawn, stock[draw_size:], shown | mask_of(drawn)
        elif move == "redeal" and redeals and waste and not stock:
            waste, stock = (), waste
        elif move in _PARSED and not self.won:
            return self._move_card(move)
        else:
            raise IllegalMove(move)
        return Klondike(down, columns, heights, waste, stock, score, shown, draw_size, redeals)

    def _move_card(self, move: Move) -> "Klondike":
        down, _, _, waste, stock, score, shown, draw_size, redeals = self
        columns, heights = list(self.columns), list(self.foundations)
        card, target = _PARSED[move]
        suit = SUIT[card]

        run: Deck = (card,)
        if waste and waste[-1] == card:
            waste = waste[:-1]
            score += STOCK_POINTS
        elif RANK[card] == heights[suit] and target is not None:
            heights[suit] -= 1
            score -= FOUNDATION_POINTS
        else:
            source = next((n for n, column in enumerate(columns) if card in column), None)
            if source is None:
                raise IllegalMove(move)
            cut = columns[source].index(card)
            columns[source], run = columns[source][:cut], columns[source][cut:]
            if not cut and down[source]:
                columns[source] = down[source][-1:]
                down = (*down[:source], down[source][:-1], *down[source + 1 :])
                shown |= BIT[columns[source][0]]
                score += TURN_POINTS

        if target is None:
            if len(run) > 1 or RANK[card] != heights[suit] + 1:
                raise IllegalMove(move)
            heights[suit] += 1
            score += FOUNDATION_POINTS
        else:
            base = self.columns[target]
            if card not in (BUILDS[base[-1]] if base else KINGS):
                raise IllegalMove(move)
            columns[target] = base + run
        return Klondike(
            down, tuple(columns), tuple(heights), waste, stock, score, shown, draw_size, redeals
        )

    def view(self) -> KlondikeView:
        return {
            "down": list(map(len, self.down)),
            "columns": self.columns,
            "foundations": self.foundations,
            "waste": self.waste,
            "stock": len(self.stock),
            "draw_size": self.draw_size,
            "redeals": self.redeals,
        }
