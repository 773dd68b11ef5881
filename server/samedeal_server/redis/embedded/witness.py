"""The witness: a small file that says how much Valkey's files held, and their checksums.

Valkey cannot tell a log that was cut from one that ended there. The witness never claims more than
was synced, so an old one raises no false alarm; it only sees less.
"""

import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple, Self

from samedeal_server.redis.embedded.manifest import Part

WITNESS = "valkey.witness"  # beside Valkey's folder, so that it outlasts the loss of all of that
_MAX_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 20


class Seen(NamedTuple):
    """The start of a file."""

    size: int = 0
    crc: int = 0

    def extended(self, path: Path, size: int) -> Self:
        """As far as `size`, or the file's end."""
        at, crc = self
        with path.open("rb") as file:
            file.seek(at)
            while at < size and (chunk := file.read(min(_CHUNK_BYTES, size - at))):
                at, crc = at + len(chunk), zlib.crc32(chunk, crc)
        return type(self)(at, crc)

    def is_start_of(self, path: Path) -> bool:
        return Seen().extended(path, self.size) == self


Witness = dict[Part, Seen]  # empty for a store that Valkey has yet to create


def path_of(folder: Path) -> Path:
    """The keeper calls its folder `.`, which has no parent by name."""
    return (folder.parent if folder.name else folder / "..") / WITNESS


def read(folder: Path) -> Witness | None:
    """None if it is missing, as from release 1.0, or is itself damaged."""
    try:
        with path_of(folder).open("rb") as file:
            crc, _, text = file.readline(_MAX_BYTES).rstrip().partition(b" ")
    except FileNotFoundError:
        return None
    if crc != b"%08x" % zlib.crc32(text) or not text:
        return None
    return {part: Seen(*seen) for name, *seen in json.loads(text) if (part := Part.named(name))}


def write(folder: Path, witness: Witness, sync: bool) -> None:
    """One line, over the old one, which takes no new room on a disk that is full."""
    text = json.dumps([[part.name, *seen] for part, seen in witness.items()]).encode()
    descriptor = os.open(path_of(folder), os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        os.write(descriptor, b"%08x %b\n" % (zlib.crc32(text), text))
        if sync:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def still_due(witness: Witness, parts: list[Part]) -> Witness:
    """What must still be there: a rewrite replaces the files that the manifest no longer lists."""
    if witness and parts[0] > min(witness):
        return {part: seen for part, seen in witness.items() if part in parts}
    return witness
