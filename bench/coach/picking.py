"""What picking deals costs, and what they do to players who had no part in picking them."""

from itertools import islice
from random import Random
from statistics import fmean
from typing import get_args

from bench.coach import people
from bench.coach.deals import Row, picked, seeds
from samedeal_engine import Record, coach, deck_of
from samedeal_engine.coach.field import rank_correlation

FIELD = 24


def cost(variant: str, deals: int) -> Row:
    found, row = picked(variant, deals), {}
    for difficulty in get_args(coach.Difficulty):
        seconds = [deal.seconds for deal in found if deal.grade.difficulty == difficulty]
        row[f"{difficulty}: s"] = f"{fmean(seconds):.2f}"
    row["most s"] = f"{max(deal.seconds for deal in found):.1f}"
    hard = [deal.seed for deal in found if deal.grade.difficulty == "hard"]
    for level in ("novice", "expert"):
        games = (Record(variant, s, coach.autoplay(variant, deck_of(s), level)) for s in hard)
        row[f"hard: {level} wins"] = f"{fmean(game.replay().position.won for game in games):.0%}"
    return row


def skill(variant: str, deals: int) -> Row:
    contests = [deal.seed for deal in picked(variant, deals)]
    any_deals = list(islice(seeds("any"), deals))
    return {
        f"{name}: picked, any": ", ".join(
            f"{fmean(_correlation(variant, seed, habits) for seed in these):.2f}"
            for these in (contests, any_deals)
        )
        for name, habits in people.HABITS.items()
    }


def _correlation(variant: str, seed: str, habits: people.Habits) -> float:
    chance = Random(seed)
    games = [people.play(variant, seed, n / (FIELD - 1), chance, habits) for n in range(FIELD)]
    places = [(-game.ranked.score, game.ranked_steps) for game in games]
    return rank_correlation([(n,) for n in range(FIELD)], places)
