"""What a FreeCell move does, for the coach to say."""

from collections.abc import Sequence

from samedeal_engine.cards import Deck
from samedeal_engine.games.freecell.rules import FreeCell, run_of
from samedeal_engine.position import Move
from samedeal_engine.variant import Fact


def facts(position: FreeCell, line: Sequence[Move]) -> list[Fact]:
    card, target = line[0].split(":")
    then, found = position.play(line[0]), []
    if target == "F":
        found.append(Fact("home", "sends a card to its foundation"))
    elif target != "C" and position.columns[int(target) - 1]:
        size = len([*run_of(then.columns[int(target) - 1])])
        found.append(Fact("builds", f"builds a run of {size} cards", size))
    source = next((column for column in position.columns if card in column), None)
    if source is None:
        found.append(Fact("cell_freed", "frees a cell"))
    elif then.columns.count(()) > position.columns.count(()):
        found.append(Fact("empties", "empties a column"))
    else:
        found += _uncovering(then, source[: source.index(card)])
    return found or [Fact("prepares", "makes room for the moves that follow")]


def _uncovering(position: FreeCell, left: Deck) -> list[Fact]:
    card = next(filter(position.is_wanted, reversed(left)), None)
    if card is None:
        return []
    if card == left[-1]:
        return [Fact("frees", f"frees {card} for its foundation", card=card)]
    return [Fact("digs", f"digs towards {card}", card=card)]
