"""An analysis in slices, each short enough that players can take turns at the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from samedeal_engine import Record, coach
from samedeal_engine.solver import Par, par
from samedeal_server import limits
from samedeal_server.workers.cpu import cpu_limit


@dataclass(frozen=True)
class Conclusion:
    summary: coach.Summary
    unaided: bool  # no move followed any help
    par: Par | None  # it names hidden cards


@dataclass(frozen=True)
class Slice:
    outlook: tuple[float, float]
    moves: list[coach.Judgement]
    conclusion: Conclusion | None  # in the last


def slice_moves(steps: int, moves: int) -> int:
    """Each slice replays the whole game, so a very long game gets longer slices, not more."""
    return max(limits.SLICE_MOVES, ceil(max(steps, moves) / limits.SLICES))


def judge_slice(record: Record, start: int, end: int) -> Slice:
    """This and the next run in a worker."""
    return Slice(coach.outlook(record), coach.judge(record, start, end), None)


def judge_last_slice(record: Record, earlier: Sequence[coach.Judgement]) -> Slice:
    last = coach.judge(record, len(earlier))
    moves = list(record.moves)
    while moves and moves[-1] in ("hint", "resign"):
        moves.pop()
    game = Record(record.variant, record.seed, moves).replay()
    summary = coach.summary([*earlier, *last])
    best = par(game.position_at(0), cpu_limit(limits.REVIEW_SECONDS))
    conclusion = Conclusion(summary, not game.ranked.frozen, best)
    return Slice(coach.outlook(record), last, conclusion)
