"""Races live in the store: real processes, killed, on the real clock."""

import asyncio
import time

import pytest

from samedeal_engine import Record
from samedeal_server import limits
from samedeal_server.races.messages import CreateRace
from samedeal_server.redis import keys
from tests.rigs.client import Client
from tests.rigs.serve import Server


async def score_some(player, game):
    while not game["score"]:
        game = await player.play(game, game["moves"][:1])
    return game


@pytest.mark.slow
async def test_a_race_ends_on_time_and_once_after_the_process_that_started_it_is_killed(
    store, tmp_path
):
    async with (
        Server(tmp_path, redis_url=store.url) as first,
        Server(tmp_path, redis_url=store.url) as second,
    ):
        host, guest, late = [await Client.new(s.url) for s in (first, second, second)]
        code = (await host.ok("race.create", variant="tripeaks", seconds=10))["race"]
        await guest.ok("race.join", race=code)
        await host.ok("race.start", race=code)
        games = await asyncio.gather(host.pushed("game"), guest.pushed("game"))
        hosts_game = await score_some(host, games[0])
        first.kill()

        assert (await late.ask("race.join", race=code))["reason"] == "race_started"
        assert (await late.ask("race.join", race="222222"))["reason"] == "no_race"
        await (await host.connect(second.url)).ok("race.join", race=code)
        assert await host.pushed("game") == hosts_game

        over = await guest.pushed("race", lambda race: race["status"] == "over")
        late_ms = (await guest.ok("ping"))["now_ms"] - (games[1]["deal"]["dealt_ms"] + 10_000)
        assert 0 <= late_ms < 3000  # not at the next sign of life, nor by a sweep much later
        assert (await guest.act(games[1], "draw"))["code"] == "illegal_move"
        for row in over["standings"]:
            ranked = Record(**await guest.get(f"games/{row['game']}/record")).replay().ranked
            assert (row["score"], row["ms"]) == (ranked.score, ranked.ms)
        tally = [(row["player"]["id"], row["wins"], row["score"]) for row in over["tally"]]
        assert tally == [(host.id, 1, 1), (guest.id, 0, 0)]

        await first.start()
        assert (await (await late.connect(first.url)).get(f"races/{code}"))["tally"] == over[
            "tally"
        ]
        await asyncio.gather(host.close(), guest.close(), late.close())


async def test_a_real_process_tells_of_a_full_and_of_an_abandoned_race(
    store, start_site, clock, tmp_path
):
    """The lobbies are made beside it, one of them by a clock that is ten minutes behind."""
    clock.ms = time.time_ns() // 1_000_000 - limits.EMPTY_LOBBY_MS
    maker = await start_site()
    request = CreateRace(type="race.create", id=1, variant="tripeaks", seconds=60)
    for _ in range(2):
        await maker.stock("tripeaks")
    abandoned = await maker.services.races.create("host00000000", request)
    await maker.advance(limits.EMPTY_LOBBY_MS)
    full = await maker.services.races.create("host00000000", request)
    for number in range(limits.RACE_PLAYERS - 1):
        await maker.services.races.join(f"player{number:06}", full)

    async with Server(tmp_path, redis_url=store.url) as server:
        player = await Client.new(server.url)
        assert (await player.ask("race.join", race=full))["reason"] == "race_full"
        assert (await player.ask("race.join", race=abandoned))["reason"] == "race_abandoned"
        await player.close()
    assert 0 < store.client().pttl(keys.of_race(abandoned).race) <= limits.DAY_MS
