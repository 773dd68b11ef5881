"""Where a backup goes: a file, a pipe, or standard output."""

import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from samedeal_server.textfile import STANDARD_STREAM


def is_standard_output(path: Path) -> bool:
    """By any of its names, such as /dev/stdout."""
    with suppress(OSError):
        return path == STANDARD_STREAM or os.path.samestat(path.stat(), os.fstat(1))
    return False


@contextmanager
def opened_for_backup(path: Path) -> Iterator[BinaryIO]:
    name = "standard output" if path == STANDARD_STREAM else path
    try:
        if is_standard_output(path):
            if sys.stdout is None:
                raise ValueError("Cannot write standard output: it is closed.")
            opened = _streaming(open(1, "wb", closefd=False))  # noqa: SIM115 - that closes it
        elif path.is_dir():
            raise ValueError(f"{path} is a folder, not a file.")
        elif path.exists() and not path.is_file():
            opened = _streaming(path.open("wb"))
        else:
            opened = _replacing(path)
        with opened as file:
            yield file
    except OSError as error:
        raise ValueError(f"Cannot write {name}: {error.strerror}.") from error


@contextmanager
def _streaming(stream: BinaryIO) -> Iterator[BinaryIO]:
    with stream:
        if stream.isatty():
            raise ValueError("A backup is not text for a terminal; send it to a file or a pipe.")
        yield stream
        stream.flush()
        if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            os.fsync(stream.fileno())


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, and only its owner can read it."""
    target = Path(os.path.realpath(path))
    descriptor, partial = tempfile.mkstemp(".partial", "samedeal-", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(target)
        _sync_folder(target.parent)
    finally:
        Path(partial).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
