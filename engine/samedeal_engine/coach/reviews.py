"""Where a game was lost, and whether the player could have known."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from samedeal_engine.coach.estimator import affordable, is_ahead, outcomes, player_at
from samedeal_engine.coach.lines import shortened
from samedeal_engine.coach.turning_point import turning_point
from samedeal_engine.game import Game
from samedeal_engine.games import variant_of
from samedeal_engine.position import Move, Position
from samedeal_engine.search.budget import QUICK_POLLS, latched, within
from samedeal_engine.solver import Stop, par, solve

Cause = Literal["mistake", "bad_luck"]

_SHUFFLES = 2000


class Review(NamedTuple):
    verdict: Literal["won", "winnable", "lost", "never_winnable", "unknown"]
    lost_at: int | None = None
    """The index in the game's line of the move that lost the win."""
    played: Move | None = None
    better: Move | None = None
    cause: Cause | None = None
    """An estimate, from what the player could see then. None if there was no time for it."""
    exact: bool = True
    """False if a limit was reached: the win may have lasted beyond `lost_at`."""
    par: int | None = None
    points_left: int | None = None


def review(game: Game, stop: Stop) -> Review:
    stop = latched(stop)
    found = _without_par(game, stop)
    if (best := par(game.position_at(0), stop)) is None:
        return found
    if variant_of(game.position).par_in_moves:
        return found._replace(par=best.score)
    return found._replace(par=best.score, points_left=best.score - game.position.score)


def _without_par(game: Game, stop: Stop) -> Review:
    if game.position.won:
        return Review("won")
    verdict = solve(game.position, stop).verdict
    if verdict != "unwinnable":
        return Review(verdict, exact=verdict == "winnable")
    won_at, win, lost_at = turning_point(game, None, stop)
    if lost_at == 0:
        return Review("never_winnable")
    if won_at < 0:
        return Review("unknown", exact=False)
    before, played = game.position_at(won_at), game.line[won_at]
    better = next(move for move in _keeping_the_win(before, win, stop) if move != played)
    cause = None if stop() else _cause(before, played, better)
    return Review("lost", won_at, played, better, cause, exact=lost_at == won_at + 1)


def _keeping_the_win(before: Position, win: tuple[Move, ...], stop: Stop) -> Iterator[Move]:
    """Moves that do, first those that a person is likeliest to find."""
    for move, *_ in player_at(before, before.shown).choices()[:1]:
        if solve(before.play(move), within(QUICK_POLLS, stop)).verdict == "winnable":
            yield move
    yield shortened(before, win, stop)[0]
    yield win[0]


def _cause(before: Position, played: Move, better: Move) -> Cause:
    """Compares the two moves on shuffles of the unseen cards, never on where they really lay."""
    if not variant_of(before).hides_cards:
        return "mistake"
    these, those = (
        outcomes(before, before.shown, (move,), 0, affordable(_SHUFFLES)).wins
        for move in (better, played)
    )
    return "mistake" if is_ahead(these, those) else "bad_luck"
