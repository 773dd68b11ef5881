"""A move in English."""

from samedeal_engine.games.tripeaks.rules import TriPeaks
from samedeal_engine.position import Move


def word(position: TriPeaks, move: Move) -> str:
    return move if move == "draw" else f"{move} to the waste"
