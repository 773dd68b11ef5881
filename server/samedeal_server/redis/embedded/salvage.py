"""Copies all that can be trusted from damaged files into new ones, which Valkey can load."""

import shutil
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from samedeal_server.redis.embedded import damage, manifest, witness, write_log
from samedeal_server.redis.embedded.manifest import FILES, Part
from samedeal_server.redis.embedded.witness import Seen, Witness
from samedeal_server.redis.embedded.write_log import Command

# The hashes that other keys hang from, by their name's end, and a field that each is made with.
FOUNDED_WITH = {"player": "created_ms", "deal": "seed", "race": "variant", "terms": "terms"}
_FIRST_BASE = Part(False, 1)  # of an empty store


@dataclass
class Losses:
    files: list[str] = field(default_factory=list)  # of which nothing could be used
    missing_bytes: int = 0  # of logs, as far as the witness knows
    unreadable_bytes: int = 0  # of logs, where they are known to have held writes
    doubtful_bytes: int = 0  # unreadable too, but past all that is known to have been written
    dependent_writes: int = 0  # readable, but they build on lost ones
    altered: list[str] = field(default_factory=list)  # logs that read well, but fail their checksum
    has_hole: bool = False  # so that later writes may build on lost ones

    @property
    def may_have_lost_writes(self) -> bool:
        is_known = self.files or self.missing_bytes or self.unreadable_bytes or self.altered
        return bool(is_known or self.has_hole)


def salvage(
    folder: Path, target: Path, commands: Container[bytes], barred: tuple[bytes, ...]
) -> Losses:
    """After a hole, writes to keys that start with one of `barred` are left out."""
    files, copier = folder / FILES, _Copier(commands, barred)
    (base, *logs), seen = _latest_parts(folder)
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    kept = [Part(True, max((log.number for log in logs), default=1))]
    if size := _sound_size(files / base.name, seen.get(base)):
        shutil.copyfile(files / base.name, target / base.name)
        with (target / base.name).open("r+b") as copy:
            copy.truncate(size)
        kept.insert(0, base)
    elif base != _FIRST_BASE:
        copier.lose(base)
    with (target / kept[-1].name).open("wb") as output:
        for log in logs:
            if (files / log.name).exists():
                copier.copy(files / log.name, seen.get(log, Seen()), output)
            elif seen.get(log) != Seen():
                copier.lose(log)
    manifest.write(target, kept)
    witnessed = min(witness.read(folder) or [base])
    if witnessed > base:  # these are an older copy
        copier.losses.files.append(f"{witnessed.name} and its logs")
    return copier.losses


def _latest_parts(folder: Path) -> tuple[list[Part], Witness]:
    """The latest base with its logs, some of which may be missing, and what is known of them."""
    seen, present = witness.read(folder) or {}, manifest.present(folder / FILES)
    bases, logs = ([part for part in present if part.is_log == kind] for kind in (False, True))
    lists = [parts for parts in (sorted(seen), manifest.listed(folder / FILES)) if parts]
    if usable := [parts for parts in lists if parts[0] in bases or not bases]:
        latest = max(parts[0] for parts in usable)
        named = {part for parts in usable if parts[0] == latest for part in parts}
        parts = sorted({*named, *(log for log in logs if log > max(named))})
    elif len(bases) > 1:  # a rewrite was ending, and its base holds all the logs but the last
        parts = [bases[-1], *logs[-1:]]
    else:
        first_log = logs[0].number if logs else 1
        parts = [bases[0] if bases else Part(False, first_log), *logs]
    if len(parts) == 1:
        parts.append(Part(True, parts[0].number))
    return parts, seen if parts[0] in seen else {}


def _sound_size(base: Path, seen: Seen | None) -> int | None:
    if not base.exists():
        return None
    return seen.size if seen and seen.is_start_of(base) else damage.snapshot_size(base)


class _Copier:
    def __init__(self, commands: Container[bytes], barred: tuple[bytes, ...]) -> None:
        self.losses = Losses()
        self._commands = commands
        self._barred = barred
        self._begun: set[bytes] | None = None  # the games and races begun since the last hole

    def lose(self, part: Part) -> None:
        self.losses.files.append(part.name)
        self._begun = set()

    def copy(self, path: Path, seen: Seen, output: BinaryIO) -> None:
        losses, is_whole = self.losses, seen.is_start_of(path)
        with write_log.mapped(path) as data:
            lost_before = losses.unreadable_bytes
            for kind, start, end, commands in write_log.stretches(data, 0, self._commands):
                if kind == "write" and self._stands(commands):
                    output.write(data[start:end])
                elif kind == "write":
                    losses.dependent_writes += 1
                else:
                    known = max(0, min(end, seen.size) - start)
                    losses.unreadable_bytes += known
                    losses.doubtful_bytes += 0 if kind == "torn" else end - start - known
                    self._begun = set()
            if len(data) < seen.size:
                losses.missing_bytes += seen.size - len(data)
                self._begun = set()
            elif not is_whole and losses.unreadable_bytes == lost_before:
                losses.altered.append(path.name)

    def _stands(self, commands: tuple[Command, ...]) -> bool:
        """A game only grows, so one that may have lost a move can take no later one."""
        if self._begun is None:
            return True
        self.losses.has_hole = True
        begun = set()
        for name, key, first_field, *_ in commands:
            if key.startswith(self._barred):
                return False
            founds_race = key.endswith(b":race") and first_field == FOUNDED_WITH["race"].encode()
            if name == b"set" or founds_race:
                begun.add(key)
            elif name == b"append":
                race = key.partition(b":game:")[0] + b":race"  # whose games begin empty
                if not any(owner in self._begun or owner in begun for owner in (key, race)):
                    return False
        self._begun |= begun
        return True
