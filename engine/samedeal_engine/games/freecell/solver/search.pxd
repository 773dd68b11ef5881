cimport cython
from samedeal_engine.games.freecell.solver.board cimport CELL, FLOOR, HOME, Board, fitting
from samedeal_engine.search.cbits cimport bit, count, lowest, u64, words
from samedeal_engine.search.table cimport Table

cdef int MOST_STEPS
cdef u64 POSITIONS_A_POLL, DEPTH_COST

@cython.final
cdef class Search:
    cdef object stop
    cdef Board board
    cdef Table table
    cdef bytearray node_memory, heap_memory
    cdef u64* nodes
    cdef u64* heap
    cdef int stored, waiting, best
    cdef readonly u64 polls

    @cython.locals(node=int, depth=u64, of_this_depth=int, cost=int, least=int)
    cpdef bint run(self, int positions, int width, int goal) except -1
    cpdef stray(self, int choice)
    cpdef int cards_home(self)
    @cython.locals(safe=u64)
    cpdef list steps(self)
    @cython.locals(depth=u64, target=int)
    cdef int enter(self, u64 entry) except -1
    cdef bint is_new(self, u64 link) except -1
    @cython.locals(starting=u64, base=int)
    cdef void expand(self, int node, u64 move_cost)
    @cython.locals(priority=u64)
    cdef inline void offer_all(self, u64 node, u64 cards, int target, u64 spent) noexcept
    cdef int depth_of(self, int node) noexcept
    cdef inline void store(self, int node, u64 link) noexcept
    cdef inline void load(self, int node) noexcept
    cdef inline bint holds_board(self, int node) noexcept
    cdef void make_room(self)
    cdef inline void push(self, u64 entry) noexcept
    @cython.locals(at=int, child=int)
    cdef inline u64 pop(self) noexcept
