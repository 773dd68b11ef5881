cimport cython
from samedeal_engine.search.cbits cimport bit, highest, lowest, u64
from samedeal_engine.games.klondike.solver.masks cimport ALL, KINGS, bare_pairs, next_in_suit

@cython.final
cdef class Layout:
    cdef bint redeals
    cdef int waste_size
    cdef u64 home, face_up, anchors, bottoms, places
    cdef u64[52] under, home_weight, leave_weight
    cdef int place[52]
    cdef int talon[24]

    @cython.locals(cards=u64)
    cdef u64 cards_at(self, u64 places) noexcept
    cdef u64 reach(self, u64 talon, int stock_start) noexcept

cdef u64 every_third(u64 places) noexcept

cdef class Board:
    cdef Layout layout
    cdef u64 key, home, face_up, anchors, free, bare, fits, due  # masks of cards, but for the key
    cdef u64 talon, reach  # masks of places

    cdef void start(self, int ordered) noexcept
    cdef void follow(self, Board before, int card, bint goes_home) noexcept
    cdef void _survey(self) noexcept
