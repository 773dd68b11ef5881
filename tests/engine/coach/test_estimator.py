import shutil
import sys
from pathlib import Path

import pytest

import samedeal_engine
from samedeal_engine import VARIANTS
from samedeal_engine.coach import estimate, fair_game
from samedeal_engine.coach.estimator import lead, player_at, ranked
from samedeal_engine.position import after
from tests.engine.coach.games import each_hiding_variant, each_variant, strayed
from tests.engine.layouts import EVERY_CARD, deal, klondike, last_cards
from tests.rigs.command import output_of


def figures(position, shuffles=50):
    return {one.move: (one.score, one.win) for one in estimate(position, position.shown, shuffles)}


@each_variant
def test_every_legal_move_gets_a_score_and_a_chance(variant):
    for seed in "012":
        for game in strayed(variant, seed, 120)[::6]:
            found = estimate(game.position, game.seen, 8)
            assert [one.move for one in found] == game.moves()
            for one in found:
                assert game.position.play(one.move).score <= one.score
                assert one.score <= VARIANTS[variant].top_score
                assert 0 <= one.win <= 1


@each_variant
def test_an_answer_repeats_whatever_was_asked_in_between(variant):
    first = figures(deal(variant).position)
    assert figures(deal(variant, "another").position) != first
    assert figures(deal(variant).position) == first


@each_hiding_variant
def test_a_numbered_shuffle_is_the_same_in_any_batch(variant):
    game = deal(variant)
    player = player_at(game.position, game.seen)
    later, whole = player.play_outs(20, 40), player.play_outs(0, 40)
    assert later == tuple(column[20:] for column in whole)
    assert len(set(zip(*whole, strict=True))) > 1


def test_a_sure_win_has_a_chance_of_one_and_a_sure_loss_of_none():
    # The run scores 1 + 2 + 3, and the peaks 15 + 15 + 30.
    assert figures(last_cards("5C 6C 7C", "4C", "JD")) == {"5C": (66, 1), "draw": (0, 0)}


@pytest.mark.parametrize(("draw_size", "redeals"), [(1, True), (3, True), (1, False)])
def test_klondike_is_won_if_no_shuffle_can_lose_and_lost_if_nothing_moves(draw_size, redeals):
    rules = {"draw_size": draw_size, "redeals": redeals}
    sure = klondike(["KC KD / QH", "KS", "KH"], heights=(12, 12, 11, 12), **rules)
    assert figures(sure._replace(score=685))["QH:F"] == (745, 1)
    dead = klondike(["9C 8H", "9S"], waste="5D", **rules)
    assert set(figures(dead).values()) == {(dead.score, 0)}


def one_draw_left(card):
    """The 7 needs a 6 or an 8. Of four unseen cards one is that, and this one is drawn."""
    position = last_cards("7C 2C 2D", "KC", "8D JD JH JS")._replace(left=1)
    others = [other for other in position.stock if other != card]
    return position._replace(stock=(card,), peaks=(*position.peaks[:25], *others))


@pytest.mark.parametrize("card", ["8D", "JD"])
def test_each_unseen_card_is_as_likely_as_another_to_come_next(card):
    assert figures(one_draw_left(card), 2000)["draw"][1] == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(("card", "win"), [("8D", 1), ("JD", 0)])
def test_a_card_that_was_seen_before_an_undo_is_not_shuffled(card, win):
    position = one_draw_left(card)
    assert [one.win for one in estimate(position, position.play("draw").shown, 50)] == [win]


@each_variant
@pytest.mark.parametrize("deals", [30, pytest.param(200, marks=pytest.mark.slow)])
def test_a_play_out_of_the_real_deck_ends_as_the_club_bots_game_does_by_the_rules(variant, deals):
    differences = 0
    for seed in map(str, range(deals)):
        start = deal(variant, seed).position
        end = after(start, fair_game(variant, seed))
        played = player_at(start, EVERY_CARD).play_outs(0, 1)
        differences += (played.scores, played.wins) != ([end.score], [end.won])
    # A play-out skips the first look through a stock, in which the bot founds its safe cards.
    assert differences <= (deals // 10 if getattr(start, "redeals", False) else 0)


@each_variant
def test_so_does_one_from_any_position_that_a_person_can_reach(variant):
    for seed in map(str, range(8)):
        for game in strayed(variant, seed, 150)[::15]:
            end = game.position
            while choices := player_at(end, EVERY_CARD).choices():
                end = after(end, choices[0])
            played = player_at(game.position, EVERY_CARD).play_outs(0, 1)
            assert (played.scores, played.wins) == ([end.score], [end.won])


@pytest.mark.parametrize("play_outs", [4, 100, 5000])
def test_ranking_puts_the_best_line_first_and_loses_none(play_outs):
    position = last_cards("5C 6C 7C", "6D", "JD")
    order = ranked(position, position.shown, [("draw",), ("7C",), ("5C", "6C")], play_outs)
    assert (sorted(order[:2]), order[2]) == ([("5C", "6C"), ("7C",)], ("draw",))


def test_a_lead_is_measured_shuffle_by_shuffle():
    assert lead([13, 103, 53, 3], [10, 100, 50, 0]) == (3, 0)
    assert lead([4, 0, 4, 0], [0, 0, 0, 0]) == (2, 1)


def test_the_uncompiled_source_plays_out_the_same(tmp_path):
    package = Path(samedeal_engine.__file__).parent
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "*.c")
    shutil.copytree(package, tmp_path / package.name, ignore=ignore)
    script = """
from samedeal_engine import VARIANTS, coach, deck_of, solver
print(solver.COMPILED)
for name, variant in VARIANTS.items():
    start = variant(deck_of("ref-0002"))
    print(coach.estimate(start, start.shown, 6), coach.fair_game(name, "ref-0002"))
    for style in range(4):
        print(variant.player(start, start.shown, style).play_outs(10**6, 10**6 + 3, 25 * style))"""
    compiled, plain = (
        output_of(sys.executable, "-c", script, cwd=folder).split("\n", 1)
        for folder in (package.parent, tmp_path)
    )
    assert plain == ["False", compiled[1]]
