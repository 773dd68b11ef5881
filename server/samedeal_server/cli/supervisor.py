"""`--workers N`: a child process for each listener, replaced if it dies."""

import asyncio
import multiprocessing
import os
from collections.abc import Sequence
from multiprocessing.process import BaseProcess
from socket import socket as Listener

import structlog

from samedeal_server import limits
from samedeal_server.cli.worker import work
from samedeal_server.metrics import Metrics, Table
from samedeal_server.settings import Settings, can_enter_current_folder

_RESTART_SECONDS = 1  # the least time between two starts, for a worker that cannot live

log = structlog.get_logger()


async def supervise_until(
    stop: asyncio.Event, settings: Settings, listeners: Sequence[Listener], table: Table
) -> None:
    async def keep(worker: int, listener: Listener) -> None:
        """The listener stays open meanwhile, so a replacement answers whoever came."""
        while not stop.is_set():
            process = multiprocessing.get_context("spawn").Process(
                target=work, args=(settings, listener, table, worker)
            )
            if not can_enter_current_folder():
                os.chdir("/")  # multiprocessing starts a child in ours; no setting depends on it
            process.start()
            rested = asyncio.create_task(asyncio.sleep(_RESTART_SECONDS))
            ended = asyncio.create_task(_wait_for_end(process))
            await asyncio.wait([ended, stopped], return_when=asyncio.FIRST_COMPLETED)
            if stop.is_set():
                listener.close()
                process.terminate()
                await asyncio.wait([ended], timeout=3 * limits.DRAIN_SECONDS)
                process.kill()
                await ended
            else:
                Metrics(table, worker).clear_gauges()
                log.warning("worker died", worker=worker, exit_code=process.exitcode)
                await rested
            rested.cancel()
            process.close()

    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.gather(*(keep(*numbered) for numbered in enumerate(listeners)))
    finally:
        for child in multiprocessing.active_children():  # if one could not be started
            child.terminate()


async def _wait_for_end(process: BaseProcess) -> None:
    loop, ended = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(process.sentinel, ended.set)
    await ended.wait()
    loop.remove_reader(process.sentinel)
    process.join()
