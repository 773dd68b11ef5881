"""Formats: older ones open whole, from files that release 1.0 wrote, and newer ones are refused."""

import asyncio
import datetime as dt
import gzip
import json
from importlib.metadata import version
from pathlib import Path

import pytest

from samedeal_server import limits
from samedeal_server.backup import order
from samedeal_server.backup.file import reading, writing
from samedeal_server.ids import DailyId, GameRef
from samedeal_server.moderation.store import EvidenceStore
from samedeal_server.months.store import MonthStore
from samedeal_server.redis import keys
from samedeal_server.redis.format import FORMAT
from tests.rigs.admins import rows
from tests.rigs.backups import back_up, restore_into
from tests.rigs.client import Client
from tests.rigs.site import MONDAY, winning_line
from tests.rigs.valkey import Valkey

RELEASED = Path(__file__).parents[1] / "data" / "release-1.0"
TOLD = json.loads(gzip.decompress((RELEASED / "answers.json.gz").read_bytes()))


@pytest.fixture
def old_store(tmp_path):
    """It starts from the log that release 1.0's store kept."""
    folder = tmp_path / "old" / "appendonlydir"
    folder.mkdir(parents=True)
    (folder / "log.aof").write_bytes(gzip.decompress((RELEASED / "store.aof.gz").read_bytes()))
    (folder / "appendonly.aof.manifest").write_text("file log.aof seq 1 type i\n")
    with Valkey(folder.parent) as store:
        yield store


def as_far_as(expected, found):
    """`found`, less the fields that were added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected.keys() & found.keys()}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


async def check_whole(site, store):
    for token, path, expected in TOLD["answers"]:
        found = (await site.api("GET", path, token=token)).body
        if path.startswith("races/"):  # who is connected has moved on
            found["standings"] = [row | {"connected": False} for row in found["standings"]]
            expected["standings"] = [row | {"connected": False} for row in expected["standings"]]
        if "stats" in expected and token.startswith("DDOc"):  # its best left out a win with help
            assert found["stats"][0]["best_score"] == 142
            found["stats"][0]["best_score"] = 21
        if "stats" in expected:  # the variants that came later follow
            del found["stats"][len(expected["stats"]) :]
        if "leaderboard" in path:
            assert {row["steps"] for row in found["entries"]} <= {None}
        if path == "me/data":
            listed = (await site.api("GET", "me/games", token=token)).body["games"]
            assert {game["game"] for game in listed} == expected["records"].keys()
        assert as_far_as(expected, found) == expected, path
    assert (await site.api("POST", "sessions", {"code": TOLD["recovery_code"]})).status == 201
    player = await site.tab_of(Client(site.url, TOLD["unfinished"]["token"]))
    game = await player.daily()
    assert (await player.get("me/games?open=true"))["games"][0]["game"] == game["game"]
    assert as_far_as(TOLD["unfinished"]["game"], game) == TOLD["unfinished"]["game"]
    await player.play(game, winning_line("tripeaks", "ref-0002")[6:])
    assert (await player.get("me/profile"))["streak"] == {"current": 1, "best": 1}
    assert await site.services.audit.run(MONDAY) == (5, [])
    assert (
        await site.services.parts.get(EvidenceStore).count_ranked_games(DailyId("tripeaks", MONDAY))
        == 4
    )
    with store.client() as redis:
        assert redis.get(keys.FORMAT) == f"{FORMAT} {version('samedeal')}"
        assert all(map(order.is_known, redis.scan_iter()))
        unranked = [keys.game(GameRef.parse(g)) for g in redis.zrange(keys.EXPIRING, 0, -1)]
        assert [redis.pttl(key) for key in unranked] == [-1] * 4


async def test_a_store_of_release_1_opens_whole_even_in_two_servers_at_once(
    old_store, start_site, clock
):
    clock.ms = TOLD["now_ms"]
    site, _ = await asyncio.gather(start_site(old_store.url), start_site(old_store.url))
    await check_whole(site, old_store)


async def test_a_backup_of_release_1_is_restored_whole(store, start_site, clock):
    clock.ms = TOLD["now_ms"]
    await restore_into(store.url, RELEASED / "site.backup")
    await check_whole(await start_site(), store)


@pytest.mark.parametrize(
    ("settings", "added"), [({}, {"freecell", "pyramid"}), ({"variants": "tripeaks"}, set())]
)
async def test_an_upgraded_site_gets_the_new_dailies_unless_it_chose_its_variants(
    old_store, start_site, clock, settings, added
):
    clock.ms = TOLD["now_ms"]
    site = await start_site(old_store.url, **settings)
    missing = await site.services.stock.missing(1)
    new = [daily for daily in missing if not daily.variant.startswith("klondike")]
    assert {daily.variant async for daily in site.services.stock.fill(new)} == added
    player = await site.player()
    for variant in added:
        assert (await player.daily(variant))["status"] == "playing"


async def test_steps_rank_from_the_first_day_that_opens_after_the_upgrade(
    old_store, start_site, clock
):
    clock.ms, variant = TOLD["now_ms"], "klondike-relaxed"
    site = await start_site(old_store.url)
    for ranks_by, ranks in (("actions", [1, 2]), ("steps", [1, 1])):
        seed = {"actions": "tap-3771", "steps": "ref-0004"}[ranks_by]
        await site.pin(variant, seed)
        for looks in ([], ["draw"] * 24 + ["redeal"]):
            player = await site.player()
            game = await player.play(
                await player.daily(variant), looks + winning_line(variant, seed)
            )
            assert game["deal"]["ranks_by"] == ranks_by
        rows = (await player.get(f"daily/{variant}/today/leaderboard"))["entries"]
        assert [row["rank"] for row in rows] == ranks
        assert (rows[0]["steps"] is None) == (ranks_by == "actions")
        assert abs(rows[0]["actions"] - rows[1]["actions"]) == 25
        await site.advance(limits.DAY_MS)


async def test_a_group_of_release_1_gets_its_champions(old_store, start_site, clock):
    clock.ms = TOLD["now_ms"]
    site = await start_site(old_store.url)
    [group] = filter(None, map(keys.group_at, old_store.call("KEYS", "sd:{group:*")))
    await site.advance(31 * limits.DAY_MS)
    await site.services.settler.settle_due()
    frozen = await site.services.parts.get(MonthStore).get(group, "2027-03")
    assert (len(frozen.members), len(frozen.champions["tripeaks"])) == (2, 1)


async def test_commands_leave_an_older_store_as_it_is(old_store, tmp_path):
    """A server of that release may still be running on it."""
    listed = await asyncio.to_thread(rows, "players", "find", "--redis-url", old_store.url)
    assert len(listed) == 4
    await back_up(old_store.url, tmp_path / "backup")
    assert old_store.call("GET", keys.FORMAT) == "1 1.0.0"
    with reading(tmp_path / "backup") as reader:
        assert reader.header.format == 1


async def test_a_store_that_release_1_left_in_the_future_comes_back(old_store, start_site, clock):
    clock.ms = TOLD["now_ms"]
    ahead = dt.date(2028, 3, 3)
    old_store.call("HSET", keys.CALENDAR, "today", str(ahead))
    old_store.call("HSET", keys.DAY_ENDS, str(ahead), clock.ms + 366 * limits.DAY_MS)
    site = await start_site(old_store.url)
    assert (await site.api("GET", "today")).body["date"] == "2027-03-03"


async def test_a_newer_store_or_backup_is_refused_by_name(start_site, store, tmp_path):
    await start_site()
    with store.client() as redis:
        redis.set(keys.FORMAT, f"{FORMAT} 1.99.0")
        await start_site()
        redis.set(keys.FORMAT, f"{FORMAT + 1} 2.0.1")
    with pytest.raises(ValueError, match=rf"written by samedeal 2\.0\.1, in format {FORMAT + 1}"):
        await start_site()
    with writing(tmp_path / "backup", 0, FORMAT + 1):
        pass
    with pytest.raises(ValueError, match=f"in format {FORMAT + 1}"):
        await restore_into(store.url, tmp_path / "backup")


@pytest.mark.parametrize("key", ["sd:new", "sd:{player:abc}:new", "sd:{race:ABC}:new"])
def test_a_key_that_backups_do_not_know_is_noticed_and_still_copied(key):
    """The `store` fixture asks this of every key that a test leaves."""
    assert not order.is_known(key)
    assert order.stage_of(key) is order.Stage.OTHERS
