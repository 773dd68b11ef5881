"""The sockets of this process that follow one race.

The race is read when its version changes, when a deadline passes, and every few seconds to vouch
for those who are here.
"""

import asyncio
from contextlib import suppress
from functools import partial

from samedeal_server import limits
from samedeal_server.api.feed import Topic
from samedeal_server.api.peer import Peer, error_of, frame_of, in_turns
from samedeal_server.games.service.games import Games
from samedeal_server.ids import GameRef, PlayerId, RaceId
from samedeal_server.races import messages
from samedeal_server.races.service.races import Races
from samedeal_server.races.service.standings import RaceViews
from samedeal_server.races.store.races import Snapshot
from samedeal_server.redis.failures import StoreDown
from samedeal_server.refusals import Reason, Refusal

_VOUCH_MS = limits.DROPPED_AFTER_MS // 3


class RaceTopic(Topic):
    """It notes of each peer the version that they were last told."""

    POLL_MS = 150

    def __init__(
        self, races: Races, games: Games, race: RaceId, hidden: frozenset[PlayerId]
    ) -> None:
        super().__init__(race, partial(races.version, race), -1)
        self.race = race
        self._races = races
        self._games = games
        self._hidden = hidden  # hiding a racer changes no version
        self._connected: set[PlayerId] = set()
        self._undealt: set[Peer] = set()  # they have not been pushed their game
        self._vouched_ms = 0

    def welcome(self, peer: Peer, snapshot: Snapshot, is_joining: bool) -> None:
        self._connected |= snapshot.connected & {peer.player}
        if snapshot.race.version < self.version:
            self.version = -1  # a newer push went by while this was read
        if is_joining or snapshot.race.status in ("lobby", "countdown"):
            self._undealt.add(peer)
        if is_joining:
            self.due_ms = 0

    async def lose(self, peer: Peer) -> None:
        self._undealt.discard(peer)
        if peer.player in self._connected and all(p.player != peer.player for p in self.peers):
            with suppress(Refusal):  # then they drop when nobody vouches for them
                await self._races.step(self.race, "disconnect", peer.player)

    def is_due(self, now_ms: int) -> bool:
        return self._needs_vouching(now_ms) or super().is_due(now_ms)

    async def push(self, version: int, now_ms: int) -> None:
        here = list({peer.player for peer in self.peers}) if self._needs_vouching(now_ms) else []
        try:
            snapshot, views = await self._races.read(self.race, here)
        except Refusal as refusal:
            for peer in () if isinstance(refusal, StoreDown) else self.peers:
                peer.send(frame_of(error_of(refusal)))
            raise
        if snapshot.race.status in ("running", "over"):
            await asyncio.gather(*(self._deal(peer, snapshot) for peer in [*self._undealt]))
        dropped = snapshot.connected != self._connected and self.version >= 0
        changed = dropped or views.hidden != self._hidden
        self.version, self._connected = snapshot.race.version, snapshot.connected
        self._hidden = views.hidden
        self.due_ms = 0 if self._undealt and snapshot.race.status == "running" else snapshot.due_ms
        if here:
            self._vouched_ms = now_ms
        await self._send(snapshot.race.version, views, changed)

    def _needs_vouching(self, now_ms: int) -> bool:
        return abs(now_ms - self._vouched_ms) >= _VOUCH_MS  # the clock may have gone back

    async def _deal(self, peer: Peer, snapshot: Snapshot) -> None:
        if peer.player in snapshot.rows and snapshot.outside.get(peer.player) != "removed":
            game = GameRef.of_race(self.race, peer.player).id
            try:
                peer.send(frame_of((await self._games.open(peer.player, game)).message()))
            except Refusal as refusal:
                if refusal.reason is not Reason.no_game:  # else they were removed this instant
                    return  # the next turn tries again
        self._undealt.discard(peer)

    async def _send(self, version: int, views: RaceViews, changed: bool) -> None:
        """Only the leaders go to everyone, so the cost grows with the sockets, not their square."""
        leaders, others = _leaders_and_others(views.public)
        shared = frame_of(leaders)
        async for peer in in_turns(self.peers):
            told = self.peers.get(peer)
            if told is None or told > version or (told == version and not changed):
                continue
            self.peers[peer] = version
            if peer.player in views.told_more:
                peer.send(_own_frame(peer, *_leaders_and_others(_pushed_to(peer, views))))
            else:
                peer.send(_own_frame(peer, leaders, others) if peer.player in others else shared)


def _pushed_to(peer: Peer, views: RaceViews) -> messages.Race:
    """Programs written for release 1.0 learn of their removal by the absence of their row."""
    race = views.seen_by(peer.player)
    if "removed" not in race["you"]:
        return race
    standings = [row for row in race["standings"] if row["player"]["id"] != peer.player]
    return race | {"standings": standings, "players": len(standings)}


def _leaders_and_others(race: messages.Race) -> tuple[messages.Race, dict[str, messages.Standing]]:
    standings = race["standings"]
    shown = len(standings) if race["status"] == "over" else limits.PUSHED_STANDINGS
    others = {row["player"]["id"]: row for row in standings[shown:]}
    return race | {"standings": standings[:shown]}, others


def _own_frame(peer: Peer, leaders: messages.Race, others: dict[str, messages.Standing]) -> bytes:
    own = [others[peer.player]] if peer.player in others else []
    return frame_of(leaders | {"standings": [*leaders["standings"], *own]})
