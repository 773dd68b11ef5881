cimport cython
from samedeal_engine.search.cbits cimport bit, count, highest, lowest, u64
from samedeal_engine.search.table cimport Table

cdef int LOST

cdef u64 uncovered(u64 left) noexcept

@cython.final
cdef class Search:
    cdef object position, stop, found
    cdef tuple cards
    cdef Table visited, relaxed
    cdef int keep, steps_a_poll, until_poll, fewest, depth
    cdef bint shortest
    cdef u64 kings, stock_kings, counts
    cdef u64[52] path, partners, supply, wanted

    @cython.locals(end=int, slot=int)
    cpdef run(self, bint shortest)
    @cython.locals(top=u64)
    cdef bint visit(self, u64 left, u64 waste, u64 stock, int redeals, int moves) except -1
    cdef bint go_round(self, u64 free, u64 left, u64 waste, u64 stock, int redeals, int moves) except -1
    cdef bint pair(self, int slot, u64 offered, u64 left, u64 waste, u64 stock, int redeals, int moves) except -1
    cdef bint take(self, u64 slots, u64 left, u64 waste, u64 stock, int redeals, int moves) except -1
    @cython.locals(ahead=u64, spare=u64, before=u64)
    cdef bint is_new(self, u64 left, u64 waste, u64 stock, int redeals, int moves) except -1
    @cython.locals(fewest=int)
    cdef int fewest_removals(self, u64 left, u64 counts) except -1
    cdef void tick(self)
