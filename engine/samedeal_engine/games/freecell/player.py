"""The computer players of FreeCell. Each looks at so many positions, and heads for the best.

That must cost less than the one that it is in, or score more, so none can go round in a circle.
"""

from random import Random

from samedeal_engine.cards import CARDS
from samedeal_engine.games.freecell.rules import CARD_POINTS, FreeCell
from samedeal_engine.games.freecell.solver import STUCK_POSITIONS, real_moves, short_line
from samedeal_engine.games.freecell.solver.search import Search
from samedeal_engine.games.freecell.solver.weights import thrifty
from samedeal_engine.position import Line
from samedeal_engine.search.budget import never
from samedeal_engine.search.player import Outcomes, Player
from samedeal_engine.variant import Level

POSITIONS: dict[Level, int] = {"novice": 8, "club": 128, "expert": 4096}
EXPERT_WIDTH = 32
_STRAY_MOVES = 3
_MOST_MOVES = 150  # of a player that slips, less those to a foundation


def look_ahead(position: FreeCell, level: Level) -> Line:
    """The expert first looks for a line to the very end."""
    if level == "expert" and (win := short_line(position, EXPERT_WIDTH, never)):
        return tuple(win)
    search = Search(position, thrifty(0), never)
    _finds_a_gain(search, level)
    return tuple(real_moves(position, search.steps()))


def _finds_a_gain(search: Search, level: Level) -> bool:
    """Before it gives up, any bot looks long for a way to send one more card home."""
    search.run(POSITIONS[level], 0, len(CARDS))
    if not search.has_moved() and search.cards_home() < len(CARDS):
        search.run(STUCK_POSITIONS, 0, search.cards_home() + 1)
    return search.has_moved()


class FreeCellPlayer(Player):
    """The club bot. When it slips it looks as far as the novice, and adds moves at random."""

    def __init__(self, position: FreeCell, seen: int, style: int) -> None:
        self._position, self._style = position, style

    def choices(self) -> list[Line]:
        line = look_ahead(self._position, "club")
        return [line] if line else []

    def play_outs(self, first: int, end: int, slips: int = 0) -> Outcomes:
        played = Outcomes([], [], [])
        for number in range(first, end):
            if slips or number == first:  # without slips, every game is the same
                home, steps = self._game(Random(number), slips)
            played.scores.append(CARD_POINTS * home)
            played.steps.append(steps)
            played.wins.append(home == len(CARDS))
        return played

    def _game(self, chance: Random, slips: int) -> tuple[int, int]:
        """The cards that it brought home, and the moves that it took."""
        search = Search(self._position, thrifty(self._style), never)
        moves = steps = 0
        home = first_home = search.cards_home()
        while moves < _MOST_MOVES:
            slipped = 100 * chance.random() < slips
            going = _finds_a_gain(search, "novice" if slipped else "club")
            if going and slipped:
                for _ in range(_STRAY_MOVES):
                    search.stray(chance.getrandbits(16))
            moves += search.depth()
            if search.cards_home() > home:
                home = search.cards_home()
                steps = moves + home - first_home
            if not going:
                break
        return home, steps
