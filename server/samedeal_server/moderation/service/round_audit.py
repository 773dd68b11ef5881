"""A tournament's games, replayed against their rows. It only reads, and names no card or seed."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass

from samedeal_engine import IllegalMove
from samedeal_server.games.store import gamelog
from samedeal_server.ids import GameRef, PlayerId
from samedeal_server.moderation.service.mismatches import Findings, Mismatch, of_winning_line
from samedeal_server.tournaments.store.lists import EVERY, ListStore
from samedeal_server.tournaments.store.rounds import RoundStore, Row
from samedeal_server.tournaments.store.tournaments import Round, TournamentStore
from samedeal_server.workers.scheduler import Scheduler

_BATCH = 200

Stored = tuple[str | None, str | None]  # a row and a log


@dataclass
class RoundAudit:
    _store: TournamentStore
    _lists: ListStore
    _rounds: RoundStore
    _scheduler: Scheduler

    async def stream(self, from_ms: int, until_ms: int) -> AsyncIterator[Findings]:
        """Of every round that was open at some time in between."""
        for id in await self._lists.since(EVERY, from_ms):
            if tournament := await self._store.get(id):
                for round in tournament.rounds:
                    if round.deal and round.opens_ms < until_ms and round.closes_ms > from_ms:
                        async for findings in self.of_round(round, tournament.terms.seconds):
                            yield findings

    async def of_round(self, round: Round, seconds: int) -> AsyncIterator[Findings]:
        assert round.deal
        line = await self._store.winning_line(round.id)
        problems = of_winning_line(round.variant, round.deal.seed, line)
        yield Findings(0, [Mismatch(str(round.id), problem) for problem in problems])
        players = (await self._store.entries(round.id.tournament)).entrants
        for start in range(0, len(players), _BATCH):
            some = players[start : start + _BATCH]
            stored = await self._rounds.games(round.id, some)
            if any(row or log for row, log in stored):
                yield await self._scheduler.for_operator(_check, round, seconds, some, stored)


def _check(
    round: Round, seconds: int, players: Sequence[PlayerId], stored: Sequence[Stored]
) -> Findings:
    found = [
        Mismatch(GameRef.of_round(round.id, player).id, problem)
        for player, (row, log) in zip(players, stored, strict=True)
        for problem in _of_game(round, seconds, player, row, log)
    ]
    return Findings(sum(log is not None for _, log in stored), found)


def _of_game(
    round: Round, seconds: int, player: PlayerId, text: str | None, log: str | None
) -> Iterator[str]:
    if log is None or text is None:
        if log or text:
            yield "The game has no row." if log else "There is a row, but no game."
        return
    try:
        (header, entries), row = gamelog.split(log), Row.decode(text)
        game, last_ms = gamelog.replay(header.deal(), entries)
    except IllegalMove:
        yield "An action is illegal."
        return
    except (ValueError, TypeError, IndexError):
        yield "The stored game or its row cannot be read."
        return
    ranked, seed = game.ranked, round.deal and round.deal.seed
    if (header.player, header.variant, header.seed) != (player, round.variant, seed):
        yield "The game is not this player's game of the deal that was committed to."
    elif header.dealt_ms < round.opens_ms or last_ms >= 1000 * seconds or ranked.frozen:
        yield "The game was played out of its time, or with help."
    elif (row.score, row.ms, row.status == "won") != (
        ranked.score,
        ranked.ms,
        game.ending == "won",
    ):
        yield (
            f"The row says {row.score} points in {row.ms} ms, {row.status}; the game replays to "
            f"{ranked.score} points in {ranked.ms} ms, {game.status}."
        )
