import pytest

from samedeal_engine import VARIANTS
from samedeal_engine.coach import Review, review
from samedeal_engine.solver import never
from tests.engine.coach.games import UNWINNABLE, at_once, proven, thrown_away, verdict_of
from tests.engine.layouts import acted, deal, game_at, last_cards


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_review_names_the_move_that_lost_the_win_and_one_that_kept_it(variant):
    game = thrown_away(variant, 0)[0]
    found = review(game, never)
    before = game.position_at(found.lost_at)
    assert (found.verdict, found.exact, found.played) == ("lost", True, game.line[found.lost_at])
    assert verdict_of(before.play(found.played)) == "unwinnable"
    assert verdict_of(before.play(found.better)) == "winnable"
    assert found.cause in ("mistake", "bad_luck")


def test_passing_up_a_win_in_plain_sight_is_a_mistake():
    found = review(game_at(last_cards("5C 6C 7C", "4C", "JD")).act("draw"), never)
    assert found[:6] == ("lost", 0, "draw", "5C", "mistake", True)


def test_losing_a_coin_toss_is_bad_luck():
    # The 5 or the 7 goes now. The other needs the last card, which may be the 4D or the 8D.
    position = last_cards("5C 7C KC", "6C", "4D 8D")._replace(left=0b011)
    position = position._replace(stock=("4D",), peaks=(*position.peaks[:27], "8D"))
    found = review(game_at(position).act("5C"), never)
    assert found[:6] == ("lost", 0, "5C", "7C", "bad_luck", True)


def test_a_tripeaks_review_counts_the_points_left_against_par():
    found = review(acted(deal("tripeaks"), "7H 8D resign"), never)
    assert (found.par, found.points_left) == (164, 161)


def test_a_game_that_was_won_or_still_could_be_has_no_losing_move():
    game, line = proven("klondike-draw3", 0)
    assert review(acted(game, line), never) == Review("won")
    assert review(acted(game, (*line[:40], "resign")), never) == Review("winnable")


@pytest.mark.parametrize(("variant", "seed"), UNWINNABLE.items())
def test_no_move_is_blamed_on_a_deal_that_cannot_be_won(variant, seed):
    assert review(acted(deal(variant, seed), "draw draw"), never) == Review("never_winnable")


def test_out_of_time_a_review_claims_nothing_that_it_does_not_know():
    assert review(deal("klondike-draw3", "ref-0001"), at_once) == Review("unknown", exact=False)
    assert review(thrown_away("tripeaks", 0)[0], at_once).cause in (None, "mistake")
