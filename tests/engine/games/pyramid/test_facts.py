import pytest

from samedeal_engine.games.pyramid.facts import facts
from tests.engine.games.pyramid.layouts import tip


@pytest.mark.parametrize(
    ("position", "move", "expected"),
    [
        (tip("2C KS 3C"), "KS", [("clears", 1)]),
        (tip("2C 6C", stock="7D"), "6C+7D", [("clears", 1), ("frees", 1)]),
        (tip("2C 6C 7D"), "6C+7D", [("clears", 2), ("frees", 1)]),
        (tip("AC 2C 2D 3C 3D 3H 4C 4D 4H 4S - 6C - 7D -"), "6C+7D", [("clears", 2), ("frees", 4)]),
        (tip("2C", waste="6C", stock="7D"), "6C+7D", [("thins", 0)]),
        (tip("2C", stock="KS"), "KS", [("thins", 0)]),
        (tip("2C", stock="7D"), "draw", [("no_play", 0)]),
        (tip("6C", stock="7D"), "draw", [("waits", 0)]),
        (tip("2C", waste="7D", redeals=1), "redeal", [("redeals", 0)]),
    ],
)
def test_what_a_move_does(position, move, expected):
    assert [(fact.kind, fact.count) for fact in facts(position, [move])] == expected


def test_the_words_count_the_cards():
    texts = [fact.text for fact in facts(tip("2C 6C 7D"), ["6C+7D"])]
    assert texts == ["removes two cards from the pyramid", "uncovers a card"]
