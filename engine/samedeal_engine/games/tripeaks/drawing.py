"""A deal as text."""

from samedeal_engine.cards import Deck, drawn
from samedeal_engine.games.tripeaks.rules import COVERS, PLACES, TriPeaks


def draw(start: TriPeaks) -> tuple[list[str], dict[str, Deck]]:
    # A card stands halfway between the two that cover it.
    indents = {place: 6 * (place - 18) for place in range(18, PLACES)}
    for place in reversed(range(18)):
        indents[place] = indents[COVERS[place].bit_length() - 1] - 3
    rows = []
    for row in (range(3), range(3, 9), range(9, 18), range(18, PLACES)):
        text = ""
        for place in row:
            text = text.ljust(indents[place]) + drawn(start.peaks[place], bool(COVERS[place]))
        rows.append(text.rstrip())
    return rows, {"waste": start.waste, "stock": start.stock}
