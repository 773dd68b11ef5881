from samedeal_engine.search.cbits cimport bit, u64
from samedeal_engine.search.table cimport Table

cdef class Peaks:
    cdef object position
    cdef list backwards
    cdef Table table
    cdef int turns
    cdef int openers[24]
    cdef int ranks[28]
    cdef u64 fits[13]

cdef u64 face_up(u64 shape) noexcept
cdef u64 covered_by(u64 left_covers) noexcept
