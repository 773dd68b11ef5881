"""No text is missing in any language, on any page: the table's and the admin's included."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import samedeal_web
from samedeal_engine import VARIANTS
from samedeal_server.refusals import Reason

STATIC = Path(samedeal_web.__file__).parent / "static"
LANGUAGES = ("en", "fr", "pt")
FAMILIES = sorted({variant.family for variant in VARIANTS.values()})
NAMESPACES = [
    *sorted({f"locales/LANGUAGE/{path.name}" for path in STATIC.glob("locales/*/*.js")}),
    *(
        f"games/{family}/{name}.js"
        for family in FAMILIES
        for name in ("about", "lessons/LANGUAGE", "reasons/LANGUAGE", "words/LANGUAGE")
    ),
]
CODE = {
    path.relative_to(STATIC).as_posix(): path.read_text()
    for path in STATIC.rglob("*.js")
    if "locales" not in path.parts
}
STRING = r'"(?:[^"\\\n]|\\.)*"'


def entries(language, namespace):
    source = (STATIC / namespace.replace("LANGUAGE", language)).read_text()
    if block := re.search(rf"^    {language}: {{\n(.*?)^    }},", source, re.MULTILINE | re.DOTALL):
        source = "export default {\n" + re.sub("(?m)^    ", "", block[1]) + "};"
    entry = re.compile(rf"^  (\w+|{STRING}):\s+({STRING}),?$", re.MULTILINE)
    unread = re.sub(r"^ *//.*", "", entry.sub("", source), flags=re.MULTILINE)
    assert unread.split() == ["export", "default", "{", "};"], "not a flat object of strings"
    return [(key.strip('"'), json.loads(text)) for key, text in entry.findall(source)]


def english_keys():
    return [key for namespace in NAMESPACES for key, _ in entries("en", namespace)]


def callable_keys():
    """A plural's two keys are asked for by their stem."""
    return {re.sub(r"\.(one|other)$", "", key) for key in english_keys()}


def first_arguments(source):
    """The source of the key in each call of `t`."""
    for call in re.finditer(r"(?<![\w.])t\(", source):
        depth = 0
        for end in range(call.end(), len(source)):
            depth += (source[end] in "({[") - (source[end] in ")}]")
            if depth < 0 or (depth == 0 and source[end] == ","):
                yield source[call.end() : end]
                break


def keys_asked_for(argument):
    """Patterns for the keys that an argument can come to."""
    for template in re.findall(r"`([^`]*)`", argument):
        parts = re.split(r"\$\{(.*?)\}", template, flags=re.DOTALL)
        choices = re.findall(r'[?:]\s+"([^"]+)"', parts[1]) if len(parts) == 3 else []
        yield from (re.escape(parts[0] + choice + parts[2]) for choice in choices)
        yield ".+".join(map(re.escape, parts[::2]))
    outside = re.sub(r"`[^`]*`", "", argument)
    yield from map(re.escape, re.findall(r'(?:^|[?:])\s*"([^"]+)"', outside))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_every_key_with_the_same_placeholders(language):
    def shapes(language):
        return {
            (namespace, key): set(re.findall(r"\{\w+\}", text))
            for namespace in NAMESPACES
            for key, text in entries(language, namespace)
            if text.strip()
        }

    assert shapes(language) == shapes("en")


def test_no_key_hides_another():
    assert [key for key, count in Counter(english_keys()).items() if count > 1] == []


def test_a_plural_has_both_forms():
    keys = english_keys()
    stems = [
        {key.removesuffix(form) for key in keys if key.endswith(form)}
        for form in (".one", ".other")
    ]
    assert stems[0] == stems[1]


def test_every_key_that_the_code_asks_for_exists():
    keys = callable_keys()
    asked = {
        (file, pattern)
        for file, source in CODE.items()
        for argument in first_arguments(source)
        for pattern in keys_asked_for(argument)
    }
    assert ("pages/home.js", r"home\.title") in asked
    missing = [ask for ask in asked if not any(re.fullmatch(ask[1], key) for key in keys)]
    assert missing == []


def test_every_refusal_has_a_text():
    assert {f"error.{name}" for name in Reason.__members__} - callable_keys() == set()


def test_every_variant_has_a_name_and_a_description():
    wanted = {f"variant.{variant}{part}" for variant in VARIANTS for part in ("", ".about")}
    assert wanted - callable_keys() == set()
