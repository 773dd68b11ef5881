"""What a worker can be asked to do, each within its limit of CPU time."""

import secrets
from typing import NamedTuple

from samedeal_engine import Game, coach
from samedeal_server import limits
from samedeal_server.workers.cpu import cpu_limit


class Graded(NamedTuple):
    seed: str
    grade: coach.Grade
    skill: float


def new_seed() -> str:
    return secrets.token_hex(16)


def pick(
    variant: str, difficulty: coach.Difficulty | None, pars: range | None = None
) -> Graded | None:
    stop, seeds = cpu_limit(limits.PICK_SECONDS), iter(new_seed, None)
    while found := coach.pick_contest(variant, seeds, difficulty, stop):
        if not pars or found[1].par in pars:
            return _graded(variant, *found)
    return None


def grade(variant: str, seed: str, limit_seconds: float) -> Graded:
    return _graded(variant, seed, coach.grade(variant, seed, cpu_limit(limit_seconds)))


def _graded(variant: str, seed: str, grade: coach.Grade) -> Graded:
    return Graded(seed, grade, round(coach.trial(variant, seed).skill, 2))


def hint(game: Game, plan: coach.Plan | None) -> tuple[coach.Advice | None, coach.Hint]:
    return coach.advice_and_hint(game, plan, cpu_limit(limits.HINT_SECONDS))


def review(game: Game) -> coach.Review:
    return coach.review(game, cpu_limit(limits.REVIEW_SECONDS))
