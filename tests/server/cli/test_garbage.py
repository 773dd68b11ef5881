import asyncio
import gc
import sys
import weakref

from samedeal_server.cli import garbage


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_cycle_goes_once_the_heap_has_grown_more_than_its_sockets_explain(monkeypatch):
    monkeypatch.setattr(garbage, "_PAUSE_SECONDS", 0)
    sockets = [sys.getallocatedblocks()]
    collecting = asyncio.create_task(garbage.collect_garbage(lambda: sockets[0]))
    try:
        await asyncio.sleep(0)
        cycle = weakref.ref(Cycle())
        await asyncio.sleep(0)
        assert cycle() is not None
        ballast = [object() for _ in range(sys.getallocatedblocks())]
        await asyncio.sleep(0)
        assert cycle() is not None
        sockets[0] = 0
        await asyncio.sleep(0)
        assert ballast and cycle() is None
    finally:
        collecting.cancel()
        gc.unfreeze()
        gc.enable()
