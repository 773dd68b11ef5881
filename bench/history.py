"""What a player's pages cost after 1,000 days of every daily, against a player who began today.

python -m bench.history; Linux. The days are played by a clock that is moved by hand.
"""

import asyncio
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from bench.load.cost import ROUNDS, cpu_us
from bench.load.stage import Process, Stage
from samedeal_engine import VARIANTS, coach
from samedeal_engine.solver import never
from samedeal_server import limits
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.deals.service import proven_deal
from samedeal_server.ids import DailyId
from samedeal_server.redis.embedded import Embedded
from samedeal_server.services import open_services
from samedeal_server.settings import Settings

DAYS = 1000
SEED = "ref-0017"  # winnable in every variant
ROUTES = ("today", "calendar", "me/profile")
_REQUESTS = 100


class Days:
    def __init__(self) -> None:
        self.ms = time.time_ns() // 1_000_000 - DAYS * limits.DAY_MS

    def now_ms(self) -> int:
        return self.ms

    async def sync(self) -> None:
        pass


async def play_the_days(folder: Path) -> tuple[str, str]:
    """Tokens: of a veteran, who wins each TriPeaks and starts the rest, and of a newcomer."""
    deals = {v: proven_deal(SEED, coach.grade(v, SEED, never)) for v in VARIANTS}
    clock, settings = Days(), Settings(data_dir=folder, redis_url=None, rate_limits=False)
    async with open_services(settings, print, True, clock) as services:
        veteran = await services.players.admit("Veteran")
        player = veteran["player"]["id"]
        for day in range(DAYS + 1):
            clock.ms += limits.DAY_MS * bool(day)
            date = (await services.calendar.today()).date
            for variant, deal in deals.items():
                await services.parts.get(DailyStore).put(
                    DailyId(variant, date), deal, replace=False
                )
                held = await services.daily_starts.start(player, variant, date)
                for seq, move in enumerate(deal.line.split() if variant == "tripeaks" else ()):
                    held = await services.games.act(held, seq, move)
            await services.dailies.close_ended_days()
        return veteran["token"], (await services.players.admit("Newcomer"))["token"]


async def request_us(stage: Stage, server: Process, route: str, token: str, times: int) -> float:
    """CPU time of the server and the store together."""

    async def ask() -> None:
        for _ in range(times):
            async with session.get(f"/api/v1/{route}", headers=headers) as response:
                await response.read()

    headers = {"Authorization": f"Bearer {token}"}
    async with server.http() as session:
        return sum(await cpu_us([server, stage.store], [ask()])) / times


async def compare(folder: Path, veteran: str, newcomer: str, label: str) -> None:
    with closing(Embedded(folder, None, print)) as embedded:
        stage = Stage(folder, embedded.start())
        with stage.server() as server:
            await request_us(stage, server, "me/profile", newcomer, _REQUESTS)  # it warms up
            first_us = await request_us(stage, server, "me/profile", veteran, 1)
            print(f"{label}: the veteran's first request takes {first_us / 1000:.1f} ms")
            for route in ROUTES:
                rounds = [
                    [
                        await request_us(stage, server, route, t, _REQUESTS)
                        for t in (veteran, newcomer)
                    ]
                    for _ in range(ROUNDS)
                ]
                old_us, new_us = map(median, zip(*rounds, strict=True))
                print(
                    f"  /{route}: {old_us / new_us:.2f} times; {old_us:.0f} µs against {new_us:.0f}"
                )


async def main(scratch: Path) -> None:
    played, restored, file = scratch / "played", scratch / "restored", scratch / "backup"
    tokens = await play_the_days(played)
    await compare(played, *tokens, "as played")
    for command, folder in (("backup", played), ("restore", restored)):
        words = [sys.executable, "-m", "samedeal_server", command, file, "--data-dir", folder]
        await asyncio.to_thread(subprocess.check_output, list(map(str, words)))
    await compare(restored, *tokens, "after a restore")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch)))
