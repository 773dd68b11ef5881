cimport cython
from samedeal_engine.games.tripeaks.solver.peaks cimport covered_by, face_up
from samedeal_engine.search.cbits cimport bit, count, lowest, u64
from samedeal_engine.search.player cimport Player, Taste

cdef int DRAW

@cython.final
cdef class TriPeaksTaste(Taste):
    cdef public int draw, draw_streak, first_turns, points, peak, turned, turned_spare, going_on
    cdef public int half_uncovered, side_by_side, two_ranks, three_ranks, four_ranks, doubled
    cdef public int takers, blocking

# The class cannot be final, as it overrides a method. Its inline ones are called directly too.
cdef class TriPeaksPlayer(Player):
    cdef object position
    cdef TriPeaksTaste taste
    cdef u64 first_left, left, in_sight
    cdef int first_streak, first_score, end, peak_bonus, last_peak_bonus
    cdef int top, stock, streak, all_to_come
    cdef bint may_pass
    cdef u64 fits[13]
    cdef int to_come[13]

    @cython.locals(moves=int, place=int)
    cdef void play_out(self)
    cdef inline void lay_out(self) noexcept
    cdef inline void take(self, int place) noexcept
    cdef inline void show(self, int rank) noexcept
    cdef inline int any_of(self, u64 places) noexcept
    @cython.locals(best_worth=int)
    cdef inline int favourite(self, u64 playable) noexcept
    @cython.locals(best=int)
    cdef inline int best_run(self, u64 left, int top, int streak) noexcept
    @cython.locals(ranks=u64, doubled=u64)
    cdef inline int worth(self, u64 left, int top, int streak) noexcept
    @cython.locals(takers=int, total=int)
    cdef inline int blocking(self, u64 places, u64 ranks) noexcept
    cdef inline int to_come_beside(self, int rank) noexcept
    @cython.locals(total=int)
    cdef inline int to_come_of(self, u64 ranks) noexcept

cdef int above(int rank) noexcept
cdef int below(int rank) noexcept
cdef u64 raised(u64 ranks) noexcept
