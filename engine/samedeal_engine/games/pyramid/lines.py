"""Winning lines of Pyramid: the solver's removals, with the draws that lead to each."""

from collections.abc import Iterable, Sequence

from samedeal_engine.games.pyramid.rules import REMOVALS, Pyramid
from samedeal_engine.games.pyramid.solver import Search
from samedeal_engine.position import Move
from samedeal_engine.search.budget import GaveUp, Stop


def winning_line(position: Pyramid, stop: Stop) -> list[Move] | None:
    removals = Search(position, stop).run(shortest=False)
    return None if removals is None else adapt(position, removals)


def shortest_line(position: Pyramid, stop: Stop) -> list[Move] | None:
    # A loss is proven sooner by the search that need not count moves.
    if Search(position, stop).run(shortest=False) is None:
        return None
    return adapt(position, Search(position, stop).run(shortest=True) or ())


def shorten(position: Pyramid, line: Sequence[Move], stop: Stop) -> list[Move]:
    """The shortest win, if there is time to find it."""
    try:
        return shortest_line(position, stop) or list(line)
    except GaveUp:
        return list(line)


def adapt(position: Pyramid, line: Iterable[Move]) -> list[Move] | None:
    """A win by those of a line's removals that can still be made, each at its first chance."""
    moves: list[Move] = []
    for removal in filter(REMOVALS.__contains__, line):
        way, position = _way_to(position, removal)
        moves += way
    return moves if position.won else None


def _way_to(start: Pyramid, removal: Move) -> tuple[list[Move], Pyramid]:
    """The moves up to and with the removal, and where they end. None are made if it never comes."""
    position, cards = start, set(REMOVALS[removal])
    way: list[Move] = []
    while not position.won:
        if cards.issubset(position.free_cards()):
            return [*way, removal], position.play(removal)
        if position.stock:
            way.append(position.stock[0] if position.stock[0] in REMOVALS else "draw")
        elif position.waste and position.redeals:
            way.append("redeal")
        else:
            break
        position = position.play(way[-1])
    return [], start
