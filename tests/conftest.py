"""SAMEDEAL_TEST_STORE=cluster runs every test that uses `store` on three shards with replicas."""

import logging
import os
from contextlib import AsyncExitStack, closing

import pytest

from samedeal_server.backup import order
from samedeal_server.workers.scheduler import Scheduler
from tests.rigs.site import ManualClock, pin_today, running_site
from tests.rigs.valkey import Cluster, Valkey


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    clustered = os.environ.get("SAMEDEAL_TEST_STORE") == "cluster"
    with Cluster(folder, 1, durable=False) if clustered else Valkey(folder, durable=False) as store:
        yield store


@pytest.fixture
def store(shared_store):
    """Empty. A test that harms its store starts one of its own.

    Whatever key the product leaves in it must be one that backups know.
    """
    shared_store.flush()
    yield shared_store
    with shared_store.client() as redis:
        written = [key for key in redis.scan_iter("sd:*", 10_000) if not key.startswith("sd:test:")]
    assert [key for key in written if not order.is_known(key)] == []


@pytest.fixture(scope="session")
def scheduler():
    """On a busy machine, work at the lowest priority would never be done."""
    with closing(Scheduler(1, yielding=False)) as scheduler:
        yield scheduler


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def start_site(store, scheduler, clock, caplog):
    """Starts one more server on the store, with these settings. None may log an error."""
    async with AsyncExitStack() as stack:

        async def start(store_url=store.url, clock=clock, **settings):
            site = running_site(store_url, scheduler, clock, **settings)
            return await stack.enter_async_context(site)

        yield start
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert [record for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def site(start_site):
    """At noon on a Monday, with that day's deals."""
    site = await start_site()
    await pin_today(site)
    return site
