"""Fresh deals of a kind that the operator asks for."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from samedeal_engine import VARIANTS
from samedeal_engine.games import check_variant
from samedeal_server.deals.service import proven_deal
from samedeal_server.deals.store import Deal
from samedeal_server.wire import Difficulty
from samedeal_server.workers import jobs
from samedeal_server.workers.scheduler import Scheduler


class Wanted(NamedTuple):
    variant: str
    difficulty: Difficulty | None
    pars: range | None

    @classmethod
    def checked(
        cls, variant: str, difficulty: Difficulty | None, min_par: int | None, max_par: int | None
    ) -> "Wanted":
        rules = VARIANTS[check_variant(variant)]
        if min_par is None and max_par is None:
            return cls(variant, difficulty, None)
        if rules.par_line is None:
            raise ValueError(f"A {variant} deal has no par.")
        least = min_par or 0
        pars = range(least, (max(least, rules.top_score) if max_par is None else max_par) + 1)
        if not pars:
            raise ValueError("No par lies between --min-par and --max-par.")
        return cls(variant, difficulty, pars)


async def search(
    scheduler: Scheduler, wanted: Wanted, count: int, seconds: float, on_found: Callable[[], None]
) -> list[Deal]:
    """Fewer than `count` if time runs out."""
    deals: list[Deal] = []

    async def keep_a_core_busy() -> None:
        while len(deals) < count:
            found = await scheduler.for_operator(jobs.pick, *wanted)
            if found and len(deals) < count:
                deals.append(proven_deal(*found))
                on_found()

    tasks = [asyncio.create_task(keep_a_core_busy()) for _ in range(scheduler.cores)]
    done, waiting = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for task in waiting:
        task.cancel()
    await asyncio.gather(*done)
    return deals
