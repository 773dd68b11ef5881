"""One open socket, and how to write to it without ever waiting for it."""

import asyncio
import struct
from collections.abc import AsyncIterator, Awaitable, Iterable
from typing import Any, Literal

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web
from pydantic_core import to_json

from samedeal_server import limits, wire
from samedeal_server.ids import PlayerId
from samedeal_server.refusals import Refusal

# A flood then costs a fraction of a core, and waits in the flooder's own buffers.
FLOOD_PAUSE_SECONDS = 0.001

_FINAL_TEXT = 0x81
_FINAL_PONG = 0x8A
_PING = b"\x89\x00"
_PEERS_PER_TURN = 50


def frame_of(message: wire.Reply) -> bytes:
    """A whole WebSocket frame, built once however many sockets get it."""
    return framed(to_json(message))


def framed(data: bytes) -> bytes:
    size = len(data)
    if size < 126:
        return struct.pack("!BB", _FINAL_TEXT, size) + data
    if size < 1 << 16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, size) + data
    return struct.pack("!BBQ", _FINAL_TEXT, 127, size) + data


def error_of(refusal: Refusal) -> wire.Error:
    reason = refusal.reason
    return {"type": "error", "code": reason.code, "reason": reason.name, "message": str(refusal)}


class Peer:
    __slots__ = ("_ahead", "_socket", "_transport", "busy", "player", "silent_beats", "token")

    def __init__(
        self,
        socket: "web.WebSocketResponse[Literal[False]]",
        transport: asyncio.Transport,
        player: PlayerId,
        token: str,
    ) -> None:
        self._socket = socket
        self._transport = transport
        self._ahead: asyncio.Task[Any] | None = None
        self.busy = False  # with a request
        self.player = player
        self.silent_beats = 0
        self.token = token

    def receive(self) -> Awaitable[WSMessage | None]:
        """The next request's frame, or None once the socket has closed."""
        ahead, self._ahead = self._ahead, None
        return ahead or self._read()

    def has_gone(self) -> bool:
        """For a request that takes long. Only reading on can tell that the client has closed."""
        self._ahead = self._ahead or asyncio.create_task(self._read())
        return self._socket.closed or self._transport.is_closing()

    async def _read(self) -> Any:
        while True:
            frame = await self._socket.receive()
            self.silent_beats = 0
            if frame.type is WSMsgType.TEXT or frame.type is WSMsgType.BINARY:
                return frame
            if frame.type is WSMsgType.PING:
                self.send(struct.pack("!BB", _FINAL_PONG, len(frame.data)) + frame.data)
            elif frame.type is not WSMsgType.PONG:
                return None
            await asyncio.sleep(FLOOD_PAUSE_SECONDS)

    def send(self, frame: bytes) -> None:
        """aiohttp's own send would wait for ever on a client that has stopped reading."""
        transport = self._transport
        if self._socket.closed or transport.is_closing():
            return
        transport.write(frame)
        if transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            transport.abort()

    def beat(self) -> None:
        """Ping a silent client, then cut it off. aiohttp's heartbeat costs a callback a frame."""
        self.silent_beats = 0 if self.busy else self.silent_beats + 1
        if self.silent_beats == 2:
            self.send(_PING)
        elif self.silent_beats > 2:
            self._transport.abort()

    async def close(self, code: WSCloseCode) -> None:
        await self._socket.close(code=code, drain=False)


async def in_turns(peers: Iterable[Peer]) -> AsyncIterator[Peer]:
    """Those there now, with breaks, so that writing to thousands holds up no move."""
    for count, peer in enumerate(list(peers), 1):
        yield peer
        if count % _PEERS_PER_TURN == 0:
            await asyncio.sleep(0)
