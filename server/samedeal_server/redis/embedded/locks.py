"""The flocks that give a folder one keeper and one Valkey. The kernel drops a dead holder's.

Each of the two is a lock on a folder, which no deleting of files can undo, and a lock on a file,
which is all that release 1.0 looks at.
"""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Self

if sys.platform != "win32":
    import fcntl

USERS_LOCK = "users.lock"  # shared by the users; the keeper gets it once they have all gone
KEEPER_LOCK = "keeper.lock"
SERVER_LOCK = "server.lock"


def lock(path: Path, *, shared: bool = False) -> BinaryIO | None:
    """The flock, held until the file is closed, or None if it is taken."""
    file = path.open("ab")
    if _take(file.fileno(), shared):
        return file
    file.close()
    return None


def is_free(path: Path, *, shared: bool = False) -> bool:
    held = lock(path, shared=shared)
    if held:
        held.close()
    return held is not None


def is_at(descriptor: int, path: Path) -> bool:
    """False once what was opened has been deleted, moved or replaced."""
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except OSError:
        return False


class Claim:
    """The locks on a folder and, if one is named, on a file. A child can inherit them."""

    def __init__(self, descriptors: list[int]) -> None:
        self.descriptors = descriptors

    @classmethod
    def take(cls, folder: Path, file: Path | None = None) -> Self | None:
        with ExitStack() as undo:
            claim = cls([])
            undo.callback(claim.close)
            if claim._add(folder, os.O_RDONLY) and (file is None or claim.renew(file)):
                undo.pop_all()
                return claim
        return None

    def renew(self, file: Path) -> bool:
        """Locks the file again if it was deleted. False if someone else was quicker."""
        if any(is_at(held, file) for held in self.descriptors[1:]):
            return True
        return self._add(file, os.O_WRONLY | os.O_CREAT)

    def close(self) -> None:
        while self.descriptors:
            os.close(self.descriptors.pop())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _add(self, path: Path, flags: int) -> bool:
        descriptor = os.open(path, flags, 0o600)
        if not _take(descriptor, shared=False):
            os.close(descriptor)
            return False
        self.descriptors.append(descriptor)
        return True


def claim_keeper(folder: Path) -> Claim | None:
    return Claim.take(folder / "..", folder / KEEPER_LOCK)


def claim_server(folder: Path) -> Claim | None:
    return Claim.take(folder, folder / SERVER_LOCK)


def holder_of_deleted_lock(folder: Path) -> int | None:
    """The id of a keeper or a Valkey of release 1.0 that no lock shows any more. Linux only."""
    deleted = {f"{folder / name} (deleted)" for name in (KEEPER_LOCK, SERVER_LOCK)}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has ended, or is another user's
            if (process / "cwd").readlink() == folder:
                for descriptor in (process / "fd").iterdir():
                    with suppress(FileNotFoundError):
                        if str(descriptor.readlink()) in deleted:
                            return int(process.name)
    return None


def _take(descriptor: int, shared: bool) -> bool:
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
