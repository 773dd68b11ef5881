"""Someone who has seen a deal before is luckier than anyone can be, or plays as the solver does.

Luck alone would miss many: good play wins a contest's deal, so a win there needs little luck.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from samedeal_engine.coach.bots import fair_game
from samedeal_engine.coach.estimator import affordable
from samedeal_engine.coach.judging import after_turn
from samedeal_engine.coach.lines import shortened
from samedeal_engine.coach.turning_point import shared_moves
from samedeal_engine.coach.turns import Turn, turns_of
from samedeal_engine.games import VARIANTS
from samedeal_engine.position import Line
from samedeal_engine.record import Record
from samedeal_engine.search.budget import within
from samedeal_engine.solver import never, par, solve

SCOUT_GAMES = 5
_FEWEST_GAMES = 3
# Luck that makes up for so many mistakes, in all of those games, is too much.
_TOO_LUCKY = 24
_COPIED_SHARE = 0.75
_SHUFFLES = 100
_SOLVER_POLLS = 1000


@dataclass(frozen=True)
class Fortune:
    luck: float
    usual: float
    """The club bot's luck on that deal."""
    surprise: float
    """The luck beyond that, in mistakes. A loss, or a deal that the bot loses, adds none."""
    copied: bool
    """The game follows a line of the solver's move for move, for most of its length."""


def fortune(record: Record) -> Fortune:
    turns, (usual, club_wins, solver_lines) = turns_of(record), _known(record.variant, record.seed)
    luck, played = _luck(turns), tuple(turn.move for turn in turns)
    surprise = (luck - usual) / VARIANTS[record.variant].mistake_points
    if not (club_wins and _is_won(turns)):
        surprise = min(0, surprise)
    return Fortune(luck, usual, surprise, any(_copies(played, line) for line in solver_lines))


def is_scouting(fortunes: Sequence[Fortune]) -> bool:
    """From a player's latest games of one variant, at most `SCOUT_GAMES`."""
    too_lucky = len(fortunes) >= _FEWEST_GAMES and sum(f.surprise for f in fortunes) > _TOO_LUCKY
    return too_lucky or sum(one.copied for one in fortunes) >= _FEWEST_GAMES


@lru_cache(maxsize=128)
def _known(variant: str, seed: str) -> tuple[float, bool, tuple[Line, ...]]:
    """The club bot's luck, whether it wins, and the solver's lines that it does not play too."""
    start, club_line = VARIANTS[variant].start(seed), tuple(fair_game(variant, seed))
    lines: list[Line] = []
    if win := solve(start, within(_SOLVER_POLLS, never)).moves:
        lines += [win, shortened(start, win, never)]
    if best := par(start):
        lines.append(best.moves)
    turns = turns_of(Record(variant, seed, club_line))
    telling = tuple(line for line in lines if not _copies(club_line, line))
    return _luck(turns), _is_won(turns), telling


def _is_won(turns: Sequence[Turn]) -> bool:
    return bool(turns) and turns[-1].then.won


def _luck(turns: Iterable[Turn]) -> float:
    return sum(after_turn(turn, affordable(_SHUFFLES))[2] for turn in turns if turn.reveals)


def _copies(played: Line, line: Line) -> bool:
    return shared_moves(played, line) > _COPIED_SHARE * len(line)
