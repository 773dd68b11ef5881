"""A line of moves as numbered steps that a person can follow."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from samedeal_engine.cards import RANKS, SUITS
from samedeal_engine.games import variant_of
from samedeal_engine.position import Move, Position

_SYMBOLS = "♣♦♥♠"
_CARD = re.compile(rf"\b([{RANKS}])([{SUITS}])\b")


def steps_text(position: Position, moves: Sequence[Move], encoding: str) -> list[str]:
    """Suits are letters where the encoding has no symbols for them."""
    has_symbols = _SYMBOLS.encode(encoding, "replace").decode(encoding) == _SYMBOLS
    suits = dict(zip(SUITS, _SYMBOLS if has_symbols else SUITS, strict=True))
    return [
        f"{number:7}. " + _CARD.sub(lambda card: card[1].replace("T", "10") + suits[card[2]], step)
        for number, step in enumerate(_steps(position, moves), start=1)
    ]


def _steps(position: Position, moves: Sequence[Move]) -> Iterator[str]:
    """Each ends with a move that names a card, by which one can find one's place again."""
    parts = []
    for words, same in groupby(_worded(position, moves)):
        times = len(list(same))
        parts.append(words if times == 1 else f"{words} {times} times")
        if _CARD.search(words):
            yield ", then ".join(parts)
            parts = []
    if parts:
        yield ", then ".join(parts)


def _worded(position: Position, moves: Sequence[Move]) -> Iterator[str]:
    word = variant_of(position).word
    for move in moves:
        yield word(position, move)
        position = position.play(move)
