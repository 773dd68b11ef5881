"""A move in English."""

from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.position import Move


def word(position: Klondike, move: Move) -> str:
    if move in ("draw", "redeal"):
        return "draw" if move == "draw" else "turn the waste over"
    card, target = move.split(":")
    if target == "F":
        return f"{card} to its foundation"
    column = next((column for column in position.columns if card in column), None)
    if column and card != column[-1]:
        return f"{card} with its run to column {target}"
    if not column and card not in position.waste:
        return f"{card} from its foundation to column {target}"
    return f"{card} to column {target}"
