"""Simulated people, who play by rules of thumb and share no code with the coach.

They never plan through the stock. A patient one lets a card pass that is of no use yet.
"""

from random import Random
from typing import NamedTuple

from samedeal_engine import Game
from samedeal_engine.cards import BIT, BUILDS, RANK
from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.pyramid.rules import Pyramid
from samedeal_engine.games.tripeaks.rules import TriPeaks
from samedeal_engine.position import Move, Position

MOST_MOVES = 600


class Habits(NamedTuple):
    patient: bool
    wild: bool
    """A slip is any legal move, and not just one that gets somewhere."""


HABITS = {"patient": Habits(True, False), "hasty": Habits(False, False), "wild": Habits(True, True)}


def play(
    variant: str, seed: str, slips: float, chance: Random, habits: Habits = HABITS["patient"]
) -> Game:
    """One who, that often, picks at random in place of their best idea."""
    game, idle_redeals = Game.start(variant, seed), 0
    while game.moves() and game.seq < MOST_MOVES and idle_redeals < 3:
        position = game.position
        useful = _best_first(position)
        careless = position.moves() if habits.wild else useful
        slips_now = careless and chance.random() < slips
        if habits.patient and idle_redeals < 2:
            useful = [move for move in useful if not _can_wait(position, move)]
        draw = [move for move in position.moves() if move in ("draw", "redeal")]
        moves = [chance.choice(careless)] if slips_now else useful or draw
        if not moves:
            break
        best_before, game = game.best_score, game.act(moves[0])
        idle_redeals = 0 if game.best_score > best_before else idle_redeals + (moves[0] == "redeal")
    return game


def _best_first(position: Position) -> list[Move]:
    cards = [move for move in position.moves() if move not in ("draw", "redeal")]
    if isinstance(position, TriPeaks):
        return sorted(cards, key=lambda card: _run(position, card, position.shown), reverse=True)
    if isinstance(position, Pyramid):
        return sorted(cards, key=lambda move: position.play(move).score, reverse=True)
    if isinstance(position, FreeCell):
        urges = {move: _urge_to_dig(position, move) for move in cards}
    else:
        assert isinstance(position, Klondike)
        urges = {move: _urge(position, move) for move in cards}
    return sorted(filter(urges.__getitem__, cards), key=urges.__getitem__, reverse=True)


def _run(position: TriPeaks, card: Move, in_sight: int) -> tuple[int, int]:
    """The longest run in sight that starts with it, and how many cards that turns."""
    then = position.play(card)
    onward = [move for move in then.moves() if BIT.get(move, 0) & in_sight]
    turned = (then.shown & ~in_sight).bit_count()
    length, turned = max((_run(then, move, in_sight) for move in onward), default=(0, turned))
    return length + 1, turned


def _urge(position: Klondike, move: Move) -> int:
    """0 for a move that gets nowhere."""
    card, goes_home = move[:2], move.endswith("F")
    if goes_home and RANK[card] <= min(position.foundations) + 2:
        return 30
    for down, column in zip(position.down, position.columns, strict=True):
        if column[:1] == (card,) and down:
            return 20 + len(down)
        if column[:1] == (card,) and not goes_home:
            return 10 if RANK[card] < 13 else 0
    if card in position.waste and not goes_home:
        return 5
    return 2 if goes_home else 0


def _urge_to_dig(position: FreeCell, move: Move) -> int:
    """Towards the nearest card that a foundation wants. 0 for a move that gets nowhere."""
    card, target = move.split(":")
    builds = target.isdigit() and bool(position.columns[int(target) - 1])
    column = next((column for column in position.columns if card in column), None)
    if target == "F" or column is None:
        return 40 * (builds or target == "F")
    under = column[: column.index(card)][::-1]
    if under and card in BUILDS[under[0]]:
        return int(target == "C" and position.is_wanted(under[0]))
    depth = next((n for n, other in enumerate(under) if position.is_wanted(other)), 9)
    return 20 * builds + 10 - depth if under or builds else 0


def _can_wait(position: Position, move: Move) -> bool:
    """Where the stock comes round again: a step that neither turns a card nor prepares that."""
    if not isinstance(position, Klondike) or not position.redeals or _urge(position, move) > 10:
        return False
    if not position.stock and not position.waste:
        return False
    then = position.play(move)
    return not any(20 < _urge(then, other) < 30 for other in then.moves() if ":" in other)
