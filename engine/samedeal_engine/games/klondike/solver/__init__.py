"""Klondike: a depth-first search over masks of cards."""

from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.klondike.solver.line import Step, real_moves
from samedeal_engine.games.klondike.solver.search import Search
from samedeal_engine.position import Move
from samedeal_engine.search.budget import Stop

# A hard draw of three is first tried with only this many of the talon's cards kept in order.
EASIER_GAMES = (0, 6, 12, 18)


def winning_line(position: Klondike, stop: Stop) -> list[Move] | None:
    steps = winning_steps(position, stop)
    return None if steps is None else real_moves(position, steps)


def winning_steps(position: Klondike, stop: Stop) -> list[Step] | None:
    """The search alone: each card that moves in a win, without the draws or the columns.

    Freeing cards of the talon only adds moves, so a loss with free cards is a loss. It is also
    far quicker to prove, as the search need not try each way to thin out the stock. But most
    deals need no such proof, since the first round of the real search decides them.
    """
    search = Search(position, stop)
    talon_size = len(position.waste) + len(position.stock)
    if position.draw_size > 1:
        if search.first_round(talon_size):
            return search.steps()
        if not all(search.wins(ordered) for ordered in EASIER_GAMES if ordered < talon_size):
            return None
    all_free = position.redeals and position.draw_size == 1
    return search.steps() if search.wins(0 if all_free else talon_size) else None
