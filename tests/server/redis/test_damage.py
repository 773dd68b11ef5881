"""Damage to the embedded store's files is noticed, and repaired."""

import os
import shutil
import signal
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

import pytest
import redis

from samedeal_server.redis import keys
from samedeal_server.redis.embedded import Embedded, EmbeddedError, damage, witness, write_log
from samedeal_server.redis.embedded.manifest import Part
from samedeal_server.redis.embedded.repair import repair
from samedeal_server.redis.embedded.salvage import salvage
from samedeal_server.redis.embedded.witness import Seen
from tests.rigs.embedded import is_stopped, needs_proc, store_processes
from tests.rigs.processes import wait_until
from tests.rigs.valkey import server_binary

pytestmark = needs_proc

FILES = "valkey/appendonlydir"
MANIFEST = f"{FILES}/appendonly.aof.manifest"
BASE = f"{FILES}/appendonly.aof.2.base.rdb"
LOG = f"{FILES}/appendonly.aof.2.incr.aof"


@contextmanager
def opened(folder):
    with (
        closing(Embedded(folder, server_binary(), print)) as store,
        redis.Redis(unix_socket_path=str(store.start()), decode_responses=True) as client,
    ):
        yield client


def add_players(client, numbers):
    for n in numbers:
        client.zadd(keys.PLAYERS, {f"p{n:02}": n})


def rewrite(client):
    client.bgrewriteaof()
    wait_until(lambda: not client.info()["aof_rewrite_in_progress"], "the rewrite has ended")


def fault_of(folder):
    return damage.find(folder / "valkey")


def files_of(folder):
    return {path.name: path.read_bytes() for path in (folder / FILES).glob("*")}


def wait_for_witness(folder):
    def has_seen_all():
        seen = witness.read(folder / "valkey") or {}
        sizes = {part.name: one.size for part, one in seen.items()}
        return sizes.get(Path(LOG).name) == (folder / LOG).stat().st_size

    wait_until(has_seen_all, "the witness is up to date")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """20 players in the base and 20 in the log, and copies from before and after the rewrite."""
    root = tmp_path_factory.mktemp("original")
    with opened(root / "data") as client:
        add_players(client, range(20))
        shutil.copytree(root / "data" / FILES, root / "data/before")
        rewrite(client)
        add_players(client, range(20, 30))
        shutil.copytree(root / "data" / FILES, root / "data/after")
        add_players(client, range(30, 40))
    return root / "data"


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def edit(name, change):
    return lambda folder: (folder / name).write_bytes(change((folder / name).read_bytes()))


def delete(name):
    return lambda folder: (folder / name).rename(folder / "deleted")


def swap_in(name):
    def swap(folder):
        delete(FILES)(folder)
        (folder / name).rename(folder / FILES)

    return swap


def blot(data):
    at = data.index(b"p25")
    return data[:at] + bytes(3 + 2 + 16) + data[at + 21 :]


# What is done, the players that a repair keeps, and whether it shows without a witness.
HARMS = {
    "log cut in a write": (edit(LOG, lambda data: data[: data.index(b"p30")]), 30, False),
    "log cut by one write": (edit(LOG, lambda data: data[: data.rindex(b"*4")]), 39, False),
    "log emptied": (edit(LOG, lambda _: b""), 20, False),
    "log deleted": (delete(LOG), 20, True),
    "zeros after the log": (edit(LOG, lambda data: data + bytes(4096)), 40, True),
    "garbage after the log": (edit(LOG, lambda data: data + b"*hello\r\n"), 40, True),
    "zeros in the log": (edit(LOG, blot), 38, True),
    "a length altered": (edit(LOG, lambda data: data.replace(b"3\r\np25", b"9999\r\n")), 39, True),
    "a value altered": (edit(LOG, lambda data: data.replace(b"p25", b"q25")), 40, False),
    "a command altered": (edit(LOG, lambda data: data.replace(b"ZADD", b"ZXDD", 1)), 39, False),
    "manifest deleted": (delete(MANIFEST), 40, True),
    "manifest cut": (edit(MANIFEST, lambda data: data[: data.index(b"\n") + 1]), 40, True),
    "manifest of zeros": (edit(MANIFEST, lambda data: bytes(len(data))), 40, True),
    "base deleted": (delete(BASE), 20, True),
    "base cut": (edit(BASE, lambda data: data[:-20]), 20, True),
    "zeros after the base": (edit(BASE, lambda data: data + bytes(64)), 40, True),
    "all files deleted": (delete(FILES), 0, True),
    "Valkey's folder deleted": (delete("valkey"), 0, False),
    "an older copy": (swap_in("after"), 30, False),
    "a copy from before a rewrite": (swap_in("before"), 20, False),
}


@pytest.mark.parametrize("name", HARMS)
def test_damage_is_refused_and_untouched_and_all_that_is_left_can_be_saved(folder, name):
    harm, survivors, _ = HARMS[name]
    harm(folder)
    damaged = files_of(folder)
    with pytest.raises(EmbeddedError, match=r"is damaged .*`samedeal repair"), opened(folder):
        pass
    assert files_of(folder) == damaged

    saved = folder / "saved"
    losses = salvage(folder / "valkey", saved, {b"select", b"zadd"}, ())
    [log] = saved.glob("*.aof")
    in_base = 20 if (saved / Path(BASE).name).exists() else 0
    assert in_base + log.read_bytes().count(b"ZADD") == survivors
    assert survivors == 40 or losses.may_have_lost_writes


@pytest.mark.parametrize("name", ["manifest deleted", "base cut"])
def test_a_repair_keeps_a_copy_of_the_damaged_files_and_leaves_a_sound_store(folder, name):
    harm, survivors, _ = HARMS[name]
    harm(folder)
    damaged = files_of(folder)
    done = repair(folder, server_binary(), print)
    assert {path.name: path.read_bytes() for path in done.copy.glob("*/*")} == damaged
    with opened(folder) as client:
        assert client.zcard(keys.PLAYERS) == len(done.contents.players) == survivors


@pytest.mark.parametrize("name", [name for name, (*_, shows) in HARMS.items() if shows])
def test_a_folder_of_release_1_has_no_witness_but_shows_most_damage(folder, name):
    (folder / witness.WITNESS).unlink()
    assert fault_of(folder) is None
    HARMS[name][0](folder)
    assert fault_of(folder)


def test_a_write_torn_at_any_byte_is_no_damage(folder):
    whole = (folder / LOG).read_bytes()
    script = b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$1\r\na\r\n$0\r\n\r\n*1\r\n$4\r\nEXEC\r\n"
    for size in range(len(script) + 1):
        (folder / LOG).write_bytes(whole + script[:size])
        assert fault_of(folder) is None, script[:size]


def test_any_damaged_log_is_read_to_its_end_with_no_byte_left_out(folder):
    script = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$1\r\na\r\n*1\r\n$4\r\nEXEC\r\n"
    whole = (script + b"*2\r\n$3\r\nDEL\r\n$1\r\nb\r\n") * 2
    for at in range(len(whole)):
        found = list(write_log.stretches(whole[:at] + b"\0\0" + whole[at + 2 :]))
        assert found[0].start == 0 and found[-1].end >= len(whole)
        assert all(one.end == following.start for one, following in pairwise(found))
        assert any(one.kind == "unreadable" for one in found)


def test_an_old_or_damaged_witness_raises_no_alarm(folder):
    old = (folder / witness.WITNESS).read_bytes()
    with opened(folder) as client:
        rewrite(client)
    for text in (old, old[:30], b""):
        (folder / witness.WITNESS).write_bytes(text)
        assert fault_of(folder) is None


def test_a_crash_just_after_a_rewrite_has_ended_is_no_damage(folder):
    during_rewrite = {
        Part(False, 1): Seen(89, 1),
        Part(True, 1): Seen(700, 1),
        Part(True, 2): Seen(),
    }
    witness.write(folder / "valkey", during_rewrite, sync=False)
    assert fault_of(folder) is None


def test_a_sound_store_is_left_alone_and_a_running_one_is_refused(folder):
    before = files_of(folder)
    assert repair(folder, server_binary(), print) is None
    assert files_of(folder) == before
    with opened(folder), pytest.raises(EmbeddedError, match="is running"):
        repair(folder, server_binary(), print)


def test_loss_is_noticed_after_kill_9_of_everything(folder):
    with opened(folder) as client:
        add_players(client, [40])
        wait_for_witness(folder)
        for [pid] in store_processes(folder):
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: is_stopped(folder), "the store has stopped")
    assert fault_of(folder) is None
    HARMS["log cut by one write"][0](folder)
    assert "bytes" in fault_of(folder)


def test_files_that_are_deleted_while_in_use_are_written_again(folder):
    with opened(folder) as client:
        wait_for_witness(folder)
        delete(FILES)(folder)
        add_players(client, [40])
        wait_until(lambda: list(folder.glob(f"{FILES}/*.3.base.rdb")), "there is a new base")
        wait_until(lambda: not client.info()["aof_rewrite_in_progress"], "the rewrite has ended")
    with opened(folder) as client:
        assert client.zcard(keys.PLAYERS) == 41


def test_a_repair_keeps_nothing_that_builds_on_a_lost_write(tmp_path):
    with opened(tmp_path) as client:
        client.set("cut game", "header,")
        with client.pipeline() as lost:
            lost.append("cut game", "LOST,").hset(keys.player_hash("p"), "created_ms", 1).execute()
        with client.pipeline() as move:
            move.append("cut game", "move,").zadd("board", {"p": 5}).execute()
        client.hset(keys.player_hash("p"), "name", "Half")
        client.set("later game", "header,")
        client.append("later game", "move,")
    [log] = tmp_path.rglob("*.incr.aof")
    log.write_bytes(log.read_bytes().replace(b"LOST,\r\n", bytes(7)))
    assert repair(tmp_path, server_binary(), print).losses.dependent_writes == 2
    with opened(tmp_path) as client:
        kept = {key: client.get(key) for key in client.scan_iter()}
    assert kept == {"cut game": "header,", "later game": "header,move,"}
