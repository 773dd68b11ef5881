import pytest

from samedeal_engine import IllegalMove, deck_of
from samedeal_engine.cards import CARDS, RANKS, SUITS
from samedeal_engine.games.tripeaks.rules import TriPeaks
from samedeal_engine.position import after

# Ranks ascend and wrap from place 27 down to place 0, so that one streak takes them all.
RUN = [rank + suit for suit in SUITS for rank in RANKS]
PERFECT = TriPeaks.deal((*RUN[28:0:-1], RUN[0], *RUN[29:]))
REF_0001 = TriPeaks.deal(deck_of("ref-0001"))


def test_the_deal_shows_the_bottom_row_and_one_waste_card():
    view = REF_0001.view()
    assert view["peaks"] == ["?"] * 18 + list(deck_of("ref-0001")[18:28])
    assert (view["waste"], view["stock"]) == (("8H",), 23)


def test_a_draw_is_allowed_even_when_a_card_can_be_played():
    assert REF_0001.moves() == ["7H", "draw"]


def test_a_card_turns_up_only_when_both_its_covers_are_gone():
    assert REF_0001.play("7H").view()["peaks"][16:18] == ["?", "?"]
    assert after(REF_0001, ["7H", "8D"]).view()["peaks"][16:18] == ["KD", "?"]


def test_a_covered_card_cannot_be_played_though_it_fits():
    with pytest.raises(IllegalMove):
        REF_0001.play("9H")


def test_king_and_ace_are_neighbours_both_ways():
    king, ace = (REF_0001._replace(waste=(top,)) for top in ("KC", "AC"))
    assert king.moves() == ["AD", "QS", "draw"]
    assert ace._replace(left=1 << 16).moves() == ["KD", "draw"]


def test_a_draw_ends_the_streak():
    position = after(REF_0001, ["7H", "8D", "draw", "draw", "2S"])
    assert (position.score, position.streak) == (1 + 2 + 1, 1)


def test_a_perfect_game_scores_466_with_15_15_and_30_for_the_peaks():
    scores = [after(PERFECT, RUN[1 : n + 1]).score for n in (25, 26, 27, 28)]
    assert scores == [325, 325 + 26 + 15, 366 + 27 + 15, 466]
    won = after(PERFECT, RUN[1:29])
    assert (won.won, won.progress, won.moves(), won.is_stuck(0, 0)) == (True, 100, [], False)


def test_the_stock_is_drawn_once_in_order():
    position = after(REF_0001, ["draw"] * 23)
    assert position.waste == deck_of("ref-0001")[28:]
    assert not {"draw", "redeal"} & set(position.moves())


def test_stuck_is_an_empty_stock_and_nothing_to_play():
    for top in CARDS:
        position = REF_0001._replace(waste=(top,), left=1)  # only the 3S
        assert not position.is_stuck(0, 0)
        assert position._replace(stock=()).is_stuck(0, 0) == (top[0] not in "24")
