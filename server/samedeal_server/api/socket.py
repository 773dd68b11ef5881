"""The WebSocket: a frame in, one reply out."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, Literal, NamedTuple, TypeVar

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import TypeAdapter

from samedeal_server import limits, wire
from samedeal_server.api.parsing import parse, request_id
from samedeal_server.api.peer import FLOOD_PAUSE_SECONDS, Peer, error_of, frame_of, in_turns
from samedeal_server.api.visitor import PLAYER_PROTOCOL, Visitor
from samedeal_server.api.waiting import unless_gone
from samedeal_server.ids import PlayerId
from samedeal_server.metrics import Metrics
from samedeal_server.rates import Rates
from samedeal_server.refusals import Reason, Refusal

R = TypeVar("R", bound=wire.Request)
Handler = Callable[[Peer, R], Coroutine[Any, Any, wire.Reply]]


class _Answerer(NamedTuple):
    handler: Handler[Any]
    is_move: bool
    is_long: Callable[[Any], bool] | None


@dataclass
class Sockets:
    """The open sockets of this process, and who answers each kind of request."""

    _requests: TypeAdapter[Any]
    _rates: Rates
    _metrics: Metrics
    _answerers: dict[type, _Answerer] = field(default_factory=dict)
    _stopping: bool = False
    peers: set[Peer] = field(default_factory=set)
    on_close: list[Callable[[Peer], Awaitable[None]]] = field(default_factory=list)

    def answers(
        self, kind: type[R], is_move: bool = False, is_long: Callable[[R], bool] | None = None
    ) -> Callable[[Handler[R]], None]:
        """A request that `is_long` may wait for the solver, and is dropped if its socket closes."""

        def add(handler: Handler[R]) -> None:
            self._answerers[kind] = _Answerer(handler, is_move, is_long)

        return add

    async def serve(self, visitor: Visitor, player: PlayerId, token: str) -> web.StreamResponse:
        """Until the socket closes."""
        socket: web.WebSocketResponse[Literal[False]] = web.WebSocketResponse(
            compress=False,  # which would take 110 KiB a socket instead of 14
            max_msg_size=limits.FRAME_CLOSE_BYTES + 1,
            protocols=[PLAYER_PROTOCOL + player],
            timeout=1,
            autoping=False,  # so that a flood of pings is slowed like any other
            decode_text=False,
        )
        with (
            self._rates.hold(visitor.address, limits.SOCKETS_PER_ADDRESS, Reason.too_many_sockets),
            self._rates.hold(player, limits.SOCKETS_PER_PLAYER, Reason.too_many_sockets),
        ):
            if (transport := visitor.request.transport) is None:
                return web.Response(status=204)  # the client has gone
            await socket.prepare(visitor.request)
            peer = Peer(socket, transport, player, token)
            self.peers.add(peer)
            try:
                # In a task of its own, a frame need not resume every coroutine above this one.
                await asyncio.create_task(self._converse(peer))
            finally:
                self.peers.discard(peer)
                if error := socket.exception():  # a cycle, which would keep a cut socket in memory
                    error.__traceback__ = error.__context__ = None
                for forget in self.on_close:
                    await forget(peer)
        return socket

    async def beat(self) -> None:
        async for peer in in_turns(self.peers):
            peer.beat()

    async def close_all(self) -> None:
        async def close_if_idle(peer: Peer) -> None:
            if not peer.busy:  # or it closes itself, after its reply
                await peer.close(WSCloseCode.GOING_AWAY)

        self._stopping = True
        await asyncio.gather(*map(close_if_idle, self.peers))

    async def _converse(self, peer: Peer) -> None:
        while not self._stopping:
            if (frame := await peer.receive()) is None:
                return
            peer.busy = True
            await self._answer(peer, frame.data, frame.type is WSMsgType.TEXT)
            peer.busy = False
        await peer.close(WSCloseCode.GOING_AWAY)

    async def _answer(self, peer: Peer, data: bytes, is_text: bool) -> None:
        began = perf_counter()
        try:
            self._rates.spend(limits.MESSAGES_PER_PLAYER, peer.player)
            if not is_text:
                raise Refusal(
                    Reason.malformed, problem="Send JSON in text frames, not binary ones."
                )
            request = parse(self._requests, data, limits.FRAME_BYTES)
            handler, is_move, is_long = self._answerers[type(request)]
            if is_move:
                reply = await handler(peer, request)
                self._metrics.count_move(perf_counter() - began)
            elif is_long and is_long(request):
                reply = await unless_gone(handler(peer, request), peer.has_gone)
            else:
                # Not every request waits for the store, and others need a turn.
                await asyncio.sleep(0)
                reply = await handler(peer, request)
            reply["id"] = request.id
        except Refusal as refusal:
            self._metrics.count_refusal(refusal.reason.code)
            reply = error_of(refusal)
            reply["id"] = request_id(data)
            await asyncio.sleep(FLOOD_PAUSE_SECONDS if refusal.reason is Reason.too_fast else 0)
        peer.send(frame_of(reply))
