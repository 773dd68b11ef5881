from samedeal_engine.search.cbits cimport u64

cdef u64 ALL, KINGS, FIRST_TWINS, LOW_PAIRS

cdef u64 pairs(u64 cards) noexcept
cdef u64 twins(u64 cards) noexcept
cdef u64 next_in_suit(u64 cards) noexcept
cdef u64 previous_in_suit(u64 cards) noexcept
cdef u64 bare_pairs(u64 face_up, u64 built) noexcept
