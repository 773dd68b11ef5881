from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from samedeal_engine.games.pyramid import stuck
from tests.engine.games.pyramid.layouts import TooMany, breadth_first, dealt, small, tip
from tests.engine.layouts import acted, game_at


@pytest.mark.parametrize(
    ("position", "status"),
    [
        (tip("6C 7D"), "stuck"),
        (tip("6C", waste="2C", stock="JC 3C", redeals=1), "stuck"),
        (tip("6C", stock="2C 3C", redeals=2), "playing"),  # a card is still unseen
        (tip("6C", waste="7D 2C"), "stuck"),
        (tip("6C", waste="7D 2C", redeals=1), "playing"),
        (tip("6C", waste="7D KC"), "playing"),
        (tip("6C", waste="7D 2C", stock="3C JC"), "stuck"),
        (tip("6C", waste="7D 2C", stock="3C TC JC"), "playing"),
    ],
)
def test_a_game_is_stuck_when_it_can_neither_score_nor_show_a_card(position, status):
    assert game_at(position, "pyramid").status == status


def test_after_an_undo_it_takes_more_than_the_best_score_to_go_on():
    assert acted(game_at(tip("2C 6C 7D"), "pyramid"), "6C+7D undo").status == "stuck"
    game = acted(game_at(tip("6H 6C 7D", waste="7S"), "pyramid"), "6C+7S")
    assert (game.status, game.act("undo").status) == ("stuck", "playing")


def test_a_search_that_is_cut_short_does_not_say_stuck(monkeypatch):
    position = tip("2D 6C 7D", stock="7S 3C")
    monkeypatch.setattr(stuck, "MAX_STEPS", 1)
    assert not stuck.is_stuck(position, position.shown, 270)


def test_with_no_legal_move_it_is_stuck_however_long_the_search_would_take():
    position = dealt("t2502")
    while moves := position.moves():
        position = position.play(moves[-1])
    assert stuck.is_stuck(position, position.shown, 270)


def test_stuck_agrees_with_a_plain_search():
    chance, checked = Random(0), Counter()
    for _ in range(300):
        start = small(chance)
        best = min(270, start.score + chance.choice((0, 0, 10, 30, 60)))
        with suppress(TooMany):
            onward = (position for position, _ in breadth_first(start, 500))
            expected = not any(p.score > best or p.shown != start.shown for p in onward)
            assert stuck.is_stuck(start, start.shown, best) == expected, (start, best)
            checked[expected, best > start.score] += 1
    assert len(checked) == 4
    assert min(checked.values()) > 5
