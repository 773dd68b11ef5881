import shutil
import sys
import tracemalloc
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import samedeal_engine
from samedeal_engine import VARIANTS, IllegalMove, deck_of, solver
from samedeal_engine.cards import CARDS, RANK, SUIT
from samedeal_engine.position import after
from samedeal_engine.search import table
from samedeal_engine.solver import par, solve
from tests.engine.layouts import klondike
from tests.rigs.command import output_of


def start(variant, seed):
    return VARIANTS[variant](deck_of(seed))


HARD_LOSS = start("klondike-draw3", "ref-0216")


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_along_a_win_is_winnable(variant):
    position = start(variant, "ref-0003" if variant == "pyramid" else "ref-0006")
    for move in solve(position).moves:
        position = position.play(move)
        assert after(position, solve(position).moves).won
    assert solve(position) == ("winnable", ())


def test_the_line_of_the_highest_score_need_not_win_a_winnable_deal():
    deal = start("tripeaks", "ref-0013")
    best, win = after(deal, par(deal).moves), after(deal, solve(deal).moves)
    assert (best.won, win.won) == (False, True)
    assert best.score > win.score


def test_a_deck_in_order_has_its_par_found_among_countless_streaks():
    assert par(VARIANTS["tripeaks"](CARDS)).score == 388


def test_klondike_has_no_par():
    assert par(start("klondike-relaxed", "ref-0001")) is None


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        ("klondike-relaxed", "ref-0004"),
        ("klondike-draw3", "ref-0004"),
        *(("klondike-draw1", f"ref-0{number}") for number in ("017", "102", "172", "187")),
    ],
)
def test_a_deal_that_needs_a_card_back_from_a_foundation_is_won(variant, seed):
    position, returns = start(variant, seed), 0
    for move in solve(position).moves:
        returns += ":" in move and RANK[move[:2]] <= position.foundations[SUIT[move[:2]]]
        position = position.play(move)
    assert position.won
    assert returns


def test_one_stock_card_goes_home_and_another_to_a_column_for_the_same_move():
    """5H needs 4H below it and 5D to take its run; only then can 6H uncover the rest."""
    named = ["AH", "2H", "3H", "4H", "5H", "6H", "5D", "4S", "6S"]
    buried = " ".join(card for card in reversed(CARDS) if card not in named)
    position = klondike([f"{buried} / 6H", "5H 4S", "6S"], heights=(0, 0, 3, 0), stock="4H 5D")
    assert solve(position).verdict == "winnable"


@pytest.mark.parametrize(("line", "error"), [(["AC:F"], IllegalMove), (["draw"], RuntimeError)])
def test_a_line_that_the_rules_do_not_confirm_is_never_returned(monkeypatch, line, error):
    liar = replace(solver.variant_of(HARD_LOSS), winning_line=lambda position, stop: line)
    monkeypatch.setattr(solver, "variant_of", lambda position: liar)
    with pytest.raises(error):
        solve(HARD_LOSS)


def test_a_stopped_search_says_unknown_and_asks_no_more():
    polls = count(1)
    assert solve(HARD_LOSS, lambda: next(polls) == 5) == ("unknown", None)
    assert next(polls) == 6


def test_what_the_stop_raises_reaches_the_caller():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(HARD_LOSS, interrupt)


def test_tripeaks_is_decided_whatever_the_limit():
    assert solve(start("tripeaks", "ref-0001"), lambda: True).verdict == "winnable"


def test_a_search_that_fills_its_table_says_unknown_within_256_mb(monkeypatch):
    scale = 128
    monkeypatch.setattr(table, "MAX_SLOTS", table.MAX_SLOTS // scale)
    tracemalloc.start()
    try:
        assert solve(HARD_LOSS).verdict == "unknown"
        assert 128e6 < scale * tracemalloc.get_traced_memory()[1] < 256e6
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_the_uncompiled_source_finds_the_same_lines(tmp_path):
    package = Path(samedeal_engine.__file__).parent
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "*.c")
    shutil.copytree(package, tmp_path / package.name, ignore=ignore)
    deals = [(variant, f"ref-000{number}") for variant in VARIANTS for number in (2, 6, 7)]
    script = f"""
from samedeal_engine import VARIANTS, deck_of, solver
starts = [VARIANTS[variant](deck_of(seed)) for variant, seed in {deals}]
print(solver.COMPILED, [solver.solve(start) for start in starts], solver.par(starts[0]))"""
    here = [solve(start(*deal)) for deal in deals], par(start(*deals[0]))
    assert output_of(sys.executable, "-c", script, cwd=tmp_path) == f"False {here[0]} {here[1]}\n"
