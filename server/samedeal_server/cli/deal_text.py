"""A deal on a terminal: as a row of a table, or drawn with every card showing."""

import json
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from samedeal_engine import VARIANTS, commitment_of
from samedeal_server.cli.console import Row, cell
from samedeal_server.ids import DailyId

if TYPE_CHECKING:
    from samedeal_server.deals.store import Deal

_WIDTH = 80
_LABEL = 12


def deal_row(daily: DailyId, deal: "Deal") -> Row:
    """Without the seed."""
    return {
        "date": str(daily.date),
        "variant": daily.variant,
        "difficulty": deal.difficulty,
        "par": deal.par,
        "skill": deal.skill,
        "fair": deal.fair,
        "commitment": commitment_of(deal.seed),
    }


def print_deal(
    facts: Row, variant: str, seed: str, line: Sequence[str] | None, as_json: bool
) -> None:
    deck = VARIANTS[variant].deck_of(seed)
    if as_json:
        print(json.dumps({**facts, "deck": deck, "moves": line}))
        return
    rows, piles = VARIANTS[variant].draw(VARIANTS[variant](deck))
    print(*rows, "", *(_labelled(*pile) for pile in piles.items()), "", sep="\n")
    for name, value in facts.items():
        if value is not None:
            print(f"{name:{_LABEL}}{cell(value)}")
    if line:
        print(_labelled(f"{len(line)} moves", line))


def _labelled(label: str, words: Sequence[str]) -> str:
    first, rest = label.ljust(_LABEL), " " * _LABEL
    return textwrap.fill(" ".join(words), _WIDTH, initial_indent=first, subsequent_indent=rest)
