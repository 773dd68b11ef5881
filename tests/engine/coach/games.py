"""Games for the coach to advise on."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count
from random import Random

import pytest

from samedeal_engine import VARIANTS, Game, Record
from samedeal_engine.cards import CARDS, mask_of
from samedeal_engine.coach import fair_game, grade, pick
from samedeal_engine.search.budget import within
from samedeal_engine.solver import never, solve
from tests.engine.layouts import acted, deal, wander

# Deals that no play wins.
UNWINNABLE = {"klondike-draw1": "a6", "klondike-draw3": "a6"}

each_variant = pytest.mark.parametrize("variant", VARIANTS)
each_hiding_variant = pytest.mark.parametrize(
    "variant", [name for name, variant in VARIANTS.items() if variant.hides_cards]
)


@dataclass(frozen=True)
class Staged(Record):
    """A record that begins with any game, since no seed gives a chosen deck."""

    start: Game | None = None

    def steps(self):
        return accumulate(self.moves, Game.act, initial=self.start)


def staged(start, actions):
    return Staged(start.variant, "staged", list(actions), start=start)


def cards_named(answer):
    """The mask of the cards that are named anywhere in it."""
    return mask_of(set(re.findall(r"\b\w\w\b", repr(answer))).intersection(CARDS))


def strayed(variant, seed, length):
    """A game after each of some random actions, undos among them."""
    return list(wander(deal(variant, seed), Random(seed), length))


def at_once():
    return True


def verdict_of(position):
    return solve(position).verdict


@cache
def proven(variant, number):
    """A fresh game of a deal that can be won, and the way to win it."""
    seed, picked = pick(variant, (f"{number}-{n}" for n in count()), None, never)
    return deal(variant, seed), picked.line


def fair_seeds(variant, deals):
    seeds = map(str, count())
    return [pick(variant, seeds, None, never)[0] for _ in range(deals)]


@cache
def thrown_away(variant, number):
    """A game that the club bot lost though it could be won, and the way to win it."""
    seeds = (f"{number}-{n}" for n in count())
    while True:
        seed = next(seeds)
        game = acted(deal(variant, seed), fair_game(variant, seed))
        if not game.over and (line := grade(variant, seed, within(50, never)).line):
            return game, line
