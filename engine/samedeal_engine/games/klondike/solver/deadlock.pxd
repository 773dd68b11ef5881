from samedeal_engine.search.cbits cimport bit, highest, lowest, u64
from samedeal_engine.games.klondike.solver.board cimport Board, Layout
from samedeal_engine.games.klondike.solver.masks cimport (
    ALL, KINGS, bare_pairs, next_in_suit, previous_in_suit
)

cdef bint is_deadlocked(Board board) noexcept
cdef u64 from_first_playable(Layout layout, u64 places, u64 playable) noexcept
cdef u64 reach_after_plays(Layout layout, u64 talon, u64 reach, u64 playable) noexcept
