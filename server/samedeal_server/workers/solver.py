"""A player's way to the solver's processes, which holds them to their limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from samedeal_server import limits
from samedeal_server.ids import PlayerId
from samedeal_server.rates import Rates
from samedeal_server.refusals import Reason
from samedeal_server.workers.scheduler import Priority, Scheduler

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


@dataclass
class Solver:
    _scheduler: Scheduler
    _rates: Rates

    async def run(
        self,
        priority: Priority,
        player: PlayerId,
        work: Callable[[*Arguments], Result],
        *arguments: *Arguments,
    ) -> Result:
        with self._rates.hold(player, limits.SOLVER_JOBS_PER_PLAYER, Reason.solver_busy):
            return await self._scheduler.run(priority, player, work, *arguments)

    async def replay(
        self, asker: str, actions: int, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """`work` replays so many actions: here if they are few, else in a solver process.

        `asker` is a player or an address.
        """
        if actions <= limits.INLINE_ACTIONS:
            return work(*arguments)
        with self._rates.hold(f"replays {asker}", limits.LONG_REPLAYS_AT_ONCE, Reason.solver_busy):
            return await self._scheduler.run(Priority.REPLAY, asker, work, *arguments)
