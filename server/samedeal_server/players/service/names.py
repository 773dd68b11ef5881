"""Names of players and groups: any script, but nothing unseen and nothing that turns text round."""

import unicodedata

import regex  # its Unicode tables have the properties below, and are newer than Python's

from samedeal_server.limits import NAME_CHARACTERS
from samedeal_server.refusals import Reason, Refusal

_BLANK_SYMBOLS = r"\u2800\ufffc\U0001d159"
# Unicode sets room aside for pictures, so an emoji newer than the tables is not refused.
_CONTROLS = r"[\p{C}--\p{ExtPict}]\p{Zl}\p{Zp}"
_UNSEEN = rf"[{_CONTROLS}\p{{Default_Ignorable_Code_Point}}{_BLANK_SYMBOLS}]"
_JOINER = r"[\u200c\u200d]"
_CURSIVE = r"[\p{L}&&[\p{Arabic}\p{jt=D}\p{jt=R}\p{jt=L}\p{jt=C}]]"
_INDIC = r"[\P{InSC=Other}&&[\p{L}\p{M}]]"
_MONGOLIAN = r"[\p{Mongolian}&&\p{L}]"
_FREE_VARIATION = r"[\p{Mongolian}&&\p{Variation_Selector}]"
# England, Scotland and Wales. Fonts draw no other flag of tags, so it would be hidden text.
_FLAG_TAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in region)
    for region in ("gbeng", "gbsct", "gbwls")
)

# Unseen characters, each in the places where it shapes its neighbours.
_SHAPING = (
    # Emoji (UTS 51): picture or text, joined pictures, and flags.
    r"(?<=[\p{Emoji}\p{So}])[\ufe0e\ufe0f]",
    r"(?<=[\p{ExtPict}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{ExtPict})",
    rf"(?<=\U0001f3f4)(?:{_FLAG_TAGS})\U000e007f",
    # Joiners (UAX 31), widened to how people type: within a cursive word or at its edge,
    rf"(?<={_CURSIVE}\p{{Mn}}*){_JOINER}(?=\p{{Mn}}*{_CURSIVE})",
    r"(?<=\p{jt=D}\p{Mn}*)\u200d|\u200d(?=[\p{jt=D}\p{jt=R}])",
    # after a virama, and before a virama or a vowel sign, as in Bengali, Sinhala and Khmer.
    rf"(?<=\p{{L}}\p{{M}}*\p{{ccc=Virama}}){_JOINER}",
    rf"(?<={_INDIC}){_JOINER}(?=[{_INDIC}&&\p{{M}}])",
    # Variation sequences, in the scripts that have them.
    rf"(?<={_MONGOLIAN}){_FREE_VARIATION}",
    rf"(?<={_MONGOLIAN}{_FREE_VARIATION}?)\u180e(?={_MONGOLIAN})",
    r"(?<=\p{Ideographic})[\U000e0100-\U000e01ef]",
    r"(?<=[\p{Ideographic}\p{Sm}\p{Myanmar}\p{Phags_Pa}\p{Manichaean}\p{Egyp}])[\ufe00-\ufe0d]",
)
_SHAPING_OR_UNSEEN = regex.compile("|".join((*_SHAPING, f"(?P<unseen>{_UNSEEN})")), regex.V1)
# A narrow space before a Mongolian suffix gives it its form.
_SPACES = regex.compile(rf"(?!(?<=\p{{Mongolian}})\u202f{_MONGOLIAN})\p{{Zs}}+", regex.V1)
_STRAY_MARKS = regex.compile(rf"^\p{{M}}|(?:\p{{M}}{_JOINER}?){{5}}")


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip(" "))
    if not 1 <= len(name) <= NAME_CHARACTERS:
        raise Refusal(Reason.bad_name, problem=f"it needs 1 to {NAME_CHARACTERS} characters")
    for found in _SHAPING_OR_UNSEEN.finditer(name):
        if unseen := found["unseen"]:
            problem = f"U+{ord(unseen):04X} is invisible or changes the direction of text"
            raise Refusal(Reason.bad_name, problem=problem)
    if _STRAY_MARKS.search(name):
        raise Refusal(Reason.bad_name, problem="it has accents that belong to no letter")
    return name
