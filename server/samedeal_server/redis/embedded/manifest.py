"""Valkey's files: a snapshot (the base), the logs of the writes since, and their list."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

FILES = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
_MAX_MANIFEST_BYTES = 1 << 20
_NAME = re.compile(r"appendonly\.aof\.([1-9]\d{0,17})\.(base\.rdb|incr\.aof)")
_LINE = re.compile(r"file (\S+) seq (\d{1,18}) type ([bhi])(?: \w+ \d+)*")


class Part(NamedTuple):
    """Parts sort as they are loaded: the base, then the logs. A rewrite raises the numbers."""

    is_log: bool
    number: int

    @classmethod
    def named(cls, name: str) -> Self | None:
        found = _NAME.fullmatch(name)
        return cls(found[2] == "incr.aof", int(found[1])) if found else None

    @property
    def name(self) -> str:
        return f"appendonly.aof.{self.number}.{'incr.aof' if self.is_log else 'base.rdb'}"

    @property
    def kind(self) -> str:
        return "i" if self.is_log else "b"


def listed(files: Path) -> list[Part] | None:
    """A base and at least one log, or None if the manifest is missing or damaged."""
    try:
        with (files / MANIFEST).open("rb") as file:
            *lines, rest = file.read(_MAX_MANIFEST_BYTES).decode(errors="replace").split("\n")
    except (FileNotFoundError, NotADirectoryError):
        return None
    parts = []
    for line in lines:
        found = _LINE.fullmatch(line)
        if not found or not (part := Part.named(found[1])) or part.number != int(found[2]):
            return None
        if found[3] == part.kind:
            parts.append(part)
        elif found[3] != "h":  # history, which Valkey is about to delete
            return None
    bases = sum(not part.is_log for part in parts)
    is_whole = not rest and bases == 1 < len(parts) and parts == sorted(set(parts))
    return parts if is_whole else None


def present(files: Path) -> dict[Part, int]:
    """The size of each part that is on disk, listed or not."""
    sizes = {}
    for path in files.glob("appendonly.aof.*"):
        with suppress(FileNotFoundError):  # a rewrite has just ended
            if part := Part.named(path.name):
                sizes[part] = path.stat().st_size
    return dict(sorted(sizes.items()))


def write(files: Path, parts: Iterable[Part]) -> None:
    lines = (f"file {part.name} seq {part.number} type {part.kind}\n" for part in parts)
    (files / MANIFEST).write_text("".join(lines))
