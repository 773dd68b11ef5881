"""Sending again the commands that a server has turned away without running them.

It may have forgotten its scripts, or have become a replica, or the key's slot may be moving.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from redis.exceptions import (
    AskError,
    NoScriptError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    TryAgainError,
)

from samedeal_server import limits
from samedeal_server.redis.lane import Argument, Call, Command, keys_of, pack_command
from samedeal_server.redis.lanes import ClusterLanes, OneLane
from samedeal_server.redis.scripts import SCRIPTS

Failed = tuple[Call, Exception]

_MOVING = (AskError, TryAgainError)  # MovedError is an AskError
_TURNED_AWAY = (*_MOVING, NoScriptError, ReadOnlyError)
_PAUSES_SECONDS = (0, 0, 0.01, 0.02, 0.05, 0.1, 0.2)  # before each try; the last is repeated
_SOURCES = {script.sha: script.source for script in SCRIPTS.values()}


class Detours:
    def __init__(
        self, lanes: OneLane | ClusterLanes, fail: Callable[[Call, Exception], None]
    ) -> None:
        self._lanes = lanes
        self._fail = fail
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = False

    def take(self, batch: Sequence[Call], results: Sequence[Any]) -> None:
        """Send again, or fail, each call whose result is an error.

        A task's commands for one key keep their order. So they are sent again one by one, and
        one fails instead if a later one may have run.
        """
        again = defaultdict[object, list[Failed]](list)
        used_later = defaultdict[object, set[Argument]](set)
        for call, result in zip(reversed(batch), reversed(results), strict=True):
            command, _, reply, caller = call
            if not isinstance(result, Exception):
                used_later[caller].update(keys_of(command))
            elif caller in self._tasks:  # one of the tries below, which judges its own result
                if not reply.cancelled():
                    reply.set_result(result)
            elif (
                isinstance(result, _TURNED_AWAY)
                and used_later[caller].isdisjoint(keys_of(command))
                and not self._closing
            ):
                again[caller].append((call, result))
            else:
                self._fail(call, result)
        for latest_first in again.values():
            task = asyncio.create_task(self._send_in_turn(latest_first))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        self._closing = True
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def _send_in_turn(self, latest_first: list[Failed]) -> None:
        deadline = asyncio.get_running_loop().time() + limits.MOVING_SLOT_SECONDS
        try:
            while latest_first:
                (command, _, reply, _), refusal = latest_first[-1]
                result = await self._send(_with_source(command), refusal, deadline)
                if isinstance(result, Exception):
                    latest_first = [(call, result) for call, _ in latest_first]
                    return
                latest_first.pop()
                if not reply.cancelled():
                    reply.set_result(result)
        finally:
            for call, failure in latest_first:
                self._fail(call, failure)

    async def _send(self, command: Command, refusal: Exception, deadline: float) -> Any:
        """A script with several keys gets TRYAGAIN while its slot moves, if one key is absent."""
        pauses = iter(_PAUSES_SECONDS)
        while True:
            if pause_seconds := next(pauses, _PAUSES_SECONDS[-1]):
                if self._closing or asyncio.get_running_loop().time() + pause_seconds > deadline:
                    return refusal
                await asyncio.sleep(pause_seconds)
            result = await self._try(command, refusal)
            if not isinstance(result, _MOVING):
                return result
            refusal = result

    async def _try(self, command: Command, refusal: Exception) -> Any:
        reply: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        call = command, pack_command(command), reply, asyncio.current_task()
        if isinstance(refusal, AskError) and refusal.host and isinstance(self._lanes, ClusterLanes):
            lane = self._lanes.to(refusal.node_addr)
            put = lane.put_asking if type(refusal) is AskError else lane.put
        else:
            try:
                put = self._lanes.of(keys_of(command)[0]).put
            except RedisClusterException as error:
                return error
        return await reply if put(call) else RedisError("Too many commands are waiting.")


def _with_source(command: Command) -> Command:
    """A script is sent whole, since the next server may not know it."""
    return ("EVAL", _SOURCES[str(command[1])], *command[2:]) if command[0] == "EVALSHA" else command
