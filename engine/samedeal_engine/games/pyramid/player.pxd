cimport cython
from samedeal_engine.games.pyramid.solver cimport uncovered
from samedeal_engine.search.cbits cimport bit, count, highest, lowest, u64
from samedeal_engine.search.player cimport Player, Taste

cdef u64 DRAW
cdef u64[52] UNDER

@cython.final
cdef class PyramidTaste(Taste):
    cdef public int both, one, neither, strands, ways, rivals, spends
    cdef public int from_waste, last_pass, buried, goes_on

cdef class PyramidPlayer(Player):
    cdef object position, seen
    cdef tuple names
    cdef PyramidTaste taste
    cdef u64 first_left, first_stock, left, waste, stock
    cdef int first_redeals, redeals, end, card_points
    cdef u64[14] of_rank
    cdef u64[32] options

    @cython.locals(moves=int, slots=u64, options=int)
    cdef void play_out(self)
    cdef inline void lay_out(self) noexcept
    @cython.locals(found=int)
    cdef inline int find_options(self) noexcept
    cdef inline bint can_draw(self) noexcept
    cdef inline u64 any_of(self, int options) noexcept
    @cython.locals(best=u64, best_worth=int)
    cdef inline u64 favourite(self, int options) noexcept
    @cython.locals(worth=int, ways=int, rank=int)
    cdef inline int worth(self, u64 slots) noexcept
    @cython.locals(ways=int)
    cdef inline int pairings(self, u64 these, u64 those) noexcept
