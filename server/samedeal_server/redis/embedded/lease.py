"""One process's use of the embedded Valkey."""

import hashlib
import os
import re
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from samedeal_server.redis.embedded import damage, disk, keeper, locks, witness
from samedeal_server.redis.embedded.binary import (
    EmbeddedError,
    binary_for,
    mark_as_written,
    require_unix,
)
from samedeal_server.redis.embedded.watch import SOCKET

FOLDER = "valkey"
SILENCE_SECONDS = 30
STOPPING_SECONDS = 1  # a Valkey that stops takes its socket away first
POLL_SECONDS = 0.005
UNSEEN_USERS_POLLS = 200
MAX_SOCKET_PATH_BYTES = 100  # the kernel's limit is 108 on Linux and 104 on macOS
MAX_LOG_BYTES = 1 << 20
_PACKAGES = Path(__file__).absolute().parents[3]


class Embedded:
    """Valkey runs from the first user's `start` until the last has closed or died.

    Both methods block, and may be called from any thread. Dropping the object ends its use too.
    """

    def __init__(
        self, data_dir: Path, binary: Path | None, announce: Callable[[str], None]
    ) -> None:
        self._data_dir = Path(os.path.realpath(data_dir))
        self._folder = self._data_dir / FOLDER
        self._log = self._folder / "valkey.log"
        self._binary = binary
        self._announce = announce
        self._lease: BinaryIO | None = None
        self._lease_changing = threading.Lock()
        self._is_in_use = False

    def start(self) -> Path:
        """The path of the socket, once Valkey has loaded its data. Call again to reconnect."""
        require_unix()
        try:
            if self._is_in_use and damage.is_new(self._folder):  # we would serve an empty store
                raise EmbeddedError(
                    f"The data folder {self._data_dir} was moved or emptied while in use; "
                    "put it back, or start the server again."
                )
            make_folder(self._data_dir)
            self._take_lease()
            address = short_address(self._folder)
            self._wait_until_ready(address)
        except OSError as error:
            raise disk.unusable(self._data_dir, error) from None
        self._is_in_use = True
        return address

    def close(self) -> None:
        """Stops using Valkey. The last user waits until it has stopped."""
        self._is_in_use = False
        if not self._replace_lease(None):
            return
        deadline = time.monotonic() + keeper.STOP_SECONDS + 1
        with suppress(OSError):  # a deleted folder has nothing to wait for
            while not self._has_users() and time.monotonic() < deadline:
                if vacancy := locks.claim_keeper(self._folder):
                    with vacancy:
                        if self._has_no_server():
                            return
                elif self._has_unseen_users():
                    return
                time.sleep(POLL_SECONDS)

    def check_room(self) -> None:
        if disk.is_full(self._folder):
            raise disk.no_room(self._data_dir)

    def _take_lease(self) -> None:
        deadline = time.monotonic() + SILENCE_SECONDS
        while not (lease := locks.lock(self._folder / locks.USERS_LOCK, shared=True)):
            if time.monotonic() > deadline:
                raise EmbeddedError(f"The last Valkey in {self._folder} has not stopped.")
            time.sleep(POLL_SECONDS)
        self._replace_lease(lease)

    def _replace_lease(self, lease: BinaryIO | None) -> bool:
        with self._lease_changing:
            old, self._lease = self._lease, lease
        if old:
            old.close()
        return old is not None

    def _has_users(self) -> bool:
        users = self._folder / locks.USERS_LOCK
        return not locks.is_free(users) and locks.is_free(users, shared=True)

    def _has_unseen_users(self) -> bool:
        """A keeper that does not take the free lock still waits for the users of a deleted one."""
        for _ in range(UNSEEN_USERS_POLLS):
            if not locks.is_free(self._folder / locks.USERS_LOCK, shared=True):
                return False
            if locks.is_free(self._folder / locks.KEEPER_LOCK):
                return False
            time.sleep(POLL_SECONDS)
        return True

    def _has_no_server(self) -> bool:
        """Asked while there is no keeper. A Valkey that outlived a killed one is told to stop."""
        if writer := locks.claim_server(self._folder):
            writer.close()
            return True
        keeper.ask(short_address(self._folder), "SHUTDOWN")
        return False

    def _wait_until_ready(self, address: Path) -> None:
        has_started_keeper = False
        heard_at = time.monotonic()
        while self._lease:
            unlocked = None
            if vacancy := locks.claim_keeper(self._folder):
                with vacancy:
                    unlocked = locks.holder_of_deleted_lock(self._folder)
                    if not unlocked and self._has_no_server() and not keeper.ask(address, "PING"):
                        binary = self._check_folder()
                        if has_started_keeper:
                            raise self._why_it_stopped()
                        self._start_keeper(binary, vacancy)
                        has_started_keeper, heard_at = True, time.monotonic()
            reply = keeper.ask(address, "PING")
            if keeper.is_ready(reply):
                return
            if reply.startswith(b"-LOADING"):
                heard_at = time.monotonic()
            elif (
                unlocked and time.monotonic() - heard_at > STOPPING_SECONDS and not address.exists()
            ):
                raise EmbeddedError(
                    f"Process {unlocked} still uses {self._folder}, whose socket was deleted; "
                    "stop the server that started it."
                )
            elif time.monotonic() - heard_at > SILENCE_SECONDS:
                raise EmbeddedError(f"Valkey has not answered for {SILENCE_SECONDS} s.")
            time.sleep(POLL_SECONDS)
        raise EmbeddedError("The store was closed while it started.")

    def _check_folder(self) -> Path:
        """The program that may run in it."""
        self.check_room()
        binary = binary_for(self._folder, self._binary, self._announce)
        if fault := damage.find(self._folder):
            raise damage.refusal(self._data_dir, fault)
        return binary

    def _start_keeper(self, binary: Path, claim: locks.Claim) -> None:
        if damage.is_new(self._folder):
            witness.write(self._folder, {}, sync=True)
        mark_as_written(self._folder, binary)
        with self._log.open("ab") as log:
            if log.tell() > MAX_LOG_BYTES:
                log.truncate(0)
            subprocess.run(
                [sys.executable, "-P", keeper.__file__, binary, *map(str, claim.descriptors)],
                cwd=self._folder,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(_import_path())},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=claim.descriptors,
                start_new_session=True,  # Ctrl-C must not stop it before the server has drained
            )

    def _why_it_stopped(self) -> EmbeddedError:
        lines = self._log.read_text(errors="replace").strip().splitlines() or ["no reason given"]
        reason = lines[-1].partition(" # ")[2] or lines[-1]
        if re.search("(Bad file format|Unknown command).* reading the append only file", reason):
            return damage.refusal(self._data_dir, "Valkey cannot read its log")
        return EmbeddedError(f"Valkey did not start (see {self._log}): {reason.rstrip('.')}.")


def make_folder(data_dir: Path) -> None:
    folder = data_dir / FOLDER
    owner = folder if folder.exists() else data_dir
    has_store = owner == folder or (data_dir / witness.WITNESS).exists()
    if has_store and os.geteuid() == 0 and owner.stat().st_uid != 0:
        # Root's Valkey would leave files that the owner's could not open.
        raise EmbeddedError(
            f"{data_dir} belongs to another user: run this as that user, not as root."
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _import_path() -> list[str]:
    """Ours, for a keeper that starts in another folder."""
    return [str(_PACKAGES), *(entry for entry in sys.path if Path(entry).is_absolute())]


def short_address(folder: Path) -> Path:
    """The folder's socket, through a link if its own path is too long to connect to."""
    if len(bytes(folder / SOCKET)) <= MAX_SOCKET_PATH_BYTES:
        return folder / SOCKET
    links = Path(f"/tmp/samedeal-{os.geteuid()}")  # not TMPDIR, which may be long too
    links.mkdir(mode=0o700, exist_ok=True)
    found = links.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise EmbeddedError(f"{links} is not private: remove it, or use a shorter --data-dir.")
    link = links / hashlib.sha256(bytes(folder)).hexdigest()[:24]
    with suppress(FileExistsError):
        link.symlink_to(folder)
    return link / SOCKET
