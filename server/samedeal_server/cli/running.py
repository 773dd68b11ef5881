"""Running a command's work against the store."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import Signature, signature
from typing import TYPE_CHECKING, Any, TypeVar

from typer import Typer

from samedeal_server.cli.console import Row, print_rows, say
from samedeal_server.cli.options import AsJson, DataDir, RedisUrl

if TYPE_CHECKING:
    from samedeal_server.redis.connection import RedisConnection
    from samedeal_server.services import Services

Result = TypeVar("Result")
Command = Callable[..., Coroutine[Any, Any, None] | None]


@dataclass(frozen=True)
class Invocation:
    """The options that end every command on the store, and what they are for."""

    data_dir: DataDir = None
    redis_url: RedisUrl = None
    as_json: AsJson = False

    @asynccontextmanager
    async def services(self, warns_of_the_calendar: bool = True) -> AsyncIterator["Services"]:
        from samedeal_server.services import open_services
        from samedeal_server.settings import load_settings

        settings = load_settings(data_dir=self.data_dir, redis_url=self.redis_url)
        async with open_services(settings, say, serving=False) as services:
            if warns_of_the_calendar and (future := await services.rewind.false_future()):
                say(f"Warning: {future.advice}")
            yield services

    def redis(self) -> AbstractAsyncContextManager["RedisConnection"]:
        """For work on the store as a whole, whatever state it is in."""
        from samedeal_server.redis.connect import open_redis
        from samedeal_server.settings import load_settings

        return open_redis(load_settings(data_dir=self.data_dir, redis_url=self.redis_url), say)

    def print_rows(self, rows: Sequence[Row], if_empty: str = "Nothing to show.") -> None:
        print_rows(rows, self.as_json, if_empty)


def store_command(
    app: Typer, name: str | None = None, help: str | None = None
) -> Callable[[Command], Command]:
    """Like `app.command`, but the first parameter is an Invocation, and the command may be async.

    One that first reads a file is not async, since in a loop Ctrl-C does not end a blocked read.
    """

    def register(command: Command) -> Command:
        _, *own = signature(command).parameters.values()
        shared = signature(Invocation).parameters

        @wraps(command)
        def invoke(**options: Any) -> None:
            cli = Invocation(**{option: options.pop(option) for option in shared})
            if work := command(cli, **options):
                run_on_store(work)

        # Typer takes a command's options from its signature.
        invoke.__signature__ = Signature([*own, *shared.values()])  # type: ignore[attr-defined]
        app.command(name, help=help)(invoke)
        return command

    return register


def run(work: Coroutine[Any, Any, Result]) -> Result:
    from samedeal_server.logs import set_up_logs

    set_up_logs()
    try:
        import uvloop
    except ImportError:  # Windows has none
        return asyncio.run(work)
    return uvloop.run(work)


def run_on_store(work: Coroutine[Any, Any, Result]) -> Result:
    from samedeal_server.redis.failures import StoreDown

    try:
        return run(work)
    except StoreDown as down:
        raise ValueError(down.for_the_operator) from None
