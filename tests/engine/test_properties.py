import json
import re
from itertools import pairwise
from random import Random

from hypothesis import given

from samedeal_engine import Game, IllegalMove, Record, deck_of
from samedeal_engine.cards import BIT, CARDS, RANK, SUIT
from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.pyramid.rules import REMOVALS, Pyramid
from tests.engine.layouts import action_between, histories, quick, twin_deck

ATTEMPTS = [
    *CARDS,
    *(f"{card}:{target}" for card in CARDS for target in "0123456789FC"),
    *(
        f"{card}+{other}"
        for card in CARDS
        for other in CARDS
        if RANK[card] + RANK[other] in (12, 13)
    ),
    *("draw", "redeal", "", "?", "7h", "DRAW", "7H:f", "7H:"),
]


def cards_of(game):
    position = game.position
    if isinstance(position, FreeCell):
        home = [card for card in CARDS if RANK[card] <= position.foundations[SUIT[card]]]
        return [*home, *sum(position.columns, ()), *filter(None, position.cells)]
    if isinstance(position, Klondike):
        table = [card for card in CARDS if RANK[card] <= position.foundations[SUIT[card]]]
        table += [card for pile in position.down + position.columns for card in pile]
    elif isinstance(position, Pyramid):
        table = [*filter(None, position.view()["pyramid"])]
        table += [card for move in game.line for card in REMOVALS.get(move, ())]
    else:
        table = [card for place, card in enumerate(position.peaks) if position.left >> place & 1]
    return [*table, *position.waste, *position.stock]


def refusals(game):
    errors = {}
    for move in ATTEMPTS:
        try:
            game.act(move)
        except IllegalMove as error:
            errors[move] = str(error)
    return errors


def told(game):
    position = game.position
    return (
        position.view(),
        position.score,
        position.progress,
        game.moves(),
        game.status,
        game.ranked,
    )


@quick
@given(histories())
def test_all_52_cards_are_always_there(history):
    for game in history[1]:
        assert sorted(cards_of(game)) == sorted(CARDS)


@quick
@given(histories())
def test_a_move_and_its_undo_change_nothing(history):
    for game in history[1]:
        for moved in map(game.act, game.moves()):
            if not moved.over:
                undone = moved.act("undo")
                assert (undone.position, undone.line) == (game.position, game.line)
                assert undone.is_help("undo") == game.is_help("undo")


@quick
@given(histories())
def test_a_replayed_log_equals_the_live_game(history):
    seed, games = history
    log = [action_between(*pair) for pair in pairwise(games)]
    assert list(Record(games[0].variant, seed, log).steps()) == games


@quick
@given(histories())
def test_exactly_the_listed_moves_are_accepted(history):
    for game in history[1][::-25]:
        assert sorted(game.moves()) == sorted(set(ATTEMPTS) - set(refusals(game)))


@quick
@given(histories())
def test_decks_that_differ_only_in_unseen_cards_tell_the_player_the_same(history):
    seed, games = history
    twin = Game.deal(games[0].variant, twin_deck(deck_of(seed), games[-1].seen, Random(seed)))
    for before, game in pairwise(games):
        twin = twin.act(action_between(before, game))
        assert told(twin) == told(game)
    assert refusals(twin) == refusals(games[-1])


@quick
@given(histories())
def test_a_view_names_only_cards_that_count_as_shown(history):
    for game in history[1]:
        named = re.findall(r'"(\w[CDHS])"', json.dumps(game.position.view()))
        assert all(game.position.shown & BIT[card] for card in named)


@quick
@given(histories())
def test_klondikes_score_depends_on_the_position_alone(history):
    for position in (game.position for game in history[1]):
        if isinstance(position, Klondike):
            turned = 21 - sum(map(len, position.down))
            left_talon = 24 - len(position.waste + position.stock)
            assert position.score == 10 * sum(position.foundations) + 5 * (turned + left_talon)
