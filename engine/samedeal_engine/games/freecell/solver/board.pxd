cimport cython
from samedeal_engine.search.cbits cimport bit, count, lowest, u64
from samedeal_engine.search.player cimport Taste

cdef u64 ALL, CLUBS, BLACK, EVEN
cdef int HOME, CELL, FLOOR
cdef dict _NUMBER

@cython.final
cdef class BoardTaste(Taste):
    cdef public int move, away, floor, column, cell, crowded, no_place, stranded, in_the_way
    cdef public int covers, covers_each, covers_suit
    cdef public int loose, loose_covers, loose_covers_suit, loose_on_low

@cython.final
cdef class Board:
    cdef BoardTaste taste
    cdef u64 home, cells, floor, on_first, on_second, tops
    cdef int lying
    cdef int[52] under
    cdef u64[52] beneath, above

    cdef u64 wanted(self) noexcept
    cdef u64 safe(self) noexcept
    @cython.locals(found=u64)
    cdef u64 heads(self, int longest) noexcept
    cdef void play(self, int card, int target) noexcept
    @cython.locals(safe=u64)
    cdef void sweep(self) noexcept
    cdef inline void lift(self, int card) noexcept
    cdef inline void link(self, int card, int base) noexcept
    cdef inline int base_of(self, int card) noexcept
    @cython.locals(in_the_way=u64)
    cdef int cost(self) noexcept
    @cython.locals(run=u64)
    cdef inline int run_burden(self, int card) noexcept
    @cython.locals(own_suit=int)
    cdef inline int burden(self, int card, u64 pile) noexcept
    cdef inline int floor_cost(self, int card) noexcept
    @cython.locals(own_suit=int, low=int)
    cdef inline int loose_cost(self, int card) noexcept

cdef u64 twin(u64 cards) noexcept
cdef u64 opposite(u64 cards) noexcept
cdef u64 fitting(u64 bases) noexcept
