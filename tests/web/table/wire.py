"""A page's socket, passed through the test: to slow it, cut it, or change what it carries."""

import asyncio
import json


class Wire:
    def __init__(self):
        self.delay_seconds = 0
        self.flowing = asyncio.Event()
        """While it is clear, replies are held."""
        self.flowing.set()
        self.sent = []
        self.outgoing = self.incoming = lambda message: message
        """Each returns the message to pass on, or None to lose it."""
        self._pumps = []
        self._down = False

    async def connect(self, page_side):
        if self._down:
            await page_side.close()
            return
        self._page_side = page_side
        server_side = page_side.connect_to_server()
        replies = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def from_page(frame):
            message = json.loads(frame)
            if message["type"] != "ping":
                self.sent.append(message)
            if message := self.outgoing(message):
                server_side.send(json.dumps(message))

        async def pump():
            while True:
                due, message = await replies.get()
                await asyncio.sleep(due - loop.time())
                await self.flowing.wait()
                if message := self.incoming(message):
                    page_side.send(json.dumps(message))

        page_side.on_message(from_page)
        server_side.on_message(
            lambda frame: replies.put_nowait((loop.time() + self.delay_seconds, json.loads(frame)))
        )
        self._pumps.append(asyncio.create_task(pump()))

    async def cut(self):
        self.close()
        await self._page_side.close()

    async def go_down(self, page):
        """No socket until `come_back`, though pages still load."""
        self._down = True
        await self.cut()
        await page.get_by_text("Reconnecting").wait_for()

    async def come_back(self, page):
        self._down = False
        self.flowing.set()
        await page.evaluate("dispatchEvent(new Event('online'))")

    def close(self):
        for pump in self._pumps:
            pump.cancel()
