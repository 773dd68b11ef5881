"""What a deal does to a field of players, in many styles and from careful to careless."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import StatisticsError, correlation, fmean

from samedeal_engine.cards import ALL_CARDS
from samedeal_engine.coach.estimator import player_at
from samedeal_engine.games import VARIANTS, check_variant
from samedeal_engine.position import Position
from samedeal_engine.search.table import COMPILED

# The deal as it lies. The players still decide by the face-up cards alone.
UNSHUFFLED = ALL_CARDS
STYLES = 64 if COMPILED else 4
# How many choices in a hundred each player of a style makes at random.
_SLIPS = (0, 8, 18, 30, 45, 60, 80, 100)
_CAREFUL, _CARELESS = 8, 60


@dataclass(frozen=True)
class Trial:
    skill: float
    """The rank correlation between care and place, from -1 to 1."""
    careful_wins: float
    careless_wins: float


def trial(variant: str, seed: str) -> Trial:
    return trial_of(VARIANTS[check_variant(variant)].start(seed), STYLES)


@lru_cache(maxsize=4)  # picking a deal, grading it and showing its figure each ask
def trial_of(start: Position, styles: int) -> Trial:
    slips: list[int] = []
    results, wins = [], []
    for style in range(1, styles + 1):
        player = player_at(start, UNSHUFFLED, style)
        for share in _SLIPS:
            (score,), (steps,), (won,) = player.play_outs(len(slips), len(slips) + 1, share)
            slips.append(share)
            results.append((-score, steps))
            wins.append(won)
    return Trial(
        rank_correlation([(share,) for share in slips], results),
        fmean(won for share, won in zip(slips, wins, strict=True) if share <= _CAREFUL),
        fmean(won for share, won in zip(slips, wins, strict=True) if share >= _CARELESS),
    )


def rank_correlation(these: Sequence[tuple[int, ...]], those: Sequence[tuple[int, ...]]) -> float:
    """Spearman's, in which equals share their mean rank. 0 if either are all equal."""
    try:
        return correlation(_ranks(these), _ranks(those))
    except StatisticsError:
        return 0


def _ranks(values: Sequence[tuple[int, ...]]) -> list[int]:
    order = sorted(values)
    return [bisect_left(order, value) + bisect_right(order, value) for value in values]
