"""Deals and lines that put the table in the state that a test needs."""

from samedeal_engine import VARIANTS
from samedeal_engine.cards import deck_of
from samedeal_engine.position import after
from tests.rigs.site import SEED, winning_line

RELAXED = "klondike-relaxed"
# SEED is the day's, so a game on it is secret. One on this TriPeaks deal is public.
PUBLIC_SEED = "ref-0001"
TAP_SEED = "tap-3771"
# Each of these is the move that a tap makes. After the last, only foundation moves are left.
TAPS = """
AC:F 2H:3 8C:4 4S:2 9H:5 AS:F JH:4 TC:4 QC:6 draw draw AD:F draw 3D:2 draw draw draw 2S:F draw AH:F
2H:F 3H:F KD:1 TS:7 draw TH:5 draw draw 3S:F draw 2C:F 3C:F QS:1 JD:1 draw 9S:4 draw draw draw 8D:4
draw draw draw 2D:F 3D:F 4S:F draw 4C:F draw 4H:F 5H:F KH:2 7H:2 9D:1 9C:5 6H:F 5C:6 5C:F 5S:6 5S:F
draw 7S:4 draw draw 8H:5 7C:5 draw 6C:2 6C:F 7C:F redeal draw QD:7 JS:7 draw 4D:F draw 5D:F 6D:F
KS:6 6S:F 7H:F 7S:F 8H:F draw KC:7 QH:7 7D:F
"""
TAP_LINE = TAPS.split()


def position(variant, seed, moves=()):
    return after(VARIANTS[variant](deck_of(seed)), moves)


def deal_to_tap(variant):
    """A seed, and the moves that win it with taps alone."""
    return (TAP_SEED, TAP_LINE) if variant == RELAXED else (SEED, winning_line(variant))


def tap_line_until(wanted):
    """The shortest start of TAP_LINE whose position is wanted."""
    starts = (TAP_LINE[:depth] for depth in range(len(TAP_LINE) + 1))
    return next(line for line in starts if wanted(position(RELAXED, TAP_SEED, line)))


def losing_line():
    """TriPeaks' SEED: the whole stock first, then whatever is left to play."""
    line = ["draw"] * 23
    while moves := position("tripeaks", SEED, line).moves():
        line.append(moves[0])
    return line
