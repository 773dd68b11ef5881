import pytest

from samedeal_engine import VARIANTS, IllegalMove, deck_of
from samedeal_engine.cards import RANKS, mask_of
from samedeal_engine.games.pyramid.rules import ALL_PLACES, free_places
from samedeal_engine.position import after
from tests.engine.games.pyramid.layouts import dealt, tip


def test_the_deal_shows_the_pyramid_and_the_stocks_top_card_only():
    deck, start = deck_of("ref-0001"), dealt("ref-0001")
    assert start.view() == {
        "pyramid": list(deck[:28]),
        "stock": 24,
        "top": deck[28],
        "waste": (),
        "redeals": 2,
    }
    assert start.shown == mask_of(deck[:29])
    assert start.free_cards() == list(deck[21:29])


def test_a_deal_is_drawn_in_seven_rows():
    rows, piles = VARIANTS["pyramid"].draw(dealt("ref-0001"))
    assert rows[:2] == ["             3S", "           9S  5D"]
    assert rows[6:] == [" 2S  TH  4D  TD  8D  7H  8C"]
    assert piles == {"stock": deck_of("ref-0001")[28:]}


def test_the_pyramid_has_1430_shapes():
    shapes, latest = set(), {ALL_PLACES}
    while latest:
        shapes |= latest
        latest = {left ^ 1 << place for left in latest for place in free_places(left)}
    assert len(shapes) == 1430


def test_a_card_is_free_once_both_below_it_are_gone():
    position = tip("KS KH KD")
    assert position.moves() == ["KH", "KD"]
    assert position.play("KH").moves() == ["KD"]
    assert after(position, ["KH", "KD"]).moves() == ["KS"]


def test_a_card_cannot_pair_with_the_one_that_covers_it():
    assert tip("6C 7D").moves() == []


@pytest.mark.parametrize(
    ("position", "points"),
    [
        (tip("2C AH QS"), 20),
        (tip("2C AH", stock="QS"), 10),
        (tip("2C QS", waste="AH"), 10),
        (tip("2C", waste="QS", stock="AH"), 0),
    ],
)
def test_any_two_free_cards_that_make_13_go_and_the_pyramids_score(position, points):
    then = position.play("AH+QS")
    assert (then.free_cards(), then.score - position.score) == (["2C"], points)


def test_a_king_goes_alone_from_any_pile():
    position = tip("2C KC", waste="3C KD", stock="KH 4C")
    assert position.moves() == ["KC", "KD", "KH", "draw"]
    assert after(position, ["KC", "KD", "KH"]).free_cards() == ["2C", "3C", "4C"]


@pytest.mark.parametrize(
    "move", ["7D+6C", "6C+7H", "6C+7S", "6C+8C", "6C", "6C+6C", "KS", "6C+7D+", "redeal", ""]
)
def test_any_other_move_is_refused(move):
    position = tip("KS 6C 7D", waste="7H 8C", stock="2C 7S", redeals=1)
    assert position.moves() == ["6C+7D", "draw"]
    with pytest.raises(IllegalMove):
        position.play(move)


@pytest.mark.parametrize("move", ["draw", "6C+7D"])
def test_the_next_card_shows_when_the_stocks_top_goes(move):
    position = tip("2C 6C", stock="7D 3S 4S", redeals=2)
    then = position.play(move)
    assert (then.view()["top"], then.shown ^ position.shown) == ("3S", mask_of(["3S"]))


def test_the_waste_becomes_the_stock_in_the_same_order_twice():
    position = start = dealt("ref-0001")
    for redeals in (1, 0):
        position = after(position, ["draw"] * 24 + ["redeal"])
        assert (position.stock, position.waste, position.redeals) == (start.stock, (), redeals)
    for move in ("draw", "redeal"):
        with pytest.raises(IllegalMove):
            after(position, ["draw"] * 24 + [move])


def test_an_empty_waste_cannot_be_turned():
    assert tip("2C", redeals=2).moves() == []
    with pytest.raises(IllegalMove):
        tip("2C", redeals=2).play("redeal")


def test_an_empty_pyramid_wins_whatever_is_left_in_the_stock():
    end = tip("KS", waste="6C", stock="7D 2C").play("KS")
    assert (end.won, end.score, end.progress, end.moves()) == (True, 280, 100, [])
    with pytest.raises(IllegalMove):
        end.play("draw")


def naive_count(rows, waste, stock, redeals, depth):
    """From a second statement of the rules, in which a card that is gone is None."""
    if depth == 0:
        return 1
    free = waste[-1:] + stock[:1]
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        free += [card for n, card in enumerate(row) if card and not any(below[n : n + 2])]
    groups = {frozenset((one, other)) for one in free for other in free}
    total = 0
    for group in groups:
        if sum(RANKS.index(card[0]) + 1 for card in group) == 13:
            rest = [[None if card in group else card for card in row] for row in rows]
            piles = ([card for card in pile if card not in group] for pile in (waste, stock))
            total += naive_count(rest, *piles, redeals, depth - 1)
    if stock:
        total += naive_count(rows, waste + stock[:1], stock[1:], redeals, depth - 1)
    elif waste and redeals:
        total += naive_count(rows, [], waste, redeals - 1, depth - 1)
    return total


def count(position, depth):
    return sum(count(position.play(move), depth - 1) for move in position.moves()) if depth else 1


@pytest.mark.parametrize(
    ("draws", "redeals", "expected"), [(0, 2, 4208), (21, 1, 623), (19, 0, 769)]
)
def test_the_number_of_move_sequences_never_changes(draws, redeals, expected):
    deck = list(deck_of("ref-0002"))
    rows = [deck[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
    position = after(dealt("ref-0002"), ["draw"] * draws)._replace(redeals=redeals)
    naive = naive_count(rows, deck[28 : 28 + draws], deck[28 + draws :], redeals, 7)
    assert count(position, 7) == naive == expected
