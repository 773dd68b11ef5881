"""Reads one of Valkey's logs, which may be damaged anywhere."""

import mmap
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

Data = bytes | mmap.mmap

_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n(?=\$\d\d?\r\n([A-Za-z]+)\r\n)")
_WORD = re.compile(rb"\$(\d{1,10})\r\n")
_CUT_COMMAND = re.compile(rb"\*(\d*\r?|\d+\r\n(\$(\d*\r?|\d+\r\n[A-Za-z]*\r?))?)")
_CUT_WORD = re.compile(rb"(\$\d*\r?)?")
_ZEROS = bytes(16)  # we store text, so these are a hole in the file


class Command(NamedTuple):
    name: bytes
    key: bytes
    field: bytes  # if the command is an HSET, the first that it sets
    start: int
    end: int


class Stretch(NamedTuple):
    """A `write` is one command or one script's. A `torn` one was being written at a crash."""

    kind: Literal["write", "torn", "unreadable"]
    start: int
    end: int
    commands: tuple[Command, ...] = ()


@contextmanager
def mapped(path: Path) -> Iterator[Data]:
    with path.open("rb") as file:
        if path.stat().st_size == 0:
            yield b""
        else:
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                yield data


def stretches(
    data: Data, start: int = 0, known: Container[bytes] | None = None
) -> Iterator[Stretch]:
    """All of the data from `start`, in order. A command that is not `known` is unreadable."""
    held: list[Command] = []  # until it is clear whether they are a whole write
    state: Literal["between", "in script", "after damage"] = "between"
    at = start
    while at < len(data):
        command = _command_at(data, at)
        first = held[0].start if held else at
        if isinstance(command, str) or (known is not None and command.name not in known):
            following = _COMMAND.search(data, at + 1)
            at = following.start() if following else len(data)
            is_torn = command == "cut" and not following
            if state == "after damage" and held:
                yield from _one_by_one(held)
                first = held[-1].end
            yield Stretch("torn" if is_torn else "unreadable", first, at)
            held, state = [], "after damage"
            continue
        at = command.end
        if command.name == b"multi":
            if state == "in script":
                yield Stretch("unreadable", first, command.start)
            else:
                yield from _one_by_one(held)
            held, state = [command], "in script"
        elif command.name == b"exec":
            yield Stretch("write" if state == "in script" else "unreadable", first, at, (*held,))
            held, state = [], "between"
        elif state == "between":
            yield from _one_by_one([command])
        else:
            held.append(command)
    if state == "in script":
        yield Stretch("torn", held[0].start, at)
    else:
        yield from _one_by_one(held)


def _one_by_one(commands: list[Command]) -> Iterator[Stretch]:
    return (Stretch("write", command.start, command.end, (command,)) for command in commands)


def _command_at(data: Data, start: int) -> Command | Literal["cut", "bad"]:
    head = _COMMAND.match(data, start)
    if not head:
        return "cut" if _CUT_COMMAND.fullmatch(data, start) else "bad"
    at, name, key, field = head.end(), head[2].lower(), b"", b""
    for index in range(int(head[1])):
        if not (word := _WORD.match(data, at)):
            return "cut" if _CUT_WORD.fullmatch(data, at) else "bad"
        at = word.end() + int(word[1]) + 2
        if (ending := data[at - 2 : at]) != b"\r\n":
            return "cut" if at > len(data) and ending in (b"", b"\r") else "bad"
        if index == 1:
            key = data[word.end() : at - 2]
        elif index == 2 and name == b"hset":
            field = data[word.end() : at - 2]
    return Command(name, key, field, start, at) if data.find(_ZEROS, start, at) < 0 else "bad"
