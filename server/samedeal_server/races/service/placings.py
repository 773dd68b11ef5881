"""A player's place in each race that is over."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from samedeal_server import limits
from samedeal_server.batches import in_batches
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.ids import PlayerId, RaceId
from samedeal_server.news.store import NewsStore
from samedeal_server.races import messages
from samedeal_server.races.service.standings import ranks_of, without
from samedeal_server.races.store.placings import PlacingStore
from samedeal_server.races.store.races import RaceStore, Snapshot
from samedeal_server.redis.clock import Clock
from samedeal_server.redis.failures import StoreDown

_RACES_AT_ONCE = 10


@dataclass
class RacePlacings:
    _store: PlacingStore
    _race_store: RaceStore
    _moderation_store: ModerationStore
    _news: NewsStore
    _clock: Clock

    async def settle(self, race: RaceId) -> int | None:
        """A race's end gives each racer their placing, and news of it."""
        now_ms = self._clock.now_ms()
        snapshot = await self._race_store.snapshot(race, now_ms)
        if snapshot and not snapshot.race.has_ended:
            return snapshot.due_ms or now_ms + limits.EMPTY_LOBBY_MS
        if not snapshot or snapshot.race.is_settled:
            return None
        placings = await self._work_out(snapshot)
        for player, placing in placings.items():
            await self._remember(snapshot, player, placing)
            await self._news.post(player, "race_over", race, min(now_ms, snapshot.race.ends_ms))
        if placings != await self._work_out(await self._race_store.snapshot(race, now_ms)):
            return now_ms  # a racer was hidden or removed meanwhile
        await self._race_store.mark_settled(race)
        return None

    async def races(self, player: PlayerId, most: int) -> list[messages.PastRace]:
        """The latest first; all of them if `most` is 0."""
        placings = await self.placings(player, await self._store.races(player, most))
        return [placing for placing in placings.values() if placing]

    async def placing(self, player: PlayerId, race: RaceId) -> messages.PastRace | None:
        return (await self.placings(player, await self._store.placings(player, [race])))[race]

    async def placings(
        self, player: PlayerId, remembered: Mapping[RaceId, messages.PastRace | None]
    ) -> dict[RaceId, messages.PastRace | None]:
        """Hiding a racer, or a restore, drops what was remembered; it is then read again."""
        # Release 1.0 remembered no `removed`, and a first place where nobody had scored.
        unread = [race for race, known in remembered.items() if "removed" not in (known or {})]
        read = await in_batches(partial(self._read, player), unread, _RACES_AT_ONCE)
        return {**remembered, **read}

    async def _read(self, player: PlayerId, race: RaceId) -> messages.PastRace | None:
        """None until the race is over. One that dealt the player no game is forgotten."""
        snapshot = await self._race_store.snapshot(race, self._clock.now_ms())
        if snapshot and not snapshot.race.has_ended:
            return None
        if placing := (await self._work_out(snapshot)).get(player):
            with suppress(StoreDown):  # a store that refuses writes can still show it
                await self._remember(snapshot, player, placing)
        else:
            await self._store.forget_race(player, race)
        return placing

    async def _work_out(self, snapshot: Snapshot | None) -> dict[PlayerId, messages.PastRace]:
        """A hidden racer is placed as if they alone were not hidden."""
        if not snapshot or snapshot.race.status != "over" or snapshot.race.called_off:
            return {}
        hidden = await self._moderation_store.hidden_among(snapshot.rows)
        own = {player: _placings(without(snapshot, hidden - {player}))[player] for player in hidden}
        return _placings(without(snapshot, hidden)) | own

    async def _remember(
        self, snapshot: Snapshot | None, player: PlayerId, placing: messages.PastRace
    ) -> None:
        # A maker undoes their removal just by coming back.
        if not (placing["removed"] and snapshot and player == snapshot.race.maker):
            await self._store.remember_race(player, placing)


def _placings(snapshot: Snapshot) -> dict[PlayerId, messages.PastRace]:
    race, removed = snapshot.race, snapshot.removed
    scored = any(row.score for row in snapshot.rows.values())
    return {
        player: {
            "race": race.id,
            "variant": race.variant,
            "started_ms": race.starts_ms or 0,
            "players": len(snapshot.rows),
            "rank": rank if scored else None,
            "score": snapshot.rows[player].score,
            "removed": player in removed,
        }
        for player, rank in ranks_of(snapshot).items()
    }
