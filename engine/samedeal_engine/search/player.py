"""A computer player that plays one position out many times, each on a shuffle of the unseen cards.

It is never told where an unseen card lies, only which slots hold one. So nothing that it says can
depend on that.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import cython

from samedeal_engine.cards import BIT, Card
from samedeal_engine.position import Line

if not cython.compiled:
    from samedeal_engine.search.bits import dice

_ROLLS_A_GAME = 4096


class Outcomes(NamedTuple):
    """How each play-out ended."""

    scores: list[int]
    steps: list[int]
    """Those that it took from the position to its best score."""
    wins: list[bool]


class Taste:
    """How much a player likes each thing. Its game's .pxd names them."""

    def __init__(self, weights: Mapping[str, int], style: int) -> None:
        """Any style but 0 cares more for some things, and less or not at all for others."""
        chance = Random(style)
        for name, weight in weights.items():
            setattr(
                self, name, round(weight * max(0, 2.5 * chance.random() - 0.5)) if style else weight
            )

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...


class Player:
    def __init__(self, cards: Sequence[Card], seen: int, numbers: Mapping[Card, int]) -> None:
        """A card must keep its slot's place in the order from move to move. Then every move from
        one position meets the same shuffles, which makes their difference far less noisy.
        """
        self.cards = [0] * 52
        self.slots = [0] * 52  # those of the unseen cards
        self.unseen = [0] * 52
        unseen: list[int] = []
        for slot, card in enumerate(cards):
            if seen & BIT[card]:
                self.cards[slot] = numbers[card]
            else:
                self.slots[len(unseen)] = slot
                unseen.append(numbers[card])
        for index, number in enumerate(sorted(unseen)):
            self.unseen[index] = number
        self.unseen_count = len(unseen)
        self.score = self.steps = self.slips = self.rolls = 0
        self.won = False

    def choices(self) -> list[Line]:
        """What is worth doing, its favourite first. Only a line's last move may show a card."""
        raise NotImplementedError

    def play_out(self) -> None:
        """Play `cards` to the end, and set `score`, `steps` and `won`."""
        raise NotImplementedError

    def play_outs(self, first: int, end: int, slips: int = 0) -> Outcomes:
        """On the shuffles with those numbers, choosing at random `slips` times in a hundred."""
        self.slips = slips
        scores, steps, wins = [], [], []
        for number in range(first, end):
            self.shuffle(number)
            self.play_out()
            scores.append(self.score)
            steps.append(self.steps)
            wins.append(self.won)
        return Outcomes(scores, steps, wins)

    def shuffle(self, number: int) -> None:
        self.rolls = number
        self.rolls *= _ROLLS_A_GAME
        for index in range(self.unseen_count):
            other = self.slots[self.roll(index + 1)]
            self.cards[self.slots[index]] = self.cards[other]
            self.cards[other] = self.unseen[index]

    def roll(self, sides: int) -> int:
        self.rolls += 1
        return dice(self.rolls) * sides >> 32

    def slips_up(self) -> bool:
        return self.slips > 0 and self.roll(100) < self.slips
