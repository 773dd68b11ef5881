"""Lines of moves, as the coach shows them."""

from collections.abc import Sequence
from itertools import accumulate

from samedeal_engine.game import Game
from samedeal_engine.games import variant_of
from samedeal_engine.position import Move, Position, after
from samedeal_engine.solver import Stop

_REMEMBERED_MOVES = 100


def shortened(position: Position, win: Sequence[Move], stop: Stop) -> tuple[Move, ...]:
    """A winning line as a person would play it, replayed by the rules."""
    line = without_circles(position, variant_of(position).shorten(position, win, stop))
    if not after(position, line).won:
        raise RuntimeError(f"The shortened line does not win: {line}")
    return line


def without_circles(position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """From each position, goes on as the line did when it was last there."""
    positions = positions_along(position, line)
    last_visit = {visited: depth for depth, visited in enumerate(positions)}
    direct, depth = [], last_visit[position]
    while depth < len(line):
        direct.append(line[depth])
        depth = last_visit[positions[depth + 1]]
    return tuple(direct)


def positions_along(start: Position, line: Sequence[Move]) -> list[Position]:
    return list(accumulate(line, lambda position, move: position.play(move), initial=start))


def recent_positions(game: Game, onward: Sequence[Move] = ()) -> list[Position]:
    """Those that the game has lately come through, and then those of some more moves."""
    first = max(0, len(game.line) - _REMEMBERED_MOVES)
    return positions_along(game.position_at(first), (*game.line[first:], *onward))
