"""Judges a move in a game that hides no card: did it lose the win, or bring it no nearer?"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import exp

from samedeal_engine.coach.advising import foreseen
from samedeal_engine.coach.estimator import Estimate
from samedeal_engine.coach.prospects import prospect
from samedeal_engine.coach.turns import WASTED_ACCURACY, Judgement, Turn
from samedeal_engine.games import variant_of
from samedeal_engine.position import Line, Position

# Each of these takes a search. Of the later moves, only one that loses the win is judged.
JUDGED_MOVES = 500


def judged_openly(turns: Sequence[Turn], indices: range) -> list[Judgement]:
    judgements = [_judged(turns, index) for index in indices if index < JUDGED_MOVES]
    if later := indices[len(judgements) :]:
        judgements += _skimmed(turns, later)
    return judgements


def _skimmed(turns: Sequence[Turn], indices: range) -> Iterator[Judgement]:
    """Whatever precedes a win is winnable, and whatever follows a loss is lost, so this bisects."""
    doubtful = bisect_left(turns, True, key=lambda turn: prospect(turn.then).win < 1)
    lost = bisect_left(turns, True, doubtful, key=lambda turn: not prospect(turn.then).win)
    for index in indices:
        if index == lost:
            yield _judged(turns, index)
            continue
        alike = doubtful - 1 if index < doubtful else doubtful if index < lost else lost
        (_, _, move, then), (_, score, win) = turns[index], prospect(turns[alike].then)
        yield Judgement(move, move, 0, win, max(score, then.score), 0, None, "forced", None)


def _judged(turns: Sequence[Turn], index: int) -> Judgement:
    position, _, move, then = turns[index]
    variant, before, now = variant_of(position), prospect(position), prospect(then)
    passed = Judgement(move, move, 0, now.win, now.score, 0, None, "forced", None)
    if before.win < 1 or 0 < now.win < 1:
        return passed
    if not now.win:
        cost = before.score - now.score
        better = foreseen(position, before, Estimate(move, now.score, 0))
        accuracy = 100 * exp(-cost / variant.mistake_points)
        return Judgement(move, before.line[0], cost, 0, now.score, 0, accuracy, "mistake", better)
    own_moves = len(turns) - index - 1 if turns[-1].then.won else len(now.line)
    if min(own_moves, len(now.line)) >= len(before.line) and not _is_nearer(then, before.line):
        better = foreseen(position, before)
        return Judgement(
            move, before.line[0], 0, 1, now.score, 0, WASTED_ACCURACY, "wasted", better
        )
    if len(position.moves()) > 1 and variant.takes_thought(position, move):
        return Judgement(move, move, 0, 1, now.score, 0, 100, "right", None)
    return passed


def _is_nearer(then: Position, win: Line) -> bool:
    """The search from there may just have missed a win, such as this one in another order."""
    again = variant_of(then).adapt(then, win)
    return again is not None and len(again) < len(win)
