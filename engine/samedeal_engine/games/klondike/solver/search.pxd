cimport cython
from samedeal_engine.search.cbits cimport bit, u64
from samedeal_engine.games.klondike.solver.board cimport Layout
from samedeal_engine.games.klondike.solver.choices cimport Choices
from samedeal_engine.games.klondike.solver.deadlock cimport is_deadlocked
from samedeal_engine.games.klondike.solver.masks cimport ALL
from samedeal_engine.search.table cimport Table

cdef u64 FIRST_ROUND_POSITIONS, POSITIONS_A_POLL, VISITED
cdef list _STEPS

@cython.final
cdef class Node(Choices):
    cdef int card
    cdef bint goes_home
    cdef u64 claimed

@cython.locals(node=Node)
cdef Node new_node(Layout layout)

@cython.final
cdef class Search:
    cdef object stop
    cdef Layout layout
    cdef Table table
    cdef list path
    cdef int depth
    cdef u64 positions

    cpdef bint first_round(self, int ordered) except -1
    cpdef bint wins(self, int ordered) except -1
    @cython.locals(node=Node)
    cpdef list steps(self)
    @cython.locals(node=Node)
    cdef void reopen_path(self)
    @cython.locals(node=Node)
    cdef bint round(self, int ordered, u64 last_position, u64 shunned) except -1
    @cython.locals(child=Node)
    cdef Node advance(self, Node node, int card)
    cdef void enter(self, Node node)
