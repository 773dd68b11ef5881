import asyncio
from contextlib import suppress

import pytest
from structlog.testing import capture_logs

from samedeal_server import limits
from samedeal_server.redis import nodes
from samedeal_server.redis.connect import open_redis
from samedeal_server.redis.failures import StoreDown
from samedeal_server.settings import Settings
from tests.rigs.valkey import Cluster, Valkey

KEY, ELSEWHERE = "{a}key", "{b}key"


def link_to(store):
    return open_redis(Settings(redis_url=store.url), print)


async def test_a_cancelled_or_refused_call_takes_nobody_elses_reply(store):
    async with link_to(store) as link:
        await link.call("SET", KEY, 0)
        first, cancelled, refused, last = (
            link.call(command, KEY) for command in ("INCR", "INCR", "LLEN", "INCR")
        )
        cancelled.cancel()
        with pytest.raises(StoreDown):
            await refused
        assert (await first, await last) == (1, 3)


async def test_a_store_that_came_back_while_nobody_asked_fails_nobody(tmp_path):
    with Valkey(tmp_path) as valkey:
        async with link_to(valkey) as link:
            await link.run("swap", [KEY], "", "kept")
            valkey.kill()
            await asyncio.to_thread(valkey.start)
            await link.run("swap", [KEY], "kept", "swapped")
            assert await link.call("GET", KEY) == "swapped"


async def test_a_script_that_was_forgotten_is_never_run_after_a_later_command(tmp_path):
    with Valkey(tmp_path, durable=False) as valkey:
        async with link_to(valkey) as link:
            first_use = link.run("swap", [KEY], "", "a"), link.call("APPEND", KEY, "b")
            assert await asyncio.gather(*first_use) == [1, 2]

            valkey.call("SCRIPT", "FLUSH")
            swaps = [link.run("swap", [KEY], old, new) for old, new in [("ab", "c"), ("c", "d")]]
            assert await asyncio.gather(*swaps, link.call("GET", ELSEWHERE)) == [1, 1, None]

            valkey.call("SCRIPT", "FLUSH")
            overtaken, later = link.run("swap", [KEY], "e", "f"), link.call("SET", KEY, "e")
            with pytest.raises(StoreDown):
                await overtaken
            assert (await later, await link.call("GET", KEY)) == ("OK", "e")


async def test_an_error_that_nobody_foresaw_is_logged_and_ends_no_lane(store):
    with store.client() as redis:
        redis.set(KEY, b"\xff is no UTF-8")
    async with link_to(store) as link:
        with capture_logs() as logs, pytest.raises(StoreDown):
            await link.call("GET", KEY)
        assert [entry["log_level"] for entry in logs] == ["error"]
        assert await link.call("DEL", KEY) == 1


async def test_a_scan_does_not_go_on_after_a_restart_that_spoils_its_cursor(tmp_path):
    with Valkey(tmp_path) as valkey:
        valkey.call("MSET", *(word for n in range(3000) for word in (f"sd:{n}", n)))
        async with link_to(valkey) as link:
            pages = nodes.scan(link)
            await anext(pages)
            valkey.kill()
            await asyncio.to_thread(valkey.start)
            with pytest.raises(StoreDown):
                await anext(pages)


async def test_a_cluster_that_loses_a_shard_serves_the_others(tmp_path, monkeypatch):
    with Cluster(tmp_path, 1, durable=False, node_timeout_ms=1000) as cluster:
        old = cluster.primary_of("{d}key")
        async with link_to(cluster) as link:
            monkeypatch.setattr(limits, "STORE_TIMEOUT_SECONDS", 0.5)
            old.pause()
            stalled = link.call("INCR", "{d}key")
            assert await link.call("INCR", ELSEWHERE) == 1
            assert not stalled.done()
            with pytest.raises(StoreDown):
                await stalled
            old.kill()
            async with asyncio.timeout(30):
                while True:  # until its replica has taken over
                    with suppress(StoreDown):
                        assert await link.call("INCR", "{d}key") == 1
                        break
                    await asyncio.sleep(0.05)
