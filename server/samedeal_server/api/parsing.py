"""Bytes into typed requests, or into a refusal that names the cause."""

import re
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from samedeal_server import limits
from samedeal_server.refusals import Reason, Refusal

Parsed = TypeVar("Parsed")

_STRINGS = re.compile(rb'"(?:[^"\\]|\\.)*(?:"|$)', re.DOTALL)

# By pydantic's names for the faults.
_ABOUT_THE_WHOLE = {
    "json_invalid": "The request is not valid JSON: {error}",
    "model_type": "The request must be a JSON object",
    "dict_type": "The request must be a JSON object",
    "union_tag_not_found": "The request has no type",
    "union_tag_invalid": "There is no request of the type {tag:.40}",
}
_RULES = {
    "missing": "is missing",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "less_than": "must be under {lt:,}",
    "too_short": "must not be empty",
    "too_long": "must have at most {max_length:,} entries",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length:,} characters",
    "string_pattern_mismatch": "must be written like 2027-03",  # only a month has a pattern
    "literal_error": "must be {expected}",
}
_SHAPES = {
    "int": "must be a whole number",
    "bool": "must be true or false",
    "string": "must be text",
    "list": "must be a list",
    "date": "must be a date such as 2027-03-01, or today",
}


def parse(shape: TypeAdapter[Parsed], data: bytes, most_bytes: int) -> Parsed:
    if len(data) > most_bytes:
        raise Refusal(Reason.too_large, what="request", limit=f"{most_bytes} bytes")
    if data.count(b"{") + data.count(b"[") > limits.JSON_DEPTH and _depth(data) > limits.JSON_DEPTH:
        raise Refusal(Reason.malformed, problem=f"JSON may nest {limits.JSON_DEPTH} deep at most.")
    try:
        return shape.validate_json(data)
    except ValidationError as error:
        raise malformed(error) from None


def malformed(error: ValidationError) -> Refusal:
    """The first fault, in words for a person: the validator's own are for programmers."""
    first = error.errors(include_url=False, include_input=False)[0]
    kind, facts = first["type"], first.get("ctx", {})
    names = (part for part in reversed(first["loc"]) if isinstance(part, str) and "[" not in part)
    field = next(names, "")
    if kind == "value_error":  # one of our own sentences
        problem = str(facts["error"])
    elif kind in _ABOUT_THE_WHOLE:
        problem = _ABOUT_THE_WHOLE[kind].format(**facts)
    else:
        rule = _RULES.get(kind) or _SHAPES.get(kind.partition("_")[0], "is not valid")
        problem = f"The value for {field} {rule.format(**facts)}"
    return Refusal(Reason.malformed, field, problem=f"{problem.rstrip('.')[:400]}.")


def request_id(data: bytes) -> int | None:
    """The id of a request that was refused, if it can be read."""
    try:
        request = from_json(data)
    except ValueError:
        return None
    found = request.get("id") if isinstance(request, dict) else None
    return found if type(found) is int else None


def _depth(data: bytes) -> int:
    depth = deepest = 0
    for bracket in re.findall(rb"[][{}]", _STRINGS.sub(b"", data)):
        depth += 1 if bracket in b"[{" else -1
        deepest = max(deepest, depth)
    return deepest
