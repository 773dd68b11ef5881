import pytest

from samedeal_engine.coach.lines import shortened
from samedeal_engine.games import variant_of
from samedeal_engine.position import after
from samedeal_engine.solver import never, solve
from tests.engine.coach.games import proven, verdict_of
from tests.engine.layouts import klondike


def test_shuffling_to_and_fro_is_cut_from_a_line():
    position = klondike(["KC QH", "KS", "KH"], heights=(12, 13, 11, 12))
    padded = [
        "QH:2",
        "QH:1",
        "KS:4",
        "QC:3",
        "QC:F",
        "KD:5",
        "KD:F",
        "QH:F",
        "KC:F",
        "KS:F",
        "KH:F",
    ]
    assert after(position, padded).won
    assert sorted(shortened(position, padded, never)) == ["KC:F", "KH:F", "KS:F", "QH:F"]


def test_stock_cards_are_taken_as_they_come():
    position = klondike([], heights=(12, 12, 12, 13), stock="KC KD KH")
    backwards = "draw draw draw KH:F redeal draw draw KD:F redeal draw KC:F".split()  # noqa: SIM905
    assert len(shortened(position, backwards, never)) == 6


@pytest.mark.parametrize("variant", ["klondike-relaxed", "klondike-draw3", "klondike-draw1"])
def test_a_shortened_line_wins_in_no_more_moves_and_repeats_no_position(variant):
    for number in range(6):
        start = proven(variant, number)[0].position
        line = solve(start).moves
        short = shortened(start, line, never)
        positions = [after(start, short[:n]) for n in range(len(short) + 1)]
        assert positions[-1].won
        assert len(set(positions)) == len(positions) <= len(line) + 1


def test_a_tripeaks_line_draws_only_when_every_card_would_lose():
    for number in range(4):
        game, _ = proven("tripeaks", number)
        position = game.position
        for move in shortened(position, solve(position).moves, never):
            for card in position.moves()[:-1] if move == "draw" else ():
                assert verdict_of(position.play(card)) == "unwinnable"
            position = position.play(move)


def test_a_line_is_adapted_to_a_few_draws_too_many():
    game, line = proven("klondike-relaxed", 0)
    position = after(game.position, ["draw"] * 9)
    assert after(position, variant_of(position).adapt(position, line)).won


def test_a_detour_that_only_serves_another_detour_is_cut_too():
    position = klondike(["KC", "KH", "QS", "QD JC"], heights=(10, 11, 12, 11), stock="KD KS QC")
    win = solve(position).moves
    padded = ("QH:1", "JS:1", "JS:F", "QH:F", *win)
    assert after(position, padded).won
    assert len(shortened(position, padded, never)) == len(shortened(position, win, never))
