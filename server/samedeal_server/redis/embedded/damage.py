"""Whether a folder still has all that was written to it. Looking changes nothing."""

import shlex
from collections.abc import Container
from functools import reduce
from pathlib import Path

from samedeal_server.redis.embedded import manifest, witness, write_log
from samedeal_server.redis.embedded.binary import WRITER_FILE, EmbeddedError
from samedeal_server.redis.embedded.manifest import FILES, MANIFEST
from samedeal_server.redis.embedded.witness import Seen

_END_MARK, _TRAILER = 0xFF, 9
_CHUNK = 1 << 20
_JONES = 0x95AC9329AC4BC9B5  # the polynomial of Redis's CRC-64, reflected
_CRC_TABLE = [
    reduce(lambda crc, _: crc >> 1 ^ (_JONES if crc & 1 else 0), range(8), byte)
    for byte in range(256)
]


def refusal(data_dir: Path, fault: str) -> EmbeddedError:
    return EmbeddedError(
        f"The store in {data_dir} is damaged ({fault}); "
        f"run `samedeal repair --data-dir {shlex.quote(str(data_dir))}`."
    )


def is_new(folder: Path) -> bool:
    """True until Valkey has created its files. A first start may be killed at any point."""
    if (folder / FILES / MANIFEST).exists():
        return False
    if any(size for part, size in manifest.present(folder / FILES).items() if part != (False, 1)):
        return False
    seen = witness.read(folder)
    return not (folder / WRITER_FILE).exists() if seen is None else not seen


def find(folder: Path, commands: Container[bytes] | None = None) -> str | None:
    """The first fault, as a clause. With Valkey's `commands`, it reads every write, slowly."""
    if is_new(folder):
        return None
    files = folder / FILES
    parts, sizes = manifest.listed(files), manifest.present(files)
    if parts is None:
        if (files / MANIFEST).exists():
            return f"{MANIFEST} cannot be read"
        return f"{MANIFEST} is missing" if sizes else f"the files in {FILES} are missing"
    witnessed = witness.read(folder) or {}
    if witnessed and parts[0] < min(witnessed):
        return f"{FILES} holds an older copy"
    due = witness.still_due(witnessed, parts)
    later = [part for part, size in sizes.items() if part > parts[-1] and size]
    for part in sorted({*parts, *due, *later}):
        if part not in sizes:
            return f"{part.name} is missing"
        if part not in parts:
            return f"{MANIFEST} leaves out {part.name}"
        path, seen = files / part.name, due.get(part, Seen())
        if sizes[part] < seen.size:
            return f"{part.name} has {sizes[part]:,} of its {seen.size:,} bytes"
        if not seen.is_start_of(path):
            return f"{part.name} is not as it was written"
        if part.is_log:
            at = _unreadable_at(path, 0 if commands else seen.size, part == parts[-1], commands)
            if at is not None:
                return f"{part.name} cannot be read from byte {at:,}"
        elif sizes[part] != ((not commands and seen.size) or snapshot_size(path)):
            return f"{part.name} cannot be read"
    return None


def snapshot_size(path: Path) -> int | None:
    """Where a sound snapshot ends: with a mark, then the CRC-64 of all before it.

    This reads some megabytes a second, but only a snapshot that the witness has not seen needs it.
    """
    crc = 0
    with write_log.mapped(path) as data:
        for start in range(0, len(data), _CHUNK):
            for end, byte in enumerate(data[start : start + _CHUNK], start + 1):
                crc = _CRC_TABLE[(crc ^ byte) & 0xFF] ^ crc >> 8
                if not crc and end > _TRAILER and data[end - _TRAILER] == _END_MARK:
                    return end  # the CRC of a text followed by its own CRC is 0
    return None


def _unreadable_at(
    path: Path, start: int, is_last: bool, commands: Container[bytes] | None
) -> int | None:
    harmless = ("write", "torn") if is_last else ("write",)  # a torn one was never acknowledged
    with write_log.mapped(path) as data:
        found = write_log.stretches(data, start, commands)
        at = next((stretch.start for stretch in found if stretch.kind not in harmless), None)
    if at is not None and start:  # the witness may have stopped in the middle of a write
        return _unreadable_at(path, 0, is_last, commands)
    return at
