"""The best move on the cards seen, and why."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from samedeal_engine.coach.estimator import (
    Estimate,
    affordable,
    averages,
    is_ahead,
    outcomes,
    player_at,
    ranked,
)
from samedeal_engine.coach.lines import positions_along, recent_positions
from samedeal_engine.coach.prospects import Prospect, prospect
from samedeal_engine.game import Game
from samedeal_engine.games import variant_of
from samedeal_engine.position import Line, Move, Position, after
from samedeal_engine.search.player import Outcomes
from samedeal_engine.variant import Fact


@dataclass(frozen=True)
class Advice:
    move: Move
    reason: str
    score: float
    win: float
    facts: tuple[Fact, ...]
    other: Estimate | None
    """The move that it is compared with."""
    by: Literal["win", "score"] | None
    """The figure that the reason compares. None if it is ahead in neither."""
    line: Line
    """The move, and those that it prepares."""


def advice(game: Game) -> Advice | None:
    """None if no move is worth making."""
    position, seen = game.position, game.seen
    if game.over:
        return None
    if not variant_of(position).hides_cards:
        return foreseen(position, prospect(position))
    if not (choices := player_at(position, seen).choices()):
        return None
    # Or it might take back a card, think again, and return it.
    visited = set(recent_positions(game))
    choices = [line for line in choices if after(position, line) not in visited] or choices
    play_outs = affordable(variant_of(position).play_outs.hint)
    order = ranked(position, seen, choices, play_outs)
    played = cache(lambda line: outcomes(position, seen, line, 0, play_outs // 4))
    best = order[0]
    direct = next((line for line in order if _is_direct(position, line, visited)), best)
    if direct != best and not is_ahead(played(best).scores, played(direct).scores):
        best = direct
    other = next((line for line in order if line[0] != best[0]), None)
    rival = Estimate(other[0], *averages(played(other))) if other else None
    return explained(position, best, played(best), rival)


def _is_direct(position: Position, line: Line, visited: set[Position]) -> bool:
    """It is more than a look at the stock, and does not go round to a card that was let pass."""
    onward = positions_along(position, line)[1:]
    return any(map(position.is_step, line)) and visited.isdisjoint(onward)


def explained(position: Position, line: Line, played: Outcomes, other: Estimate | None) -> Advice:
    score, win = averages(played)
    facts = tuple(variant_of(position).facts(position, line))
    by: Literal["win", "score"] | None = None
    figures = f"wins {win:.0%}"
    if other and round(100 * win) > round(100 * other.win):
        by, figures = "win", f"wins {win:.0%} against {other.win:.0%}"
    elif other and round(score) > round(other.score):
        by, figures = "score", f"scores {score:.0f} against {other.score:.0f} on average"
    reason = ": ".join(filter(None, (" and ".join(fact.text for fact in facts), figures)))
    return Advice(line[0], reason, score, win, facts, other, by, line)


def foreseen(position: Position, ahead: Prospect, other: Estimate | None = None) -> Advice | None:
    """In a game that hides no card, where there are no chances to give. `other` loses the win."""
    line = ahead.line[:1]
    if not line:
        return None
    facts = tuple(variant_of(position).facts(position, line))
    reason = " and ".join(fact.text for fact in facts) + (": keeps the win" if other else "")
    return Advice(
        line[0], reason, ahead.score, ahead.win, facts, other, "win" if other else None, line
    )
