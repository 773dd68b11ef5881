"""The process that keeps one Valkey running in a folder for as long as anyone uses it.

No user can own Valkey, since any of them may be the first to leave; see `locks`. This file is run
as a script, in the folder, by each command that finds no keeper. When Valkey must not or cannot
start, the keeper just exits: whoever needs the store next finds the reason, and says it.
"""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from samedeal_server.redis.embedded import damage, disk, locks
from samedeal_server.redis.embedded.locks import Claim
from samedeal_server.redis.embedded.watch import ANSWER_SECONDS, SOCKET, Watch

if sys.platform != "win32":
    import fcntl

START_POLL_SECONDS = 0.01
LOOK_SECONDS = 0.05  # the witness is at most this far behind, on a machine that is not overloaded
UNHEARD_SECONDS = 5  # a Valkey that has no socket by then has lost it
CRASH_PAUSE_SECONDS = 1
STOP_SECONDS = 10
MAX_KILLED_STARTS = 5  # in a row, as when the data no longer fits in memory
_STOPPED_BY_OTHERS = (0, -9, -15)
_HERE = Path()
_PR_SET_PDEATHSIG = 1
_CONFIG = {
    "port": "0",
    "unixsocket": SOCKET,  # relative, so that the folder's path may have any length
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "save": "",
    "maxmemory-policy": "noeviction",
    "shutdown-on-sigterm": "force",
    "loglevel": "warning",
}


def ask(address: Path, command: str) -> bytes:
    """Valkey's reply, which is empty if it gave none."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(ANSWER_SECONDS)
        try:
            connection.connect(str(address))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(256)
        except OSError:
            return b""


def is_ready(reply_to_ping: bytes) -> bool:
    return reply_to_ping.startswith(b"+PONG")


def end_with_parent(by: signal.Signals = signal.SIGTERM) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(by))


class _Keeper:
    def __init__(self, binary: Path, claim: Claim) -> None:
        self._binary = binary
        self._claim = claim
        self._all_gone = threading.Event()

    def keep(self) -> None:
        threading.Thread(target=self._wait_for_users, daemon=True).start()
        killed_starts, is_first = 0, True
        while killed_starts < MAX_KILLED_STARTS and (writer := self._claim_server()):
            with writer, closing(Watch(_HERE)) as watch:
                # The command that started us has just made these checks.
                if not is_first and (disk.is_full(_HERE) or damage.find(_HERE)):
                    return
                status, is_first = self._run(writer, watch), False
            if status not in _STOPPED_BY_OTHERS:
                if not watch.has_answered or disk.is_full(_HERE):
                    return
                self._all_gone.wait(CRASH_PAUSE_SECONDS)
            killed_starts = 0 if watch.has_answered else killed_starts + 1

    def _wait_for_users(self) -> None:
        path = Path(locks.USERS_LOCK)
        with suppress(OSError):  # the folder is gone
            while True:
                users = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
                fcntl.flock(users, fcntl.LOCK_EX)  # held until we exit: a newcomer starts afresh
                if locks.is_at(users, path):  # or else later users have locked another file
                    break
        self._all_gone.set()

    def _is_wanted(self) -> bool:
        return not self._all_gone.is_set() and self._claim.renew(Path(locks.KEEPER_LOCK))

    def _claim_server(self) -> Claim | None:
        """A killed Valkey's child may hold it for a while, finishing a rewrite."""
        while self._is_wanted():
            if writer := locks.claim_server(_HERE):
                return writer
            time.sleep(START_POLL_SECONDS)
        return None

    def _run(self, writer: Claim, watch: Watch) -> int:
        """One Valkey's life, and its exit status."""
        for unfinished in _HERE.glob("temp-rewriteaof-*"):  # of a Valkey that was killed
            unfinished.unlink()
        options = [word for name, value in _CONFIG.items() for word in (f"--{name}", value)]
        server = subprocess.Popen(
            [self._binary, *options],
            pass_fds=writer.descriptors,
            preexec_fn=end_with_parent,
            env=os.environ | {"LC_ALL": "C"},  # it will not start in a locale that is not installed
        )
        heard_by = time.monotonic() + UNHEARD_SECONDS
        try:
            while server.poll() is None:
                self._all_gone.wait(LOOK_SECONDS if watch.has_answered else START_POLL_SECONDS)
                goes_on = self._is_wanted() and writer.renew(Path(locks.SERVER_LOCK))
                watch.look()  # after that, so that the last look sees the last user's last write
                is_unheard = not watch.has_answered and time.monotonic() > heard_by
                if not goes_on or watch.is_cut_off or (is_unheard and not Path(SOCKET).exists()):
                    break
        finally:
            _stop(server)
        return server.returncode


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.terminate()
    try:
        server.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()


if __name__ == "__main__" and os.fork() == 0:  # forked, so that no user has to reap it
    try:
        _Keeper(Path(sys.argv[1]), Claim([int(held) for held in sys.argv[2:]])).keep()
    except OSError as error:
        sys.exit(f"The keeper cannot use the folder: {error.strerror}.")
