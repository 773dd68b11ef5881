"""What the Klondike player likes in a step, and in the position that the step leaves."""

import cython

from samedeal_engine.games.klondike.player.spread import Spread
from samedeal_engine.search.player import Taste

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import KINGS, next_in_suit, pairs, twins
    from samedeal_engine.search.bits import bit, count, lowest


class KlondikeTaste(Taste):
    def of_position(self, then: Spread) -> int:
        builds = then.reach & then.fits
        foundable = then.reach | then.face_up & then.bare
        # What fits a column, or is due on a foundation, after one more step, and after two.
        fits_next = pairs(builds) >> 4 | (KINGS if then.roots & ~KINGS & then.fits else 0)
        due_next = next_in_suit(then.due & foundable)
        by_third = pairs(then.reach & fits_next) >> 4 | next_in_suit(due_next & foundable)
        at_once = then.turners & (then.fits | then.due & then.bare)
        second = then.turners & ~at_once & (fits_next | due_next)
        worth = self.turn_at_once * count(at_once) + self.turn_second * count(second)
        if then.turners & by_third and not at_once | second:
            worth += self.turn_third
        if not then.reach & (then.fits | then.due):
            worth += self.dead_talon
        return (
            worth
            + self.reach_fits * count(builds)
            + self.reach_due * count(then.reach & then.due)
            + self.later_fits * count(then.later & then.fits)
            + self.later_due * count(then.later & then.due)
            + self.later_safe * count(then.later & then.safe())
            + self.fits_next * count(then.reach & fits_next & ~builds)
            + self.due_next * count(due_next & foundable)
            + self.table_due * count(then.due & then.face_up & then.bare)
            + self.buried_due * count(then.due & then.face_up & ~then.bare)
            + self.unseen_fits * count(then.unseen & then.fits)
            + self.unseen_due * count(then.unseen & then.due)
        )

    def of_taking(self, now: Spread, then: Spread, card: int) -> int:
        """From the talon."""
        moved = bit(card)
        lost = now.later & ~moved & ~then.later & (then.fits | then.due)
        return (
            self.take
            + self.take_draws * now.draws_to(card)
            + self.take_last * (then.places >> then.stock_start == 0)
            + self.take_passing * (moved & now.later == 0)
            + self.take_loses * count(lost)
        )

    def of_building(self, now: Spread, then: Spread, card: int) -> int:
        """From the talon to a column."""
        moved = bit(card)
        blocked_twin, children = twins(moved) & ~then.fits, pairs(moved) >> 4
        return (
            self.build_rank * (card // 4)
            + self.build_spare * (moved & then.fits != 0)
            + self.blocks_unseen * (blocked_twin & now.unseen != 0)
            + self.blocks_talon * (blocked_twin & now.in_talon != 0)
            + self.covers_turner * (pairs(moved << 4) & now.turners & ~then.bare != 0)
            + self.child_unseen * count(children & now.unseen)
            + self.child_turner * (children & now.turners & ~now.fits != 0)
            + self.grandchild_turner * (children >> 4 & now.turners != 0)
        )

    def of_founding(self, now: Spread, card: int) -> int:
        moved = bit(card)
        children = pairs(moved) >> 4
        waiting = now.unseen | now.in_talon | now.turners | now.roots
        worth = (
            self.found_lead * (card // 4 - lowest(~now.home) // 4)
            + self.found_needed * count(children & now.turners)
            + self.found_unneeded * (children & waiting == 0)
            + self.found_before_turner * (next_in_suit(moved) & now.turners != 0)
        )
        if moved & now.turners:
            return worth + self.found_turner
        if moved & now.in_talon:
            return worth + self.found_talon + self.found_safe * (moved & now.safe() != 0)
        return worth
