"""A game in a race. Its log has no header, since the race holds all of that."""

from collections.abc import Awaitable
from dataclasses import dataclass

from samedeal_engine.game import Status
from samedeal_server import limits
from samedeal_server.games import messages as game_messages
from samedeal_server.games.service.held import HeldGame, StoredGame, Terms
from samedeal_server.games.service.mode import Mode
from samedeal_server.games.store.gamelog import Header
from samedeal_server.games.store.games import Outcome
from samedeal_server.ids import GameRef
from samedeal_server.races.service.placings import RacePlacings
from samedeal_server.races.store.races import Race, RaceStore, Row
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal


@dataclass
class RaceMode(Mode):
    _store: RaceStore
    _clock: Clock
    _placings: RacePlacings

    async def public_seed(self, stored: StoredGame, asker: str) -> str | None:
        """Not if the race has ended since the log was read, which may then lack its last move."""
        return (await self._race(stored.ref)).public_seed if stored.terms.time_is_up else None

    async def terms(self, ref: GameRef) -> tuple[Terms, Header]:
        race = await self._race(ref)
        facts = (race.variant, race.seed, race.starts_ms or 0, race.difficulty, race.par)
        is_over = race.status == "over"
        return Terms(is_over, is_over), Header(ref.racer, *facts, race.ends_ms, ranked=True)

    def append(self, before: HeldGame, after: HeldGame, entry: str) -> Awaitable[Outcome]:
        game, now_ms = after.game, after.header.dealt_ms + after.last_ms
        row = Row(game.ranked.score, game.ranked.ms, after.status, game.position.progress)
        wait_ms = limits.RACE_STUCK_MS if after.status == "stuck" else 0
        settled_ms = None if after.status == "playing" else now_ms + wait_ms
        return self._store.append(after.ref, before.cursor, entry, now_ms, row.encode(), settled_ms)

    async def note(self, held: HeldGame, status: Status) -> None:
        if status != "playing" and not held.terms.time_is_up:  # it may have been the last
            await self._store.look_again(held.ref.race or "", self._clock.now_ms())

    def ranks_by(self, header: Header) -> game_messages.TieBreak:
        return "time"

    async def listed(
        self, held: HeldGame, game: game_messages.MyGame
    ) -> game_messages.MyGame | None:
        if held.terms.time_is_up:
            placing = await self._placings.placing(held.header.player, held.ref.race or "")
            if not placing:  # it was ended before its deal
                return None
            game["removed"] = placing["removed"]
            if placing["rank"]:
                game["place"] = {"rank": placing["rank"], "players": placing["players"]}
        return game

    async def _race(self, ref: GameRef) -> Race:
        seat = await self._store.seat(ref.race or "", ref.racer, self._clock.now_ms())
        if seat is None or not seat[1]:
            raise Refusal(Reason.no_game)
        if seat[0].status not in ("running", "over"):
            raise Refusal(Reason.race_not_started)
        return seat[0]
