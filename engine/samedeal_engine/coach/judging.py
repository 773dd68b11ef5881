"""Splits a game into skill and luck: what each choice gave away, and what each new card gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from statistics import fmean

from samedeal_engine.coach.advising import Advice, explained
from samedeal_engine.coach.estimator import (
    CLEAR,
    Estimate,
    affordable,
    averages,
    lead,
    outcomes,
    player_at,
    ranked,
)
from samedeal_engine.coach.open_judging import judged_openly
from samedeal_engine.coach.prospects import prospect
from samedeal_engine.coach.turns import WASTED_ACCURACY, Judgement, Kind, Turn, turns_of
from samedeal_engine.games import VARIANTS, variant_of
from samedeal_engine.position import Line
from samedeal_engine.record import Record

COSTLIEST = 3
# A longer game gets fewer shuffles for each move, so that its cost grows slowly.
_USUAL_MOVES = 200
_FEWEST_SHUFFLES = 4
# Of the player's own moves after one, so many may show what it was for.
_FOLLOW_UP_MOVES = 30
_BAD_LUCK_POINTS = 5


@dataclass(frozen=True)
class Summary:
    accuracy: float
    luck: float
    choices: int
    costliest: tuple[int, ...]
    unlucky: int | None
    """The right choice that turned out worst, if one turned out badly."""


def outlook(record: Record) -> tuple[float, float]:
    """The expected score and the chance of a win, at the deal."""
    start = next(record.steps()).position
    if not variant_of(start).hides_cards:
        return prospect(start).score, prospect(start).win
    return averages(outcomes(start, start.shown, (), 0, _shuffles(record.variant, 0)))


def judge(record: Record, start: int = 0, end: int | None = None) -> list[Judgement]:
    """The moves that stand, or a slice of them."""
    turns = turns_of(record)
    if not VARIANTS[record.variant].hides_cards:
        return judged_openly(turns, range(len(turns))[start:end])
    shuffles = _shuffles(record.variant, len(turns))
    return [
        _judged(turns[index], _follow_up(turns[index : index + _FOLLOW_UP_MOVES]), shuffles)
        for index in range(len(turns))[start:end]
    ]


def summary(judgements: Sequence[Judgement]) -> Summary:
    accuracies = [one.accuracy for one in judgements if one.accuracy is not None]
    numbers = range(len(judgements))
    costly = sorted((n for n in numbers if judgements[n].cost), key=lambda n: -judgements[n].cost)
    unlucky = (n for n in numbers if judgements[n].kind == "right")
    unlucky = (n for n in unlucky if judgements[n].luck < -_BAD_LUCK_POINTS)
    return Summary(
        fmean(accuracies or [100]),
        sum(one.luck for one in judgements),
        len(accuracies),
        tuple(costly[:COSTLIEST]),
        min(unlucky, key=lambda n: judgements[n].luck, default=None),
    )


def after_turn(turn: Turn, shuffles: int) -> tuple[float, float, float]:
    """The expected score and the chance of a win after it, and the luck of what it showed."""
    score, win = averages(outcomes(turn.then, turn.seen | turn.then.shown, (), 0, shuffles))
    if not turn.reveals:
        return score, win, 0
    return score, win, score - averages(outcomes(turn.then, turn.seen, (), 0, shuffles))[0]


def _shuffles(variant: str, moves: int) -> int:
    most = affordable(VARIANTS[variant].play_outs.review)
    return max(_FEWEST_SHUFFLES, most * _USUAL_MOVES // max(_USUAL_MOVES, moves))


def _follow_up(turns: Sequence[Turn]) -> Line:
    """The player's moves up to the next new card. All could have been planned before the first."""
    line: Line = ()
    for turn in turns:
        if turn.seen != turns[0].seen:
            break
        line += (turn.move,)
    return line


def _judged(turn: Turn, follow_up: Line, shuffles: int) -> Judgement:
    position, seen, move, _ = turn
    variant, choices = variant_of(position), player_at(position, seen).choices()
    score, win, luck = after_turn(turn, shuffles)
    if choices == [(move,)] or _is_harmless_draw(turn, choices):
        return Judgement(move, move, 0, win, score, luck, None, "forced", None)
    cost, better = _cost(turn, [*choices, (move,), follow_up], shuffles)
    kind: Kind = "right"
    accuracy: float | None = 100 if len(choices) > 1 else None
    if better:
        kind = "mistake" if cost >= variant.mistake_points else "inaccuracy"
        accuracy = 100 * exp(-cost / variant.mistake_points)
    if not variant.facts(position, (move,)):
        kind = kind if better else "wasted"
        accuracy = min(accuracy or 100, WASTED_ACCURACY)
    best = better.move if better else move
    return Judgement(move, best, cost, win, score, luck, accuracy, kind, better)


def _is_harmless_draw(turn: Turn, choices: list[Line]) -> bool:
    """A free move that shows a card, or that leaves every choice open."""
    if turn.position.is_step(turn.move):
        return False
    if turn.reveals:
        return True
    still_open = {line[-1] for line in player_at(turn.then, turn.seen).choices()}
    return still_open.issuperset(line[-1] for line in choices)


def _cost(turn: Turn, lines: list[Line], shuffles: int) -> tuple[float, Advice | None]:
    """The best of several noisy estimates is too high, so it is judged on other shuffles."""
    position, seen, move, _ = turn
    order = ranked(position, seen, dict.fromkeys(lines), 4 * shuffles)
    best, played = order[0], next(line for line in order if line[0] == move)
    if best == played:
        return 0, None
    these, those = (
        outcomes(position, seen, line, 4 * shuffles, 6 * shuffles) for line in (best, played)
    )
    gap, error = lead(these.scores, those.scores)
    if gap <= CLEAR * error:
        return 0, None
    return gap, explained(position, best, these, Estimate(move, *averages(those)))
