"""One game against its rows. This runs in a worker, and no text names a card or a seed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from samedeal_engine import VARIANTS, Game, IllegalMove, Record
from samedeal_engine.cards import Deck
from samedeal_engine.record import BadRecord
from samedeal_server.boards.store.boards import Result, pack, unpack
from samedeal_server.games.store import gamelog
from samedeal_server.ids import PlayerId
from samedeal_server.moderation.store import Evidence


class Mismatch(NamedTuple):
    subject: str  # a game's id, a daily's or a round's
    problem: str


class Findings(NamedTuple):
    games: int
    mismatches: list[Mismatch]


def of_winning_line(variant: str, seed: str, line: str) -> Iterator[str]:
    try:
        proven = Record(variant, seed, line.split()).replay().ending == "won"
    except BadRecord:
        proven = False
    if not proven:
        yield "The stored winning line does not win the deal."


def mismatches(variant: str, batch: Sequence[Evidence]) -> list[tuple[PlayerId, str]]:
    deck = VARIANTS[variant].deck_of(batch[0].seed) if batch[0].seed else ()
    return [
        (one.player, problem)
        for one in batch
        for problem in (*_of_rows(one), *_of_game(variant, deck, one))
    ]


def is_ranked(one: Evidence) -> bool:
    try:
        return gamelog.split(one.log or "")[0].ranked
    except (ValueError, TypeError):
        return False


def _of_rows(one: Evidence) -> Iterator[str]:
    if one.shown is not None and one.hidden is not None:
        yield "The row is both on the board and hidden."
    if one.shown is not None and one.barred:
        yield "The row is on the board, though the day is void or the player previewed it."
    if one.week != one.sum_of_days:
        week, days = ("nothing" if n is None else n for n in (one.week, one.sum_of_days))
        yield f"The week's board says {week}, but its days add up to {days}."


def _of_game(variant: str, deck: Deck, one: Evidence) -> Iterator[str]:
    row = one.hidden if one.shown is None else one.shown
    try:
        header, entries = gamelog.split(one.log) if one.log is not None else (None, "")
        actions = list(gamelog.decode(variant, entries))
        until_ms = header and header.ranked_until_ms
    except (ValueError, TypeError, IndexError):
        yield "The stored game cannot be read."
        return
    if header and (header.player, header.variant, header.seed) != (one.player, variant, one.seed):
        yield "The game is not this player's game of the deal that was committed to."
    elif header and header.ranked:
        game = Game.deal(variant, deck, until_ms or None)
        yield from _of_replay(game, actions, header.by_steps, row, one)
    elif row is not None or one.win:
        yield "There is a row or a win, but no ranked game."


def _of_replay(
    game: Game, actions: list[tuple[str, int]], by_steps: bool, row: int | None, one: Evidence
) -> Iterator[str]:
    at_ms = 0
    try:
        for action, at_ms in actions:
            game = game.act(action, at_ms)
    except IllegalMove:
        yield f"Action {game.seq + 1} is illegal."
        return
    result, win = Result.of(game, by_steps), one.win
    if row is None:
        yield f"The game has no row; it replays to {_words(result)}."
    elif row != pack(result):
        yield f"The row says {_words(unpack(row))}; the game replays to {_words(result)}."
    elif (count := one.actions or result.moves) != game.ranked.actions:
        yield f"The row says {count} actions; the game replays to {game.ranked.actions}."
    won = game.ending == "won" and at_ms < (game.ranked_until_ms or 0)
    marked = win == "game" or (win == "helped" and (game.ranked.frozen or not won))
    if won and not marked:
        yield "The game was won in time, but is not marked so."
    elif marked and not won:
        yield "The game is marked as won, but was not won in time."


def _words(result: Result) -> str:
    return f"{result.score} points in {result.moves} moves and {result.ms} ms"
