"""Each kind of player plays every deal. A trial takes five of the deals at random."""

from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import fmean

from bench.coach import people
from bench.coach.deals import Row, picked
from samedeal_engine import VARIANTS, Record, coach, deck_of
from samedeal_engine.position import Line
from samedeal_engine.solver import par, solve

TRIALS = 2000
SCOUTS = ("solver's line", "par line")


def flagged(variant: str, deals: int) -> Row:
    fortunes: dict[str, list[coach.Fortune]] = defaultdict(list)
    for deal in picked(variant, deals):
        for player, line in _games(variant, deal.seed).items():
            fortunes[player].append(coach.fortune(Record(variant, deal.seed, line)))
    row = dict.fromkeys((f"{scout}: flagged, by luck alone" for scout in SCOUTS), "")
    for column, scout in zip(row, SCOUTS, strict=True):
        if games := fortunes.pop(scout, None):
            by_luck = [replace(game, copied=False) for game in games]
            row[column] = f"{_share(games):.0%}, {_share(by_luck):.0%}"
    honest = {player: _share(games) for player, games in fortunes.items()}
    return row | {
        "expert": f"{honest['expert']:.2%}",
        "all honest": f"{fmean(honest.values()):.2%}",
        "worst honest kind": f"{max(honest.values()):.2%}",
    }


def _games(variant: str, seed: str) -> dict[str, Line]:
    deck, chance = deck_of(seed), Random(seed)
    start = VARIANTS[variant](deck)
    games = {SCOUTS[0]: solve(start).moves or ()}
    if best := par(start):
        games[SCOUTS[1]] = best.moves
    for level in coach.LEVELS:
        games[level] = tuple(coach.autoplay(variant, deck, level))
    for name, habits in people.HABITS.items():
        for slips in (0.03, 0.1, 0.3):
            games[f"{name} {slips}"] = people.play(variant, seed, slips, chance, habits).line
    return games


def _share(games: list[coach.Fortune]) -> float:
    chance = Random(0)
    return fmean(coach.is_scouting(chance.sample(games, coach.SCOUT_GAMES)) for _ in range(TRIALS))
