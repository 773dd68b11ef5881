cimport cython
from samedeal_engine.search.cbits cimport bit, lowest, u64
from samedeal_engine.games.tripeaks.solver.peaks cimport Peaks, face_up

cdef int DRAWING

@cython.final
cdef class WinSearch(Peaks):
    cdef int[13] on_peaks, in_stock

    @cython.locals(shape=u64, place=int)
    cpdef run(self)
    cdef bint wins(self, u64 shape, int top, int turn) except -1
    @cython.locals(turns_left=u64)
    cdef bint is_new(self, u64 shape, int top, int turn) except -1
    cdef bint wins_by(self, u64 playable, u64 shape, int turn, int draws) except -1
    cdef bint draw(self, u64 waiting, u64 shape, int turn) except -1
    @cython.locals(spare=int, missing=int, rank=int, above=int)
    cdef bint lacks_neighbours(self, int top) noexcept
