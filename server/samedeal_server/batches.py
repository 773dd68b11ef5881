"""Many small jobs, a few at a time, so that players' moves get their turns in between."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


async def in_batches(
    job: Callable[[Item], Awaitable[Result]], items: Iterable[Item], size: int = 100
) -> dict[Item, Result]:
    """Each item with its result, in order."""
    results: dict[Item, Result] = {}
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        results.update(zip(batch, await asyncio.gather(*map(job, batch)), strict=True))
    return results
