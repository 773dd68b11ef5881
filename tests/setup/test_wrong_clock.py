"""A real server and real commands, on a Valkey whose own clock is wrong."""

import asyncio
import json

import pytest

from samedeal_server import limits
from tests.rigs.client import Client, http
from tests.rigs.serve import Server, samedeal, until
from tests.rigs.valkey import Valkey

YEAR_SECONDS = 365 * limits.DAY_MS // 1000


@pytest.mark.slow
async def test_games_outlast_a_year_ahead_and_the_named_command_brings_the_site_back(tmp_path):
    async def today():
        return (await http("GET", f"{server.url}/api/v1/today")).body

    async def run(*words):
        return await asyncio.to_thread(samedeal, *words, redis_url=store.url, variants="tripeaks")

    with Valkey(tmp_path / "store", fake_clock=True) as store:
        async with Server(tmp_path, redis_url=store.url) as server:
            player, first = await Client.new(server.url), (await today())["date"]
            solo = await player.play(await player.solo(seed="x"), ["draw"])

            async def is_ahead():
                return (await today())["date"] > f"{int(first[:4]) + 1}{first[4:]}"

            async def has_warned():
                return "samedeal daily rewind" in server.log

            async def is_back():
                return not await is_ahead()

            store.shift_clock(YEAR_SECONDS + 2 * 86400)
            await until(is_ahead)
            await until(server.is_ready)
            assert (await player.daily())["ranked"]
            assert (await player.get(f"daily/tripeaks/{first}"))["seed"] is None

            store.shift_clock(0)
            await until(has_warned)
            doctor = await run("doctor")
            assert doctor.returncode == 1 and "`samedeal daily rewind`" in doctor.stdout
            [row] = map(json.loads, (await run("daily", "rewind", "--json")).stdout.splitlines())
            assert "left off its board" in row["outcome"]
            await until(is_back)
            assert await (await player.connect()).ok("resume", game=solo["game"]) == solo
            await player.close()
