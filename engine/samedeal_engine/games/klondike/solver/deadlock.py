"""Proves many losses without a search, by playing a game in which no move has a drawback.

Each mask here holds the cards for which something could ever come true, and only grows. A card
that has been face up stays so, even once it is home, and no card that moves covers another. What
still blocks is what lies on the table now: face-down cards, built cards until they can go home,
and the talon's order. Every real line is a line of this game, so a loss here is a real loss.
"""

import cython

from samedeal_engine.games.klondike.solver.board import Board, Layout

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import (
        ALL,
        KINGS,
        bare_pairs,
        next_in_suit,
        previous_in_suit,
    )
    from samedeal_engine.search.bits import bit, highest, lowest


def is_deadlocked(board: Board) -> bool:
    layout = board.layout
    home, face_up, anchors = board.home, board.face_up, board.anchors
    built = face_up & ~anchors
    kings_fit = board.fits & KINGS
    at_hand, reach, out_of_hand = board.free, board.reach, board.talon
    if layout.redeals:
        at_hand |= layout.cards_at(reach)
        out_of_hand &= ~reach
    elif reach:
        reach = out_of_hand & ~(bit(lowest(reach)) - 1)

    # Once no card is face down or out of hand, the lowest card left can always go home.
    while anchors & ~layout.bottoms or out_of_hand:
        bare = bare_pairs(face_up, built & ~home)
        fits = bare >> 4 | kings_fit
        due = next_in_suit(home) | 0b1111
        arriving = due & (at_hand | face_up & bare) & ~home
        home |= arriving
        # A card comes down from a foundation only after those that lie on it now.
        returnable = home & ~previous_in_suit(board.home & ~face_up)
        placed = fits & (at_hand | returnable) & ~face_up
        leaving = anchors & (home | fits & ~(KINGS & layout.bottoms))
        if leaving & layout.bottoms or arriving & built & KINGS:
            kings_fit = KINGS

        if arriving | placed | leaving:
            anchors ^= leaving
            while leaving:
                anchors |= layout.under[lowest(leaving)]
                leaving &= leaving - 1
            face_up |= placed | anchors
        elif layout.redeals:
            gained = reach_after_plays(layout, board.talon, reach, fits | due) & out_of_hand
            if not gained:
                return home != ALL
            reach |= gained
            out_of_hand ^= gained
            at_hand |= layout.cards_at(gained)
        else:
            # One pass: a draw buries a card, so draw only as far as the first that can be played.
            reach = from_first_playable(layout, reach, fits | due)
            if not reach:
                return home != ALL
            place = lowest(reach)
            reach ^= bit(place)
            out_of_hand ^= bit(place)
            at_hand |= bit(layout.talon[place])
            if out_of_hand & (bit(place) - 1):
                reach |= bit(highest(out_of_hand & (bit(place) - 1)))
    return False


def from_first_playable(layout: Layout, places: int, playable: int) -> int:
    while places and not playable & bit(layout.talon[lowest(places)]):
        places &= places - 1
    return places


def reach_after_plays(layout: Layout, talon: int, reach: int, playable: int) -> int:
    """Every place that a draw of three might reach, once playable cards in reach are taken.

    Only the first two count. Before the second, the talon is short of the first card or of none;
    past it, the threes may start anywhere, so all is taken to be in reach.
    """
    reach = from_first_playable(layout, reach, playable)
    if not reach:
        return 0
    first = lowest(reach)
    found = layout.reach(talon ^ bit(first), first)
    reach = from_first_playable(layout, reach ^ bit(first), playable)
    if reach:
        second = lowest(reach)
        found |= layout.reach(talon ^ bit(second), second) | talon & ~(bit(second) - 1)
    return found
