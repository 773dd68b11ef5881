import pytest

from samedeal_engine import IllegalMove, deck_of
from samedeal_engine.position import after
from tests.engine.layouts import acted, deal, klondike

DECK = deck_of("ref-0001")


def test_the_columns_are_dealt_row_by_row():
    position = deal("klondike-draw1").position
    assert position.columns == tuple((DECK[n],) for n in (0, 7, 13, 18, 22, 25, 27))
    assert position.down[:3] == ((), (DECK[1],), (DECK[2], DECK[8]))
    assert position.stock == DECK[28:]


def test_a_draw_of_three_shows_all_three_and_offers_the_third():
    position = klondike(["9C"], stock="AC AD AH AS", draw_size=3).play("draw")
    assert (position.view()["waste"], position.moves()) == (("AC", "AD", "AH"), ["AH:F", "draw"])
    assert position.play("AH:F").moves() == ["AD:F", "draw"]
    assert position.play("draw").waste == ("AC", "AD", "AH", "AS")


def test_undo_leaves_a_draw_of_three_as_it_was_fanned():
    game = acted(deal("klondike-draw3"), "draw AC:F" + " draw" * 6)
    assert acted(game, "draw redeal draw undo undo undo").position.view() == game.position.view()


@pytest.mark.parametrize(("variant", "draws"), [("klondike-draw3", 8), ("klondike-relaxed", 24)])
def test_a_redeal_needs_an_empty_stock_and_keeps_the_order(variant, draws):
    position = after(deal(variant).position, ["draw"] * (draws - 1))
    assert "redeal" not in position.moves()
    assert after(position, ["draw", "redeal"]).stock == DECK[28:]


def test_one_pass_or_an_empty_waste_allows_no_redeal():
    for position in (after(deal("klondike-draw1").position, ["draw"] * 24), klondike(["9C"])):
        with pytest.raises(IllegalMove):
            position.play("redeal")


def test_part_of_a_run_moves_with_the_cards_on_it():
    position = klondike(["9C 8H 7S", "9S", "9D"])
    assert position.moves() == ["8H:2"]
    assert position.play("8H:2").columns[:2] == (("9C",), ("9S", "8H", "7S"))


def test_an_empty_column_takes_only_a_king_with_its_run():
    position = klondike(["KC QH", "QS", "5C", "5D", "5H", "5S"])
    assert position.moves() == ["KC:7"]
    assert position.play("KC:7").columns[6] == ("KC", "QH")


def test_a_covered_card_cannot_go_to_its_foundation():
    with pytest.raises(IllegalMove):
        klondike(["2C AH"], heights=(1, 0, 0, 0)).play("2C:F")


def test_a_face_down_card_turns_up_in_the_same_move():
    before = klondike(["9C", "4D 5D / AS"])
    position = before.play("AS:F")
    assert (position.columns[1], position.view()["down"][1]) == (("5D",), 1)
    assert position.score - before.score == 15


def test_taking_a_card_back_and_founding_it_again_earns_nothing():
    position = klondike(["4H"], heights=(3, 0, 0, 0))
    assert position.moves() == ["3C:1"]
    assert position.play("3C:1").score == position.score - 10
    assert after(position, ["3C:1", "3C:F"] * 3) == position
