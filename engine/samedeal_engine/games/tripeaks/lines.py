"""Winning lines of TriPeaks, as a person would play them."""

from collections.abc import Sequence

from samedeal_engine.games.tripeaks.rules import TriPeaks
from samedeal_engine.games.tripeaks.solver import winning_line
from samedeal_engine.position import Move
from samedeal_engine.search.budget import Stop


def adapt(position: TriPeaks, line: Sequence[Move]) -> list[Move] | None:
    """A win from here by those moves that still fit, of a line that won from a position nearby."""
    fitting = []
    for move in line:
        if move in position.moves():
            fitting.append(move)
            position = position.play(move)
    return fitting if position.won else None


def shorten(position: TriPeaks, line: Sequence[Move], stop: Stop) -> list[Move]:
    """A winning line that draws only when every card that could be played would lose."""
    done: list[Move] = []
    while line and not stop():
        if line[0] == "draw":
            for card in position.moves()[:-1]:
                if (rest := winning_line(position.play(card), stop)) is not None:
                    line = (card, *rest)
                    break
        done.append(line[0])
        position, line = position.play(line[0]), line[1:]
    return [*done, *line]
