import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
import redis

from samedeal_server.redis.embedded import Embedded, EmbeddedError, conda, find_binary, keeper
from samedeal_server.redis.embedded.locks import lock
from tests.rigs.embedded import is_stopped, needs_proc, store_processes
from tests.rigs.processes import spawn, wait_until
from tests.rigs.valkey import server_binary

pytestmark = needs_proc

USER = """
import os, pathlib, signal, sys
from samedeal_server.redis.embedded import Embedded
signal.signal(signal.SIGINT, lambda *_: os.write(1, b"interrupted\\n"))
user = Embedded(*map(pathlib.Path, sys.argv[1:]), print)
print(user.start(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def embedded(tmp_path):
    with ExitStack() as stack:

        def use(folder=tmp_path, binary=None):
            user = Embedded(folder, binary or server_binary(), print)
            stack.callback(user.close)
            return user

        yield use


@pytest.fixture
def other_process(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", USER, tmp_path, server_binary()]
    with spawn(command, text=True, start_new_session=True, **pipes) as process:
        yield process, Path(process.stdout.readline().strip())


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """A machine with nothing cached, whose PATH is the folder returned."""

    def refuse(*_):
        raise conda.FetchError("no network")

    monkeypatch.setattr(conda, "install", refuse)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def call(address, *command):
    with redis.Redis(unix_socket_path=str(address), decode_responses=True) as client:
        return client.execute_command(*command)


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_it_syncs_every_write_never_evicts_and_is_private(embedded):
    address = embedded().start()
    wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    assert call(address, "CONFIG GET", *wanted, "port") == wanted | {"port": "0"}
    assert address.stat().st_mode & 0o077 == address.parent.stat().st_mode & 0o077 == 0


def test_users_who_start_at_once_share_one_server(embedded, tmp_path):
    with ThreadPoolExecutor(6) as threads:
        addresses = set(threads.map(Embedded.start, [embedded() for _ in range(6)]))
    assert len(addresses) == 1
    assert [len(pids) for pids in store_processes(tmp_path)] == [1, 1]


def test_it_runs_until_the_last_user_closes(embedded, tmp_path):
    first, last = embedded(), embedded()
    call(first.start(), "SET", "move", "7H")
    address, running = last.start(), store_processes(tmp_path)
    first.close()
    assert call(address, "GET", "move") == "7H"
    assert store_processes(tmp_path) == running
    last.close()
    assert is_stopped(tmp_path)
    assert call(first.start(), "GET", "move") == "7H"


def test_killing_the_last_user_leaves_nothing_running(other_process, tmp_path):
    process, _ = other_process
    assert not is_stopped(tmp_path)
    process.kill()
    wait_until(lambda: is_stopped(tmp_path), "the store has stopped")


def test_it_outlives_its_starter_and_holds_none_of_its_pipes(other_process, embedded):
    process, address = other_process
    assert embedded().start() == address
    process.communicate(timeout=10)
    assert call(address, "PING")


def test_ctrl_c_reaches_the_user_and_not_the_store(other_process, embedded, tmp_path):
    process, _ = other_process
    running = store_processes(tmp_path)
    os.killpg(process.pid, signal.SIGINT)
    assert process.stdout.readline() == "interrupted\n"
    assert all(os.getsid(pid) != process.pid for pids in running for pid in pids)
    embedded().start()
    assert store_processes(tmp_path) == running


def test_a_killed_server_comes_back_by_itself_with_its_data(embedded, tmp_path):
    address = embedded().start()
    call(address, "SET", "move", "7H")
    _, [server] = store_processes(tmp_path)
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: not Path(f"/proc/{server}").exists(), "it has died")
    wait_until(lambda: keeper.is_ready(keeper.ask(address, "PING")), "it is back")
    assert call(address, "GET", "move") == "7H"


def test_a_killed_keeper_takes_its_server_along_until_a_user_reconnects(embedded, tmp_path):
    user = embedded()
    call(user.start(), "SET", "move", "7H")
    [keeper_pid], _ = store_processes(tmp_path)
    os.kill(keeper_pid, signal.SIGKILL)
    wait_until(lambda: is_stopped(tmp_path), "the server has followed its keeper")
    assert call(user.start(), "GET", "move") == "7H"


def test_a_write_torn_by_a_crash_is_dropped_and_the_rest_loads(embedded, tmp_path):
    user = embedded()
    call(user.start(), "SET", "move", "7H")
    user.close()
    [log] = tmp_path.rglob("*.incr.aof")
    log.write_bytes(log.read_bytes() + b"*3\r\n$3\r\nSET\r\n$4\r\nmo")
    assert call(user.start(), "GET", "move") == "7H"


def test_a_server_killed_before_its_first_answer_is_started_again(embedded, tmp_path):
    once = f'[ "$1" = --port ] && mkdir {tmp_path}/once && kill -9 $$\nexec {server_binary()} "$@"'
    assert call(embedded(binary=program(tmp_path / "dies", once)).start(), "PING")


@pytest.mark.parametrize("end", ["exit 1", "kill -9 $$"])
def test_a_server_that_cannot_start_is_given_up_with_its_reason(embedded, tmp_path, end):
    script = f'[ "$1" = --port ] && echo "1:M # No luck" && {end}\nexec {server_binary()} "$@"'
    with pytest.raises(EmbeddedError, match=r"^Valkey did not start .*: No luck.$"):
        embedded(binary=program(tmp_path / "fails", script)).start()


def test_deleting_the_lock_files_lets_in_no_second_writer(embedded, tmp_path):
    first, second = embedded(), embedded()
    address, running = first.start(), store_processes(tmp_path)
    os.kill(running[0][0], signal.SIGSTOP)  # or it would put them back at once
    for file in tmp_path.rglob("*.lock"):
        file.unlink()
    second.start()
    os.kill(running[0][0], signal.SIGCONT)
    wait_until(lambda: len(list(tmp_path.rglob("*.lock"))) == 3, "release 1.0 would see the locks")
    first.close()
    assert call(address, "PING")
    assert store_processes(tmp_path) == running


def test_a_valkey_that_locks_only_a_deleted_file_is_not_joined_by_another(embedded, tmp_path):
    """As release 1.0's does."""
    folder = tmp_path / "valkey"
    folder.mkdir()
    command = [server_binary(), "--port", 0, "--unixsocket", "valkey.sock", "--appendonly", "yes"]
    with lock(folder / "server.lock") as held:
        old = spawn(command, cwd=folder, pass_fds=[held.fileno()], stdout=subprocess.DEVNULL)
    with old, ExitStack() as stack:
        stack.callback(old.kill)
        wait_until(lambda: keeper.is_ready(keeper.ask(folder / "valkey.sock", "PING")), "it is up")
        (folder / "server.lock").unlink()
        embedded().start().unlink()
        with pytest.raises(EmbeddedError, match=f"^Process {old.pid} still uses"):
            embedded().start()
        assert store_processes(tmp_path) == ([], [old.pid])


def test_a_full_disk_is_named_and_the_store_starts_once_there_is_room(embedded, monkeypatch):
    user = embedded()
    with monkeypatch.context() as full:
        full.setattr(tempfile, "TemporaryFile", lambda **_: Path("/dev/full").open("wb"))  # noqa: SIM115
        with pytest.raises(EmbeddedError, match=r"^The disk that holds \S+ is full"):
            user.start()
    assert call(user.start(), "PING")


def test_a_deleted_socket_comes_back(embedded):
    address = embedded().start()
    call(address, "SET", "move", "7H")
    address.unlink()
    assert call(embedded().start(), "GET", "move") == "7H"


def test_a_folder_that_is_moved_while_in_use_is_not_replaced_by_an_empty_one(embedded, tmp_path):
    user = embedded(tmp_path / "data")
    call(user.start(), "SET", "move", "7H")
    (tmp_path / "data").rename(tmp_path / "moved")
    with pytest.raises(EmbeddedError, match="moved or emptied"):
        user.start()
    (tmp_path / "moved").rename(tmp_path / "data")
    assert call(user.start(), "GET", "move") == "7H"


def test_any_folder_has_one_short_address_whatever_the_environment(embedded, tmp_path, monkeypatch):
    folder = tmp_path / ("é \"'" * 40) / ("x" * 200)
    address = embedded(folder).start()
    (tmp_path / "alias").symlink_to(folder)
    for variable in ("TMPDIR", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert embedded(tmp_path / "alias").start() == address
    assert call(address, "PING")
    address.parent.unlink()  # as a cleaner of /tmp would
    assert call(embedded(folder).start(), "PING")
    address.parent.unlink()


def test_a_folder_that_cannot_be_written_is_one_sentence(embedded, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(EmbeddedError, match=r"^The data folder \S+ cannot be used: Not a dir\w+.$"):
        embedded(tmp_path / "file" / "data").start()


@pytest.mark.parametrize("version", ["Redis server v=99.0.1", "Valkey server v=7.2.5"])
def test_a_server_that_cannot_read_the_folder_is_refused(embedded, tmp_path, version):
    user = embedded(binary=find_binary(None, print))
    user.start()
    user.close()
    with pytest.raises(EmbeddedError, match=r"written by Valkey \d"):
        embedded(binary=program(tmp_path / "other", f"echo {version}")).start()


@pytest.mark.parametrize("script", ["echo Redis server v=6.2.1", "echo hello", "exit 1"])
def test_a_binary_that_is_no_usable_server_is_named(embedded, tmp_path, script):
    with pytest.raises(EmbeddedError, match="other is not a working Valkey"):
        embedded(binary=program(tmp_path / "other", script)).start()


def test_a_missing_binary_names_the_setting(tmp_path):
    with pytest.raises(EmbeddedError, match="--valkey-binary"):
        find_binary(tmp_path / "missing", print)


def test_a_cached_valkey_is_used_silently_with_no_network(monkeypatch):
    fetched = find_binary(None, print)
    monkeypatch.delattr(conda, "install")
    assert find_binary(None, pytest.fail) == fetched


def test_when_the_fetch_fails_a_server_on_path_is_used(offline):
    installed, said = program(offline / "redis-server", ""), []
    assert find_binary(None, said.append) == installed
    assert said[0].startswith("Fetching Valkey")
    assert str(installed) in said[1]


def test_with_no_server_to_be_had_it_says_what_to_install(offline):
    with pytest.raises(EmbeddedError, match=r"\(no network\): install valkey-server"):
        find_binary(None, print)


def test_windows_is_told_its_two_routes(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(EmbeddedError, match=r"WSL.*--redis-url"):
        Embedded(tmp_path, None, print).start()


def test_a_folder_without_a_witness_opens_through_a_wrapper_script(embedded, tmp_path):
    user = embedded(binary=program(tmp_path / "wrapper", f'exec "{server_binary()}" "$@"'))
    call(user.start(), "SET", "move", "7H")
    user.close()
    (tmp_path / "valkey.witness").unlink()
    assert call(user.start(), "GET", "move") == "7H"
