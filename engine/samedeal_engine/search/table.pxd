cimport cython
from samedeal_engine.search.cbits cimport scramble, u64, words

@cython.final
cdef class Table:
    cdef int used, slots
    cdef bytearray memory
    cdef u64* cells

    cdef int find(self, u64 key) except -1
    cdef void _allocate(self, int slots)
    cdef int _probe(self, u64 key) noexcept
    @cython.locals(source=int)
    cdef void _grow(self)
