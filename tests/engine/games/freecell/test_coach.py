"""The coach where nothing is hidden."""

from functools import cache

import pytest

from samedeal_engine import VARIANTS, Record, coach
from samedeal_engine.coach import open_judging
from samedeal_engine.games.freecell.facts import facts
from samedeal_engine.solver import never, par, solve
from tests.engine.games.freecell.positions import freecell
from tests.engine.layouts import acted, deal


def bot_game(seed, level):
    deck = VARIANTS["freecell"].deck_of(seed)
    return acted(deal("freecell", seed), coach.autoplay("freecell", deck, level))


@cache
def par_line(seed):
    return par(deal("freecell", seed).position).moves


def test_a_bot_that_looks_further_wins_more_often_and_the_expert_in_fewer_moves():
    games = {level: [bot_game(f"ms-{n}", level) for n in range(1, 31)] for level in coach.LEVELS}
    novice, club, expert = (sum(game.position.won for game in games[level]) for level in games)
    assert novice < club < expert == 30
    both = [pair for pair in zip(games["club"], games["expert"], strict=True) if pair[0].over]
    assert sum(slow.seq - quick.seq for slow, quick in both) > 5 * len(both)


def test_the_review_names_the_move_that_lost_the_win():
    game = bot_game("ms-1", "novice")
    judgements = coach.judge(Record("freecell", "ms-1", game.line))
    [(index, mistake)] = [(n, one) for n, one in enumerate(judgements) if one.cost]
    before = game.position_at(index)
    assert solve(before.play(mistake.move)).verdict == "unwinnable"
    assert solve(before.play(mistake.best)).verdict == "winnable"
    assert (mistake.kind, mistake.better.reason[-13:]) == ("mistake", "keeps the win")
    assert [one.win for one in judgements] == [1] * index + [0] * (game.seq - index)
    assert coach.summary(judgements).luck == 0
    review = coach.review(game, never)
    assert (review.lost_at, review.cause) == (index, "mistake")
    assert (review.par, review.points_left) == (len(par_line("ms-1")), None)


def test_late_in_a_long_game_only_the_move_that_lost_the_win_is_judged(monkeypatch):
    record = Record("freecell", "ms-1", bot_game("ms-1", "novice").line)
    whole = coach.judge(record)
    monkeypatch.setattr(open_judging, "JUDGED_MOVES", 2)
    skimmed = coach.judge(record, 0, 3) + coach.judge(record, 3)
    assert [(one.move, one.win) for one in skimmed] == [(one.move, one.win) for one in whole]
    [mistake] = [one for one in whole if one.cost]
    assert skimmed[:2] == whole[:2]
    assert [one for one in skimmed[2:] if one.accuracy is not None] == [mistake]


def test_the_search_for_par_ends_with_the_time_of_a_review_or_a_grade():
    assert coach.review(deal("freecell", "ms-1"), lambda: True).par is None
    assert coach.grade("freecell", "ms-1", lambda: True).par is None


def test_the_review_finds_a_wasted_move_among_those_of_par():
    line, game = par_line("ms-2"), deal("freecell", "ms-2")
    depth = len(line) - 5  # from here on, cards only go home
    position = acted(game, line[:depth]).position
    idle = next(move for move in position.moves() if move.endswith("C"))
    record = Record("freecell", "ms-2", [*line[:depth], idle])
    *earlier, last = coach.judge(record, depth - 40)
    assert (last.kind, last.cost, last.win) == ("wasted", 0, 1)
    assert last.best != idle
    assert {one.kind for one in earlier} <= {"right", "forced"}


@pytest.mark.slow
def test_advice_alone_wins_and_is_the_hint():
    game, plan = deal("freecell", "ms-3"), None
    while not game.over:
        advice, (verdict, move, _, plan) = coach.advice_and_hint(game, plan, never)
        assert (verdict, advice.move, advice.win) == ("winnable", move, 1)
        game = game.act(move)
    assert game.status == "won"
    assert game.seq < 90


@pytest.mark.parametrize(
    ("columns", "cells", "move", "said"),
    [
        (["9S AH"], "", "AH:F", ["sends a card to its foundation"]),
        (["AH 9S"], "", "9S:C", ["frees AH for its foundation"]),
        (["AH 4C 9S", "JC TD"], "", "9S:2", ["builds a run of 3 cards", "digs towards AH"]),
        (["9S"], "", "9S:C", ["empties a column"]),
        (["9S"], "5H", "5H:2", ["frees a cell"]),
        (["KD 9S"], "", "9S:2", ["makes room for the moves that follow"]),
    ],
)
def test_the_coach_says_what_a_move_does(columns, cells, move, said):
    assert [fact.text for fact in facts(freecell(*columns, cells=cells), [move])] == said


def test_the_review_knows_that_deal_11982_was_lost_from_the_start():
    assert coach.outlook(Record("freecell", "ms-11982", []))[1] == 0
