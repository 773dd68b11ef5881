"""A game of a day's deal: how it is stored, and how a player gets their one of it."""

import asyncio
import datetime as dt
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import ClassVar

from samedeal_engine.game import Status
from samedeal_server import limits
from samedeal_server.boards.store.boards import BoardStore, Result, Standing
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.calendar.service import Calendar
from samedeal_server.dailies.service.dailies import Dailies, public_seed
from samedeal_server.dailies.store.dailies import DailyStore, Win
from samedeal_server.dailies.store.results import ResultStore
from samedeal_server.games import messages as game_messages
from samedeal_server.games.service.games import Games
from samedeal_server.games.service.held import HeldGame, StoredGame
from samedeal_server.games.service.mode import Mode
from samedeal_server.games.store.gamelog import Header
from samedeal_server.games.store.games import GameStore, Outcome
from samedeal_server.games.store.history import HistoryStore
from samedeal_server.ids import DailyId, GameRef, PlayerId
from samedeal_server.players.store import PlayerStore
from samedeal_server.rates import Rates
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal


@dataclass
class DailyMode(Mode):
    _store: DailyStore
    _results: ResultStore
    _board_store: BoardStore
    _dailies: Dailies

    ENDS_ON_RETRY: ClassVar[bool] = False

    async def public_seed(self, stored: StoredGame, asker: str) -> str | None:
        return public_seed(stored.header.seed, await self._dailies.state(_daily(stored.ref)))

    def append(self, before: HeldGame, after: HeldGame, entry: str) -> Awaitable[Outcome]:
        """Until the day closes, a better result or a win goes on its board with the action."""
        header, game = after.header, after.game
        better = header.ranked and game.ranked.score > before.game.ranked.score
        win: Win = ""
        if after.status == "won":
            win = "retry" if not header.ranked else "helped" if game.ranked.frozen else "game"
        if not (better or win) or _is_late(after):
            return self._game_store.append(before.cursor, entry)
        result = Result.of(game, header.by_steps) if better else None
        return self._store.append(
            _daily(after.ref), before.cursor, entry, header.player, result, game.ranked.actions, win
        )

    async def note(self, held: HeldGame, status: Status) -> None:
        if status == "won":
            await self._results.add_solved(held.header.player, _daily(held.ref))

    def ranks_by(self, header: Header) -> game_messages.TieBreak | None:
        return ("steps" if header.by_steps else "actions") if header.ranked else None

    async def winning_line(self, ref: GameRef) -> tuple[str, ...] | None:
        scheduled = await self._store.get(_daily(ref))
        return tuple(scheduled.deal.line.split()) if scheduled else None

    async def listed(self, held: HeldGame, game: game_messages.MyGame) -> game_messages.MyGame:
        if held.header.ranked:
            daily = _daily(held.ref)
            standing = await self._board_store.standing(daily, held.header.player)
            game["hidden"] = standing == "hidden"
            if isinstance(standing, Standing):
                game["place"] = {"rank": standing.better + 1, "players": standing.players}
            elif (scheduled := await self._store.get(daily)) and scheduled.void:
                game["ms_left"] = None
        return game


def _is_late(held: HeldGame) -> bool:
    header = held.header
    now_ms = header.dealt_ms + held.last_ms if header.ranked else held.since_ms
    return now_ms >= (header.closes_ms or 0)


def _daily(ref: GameRef) -> DailyId:
    assert ref.daily
    return ref.daily


@dataclass
class DailyStarts:
    _store: DailyStore
    _game_store: GameStore
    _history: HistoryStore
    _moderation_store: ModerationStore
    _player_store: PlayerStore
    _result_store: ResultStore
    _clock: Clock
    _rates: Rates
    _calendar: Calendar
    _dailies: Dailies
    _games: Games

    async def start(self, player: PlayerId, variant: str, date: dt.date | str | None) -> HeldGame:
        daily = await self._calendar.daily(variant, date)
        ref = GameRef.of_daily(daily, player)
        # A second round follows only if the operator replaces the deal at this very moment.
        while not await self._game_store.exists(ref):
            self._rates.spend(limits.NEW_GAMES_PER_PLAYER, player)
            scheduled = await self._dailies.scheduled(daily)
            deal, state = scheduled.deal, await self._dailies.state(daily, scheduled)
            ends_ms = await self._calendar.ends_ms(daily.date)
            if state == "last_hour" or (state == "open" and not ends_ms):
                raise Refusal(Reason.last_hour)
            profile, *_ = await asyncio.gather(
                self._player_store.get(player),
                self._result_store.add(player, daily),
                self._history.add(player, ref, self._clock.now_ms()),
            )
            header = Header(
                player, variant, deal.seed, self._clock.now_ms(), deal.difficulty, deal.par
            )
            if state == "open" and ends_ms:
                closes_ms = ends_ms + limits.LAST_HOUR_MS
                header = header._replace(
                    closes_ms=closes_ms, ranked=True, by_steps=scheduled.by_steps
                )
            else:
                await self._game_store.keep(ref)
            hidden = bool(profile and profile.hidden)
            outcome = await self._store.start(daily, header, hidden)
            if outcome == "closed":
                raise Refusal(Reason.last_hour)
            if outcome == "started":
                await self._moderation_store.place_rows(daily, [player], placed_as=[hidden])
                break
        return await self._games.open(player, ref.id)
