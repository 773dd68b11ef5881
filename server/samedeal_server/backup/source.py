"""Where a backup comes from: a file or a pipe, packed once, more often or not at all."""

import codecs
import gzip
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from samedeal_server.textfile import STANDARD_STREAM, name_of, open_input

# A small file that unpacks to far more than any backup would is made to waste time. What is
# packed again hardly shrinks.
TEXT_GROWTH, TEXT_SPARE_BYTES = 100, 64 << 20
REPACKED_GROWTH, REPACKED_SPARE_BYTES = 10, 1 << 20
PACKINGS = 4

_GZIP = b"\x1f\x8b"
_ARCHIVES = {  # by the offset and the bytes of their mark
    (0, b"PK\x03\x04"): "zip",
    (0, b"BZh"): "bzip2",
    (0, b"\xfd7zXZ"): "xz",
    (0, b"\x28\xb5\x2f\xfd"): "zstd",
    (0, b"7z\xbc\xaf"): "7z",
    (257, b"ustar"): "tar",
}


@contextmanager
def rereadable(path: Path) -> Iterator[io.BufferedReader]:
    """A restore checks all before it writes any, so a stream is first copied to a nameless file."""
    with ExitStack() as stack:
        try:
            if path != STANDARD_STREAM and path.is_dir():
                raise ValueError(f"{path} is a folder, not a file.")
            file = stack.enter_context(open_input(path))
            if file.isatty():
                raise ValueError("A backup cannot be typed; send it from a file or a pipe.")
            if path == STANDARD_STREAM or not path.is_file():
                file = stack.enter_context(_copied(file, name_of(path)))
        except OSError as error:
            raise ValueError(f"Cannot read {name_of(path)}: {error.strerror}.") from error
        yield stack.enter_context(open(file.fileno(), "rb", closefd=False))


@contextmanager
def _copied(stream: BinaryIO, name: str) -> Iterator[BinaryIO]:
    start = stream.read(io.DEFAULT_BUFFER_SIZE)
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(tempfile.TemporaryFile())
            with open(copy.fileno(), "wb", closefd=False) as writer:
                writer.write(start)
                if start.startswith((_GZIP, b"{", codecs.BOM_UTF8)):  # all else is refused anyway
                    shutil.copyfileobj(stream, writer)
        except OSError as error:
            raise ValueError(
                f"Cannot copy {name} to the temporary folder, which TMPDIR sets: {error.strerror}."
            ) from error
        yield copy


def unpacked(stream: io.BufferedReader, size_bytes: int, name: str) -> io.BufferedReader:
    for _ in range(PACKINGS):
        if not stream.peek().startswith(_GZIP):
            break
        inner = gzip.GzipFile(fileobj=stream)
        if inner.peek(len(_GZIP)).startswith(_GZIP):
            limit_bytes = REPACKED_GROWTH * size_bytes + REPACKED_SPARE_BYTES
        else:
            limit_bytes = TEXT_GROWTH * size_bytes + TEXT_SPARE_BYTES
        stream = io.BufferedReader(_Limited(inner, limit_bytes, name))
    for (offset, mark), kind in _ARCHIVES.items():
        if stream.peek().startswith(mark, offset):
            raise ValueError(f"{name} is a {kind} archive; unpack the backup from it first.")
    return stream


def unpacks_too_far(name: str) -> ValueError:
    return ValueError(
        f"{name} unpacks to far more than a backup of its size would; "
        "if you trust it, unpack it with gunzip and restore that."
    )


class _Limited(io.RawIOBase):
    def __init__(self, stream: gzip.GzipFile, limit_bytes: int, name: str) -> None:
        self._stream = stream
        self._bytes_left = limit_bytes
        self._name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        self._bytes_left -= count
        if self._bytes_left < 0:
            raise unpacks_too_far(self._name)
        return count
