"""TriPeaks: a winning line, and the line of the highest score."""

from samedeal_engine.games.tripeaks.rules import TriPeaks
from samedeal_engine.games.tripeaks.solver.par import ParSearch
from samedeal_engine.games.tripeaks.solver.win import WinSearch
from samedeal_engine.position import Move
from samedeal_engine.search.budget import Stop


def winning_line(position: TriPeaks, stop: Stop) -> list[Move] | None:
    """Never stops early: the whole game is small enough to search in milliseconds."""
    return WinSearch(position).run()


def best_line(position: TriPeaks, stop: Stop) -> list[Move]:
    return ParSearch(position).run()
