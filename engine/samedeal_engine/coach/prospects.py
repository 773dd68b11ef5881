"""How a position stands in a game that hides no card. There the solver does not peek."""

from functools import lru_cache
from typing import NamedTuple

from samedeal_engine.coach.estimator import player_at
from samedeal_engine.coach.lines import shortened
from samedeal_engine.games import variant_of
from samedeal_engine.position import Line, Position
from samedeal_engine.search.budget import never, within
from samedeal_engine.solver import Verdict, solve

_SOLVER_POLLS = 400
_WIN: dict[Verdict, float] = {"winnable": 1, "unwinnable": 0, "unknown": 0.5}


class Prospect(NamedTuple):
    line: Line
    """A short win if one is known, and else what the club bot would play next."""
    score: float
    win: float
    """1, or 0, or a half if the solver could not tell."""


def winning(position: Position, win: Line) -> Prospect:
    return Prospect(win, variant_of(position).top_score, 1)


@lru_cache(maxsize=32)  # a review asks again of the position that a move led to, and bisects again
def prospect(position: Position) -> Prospect:
    verdict, win = solve(position, within(_SOLVER_POLLS, never))
    if win is not None:
        return winning(position, shortened(position, win, never))
    player = player_at(position, position.shown)
    line, *_ = player.choices() or [()]
    return Prospect(line, player.play_outs(0, 1).scores[0], _WIN[verdict])
