"""Cards, and the deck and commitment that a seed stands for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from hashlib import sha256

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CARDS: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
SUIT = {card: SUITS.index(card[1]) for card in CARDS}
BIT = {card: 1 << index for index, card in enumerate(CARDS)}
ALL_CARDS = sum(BIT.values())

MAX_SEED_CHARACTERS = 128

_SEPARATORS = ",;|\"'`[]\ufeff\u200b"
# What it drops are the marks that ask for a suit to be drawn as text or as an emoji.
_PLAINER = str.maketrans(
    "♣♧♦♢♥♡❤♠♤" + _SEPARATORS, "CCDDHHHSS" + " " * len(_SEPARATORS), "\ufe0e\ufe0f"
)
_TEN = re.compile(f"10(?=[{SUITS}])")
_RUN_TOGETHER = re.compile(f"(?:[{RANKS}][{SUITS}]){{2,{len(CARDS)}}}")


def is_red(card: Card) -> bool:
    return card[1] in "DH"


# The two cards that may lie on each card, in a column that goes down in alternating colours.
BUILDS = {
    base: tuple(c for c in CARDS if RANK[c] == RANK[base] - 1 and is_red(c) != is_red(base))
    for base in CARDS
}


def drawn(card: Card, face_down: bool) -> str:
    """On a terminal, where a hidden card is shown too."""
    return f"({card})" if face_down else f" {card} "


def mask_of(cards: Iterable[Card]) -> int:
    """A set of cards as one integer."""
    return sum(map(BIT.__getitem__, cards))


def check_seed(seed: str) -> str:
    if not 1 <= len(seed) <= MAX_SEED_CHARACTERS:
        raise ValueError(f"A seed has 1 to {MAX_SEED_CHARACTERS} characters, not {len(seed)}.")
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise ValueError("A seed must be valid Unicode text.") from None
    return seed


def deck_of(seed: str) -> Deck:
    check_seed(seed)
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def commitment_of(seed: str) -> str:
    return sha256(f"{check_seed(seed)}:commit".encode()).hexdigest()


def typed_cards(text: str) -> list[str]:
    """The words of a text, with each card as its code: `10♠, ah` gives TS and AH."""
    text = unicodedata.normalize("NFKC", text).upper().translate(_PLAINER)
    words = _TEN.sub("T", text).split()
    if BIT.keys() >= set(words):
        return words
    return [
        part
        for word in words
        for part in (re.findall("..", word) if _RUN_TOGETHER.fullmatch(word) else [word])
    ]


def not_a_card(word: str) -> str:
    return f"{word[:12]!r} is not a card; the ten of hearts is TH or 10H."


def check_deck(cards: Sequence[str]) -> Deck:
    if len(cards) == len(CARDS) and BIT.keys() == set(cards):
        return tuple(cards)
    for place, card in enumerate(cards):
        if card not in BIT:
            raise ValueError(not_a_card(card))
        if card in cards[:place]:
            raise ValueError(f"{card} is in the deck twice.")
    raise ValueError(f"A deck has {len(CARDS)} cards, not {len(cards)}.")
