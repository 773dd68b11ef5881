"""Positions and games to test on."""

from functools import reduce
from itertools import pairwise
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from samedeal_engine import VARIANTS, Game
from samedeal_engine.cards import CARDS, RANK, SUIT, check_deck, mask_of, typed_cards
from samedeal_engine.games.klondike.rules import Klondike

EVERY_CARD = mask_of(CARDS)

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def deal(variant, seed="ref-0001"):
    return Game.start(variant, seed)


def parse_deck(text):
    return check_deck(typed_cards(text))


def acted(game, actions):
    return reduce(Game.act, actions.split() if isinstance(actions, str) else actions, game)


def klondike(columns, *, heights=(0, 0, 0, 0), waste="", stock="", draw_size=1, redeals=True):
    """Columns as "2C 5D / 9H 8S", face down before the slash.

    Cards that are not named go face down to the bottom of the first column.
    """
    piles = [[part.split() for part in text.rpartition("/")[::2]] for text in columns]
    piles += [[[], []] for _ in range(7 - len(piles))]
    named = {card for down, up in piles for card in down + up} | {*waste.split(), *stock.split()}
    piles[0][0][:0] = [c for c in CARDS if c not in named and RANK[c] > heights[SUIT[c]]]
    down, up = (tuple(tuple(pile[side]) for pile in piles) for side in (0, 1))
    shown = EVERY_CARD - mask_of(sum(down, tuple(stock.split())))
    talon = tuple(waste.split()), tuple(stock.split())
    return Klondike(down, up, heights, *talon, 100, shown, draw_size, redeals)


def last_cards(peaks, waste, stock=""):
    """TriPeaks with only its three peak tops left, all face up."""
    start = deal("tripeaks").position
    peaks, stock = peaks.split(), stock.split()
    others = [card for card in CARDS if card not in (*peaks, waste, *stock)]
    shown = EVERY_CARD - mask_of(stock)
    return start._replace(
        peaks=(*peaks, *others[:25]), left=7, waste=(*others, waste), stock=(*stock,), shown=shown
    )


def game_at(position, variant="tripeaks"):
    """A game that begins at a position."""
    return deal(variant)._replace(
        position=position, checkpoints=(position,), seen=position.shown, best_score=position.score
    )


def wander(game, chance, length):
    """The game after each of some random actions, which tend to score."""
    yield game
    for _ in range(length):
        if game.over:
            return
        moves, position = game.moves(), game.position
        scoring = [move for move in moves if position.play(move).score > position.score]
        others = moves * 3 + ["undo"] * bool(game.line)
        game = game.act(chance.choice(scoring if scoring and chance.random() < 0.7 else others))
        yield game


@st.composite
def histories(draw):
    """A seed, and a random game of it after each action."""
    variant, seed = draw(st.sampled_from(list(VARIANTS))), str(draw(st.integers(0, 10**6)))
    return seed, list(wander(deal(variant, seed), Random(seed), draw(st.integers(20, 160))))


def action_between(before, after):
    return "undo" if len(after.line) < len(before.line) else after.line[-1]


def actions_of(games):
    return [action_between(*pair) for pair in pairwise(games)]


def twin_deck(deck, seen, chance):
    """A deck that differs only in where the unseen cards lie."""
    unseen = [card for card in deck if not seen & mask_of([card])]
    swaps = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    return tuple(swaps.get(card, card) for card in deck)
