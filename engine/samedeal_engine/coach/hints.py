"""Hints follow one stored winning line, so they cannot lead round in circles.

The line gives way to the advice wherever that keeps the win.
"""

from typing import NamedTuple

from samedeal_engine.coach.advising import Advice, advice, foreseen
from samedeal_engine.coach.estimator import player_at
from samedeal_engine.coach.lines import recent_positions, shortened
from samedeal_engine.coach.prospects import winning
from samedeal_engine.coach.turning_point import shared_moves, turning_point
from samedeal_engine.game import Game
from samedeal_engine.games import variant_of
from samedeal_engine.position import Line, Move, after
from samedeal_engine.search.budget import QUICK_POLLS, latched, not_before, within
from samedeal_engine.solver import Solution, Stop, Verdict, solve

Plan = tuple[Move, ...]
"""A whole winning line, from the deal."""

LONGEST_PLAN = 250
_ADVICE_POLLS = 4 * QUICK_POLLS


class Hint(NamedTuple):
    verdict: Verdict
    move: Move | None
    """For `winnable` a move that keeps the win; for `unknown` the advice's or the club bot's."""
    undos: int | None
    """For `unwinnable`, the way back to a win; None if the deal cannot be won."""
    plan: Plan | None
    """To hand back with the next request. It names hidden cards, so it is not for the player."""


def planned_move(game: Game, plan: Plan) -> Move | None:
    """The plan's next move, if the game is on it. No search."""
    depth = len(game.line)
    return plan[depth] if depth < len(plan) and plan[:depth] == game.line else None


def hint(game: Game, plan: Plan | None, stop: Stop, advice: Advice | None = None) -> Hint:
    stop = latched(stop)
    found = _by_solver(game, plan, stop)
    if found.verdict == "unknown":
        choices = [advice.line] if advice else player_at(game.position, game.seen).choices()
        return found._replace(move=choices[0][0] if choices else None)
    if not advice or not found.plan or found.move in (None, advice.move):
        return found
    advised = _plan_through(game, found.plan, advice.line, stop)
    return Hint("winnable", advice.move, None, advised) if advised else found


def advice_and_hint(game: Game, plan: Plan | None, stop: Stop) -> tuple[Advice | None, Hint]:
    """Where no card is hidden the two are one move, so the advice too follows the plan."""
    position = game.position
    if variant_of(position).hides_cards:
        advised = advice(game)
        return advised, hint(game, plan, stop, advised)
    found = hint(game, plan, stop)
    if found.verdict == "winnable" and found.plan:
        return foreseen(position, winning(position, found.plan[len(game.line) :])), found
    return advice(game), found


def _plan_through(game: Game, plan: Plan, line: Line, stop: Stop) -> Plan | None:
    """One that begins with these moves, unless it is too long or goes round in a circle."""
    then, rest = after(game.position, line), plan[len(game.line) :]
    win = variant_of(then).adapt(then, rest) or solve(then, within(_ADVICE_POLLS, stop)).moves
    if win is None:
        return None
    advised = line + shortened(then, win, stop)
    if len(plan) <= LONGEST_PLAN < len(game.line + advised):
        return None
    return game.line + advised if _repeats(game, advised) <= _repeats(game, rest) else None


def _repeats(game: Game, line: Line) -> int:
    """By how the table looks, since a player would call it a circle even if it showed a card."""
    tables = [repr(position.view()) for position in recent_positions(game, line)]
    return len(tables) - len(set(tables))


def _by_solver(game: Game, plan: Plan | None, stop: Stop) -> Hint:
    if plan and (move := planned_move(game, plan)):
        return Hint("winnable", move, None, plan)
    verdict, win = _rejoined(game, plan) or solve(game.position, not_before(QUICK_POLLS, stop))
    if win is not None:
        win = shortened(game.position, win, stop)
        return Hint("winnable", win[0] if win else None, None, game.line + win)
    if verdict == "unwinnable":
        won_at, win, lost_at = turning_point(game, plan, stop)
        if lost_at == 0:
            return Hint("unwinnable", None, None, None)
        if won_at >= 0:
            plan = game.line[:won_at] + shortened(game.position_at(won_at), win, stop)
            return Hint("unwinnable", None, len(game.line) - won_at, plan)
    return Hint("unknown", None, None, plan)


def _rejoined(game: Game, plan: Plan | None) -> Solution | None:
    """After a small detour the plan often still works, even on a deal that is hard to solve."""
    if not plan:
        return None
    rest = plan[shared_moves(game.line, plan) :]
    win = variant_of(game.position).adapt(game.position, rest)
    return None if win is None else Solution("winnable", tuple(win))
