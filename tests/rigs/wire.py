"""A loopback relay whose connections a test can cut."""

import asyncio
from contextlib import suppress
from itertools import cycle
from urllib.parse import urlsplit


class Wire:
    """Given several targets it is a plain load balancer: each connection goes to the next."""

    def __init__(self, *urls):
        self._scheme = urlsplit(urls[0]).scheme
        self.lead_to(*urls)
        self._writers = set()
        # The next request with these bytes arrives, but its reply is lost with its connection.
        self.lose_reply_to = None

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"{self._scheme}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def lead_to(self, *urls):
        """New connections go there, as when a name is changed. Those that are open stay."""
        self._ports = cycle([urlsplit(url).port for url in urls])

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, near_reader, near):
        doomed = False

        def passes_request(data):
            nonlocal doomed
            if self.lose_reply_to is not None and self.lose_reply_to in data:
                self.lose_reply_to, doomed = None, True
            return True

        self._writers.add(near)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far = await asyncio.open_connection("127.0.0.1", next(self._ports))
            await asyncio.gather(
                _copy(near_reader, far, passes_request),
                _copy(far_reader, near, lambda _: not doomed),
            )
        near.transport.abort()
        self._writers.discard(near)


async def _copy(reader, writer, passes):
    try:
        while (data := await reader.read(1 << 16)) and passes(data):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()
