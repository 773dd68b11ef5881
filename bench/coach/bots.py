"""One game by each bot on each of some random deals, winnable or not."""

from functools import partial
from itertools import islice
from statistics import fmean, stdev

from bench.coach.deals import Row, seeds, timed
from samedeal_engine import VARIANTS, coach, deck_of
from samedeal_engine.position import after


def strength(variant: str, deals: int) -> Row:
    row, decks = {}, list(map(deck_of, islice(seeds("bots"), deals)))
    for level in coach.LEVELS:
        games = [timed(partial(coach.autoplay, variant, deck, level)) for deck in decks]
        ends = [
            after(VARIANTS[variant](deck), moves)
            for deck, (moves, _) in zip(decks, games, strict=True)
        ]
        won, scores = [100 * end.won for end in ends], [end.score for end in ends]
        row[f"{level}: % won, score"] = f"{_mean(won)}, {_mean(scores)}"
    seconds = [taken for _, taken in games]
    return row | {"expert's s: mean, most": f"{fmean(seconds):.2f}, {max(seconds):.2f}"}


def _mean(values: list[int]) -> str:
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"
