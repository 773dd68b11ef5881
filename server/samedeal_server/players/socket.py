"""A sign-out or a ban, from any process, ends that session's sockets."""

import asyncio
from dataclasses import dataclass

from aiohttp import WSCloseCode

from samedeal_server.api.peer import Peer
from samedeal_server.api.socket import Sockets
from samedeal_server.players.service.players import Players
from samedeal_server.players.store import PlayerStore
from samedeal_server.redis.clock import Clock
from samedeal_server.redis.failures import StoreDown
from samedeal_server.refusals import Refusal

_CLOCK_SKEW_MS = 2000


@dataclass
class Revocations:
    _sockets: Sockets
    _players: Players
    _store: PlayerStore
    _clock: Clock
    _checked_ms: int = 0

    async def close_sockets(self) -> None:
        now_ms = self._clock.now_ms()
        if revoked := set(await self._store.revoked_since(self._checked_ms - _CLOCK_SKEW_MS)):
            await asyncio.gather(
                *(self._check(p) for p in self._sockets.peers if p.player in revoked)
            )
        self._checked_ms = now_ms

    async def _check(self, peer: Peer) -> None:
        try:
            await self._players.authenticate(peer.token)
        except StoreDown:
            raise
        except Refusal:
            await peer.close(WSCloseCode.POLICY_VIOLATION)
