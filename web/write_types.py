"""Writes messages.d.ts, the types of the server's messages, for tsc. It needs Node and npx."""

import json
import subprocess
from pathlib import Path
from typing import Any

from samedeal_server.protocol import schema

TOOL = ("npx", "--yes", "json-schema-to-typescript@15.0.4")
FLAGS = ("--unreachableDefinitions", "--no-additionalProperties", "--no-unknownAny")


def without_titles(node: dict[str, Any]) -> dict[str, Any]:
    """The tool would make a type of each field that has one."""
    return {key: value for key, value in node.items() if key != "title"}


document = json.loads(json.dumps(schema()), object_hook=without_titles)
root = {"title": "Messages", "type": "object", "$defs": document["$defs"]}
types = subprocess.check_output([*TOOL, *FLAGS], input=json.dumps(root), text=True)
Path(__file__).with_name("messages.d.ts").write_text(types)
