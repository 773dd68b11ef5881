"""The moves of a game that stand, and what the coach may say of one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from samedeal_engine.coach.advising import Advice
from samedeal_engine.position import Move, Position
from samedeal_engine.record import Record

Kind = Literal["forced", "right", "wasted", "inaccuracy", "mistake"]

WASTED_ACCURACY = 30.0


@dataclass(frozen=True)
class Judgement:
    move: Move
    best: Move
    cost: float
    """The expected points given away against `best`; none if they might be noise."""
    win: float
    """After the move, with the cards that it showed, as `score` is."""
    score: float
    luck: float
    accuracy: float | None
    """None where there was no real choice."""
    kind: Kind
    better: Advice | None


class Turn(NamedTuple):
    """A move that stands, with what the player had been shown when they made it."""

    position: Position
    seen: int
    move: Move
    then: Position

    @property
    def reveals(self) -> bool:
        return bool(self.then.shown & ~self.seen)


def turns_of(record: Record) -> list[Turn]:
    turns: list[Turn] = []
    games = record.steps()
    before = next(games)
    for game in games:
        if len(game.line) > len(turns):
            turns.append(Turn(before.position, before.seen, game.line[-1], game.position))
        del turns[len(game.line) :]
        before = game
    return turns
