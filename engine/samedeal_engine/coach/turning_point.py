"""Where along its line a lost game could last be won."""

from typing import NamedTuple

from samedeal_engine.game import Game
from samedeal_engine.position import Move
from samedeal_engine.search.budget import QUICK_POLLS, within
from samedeal_engine.solver import Stop, never, solve

_MORE_POLLS = 4  # times as many each round
_ROUNDS = 8


class TurningPoint(NamedTuple):
    won_at: int
    """The most moves of the line after which a win is known; -1 if none is."""
    win: tuple[Move, ...]
    """That win, from there on."""
    lost_at: int
    """The fewest moves of the line after which it is proven lost."""


def turning_point(game: Game, plan: tuple[Move, ...] | None, stop: Stop) -> TurningPoint:
    """For a game whose position is proven lost. If stopped, its two depths may lie apart.

    Whatever precedes a winnable position is winnable, so this bisects. A position that resists
    is passed over until a later round, so that it cannot use up the time of the easy ones.
    The first round is short, and runs even when time is up: a loss needs its way back.
    """
    point = TurningPoint(-1, (), len(game.line))
    if plan:
        point = _with_win(point, game, 0, plan)
    for round_ in range(_ROUNDS):
        ceiling = point.lost_at
        halt = stop if round_ else never
        while ceiling - point.won_at > 1 and not halt():
            depth = (point.won_at + ceiling) // 2
            budget = within(QUICK_POLLS * _MORE_POLLS**round_, halt)
            verdict, moves = solve(game.position_at(depth), budget)
            if moves is not None:
                point = _with_win(point, game, depth, moves)
                continue
            ceiling = depth
            if verdict == "unwinnable":
                point = point._replace(lost_at=depth)
    return point


def _with_win(point: TurningPoint, game: Game, depth: int, win: tuple[Move, ...]) -> TurningPoint:
    """The game stayed winnable for as long as it followed this win."""
    shared = shared_moves(game.line[depth:], win)
    return point._replace(won_at=depth + shared, win=win[shared:])


def shared_moves(line: tuple[Move, ...], other: tuple[Move, ...]) -> int:
    """How many moves two lines begin with alike."""
    differences = (n for n, (a, b) in enumerate(zip(line, other, strict=False)) if a != b)
    return next(differences, min(len(line), len(other)))
