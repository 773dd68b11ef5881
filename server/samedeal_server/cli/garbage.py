"""A server looks for reference cycles only when its heap has grown more than its players explain.

Moves and sockets leave no cycles, but each move replaces old objects with young ones, and Python's
own schedule would spend an eighth of a move's time on those. A search also holds every move up for
as long as the heap is large, so a crowd's arrival must not set one off.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

_PAUSE_SECONDS = 1
_GROWTH = 1.5
_BLOCKS_A_SOCKET = 1000  # about three times what one with a game takes


async def collect_garbage(count_sockets: Callable[[], int]) -> None:
    gc.freeze()  # modules and routes last as long as the process
    gc.disable()
    idle_blocks, least_blocks = sys.getallocatedblocks(), 0
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        blocks = sys.getallocatedblocks()
        least_blocks = min(least_blocks, blocks)
        if blocks > _GROWTH * max(least_blocks, idle_blocks + _BLOCKS_A_SOCKET * count_sockets()):
            gc.collect()
            least_blocks = sys.getallocatedblocks()
