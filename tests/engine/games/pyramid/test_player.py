from statistics import fmean

import pytest

from samedeal_engine import Record, deck_of
from samedeal_engine.coach import LEVELS, autoplay, judge
from samedeal_engine.coach.estimator import player_at
from samedeal_engine.position import after
from samedeal_engine.solver import COMPILED
from tests.engine.games.pyramid.layouts import dealt, tip


def choices(position):
    return [move for (move,) in player_at(position, position.shown).choices()]


def test_a_free_king_is_the_only_choice():
    assert choices(tip("2C KS 6C", stock="7D")) == ["KS"]


def test_it_saves_a_partner_for_the_card_that_has_no_other():
    # The 6C lies under the 7C, so only the 7D can take it.
    position = tip("6C 7C 2C 3C - 6D", stock="7D TC JC", redeals=1)
    assert choices(position) == ["draw", "6D+7D"]


def test_it_has_no_choice_at_a_dead_end():
    position = tip("6C", waste="2C", stock="JC")
    assert (position.moves(), choices(position)) == (["2C+JC", "draw"], [])


def test_it_has_no_choice_once_it_has_won_though_a_king_is_free():
    assert choices(tip("6C", stock="7D KH").play("6C+7D")) == []


def test_play_outs_differ_only_until_the_whole_stock_is_seen():
    start = dealt("ref-0002")
    seen = after(start, ["draw"] * 24).shown
    assert len(set(player_at(start, start.shown).play_outs(0, 40).steps)) > 1
    assert len(set(player_at(start, seen).play_outs(0, 40).steps)) == 1


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="Uncompiled, the expert has too few play-outs.")
def test_each_bot_wins_more_than_the_one_below():
    def wins(level):
        seeds = map(str, range(60))
        return fmean(after(dealt(s), autoplay("pyramid", deck_of(s), level)).won for s in seeds)

    novice, club, expert = map(wins, LEVELS)
    assert novice + 0.1 < club < expert


def test_the_experts_wins_have_no_mistake():
    records = (Record("pyramid", s, autoplay("pyramid", deck_of(s), "expert")) for s in "12345")
    wins = [record for record in records if record.replay().position.won]
    assert wins
    assert {one.kind for record in wins for one in judge(record)} <= {"forced", "right"}
