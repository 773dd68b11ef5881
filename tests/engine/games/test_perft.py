"""Counts of move sequences, from a second, naive statement of the rules and as fixed numbers."""

import pytest

from samedeal_engine import VARIANTS, deck_of

RANKS = "A23456789TJQK"
# Variant, depth, and the number of sequences of that many moves from the deal of ref-0002.
COUNTS = [
    ("tripeaks", 14, 6944),
    ("klondike-relaxed", 9, 19476),
    ("klondike-draw3", 9, 32757),
    ("klondike-draw1", 8, 7193),
]


def rank(card):
    return RANKS.index(card[0])


def naive_tripeaks(peaks, top, stock, depth):
    if depth == 0:
        return 1
    covers = [3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26]
    total = naive_tripeaks(peaks, stock[0], stock[1:], depth - 1) if stock else 0
    for place, card in enumerate(peaks):
        bare = place >= 18 or not any(peaks[covers[place] :][:2])
        if card and bare and abs(rank(card) - rank(top)) in (1, 12):
            rest = (*peaks[:place], None, *peaks[place + 1 :])
            total += naive_tripeaks(rest, card, stock, depth - 1)
    return total


def naive_klondike(piles, hidden, size, redeals, depth):
    """Piles 0-6 are the columns, then come the four foundations, the waste and the stock."""
    if depth == 0:
        return 1
    hidden = hidden - {pile[-1] for pile in piles[:7] if pile}
    waste, stock = piles[11:]
    changes = [{11: waste + stock[:size], 12: stock[size:]}] if stock else []
    changes += [{11: (), 12: waste}] if redeals and waste and not stock else []
    for source, pile in enumerate(piles[:12]):
        for cut, card in enumerate(pile):
            last = cut == len(pile) - 1
            if card in hidden or (source >= 7 and not last):
                continue
            targets = [n for n in range(7) if builds(card, piles[n])]
            home = 7 + "CDHS".index(card[1])
            targets += [home] if last and rank(card) == len(piles[home]) else []
            changes += [{source: pile[:cut], n: piles[n] + pile[cut:]} for n in targets]
    children = ([change.get(n, pile) for n, pile in enumerate(piles)] for change in changes)
    return sum(naive_klondike(child, hidden, size, redeals, depth - 1) for child in children)


def builds(card, column):
    if not column:
        return card[0] == "K"
    return rank(column[-1]) == rank(card) + 1 and (card[1] in "DH") != (column[-1][1] in "DH")


def naive_count(variant, deck, depth):
    if variant == "tripeaks":
        return naive_tripeaks(deck[:28], deck[28], deck[29:], depth)
    order = [column for row in range(7) for column in range(row, 7)]
    piles = [tuple(deck[n] for n in range(28) if order[n] == column) for column in range(7)]
    size, redeals = 3 if variant == "klondike-draw3" else 1, variant != "klondike-draw1"
    return naive_klondike([*piles, *[()] * 5, deck[28:]], set(deck[:28]), size, redeals, depth)


def count(position, depth):
    if depth == 0:
        return 1
    return sum(count(position.play(move), depth - 1) for move in position.moves())


@pytest.mark.parametrize(("variant", "depth", "expected"), COUNTS)
def test_the_number_of_move_sequences_never_changes(variant, depth, expected):
    deck = deck_of("ref-0002")
    assert count(VARIANTS[variant](deck), depth) == naive_count(variant, deck, depth) == expected
