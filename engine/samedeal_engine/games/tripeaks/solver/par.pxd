cimport cython
from samedeal_engine.search.cbits cimport bit, lowest, u64, words
from samedeal_engine.search.table cimport Table
from samedeal_engine.games.tripeaks.solver.peaks cimport Peaks, face_up

cdef int SHAPES, LONG_STREAK

@cython.final
cdef class ParSearch(Peaks):
    cdef int count, turn, origin
    cdef list memory
    cdef u64 *shapes
    cdef u64 *scores
    cdef u64 *improved
    cdef u64 *origins

    @cython.locals(last_opened=int[13], streak=int)
    cpdef list run(self)
    cdef u64* allocate(self, int size) except NULL
    cdef int number(self, u64 shape) except -1
    cdef void extend(self, u64 shape, int top, int streak, u64 score)
    @cython.locals(worth=int)
    cdef int best_end(self) except -1
    cdef list trace(self, int end)
    cdef bint join(self, u64 shape, int top, u64 goal) except -1
