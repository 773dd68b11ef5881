"""The deals that the tables share. No player was fitted to these seeds."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, cycle, islice
from time import process_time
from typing import NamedTuple, TypeVar, get_args

from samedeal_engine import Game, Record, coach
from samedeal_engine.solver import never

Row = dict[str, str]
Answer = TypeVar("Answer")


class Picked(NamedTuple):
    seed: str
    grade: coach.Grade
    seconds: float


def seeds(name: str) -> Iterator[str]:
    return (f"{name}-{number}" for number in count())


def timed(work: Callable[[], Answer]) -> tuple[Answer, float]:
    started = process_time()
    return work(), process_time() - started


@cache
def picked(variant: str, deals: int) -> list[Picked]:
    """As for dailies: easy, medium and hard by turns."""
    found, stream = [], seeds("contest")
    for difficulty in islice(cycle(get_args(coach.Difficulty)), deals):
        started = process_time()
        deal = coach.pick_contest(variant, stream, difficulty, never)
        assert deal
        found.append(Picked(*deal, process_time() - started))
    return found


def record_of(seed: str, game: Game) -> Record:
    return Record(game.variant, seed, list(game.line))
