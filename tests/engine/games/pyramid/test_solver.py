"""The solver leaves moves out; a plain search does not. SAMEDEAL_SOLVER_ROUNDS=25 checks more."""

import shutil
import sys
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

import samedeal_engine
from samedeal_engine.cards import CARDS
from samedeal_engine.games.pyramid.lines import adapt, shorten
from samedeal_engine.games.pyramid.rules import Pyramid
from samedeal_engine.position import after
from samedeal_engine.solver import COMPILED, never, par, solve
from tests.engine.games.pyramid.layouts import TooMany, breadth_first, dealt, small, tip
from tests.engine.layouts import parse_deck
from tests.engine.solver.exhaustive import wander
from tests.engine.solver.test_pruning import ROUNDS
from tests.engine.solver.test_reference import DATA, SHARE, reference, table  # noqa: F401
from tests.rigs.command import output_of


def shortest(position):
    """0 if there is no win, as the reference has it."""
    best = par(position)
    return best.score if best else 0


def mid_game(chance):
    """Partway along a win, and then astray."""
    while not (line := solve(start := dealt(str(chance.random()))).moves):
        pass
    position = after(start, line[: -chance.randint(8, 25)])
    return wander(position, chance, chance.randint(0, 14), greed=0.3)


@pytest.mark.parametrize(
    ("make", "positions"), [(small, 120), pytest.param(mid_game, 100, marks=pytest.mark.slow)]
)
def test_verdict_and_par_are_those_of_a_plain_search(make, positions):
    chance, checked = Random(0), Counter()
    for _ in range(positions * ROUNDS):
        start = make(chance)
        with suppress(TooMany):
            fewest = next((n for end, n in breadth_first(start, 2000) if end.won), None)
            assert solve(start).verdict == ("unwinnable" if fewest is None else "winnable"), start
            assert shortest(start) == (fewest or 0), start
            checked[fewest is not None] += 1
    print(f"won {checked[True]}, lost {checked[False]}")
    assert min(checked[True], checked[False]) >= 10


@pytest.mark.slow
def test_par_is_one_more_than_after_the_best_move():
    """For positions too large for a plain search."""
    chance = Random(1)
    for _ in range(40 * ROUNDS if COMPILED else 2):
        position = wander(dealt(str(chance.random())), chance, chance.randint(5, 25))
        wins = [best.score for move in position.moves() if (best := par(position.play(move)))]
        assert shortest(position) == 1 + min(wins, default=-1), position


def test_par_is_that_of_another_solver():
    for row in table(DATA / "pyramid.tsv")[SHARE]:
        assert shortest(dealt(row["seed"])) == int(row["par"]), row


@pytest.mark.slow
def test_998_of_pyramid_solvers_1500_decks_are_won_and_as_shortly(reference):  # noqa: F811
    decks = (reference / "solitaire-player/random-decks.txt").read_text().splitlines()
    known = (reference / "pyramid-solver/shortest-wins.txt").read_text().split()
    starts = [Pyramid.deal(parse_deck(deck)) for deck in decks]
    assert Counter(solve(start).verdict for start in starts) == {"winnable": 998, "unwinnable": 502}
    assert [str(shortest(start)) for start in starts[:500][SHARE]] == known[SHARE]


@pytest.mark.slow
def test_the_uncompiled_source_finds_the_same_par_and_plays_the_same_games(tmp_path):
    package = Path(samedeal_engine.__file__).parent
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "*.c")
    shutil.copytree(package, tmp_path / package.name, ignore=ignore)
    script = """
from samedeal_engine import VARIANTS, solver
print(solver.COMPILED)
variant = VARIANTS["pyramid"]
for start in map(variant.start, ("ref-0002", "ref-0004")):
    print(solver.par(start), variant.player(start, start.shown, 1).play_outs(0, 9, 30))"""
    here, there = (
        output_of(sys.executable, "-c", script, cwd=folder).split("\n", 1)
        for folder in (package.parent, tmp_path)
    )
    assert there == ["False", here[1]]


def test_a_won_position_has_a_par_of_no_moves():
    assert par(tip("KS").play("KS")) == (0, ())


def test_a_deck_in_order_is_won_among_countless_pairs():
    assert solve(Pyramid.deal(CARDS)).verdict == "winnable"


def test_a_stopped_search_asks_no_more_and_leaves_a_line_as_it_was():
    start, polls = dealt("ref-0017"), count(1)
    assert par(start, lambda: next(polls) == 1) is None
    assert next(polls) == 2
    line = list(solve(start).moves)
    assert shorten(start, line, lambda: True) == line
    assert len(shorten(start, line, never)) == par(start).score < len(line)


def test_a_line_is_adapted_by_drawing_to_each_of_its_removals():
    line = ["KS", "draw", "6C+7D"]
    position = tip("6C", waste="7D 2C", stock="KH 3C", redeals=1)
    assert adapt(position, line) == ["KH", "draw", "redeal", "6C+7D"]
    assert adapt(position._replace(redeals=0), line) is None
