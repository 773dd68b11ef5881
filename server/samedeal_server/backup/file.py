"""The file: gzip around lines of JSON, which are a header, the pieces, and their SHA-256."""

import codecs
import gzip
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from samedeal_server.backup.output import opened_for_backup
from samedeal_server.backup.source import rereadable, unpacked, unpacks_too_far
from samedeal_server.redis import keys
from samedeal_server.redis.format import RELEASE, refuse_newer
from samedeal_server.textfile import name_of

# The longest line is a full admin log: 50,000 values, in about 10 MB.
LINE_BYTES = 32 << 20
LINE_VALUES = 200_000
SPARE_PIECES = 100_000  # beyond one for every two bytes, which is less than a key takes to name
_BLANK_LINES = 100  # after the last
_YEAR_10000_MS = 253_402_300_800_000

Kind = Literal["string", "hash", "set", "zset", "list", "row"]
Progress = Callable[[int, int], None]  # how much is done, of about how much


class Piece(NamedTuple):
    """A key, or a part of a large one. A `row` is what the game at that key has on the boards."""

    key: Annotated[str, Field(pattern=f"^{keys.PREFIX}")]
    kind: Kind
    # A moment, so that no restore revives a link that has run out.
    expires_ms: Annotated[int, Field(ge=0, lt=1 << 63)] | None
    first: bool  # it replaces the key; a later piece adds to it
    values: Annotated[list[str], Field(fail_fast=True)]


class _Mark(BaseModel):
    samedeal: Literal["backup"]
    format: object
    release: object = ""


class Header(BaseModel):
    samedeal: Literal["backup"]
    format: int
    release: str
    taken_ms: int = Field(0, ge=0, lt=_YEAR_10000_MS)


_PIECE = TypeAdapter(Piece)


@contextmanager
def writing(
    path: Path, taken_ms: int, store_format: int
) -> Iterator[Callable[[Iterable[Piece]], None]]:
    """What is interrupted lacks its last line, so no restore takes it for whole."""
    digest = sha256()
    with opened_for_backup(path) as file, gzip.GzipFile("", "wb", 3, file) as packed:

        def write(lines: Iterable[bytes]) -> None:
            data = b"".join(line + b"\n" for line in lines)
            digest.update(data)
            packed.write(data)

        header = Header(samedeal="backup", format=store_format, release=RELEASE, taken_ms=taken_ms)
        write([header.model_dump_json().encode()])
        yield lambda pieces: write(map(_line, pieces))
        packed.write(_last_line(digest.hexdigest()))


class Reader:
    """Any fault in the file is a ValueError, which may come as late as after the last piece."""

    def __init__(self, file: BufferedReader, name: str) -> None:
        self._file = file
        self._name = name
        self.size_bytes = os.fstat(file.fileno()).st_size
        line = next(self._lines(), b"")
        try:
            # These fields alone are sure to be in the header of every later format.
            mark = _Mark.model_validate_json(line if _is_in_bounds(line) else b"")
            refuse_newer(name, str(mark.format), str(mark.release))
            self.header = Header.model_validate_json(line)
        except ValidationError:
            raise ValueError(f"{name} is not a samedeal backup.") from None

    @property
    def read_bytes(self) -> int:
        return self._file.tell()

    def pieces(self) -> Iterator[Piece]:
        lines = self._lines()
        digest = sha256(next(lines))
        for number, line in enumerate(lines):
            if number > SPARE_PIECES + self.size_bytes // 2:
                raise unpacks_too_far(self._name)
            if line.startswith(b"{"):
                is_last = all(map(bytes.isspace, islice(lines, _BLANK_LINES))) and not any(lines)
                if is_last and line == _last_line(digest.hexdigest()):
                    return
                break
            digest.update(line)
            if not (piece := _piece(line)):
                break
            yield piece
        raise self._damaged()

    def _lines(self) -> Iterator[bytes]:
        """As they were written, though an editor may have saved the unpacked file since."""
        try:
            self._file.seek(0)
            text = unpacked(self._file, self.size_bytes, self._name)
            if text.peek().startswith(codecs.BOM_UTF8):
                text.read(len(codecs.BOM_UTF8))
            while line := text.readline(LINE_BYTES + 1):
                yield line.rstrip(b"\r\n") + b"\n"
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self._damaged() from None
        except OSError as error:
            raise ValueError(f"Cannot read {self._name}: {error.strerror}.") from error

    def _damaged(self) -> ValueError:
        return ValueError(f"{self._name} is cut off or damaged.")


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    with rereadable(path) as file:
        yield Reader(file, name_of(path))


def _line(piece: Piece) -> bytes:
    line = _PIECE.dump_json(piece)
    if not _is_in_bounds(line + b"\n"):
        raise ValueError(f"The key {piece.key} is too large to be restored from a backup.")
    return line


def _piece(line: bytes) -> Piece | None:
    if not _is_in_bounds(line):
        return None
    try:
        piece = _PIECE.validate_json(line)
    except ValidationError:
        return None
    if piece.kind == "string":
        return piece if len(piece.values) == 1 else None
    return None if piece.kind in ("hash", "zset") and len(piece.values) % 2 else piece


def _is_in_bounds(line: bytes) -> bool:
    """A parser's memory goes by the number of values, so they are counted before it runs."""
    if len(line) <= LINE_VALUES:
        return True
    if len(line) > LINE_BYTES:
        return False
    parts = line.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 2 * LINE_VALUES)
    # Every other part lies outside the strings, where each value has its comma or bracket.
    return sum(map(len, parts[::2])) <= LINE_VALUES


def _last_line(digest: str) -> bytes:
    return json.dumps({"sha256": digest}).encode() + b"\n"
