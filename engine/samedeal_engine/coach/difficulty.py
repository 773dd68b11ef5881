"""Grading deals, and picking those that good play wins."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from samedeal_engine.coach.bots import fair_game
from samedeal_engine.coach.estimator import player_at
from samedeal_engine.coach.field import STYLES, UNSHUFFLED, Trial, trial_of
from samedeal_engine.coach.hints import Plan
from samedeal_engine.coach.lines import shortened
from samedeal_engine.games import VARIANTS, check_variant
from samedeal_engine.position import Position, after
from samedeal_engine.search.budget import latched
from samedeal_engine.solver import COMPILED, Solution, Stop, Verdict, par, solve

Difficulty = Literal["easy", "medium", "hard"]

# The least share of its games that careful play wins, on a fair deal.
FAIR_WINS = 0.6
# The share that careless play wins, by difficulty.
CARELESS_WINS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.6, 1),
    "medium": (0.3, 0.6),
    "hard": (0, 0.3),
}
# Small fields go first, and spare most deals the large one. Each may miss a mark by so much.
_HEATS = ((3, 0.2), (12, 0.07), (STYLES, 0)) if COMPILED else ((STYLES, 0),)


class Grade(NamedTuple):
    verdict: Verdict
    line: Plan | None
    difficulty: Difficulty | None
    """None unless the deal is winnable."""
    fair: bool
    """Good play wins it: the club bot does, and most careful players."""
    par: int | None


def grade(variant: str, seed: str, stop: Stop) -> Grade:
    """The same for a deal every time, unless `stop` cuts it short: then it is `unknown`."""
    start, stop = VARIANTS[check_variant(variant)].start(seed), latched(stop)
    best = par(start, stop)
    ungraded = Grade("unknown", None, None, False, best.score if best else None)
    club_line = fair_game(variant, seed)
    club_wins = after(start, club_line).won
    verdict, win = Solution("winnable", tuple(club_line)) if club_wins else solve(start, stop)
    if win is None:
        return ungraded._replace(verdict=verdict)
    line, field = shortened(start, win, stop), trial_of(start, STYLES)
    if stop():
        return ungraded
    fair = club_wins and field.careful_wins >= FAIR_WINS
    return Grade("winnable", line, _difficulty(field) if fair else "hard", fair, ungraded.par)


def pick(
    variant: str, seeds: Iterable[str], difficulty: Difficulty | None, stop: Stop
) -> tuple[str, Grade] | None:
    """The first seed that is fair and of that difficulty. None if seeds or time run out."""
    return _first(variant, seeds, difficulty, -1, stop)


def pick_contest(
    variant: str, seeds: Iterable[str], difficulty: Difficulty | None, stop: Stop
) -> tuple[str, Grade] | None:
    """As `pick`, but a deal on which the better players also rank higher."""
    least_skill = VARIANTS[check_variant(variant)].least_skill if COMPILED else 0
    return _first(variant, seeds, difficulty, least_skill, stop)


def _first(
    variant: str,
    seeds: Iterable[str],
    difficulty: Difficulty | None,
    least_skill: float,
    stop: Stop,
) -> tuple[str, Grade] | None:
    deal, stop = VARIANTS[check_variant(variant)], latched(stop)
    for seed in seeds:
        if stop():
            break
        start = deal.start(seed)
        if _club_wins(start) and all(
            _shortfall(trial_of(start, styles), difficulty, least_skill) <= leeway
            for styles, leeway in _HEATS
        ):
            graded = grade(variant, seed, stop)
            if graded.fair and difficulty in (None, graded.difficulty):
                return seed, graded
    return None


def _club_wins(start: Position) -> bool:
    return player_at(start, UNSHUFFLED).play_outs(0, 1).wins[0]


def _shortfall(field: Trial, difficulty: Difficulty | None, least_skill: float) -> float:
    least, most = CARELESS_WINS[difficulty] if difficulty else (0, 1)
    return max(
        least_skill - field.skill,
        FAIR_WINS - field.careful_wins,
        least - field.careless_wins,
        field.careless_wins - most,
    )


def _difficulty(field: Trial) -> Difficulty:
    return next(name for name, (least, _) in CARELESS_WINS.items() if field.careless_wins >= least)
