cimport cython
from samedeal_engine.games.klondike.solver.masks cimport (
    KINGS, bare_pairs, next_in_suit, previous_in_suit
)
from samedeal_engine.search.cbits cimport bit, count, highest, lowest, u64

@cython.final
cdef class Talon:
    cdef int draw_size
    cdef bint redeals
    cdef int cards[24]
    cdef int places[52]
    cdef u64 before[25]

@cython.final
cdef class Spread:
    cdef Talon talon
    cdef u64 home, face_up, turners, roots, unseen, in_talon, reach, later, bare, fits, due
    cdef u64 firsts, seconds, thirds, places
    cdef int stock_start, columns
    cdef bint looking

    cdef void add_to_talon(self, int place, int card) noexcept
    cdef void draw_unseen(self) noexcept
    cdef void copy(self, Spread other) noexcept
    cdef void move(self, int card, bint goes_home) noexcept
    cdef void find_reach(self) noexcept
    cdef void survey(self) noexcept
    cdef u64 waste(self) noexcept
    cdef u64 waste_top(self) noexcept
    cdef u64 safe(self) noexcept
    cdef u64 returnable(self) noexcept
    cdef int draws_to(self, int card) noexcept
    @cython.locals(nearest=u64)
    cdef u64 next_playable(self) noexcept
    cdef bint is_sure_win(self) noexcept
