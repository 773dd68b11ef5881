cimport cython
from samedeal_engine.search.cbits cimport bit, lowest, u64
from samedeal_engine.games.klondike.solver.board cimport Board
from samedeal_engine.games.klondike.solver.masks cimport (
    ALL, KINGS, next_in_suit, pairs, previous_in_suit, twins
)

cdef class Choices(Board):
    cdef u64 builds, ups

    cdef bint force(self) noexcept
    cdef u64 safe(self) noexcept
    cdef void list_all(self) noexcept
    cdef u64 wanted(self, u64 in_reach, u64 returnable) noexcept
    cdef bint list_sequels(self, int free_card, bint went_home) noexcept
    cdef int pick(self, u64 shunned) noexcept
