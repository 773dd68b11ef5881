from itertools import islice
from random import Random

import pytest

from bench.stuck import KLONDIKES, casual_game, is_dead_end, reachable
from samedeal_engine import VARIANTS, deck_of
from samedeal_engine.cards import BIT
from samedeal_engine.games.klondike import stuck as klondike_stuck
from samedeal_engine.games.klondike.rules import WINNING_SCORE
from samedeal_engine.position import after
from tests.engine.layouts import EVERY_CARD, klondike, twin_deck


def stuck(position, also_seen="", above_score=0):
    seen = position.shown | sum(BIT[card] for card in also_seen.split())
    return klondike_stuck.is_stuck(position, seen, position.score + above_score)


def test_cards_that_only_shuffle_to_and_fro_are_a_dead_end():
    position = klondike(["9C 8H", "9S"], waste="5D")
    assert position.moves() == ["8H:2", "redeal"]
    assert stuck(position)


def test_moving_part_of_a_run_to_free_a_card_is_a_way_on():
    assert not stuck(klondike(["QD", "9C 8H", "9S"], heights=(8, 0, 0, 0)))
    assert stuck(klondike(["QD", "9C 8H", "9D"], heights=(8, 0, 0, 0)))


def test_a_card_back_from_a_foundation_is_a_way_on():
    assert not stuck(klondike(["4H", "6D"], heights=(5, 0, 0, 0)))
    assert stuck(klondike(["4H", "6S"], heights=(5, 0, 0, 0)))


def test_a_stock_with_an_unseen_card_is_never_a_dead_end():
    position = klondike(["9C"], stock="5D 5H")
    assert not stuck(position, "5D")
    assert stuck(position, "5D 5H")


def test_only_cards_that_draws_can_bring_to_the_top_count():
    assert stuck(klondike(["9C"], waste="5D AS 5H 5S", draw_size=3))
    assert not stuck(klondike(["9C"], waste="5D 5H AS 5S", draw_size=3))
    assert not stuck(klondike(["9C"], waste="5D", stock="5H 5S AS 5C", draw_size=3), "5H 5S AS 5C")
    assert stuck(klondike(["9C"], waste="AS 5H", redeals=False))


def test_after_an_undo_the_way_on_must_be_new_or_better():
    position = klondike(["9C", "5D 5H / AS"])
    assert not stuck(position, above_score=15)
    assert not stuck(position, "5H", above_score=10)
    assert stuck(position, "5H", above_score=15)


def test_a_search_that_reaches_its_bound_does_not_say_stuck(monkeypatch):
    position = klondike(["QD", "6D"], heights=(5, 0, 0, 0))
    monkeypatch.setattr(klondike_stuck, "MAX_STEPS", 0)
    assert not stuck(position, above_score=5)
    monkeypatch.undo()
    assert stuck(position, above_score=10)


@pytest.mark.parametrize("variant", KLONDIKES)
@pytest.mark.slow
def test_stuck_agrees_with_an_exhaustive_search_and_ignores_unseen_cards(variant):
    verdicts = []
    for seed in range(20):
        for game in list(casual_game(variant, str(seed), undo_share=0.03))[::-17]:
            said = game.status == "stuck"
            deck = twin_deck(deck_of(str(seed)), game.seen, Random(seed))
            twin = after(VARIANTS[variant](deck), game.line)
            assert klondike_stuck.is_stuck(twin, game.seen, game.best_score) == said
            verdicts.append((said, is_dead_end(game, 400)))
    assert (True, False) not in verdicts
    assert verdicts.count((True, True)) > max(5, 19 * verdicts.count((False, True)))


@pytest.mark.parametrize("variant", KLONDIKES)
@pytest.mark.slow
def test_with_every_card_seen_stuck_turns_on_exactly_the_highest_reachable_score(variant):
    checked = 0
    for seed in range(20):
        games = list(casual_game(variant, str(seed), undo_share=0))
        for position in (game.position for game in games[::-50][:2]):
            scores = [found.score for found in islice(reachable(position), 400)]
            if len(scores) < 400 and (highest := max(scores)) < WINNING_SCORE:
                assert not klondike_stuck.is_stuck(position, EVERY_CARD, highest - 1)
                assert klondike_stuck.is_stuck(position, EVERY_CARD, highest)
                checked += 1
    assert checked >= 3
