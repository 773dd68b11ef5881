"""Programs written for release 1.0 keep working."""

import re
from inspect import signature
from pathlib import Path

import pytest

import samedeal_engine
from samedeal_engine import coach, solver

REFERENCE = Path(__file__).parents[3] / "docs/reference"

NAMES = {
    samedeal_engine: "VARIANTS Game IllegalMove Ranked Record commitment_of deck_of",
    solver: "COMPILED Par Solution Stop Verdict never par solve",
    coach: "Difficulty Grade Hint Plan Review fair_game grade hint pick planned_move review",
}
CALLS = {
    coach.hint: "game plan stop",
    coach.planned_move: "game plan",
    coach.grade: "variant seed stop",
    coach.pick: "variant seeds difficulty stop",
    coach.review: "game stop",
    coach.fair_game: "variant seed",
    solver.solve: "position stop",
    solver.par: "position",
}
TUPLES = {
    coach.Hint: "verdict move undos plan",
    coach.Grade: "verdict line difficulty fair par",
    coach.Review: "verdict lost_at played better cause exact par points_left",
    solver.Solution: "verdict moves",
    solver.Par: "score moves",
    samedeal_engine.Ranked: "score actions ms frozen",
}


@pytest.mark.parametrize("module", NAMES)
def test_every_name_is_still_exported(module):
    assert set(NAMES[module].split()) <= set(module.__all__) <= set(vars(module))


@pytest.mark.parametrize("function", CALLS)
def test_a_function_takes_its_arguments_in_order_or_by_name_and_needs_no_more(function):
    names = CALLS[function].split()
    assert signature(function).bind(*names).arguments == {name: name for name in names}


@pytest.mark.parametrize("kind", TUPLES)
def test_a_tuple_unpacks_as_it_did(kind):
    assert kind._fields == tuple(TUPLES[kind].split())


@pytest.mark.parametrize("page", ["programs.md", "solver.md", "coach.md"])
def test_the_examples_in_the_reference_run_and_print_what_they_say(page, capsys):
    text = (REFERENCE / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)
        printed = capsys.readouterr().out.splitlines()
        for said in re.findall(r"^print\(.*\)  # (.*)", example, re.MULTILINE):
            assert said in printed
