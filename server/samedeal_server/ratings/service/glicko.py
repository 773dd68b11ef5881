"""Glicko-2, step by step as in Mark Glickman's "Example of the Glicko-2 system".

It is written out, since anyone must be able to recompute a rating with any later release.
"""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

TAU = 0.5
_SCALE = 173.7178
_TOLERANCE = 0.000001


class Strength(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def after_idle_periods(player: Strength, periods: int) -> Strength:
    deviation = sqrt(player.deviation**2 + periods * (_SCALE * player.volatility) ** 2)
    return player._replace(deviation=deviation)


def after_games(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """One rating period. Each game is an opponent, and a score from 0 to 1."""
    phi, information, surprise = player.deviation / _SCALE, 0.0, 0.0
    for opponent, score in games:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    sigma = _volatility(player.volatility, phi, 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return Strength(player.rating + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    """The paper's step 5: the root of f, by the Illinois method."""
    start = log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + exp(x)
        return exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    a, b = start, start - TAU
    if delta**2 > phi**2 + v:
        b = log(delta**2 - phi**2 - v)
    else:
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
