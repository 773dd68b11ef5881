"""A move in English."""

from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.position import Move

_PLACES = {"F": "its foundation", "C": "a free cell"}


def word(position: FreeCell, move: Move) -> str:
    card, target = move.split(":")
    place = _PLACES.get(target, f"column {target}")
    if card in position.cells:
        return f"{card} from its cell to {place}"
    if any(card in column[:-1] for column in position.columns):
        return f"{card} with its run to {place}"
    return f"{card} to {place}"
