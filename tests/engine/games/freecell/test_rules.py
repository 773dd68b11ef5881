from random import Random

import pytest

from samedeal_engine import VARIANTS, IllegalMove, Record, deck_of
from samedeal_engine.cards import CARDS
from tests.engine.games.freecell.positions import crowded, freecell
from tests.engine.layouts import deal
from tests.engine.solver.exhaustive import wander

FREECELL = VARIANTS["freecell"]
FILLERS = ("AC", "AD", "AH", "AS", "KC", "KD")


def test_a_numbered_seed_is_microsofts_deal_in_this_variant_alone():
    assert " ".join(FREECELL.deck_of("ms-1")[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert " ".join(FREECELL.start("ms-1").columns[0]) == "JD KD 2S 4C 3S 6D 6S"
    assert " ".join(FREECELL.deck_of("ms-617")[:8]) == "7D AD 5C 3S 5S 8C 2D AH"
    assert sorted(FREECELL.deck_of("ms-2147483647")) == sorted(CARDS)
    assert FREECELL.deck_of("ms-2147483647") != deck_of("ms-2147483647")
    assert VARIANTS["pyramid"].deck_of("ms-1") == deck_of("ms-1")
    assert Record("freecell", "ms-1", ["6S:C"]).replay().position.cells[0] == "6S"


@pytest.mark.parametrize(
    "seed", ["ms-0", "ms-01", "ms-2147483648", "MS-1", "ms-1\n", "ms-٣", "ms-"]
)
def test_any_other_seed_has_its_usual_deck(seed):
    assert FREECELL.deck_of(seed) == deck_of(seed)


def test_a_card_goes_to_the_first_empty_cell_and_never_on_to_another():
    position = freecell("9H 2S", cells="KC - KD").play("2S:C")
    assert position.cells == ("KC", "2S", "KD", None)
    with pytest.raises(IllegalMove):
        position.play("2S:C")
    assert "9H:C" not in freecell("9H", cells="KC KD KH KS").moves()


def test_a_foundation_scores_ten_and_gives_nothing_back():
    position = freecell("AH", "2S").play("AH:F")
    assert position.score == 10
    assert not any(move.startswith("AH") for move in position.moves())


@pytest.mark.parametrize(
    ("cells", "empty", "to_a_card", "to_an_empty_column"),
    [(0, 0, 1, 0), (2, 0, 3, 0), (0, 1, 2, 1), (1, 1, 4, 2), (0, 3, 8, 4), (2, 1, 6, 3)],
)
def test_the_free_cells_and_columns_limit_a_run(cells, empty, to_a_card, to_an_empty_column):
    run = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S"]
    held = " ".join(["2C", "2D", "2H", "2S"][cells:])
    for size in range(1, len(run) + 1):
        head = run[-size]
        base = "KQJT987654"[len(run) - size] + ("C" if head[1] == "H" else "D")
        position = freecell(" ".join(run), base, *FILLERS[: 6 - empty], cells=held)
        assert (f"{head}:2" in position.moves()) == (size <= to_a_card)
        assert (f"{head}:8" in position.moves()) == (size <= to_an_empty_column)


def test_a_run_must_be_in_order_and_goes_only_to_a_column():
    moves = freecell("9H 8H 7S 6D", "TS", heights=(0, 0, 0, 6)).moves()
    assert {move for move in moves if move[:2] in ("9H", "7S")} == {f"7S:{n}" for n in range(3, 9)}


def test_exactly_the_listed_moves_are_accepted_in_a_crowd_too():
    chance = Random(0)
    for _ in range(40):
        position, accepted = wander(crowded(chance), chance, 25), []
        for move in FREECELL.move_table.codes:
            try:
                position.play(move)
            except IllegalMove:
                continue
            accepted.append(move)
        assert sorted(position.moves()) == sorted(accepted)


def test_no_move_reveals_so_no_undo_is_help():
    game = deal("freecell", "ms-1").act("6S:C")
    assert not game.act("undo").ranked.frozen
