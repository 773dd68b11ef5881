import re

import pytest

from samedeal_engine import VARIANTS
from samedeal_engine.solver import solve
from samedeal_server.cli.line_text import steps_text
from tests.rigs.command import SAMEDEAL, environment, output_of


def steps(position, moves, encoding="utf-8"):
    return [step.strip() for step in steps_text(position, moves.split(), encoding)]


def test_klondike_draws_lead_up_to_the_card_that_they_find():
    start = (
        VARIANTS["klondike-relaxed"]
        .start("a")
        ._replace(
            down=((),) * 7,
            columns=(("9S", "8H"), ("TD",), ("8S",), ("3S",), (), (), ()),
            foundations=(0, 0, 1, 0),
            stock=("2H", "2C", "3C", "7H"),
        )
    )
    assert steps(start, "draw draw draw draw 7H:3 redeal draw 2H:F 2H:4 9S:2 draw") == [
        "1. draw 4 times, then 7♥ to column 3",
        "2. turn the waste over, then draw, then 2♥ to its foundation",
        "3. 2♥ from its foundation to column 4",
        "4. 9♠ with its run to column 2",
        "5. draw",
    ]


def test_freecell_names_cells_and_runs():
    start = VARIANTS["freecell"].start("ms-1")
    start = start._replace(columns=(("9S", "8H"), ("TD", "AC"), *[()] * 6))
    assert steps(start, "AC:C 9S:2 AC:F 8H:8") == [
        "1. A♣ to a free cell",
        "2. 9♠ with its run to column 2",
        "3. A♣ from its cell to its foundation",
        "4. 8♥ to column 8",
    ]


def test_pyramid_says_where_a_pair_lies():
    start = VARIANTS["pyramid"](("AC",) * 26 + ("KS", "TD", "3H", "6S", "7S"))
    assert steps(start, "KS draw draw draw redeal 3H+TD draw 6S+7S") == [
        "1. remove K♠",
        "2. draw 3 times, then turn the waste over, then remove 3♥ (stock) and 10♦",
        "3. draw, then remove 6♠ (waste) and 7♠ (stock)",
    ]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_every_game_words_every_card_of_a_win(variant):
    starts = map(variant.start, "abcdefghij")
    start, moves = next((start, moves) for start in starts if (moves := solve(start).moves))
    text = "\n".join(steps_text(start, moves, "ascii")).replace("10", "T")
    card = r"\b[AKQJT2-9][CDHS]\b"
    assert re.findall(card, text) == re.findall(card, " ".join(moves))
    assert not re.search("[:+]", text)


def test_suits_are_letters_where_the_output_has_no_symbols():
    command = (*SAMEDEAL, "solve", "tripeaks", "ref-0001")
    text = output_of(*command, env=environment(PYTHONIOENCODING="cp1252"))
    assert re.search(r" \d+\. 10[CDHS] to the waste\n", text)
    assert "\\" not in text
