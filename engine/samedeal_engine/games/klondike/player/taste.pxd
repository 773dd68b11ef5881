cimport cython
from samedeal_engine.games.klondike.player.spread cimport Spread
from samedeal_engine.games.klondike.solver.masks cimport KINGS, next_in_suit, pairs, twins
from samedeal_engine.search.cbits cimport bit, count, lowest, u64
from samedeal_engine.search.player cimport Taste

@cython.final
cdef class KlondikeTaste(Taste):
    cdef public int turn_at_once, turn_second, turn_third, dead_talon, reach_fits, reach_due
    cdef public int later_fits, later_due, later_safe, fits_next, due_next, table_due, buried_due
    cdef public int unseen_fits, unseen_due, draw, turn, turn_depth, empty, take_back, take
    cdef public int take_draws, take_last, take_passing, take_loses, build_rank, build_spare
    cdef public int blocks_unseen, blocks_talon, covers_turner, child_unseen, child_turner
    cdef public int grandchild_turner, found_lead, found_needed, found_unneeded
    cdef public int found_before_turner, found_turner, found_talon, found_safe

    @cython.locals(fits_next=u64)
    cdef int of_position(self, Spread then) noexcept
    cdef int of_taking(self, Spread now, Spread then, int card) noexcept
    cdef int of_building(self, Spread now, Spread then, int card) noexcept
    @cython.locals(worth=int)
    cdef int of_founding(self, Spread now, int card) noexcept
