cimport cython
from samedeal_engine.search.cbits cimport dice, u64

cdef int _ROLLS_A_GAME

cdef class Taste:
    pass

cdef class Player:
    cdef int[52] cards, slots, unseen
    cdef int unseen_count, score, steps, slips
    cdef bint won
    cdef u64 rolls

    cdef void play_out(self)
    @cython.locals(number=int)
    cpdef play_outs(self, int first, int end, int slips=*)
    cdef void shuffle(self, int number) noexcept
    cdef int roll(self, int sides) noexcept
    cdef bint slips_up(self) noexcept
