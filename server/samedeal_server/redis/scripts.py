"""Every feature's Lua files, each known by its file's name.

A line `--include NAME` stands for that file, and `limits.NAME` for that limit. A script touches
only the keys that it is passed, all in one cluster slot.
"""

import re
from hashlib import sha1
from pathlib import Path
from typing import NamedTuple

from samedeal_server import limits

_FILES = {path.stem: path for path in Path(__file__).parents[1].glob("*/lua/*.lua")}


class Script(NamedTuple):
    source: str
    sha: str


def _source(name: str) -> str:
    text = _FILES[name].read_text(encoding="utf-8")
    return re.sub(r"^--include (\w+)$", lambda line: _source(line[1]), text, flags=re.MULTILINE)


def _script(name: str) -> Script:
    source = re.sub(r"limits\.([A-Z_]+)", lambda use: str(getattr(limits, use[1])), _source(name))
    return Script(source, sha1(source.encode(), usedforsecurity=False).hexdigest())


SCRIPTS = {name: _script(name) for name in _FILES if not name.startswith("_")}
