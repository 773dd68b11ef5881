"""What moves are worth, from play-outs on shuffles of the unseen cards.

Budgets are counts, and shuffles are numbered, so every answer repeats.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from operator import mul, sub

from samedeal_engine.games import variant_of
from samedeal_engine.position import Line, Move, Position, after
from samedeal_engine.search.player import Outcomes, Player
from samedeal_engine.search.table import COMPILED

FIRST_SHUFFLES = 32
# A difference of so many standard errors is more than noise.
CLEAR = 2.0
# Steps break ties on a board, so a choice minds them a little.
_STEPS_A_POINT = 2
# Two lines that are known to differ by less are as good as each other.
_TRIFLE_POINTS = 0.1


@dataclass(frozen=True)
class Estimate:
    move: Move
    score: float
    """The expected final score."""
    win: float
    """The chance that the club bot wins from there."""


def affordable(shuffles: int) -> int:
    """Uncompiled, a play-out takes a hundred times as long."""
    return shuffles if COMPILED else max(4, shuffles // 64)


def player_at(position: Position, seen: int, style: int = 0) -> Player:
    return variant_of(position).player(position, seen, style)


def outcomes(position: Position, seen: int, line: Line, first: int, end: int) -> Outcomes:
    """A card that the line shows is shuffled with the rest."""
    return player_at(after(position, line), seen).play_outs(first, end)


def averages(played: Outcomes) -> tuple[float, float]:
    """The score, and the chance of a win."""
    return sum(played.scores) / len(played.scores), sum(played.wins) / len(played.wins)


def estimate(position: Position, seen: int, shuffles: int = 1000) -> list[Estimate]:
    """For each legal move."""
    return [
        Estimate(move, *averages(outcomes(position, seen, (move,), 0, shuffles)))
        for move in position.moves()
    ]


def lead(these: Sequence[int], those: Sequence[int]) -> tuple[float, float]:
    """By how much these results beat those on the same shuffles, and the standard error of that."""
    gaps = list(map(sub, these, those))
    mean = sum(gaps) / len(gaps)
    return mean, sqrt(max(0, sum(map(mul, gaps, gaps)) / len(gaps) - mean**2) / len(gaps))


def is_ahead(these: Sequence[int], those: Sequence[int]) -> bool:
    """By more than noise."""
    gap, error = lead(these, those)
    return gap > CLEAR * error


def ranked(position: Position, seen: int, lines: Iterable[Line], play_outs: int) -> list[Line]:
    """The best first, and of equals the earlier.

    Each round doubles the shuffles, and drops the lines that are clearly behind, or for which
    the budget has no room.
    """
    entrants = [_Entrant(position, seen, line) for line in lines]
    behind: list[_Entrant] = []
    shuffles = min(FIRST_SHUFFLES, play_outs // 2)
    while len(entrants) > 1:
        for entrant in entrants:
            entrant.play_until(shuffles)
        leader, *others = sorted(entrants, key=lambda entrant: -sum(entrant.merits))
        close = [other for other in others if not _is_settled(leader, other)]
        entrants = [leader, *close][: max(1, play_outs // 3 // shuffles)]
        behind[:0] = [other for other in others if other not in entrants]
        shuffles *= 2
    return [entrant.line for entrant in entrants + behind]


class _Entrant:
    def __init__(self, position: Position, seen: int, line: Line) -> None:
        self.line = line
        self.merits: list[int] = []
        self._steps = sum(map(position.is_step, line))
        self._player = player_at(after(position, line), seen)

    def play_until(self, shuffles: int) -> None:
        scores, steps, _ = self._player.play_outs(len(self.merits), shuffles)
        self.merits += [
            _STEPS_A_POINT * score - taken - self._steps
            for score, taken in zip(scores, steps, strict=True)
        ]


def _is_settled(leader: _Entrant, other: _Entrant) -> bool:
    gap, error = lead(leader.merits, other.merits)
    is_trifle = len(other.merits) > FIRST_SHUFFLES and error < _TRIFLE_POINTS * _STEPS_A_POINT
    return gap > CLEAR * error or is_trifle
