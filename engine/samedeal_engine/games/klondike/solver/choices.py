"""The steps worth trying from a position. If it can be won, it can be won by these alone."""

import cython

from samedeal_engine.games.klondike.solver.board import Board

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import (
        ALL,
        KINGS,
        next_in_suit,
        pairs,
        previous_in_suit,
        twins,
    )
    from samedeal_engine.search.bits import bit, lowest


class Choices(Board):
    """A position with its untried steps: `builds` go to a column, `ups` to a foundation."""

    def force(self) -> bool:
        """If a safe card can go home at no cost, leave that as the only step."""
        cards = self.face_up & self.bare | self.free
        if self.reach and not self.layout.redeals:
            # Taking the waste's top or the next card buries nothing. Any other talon card would,
            # and in a draw of three any at all shifts the later threes.
            past_top = self.talon & ~(bit(lowest(self.reach) + 1) - 1)
            past_next = past_top & (past_top - 1)
            cards |= self.layout.cards_at(self.reach & ~past_next)
        cards &= self.due & self.safe()
        self.builds, self.ups = 0, bit(lowest(cards)) if cards else 0
        return cards != 0

    def safe(self) -> int:
        """The ranks up to two above the lowest foundation. No column needs such a card: what
        could be built on it can go home instead, and has nothing left to carry.
        """
        return bit(lowest(~self.home) // 4 * 4 + 8) - 1

    def list_all(self) -> None:
        in_reach = self.layout.cards_at(self.reach)
        returnable = self.home & ~self.safe()
        wanted = self.wanted(in_reach, returnable)
        shifts = self.anchors & ~(KINGS & self.layout.bottoms)  # a king gains nothing by moving
        returns = returnable & ~previous_in_suit(self.home)
        self.builds = self.fits & (shifts | in_reach | wanted & (returns | self.free & ~self.bare))

        # A free card can wait to go home until the next card of its suit that is not free can
        # follow it. Those that nothing waits for become safe in the end.
        awaited = 0
        waiting = in_reach | self.face_up & (self.bare | twins(self.free | returnable))
        while waiting:
            waiting = previous_in_suit(waiting) & self.free
            awaited |= waiting
        self.ups = self.due & (self.face_up & self.bare | in_reach | awaited)

    def wanted(self, in_reach: int, returnable: int) -> int:
        """The free cards and foundation cards that there is a reason to bring to a column now.

        Such a step can wait until another needs it, since meanwhile it only takes up room. The
        reasons: to carry an anchor, a card in reach or another wanted card; to take the run off
        a twin that is due; to uncover a wanted card on a foundation.
        """
        wanted = 0
        more = pairs((self.anchors | in_reach) << 4 | self.due & self.face_up) & ~self.bare
        while more:
            wanted |= more
            carriers = pairs((more & (self.free | returnable)) << 4) & ~self.bare
            more = (carriers | next_in_suit(more & returnable) & returnable) & ~wanted
        return wanted

    def list_sequels(self, free_card: int, went_home: bool) -> bool:
        """A free card moves only just before the step that needs it, so list only such steps.

        Says False if this is a position like any other, as that step needs more than this one.
        """
        moved = bit(free_card)
        if went_home and next_in_suit(moved) & self.face_up & ~self.bare:
            return False
        self.list_all()
        self.builds &= 0 if went_home else pairs(moved) >> 4
        self.ups &= next_in_suit(moved) if went_home else twins(moved) & self.face_up
        return True

    def pick(self, shunned: int) -> int:
        """The card to try next: the most promising kind of step, low ranks first."""
        cards = (self.builds | self.ups) & ~shunned or ALL
        builds, ups = self.builds & cards, self.ups & cards
        return lowest(
            builds & self.anchors or ups & self.face_up or builds & ~self.home or ups or builds
        )
