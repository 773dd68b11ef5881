"""Winning lines of FreeCell, as a person would play them."""

from collections.abc import Sequence
from contextlib import suppress

from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.freecell.solver import PAR_WIDTH, short_line
from samedeal_engine.position import IllegalMove, Move
from samedeal_engine.search.budget import Stop


def adapt(position: FreeCell, line: Sequence[Move]) -> list[Move] | None:
    """A win from here by those moves that still fit, of a line that won from a position nearby."""
    fitting = []
    for move in line:
        with suppress(IllegalMove):
            position = position.play(move)
            fitting.append(move)
    return fitting if position.won else None


def shorten(position: FreeCell, line: Sequence[Move], stop: Stop) -> list[Move]:
    return min(list(line), short_line(position, PAR_WIDTH // 16, stop) or list(line), key=len)
