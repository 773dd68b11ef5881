"""Whether one name is only another way to spell a second: `R.u.d.e`, `RUUDÉ`, `rud3`, `Rude 2`."""

import unicodedata
from itertools import groupby

import regex

from samedeal_server.players.service.lookalikes import prototypes

# Digits, signs, and Cyrillic and Greek letters, under the Latin letter that they can pass for.
# This is looser than Unicode's list, which has only those that look the same.
_LOOKALIKES = {
    "a": "4@\u0430\u03b1",
    "b": "8\u0432\u044c\u03b2",
    "c": "\u0441",
    "d": "\u0501\u0111",
    "e": "3€\u0435\u03b5",
    "h": "\u043d\u04bb\u03b7",
    "i": "1!|l\u0142\u0131\u0456\u04cf\u03b9",
    "j": "\u0458",
    "k": "\u043a\u03ba",
    "m": "\u043c\u03bc",
    "n": "\u03bd",
    "o": "0\u00f8\u043e\u03bf",
    "p": "\u0440\u03c1",
    "s": "5$\u0455",
    "t": "7\u0442\u03c4",
    "x": "\u0445\u03c7",
    "y": "\u0443\u03c5",
}
_AS_LATIN = {ord(other): latin for latin, others in _LOOKALIKES.items() for other in others}


def without_accents(text: str) -> str:
    """And in lower case, so that `zoe` finds Zoé."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_respelling(name: str, other: str) -> bool:
    return not _readings(name).isdisjoint(_readings(other))


def _readings(name: str) -> set[str]:
    seen = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", name)
    as_it_looks = "".join(c if c.isascii() else prototypes().get(c, c) for c in seen)
    return _letter_readings(seen) | _letter_readings(as_it_looks)


def _letter_readings(name: str) -> set[str]:
    """A digit or a sign may stand for a letter, or be mere padding."""
    text = without_accents(name)
    letters = "".join(filter(_is_letter, text))
    if not letters:
        return {"".join(text.split())}
    unpadded = text[text.index(letters[0]) : text.rindex(letters[-1]) + 1]
    return set(map(_skeleton, (text, unpadded, letters)))


def _skeleton(text: str) -> str:
    return "".join(letter for letter, _ in groupby(filter(_is_letter, text.translate(_AS_LATIN))))


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"  # many scripts write vowels as marks
