cimport cython
from samedeal_engine.games.klondike.player.spread cimport Spread, Talon
from samedeal_engine.games.klondike.player.taste cimport KlondikeTaste
from samedeal_engine.games.klondike.solver.masks cimport ALL, KINGS, pairs
from samedeal_engine.search.cbits cimport bit, count, lowest, u64
from samedeal_engine.search.player cimport Player

cdef int BUILD, FOUND, CARRY, DRAW, CARD, FOR_HOME, FOR_TAKING, FOR_TURNING

# The class cannot be final, as it overrides a method. Its inline ones are called directly too.
cdef class KlondikePlayer(Player):
    cdef object position
    cdef KlondikeTaste taste
    cdef Talon talon
    cdef Spread first, now, then
    cdef int[52] depths, slot_of, options
    cdef int first_score, talon_size, size, option_count
    cdef u64 first_up
    cdef bint hasty

    @cython.locals(steps=int)
    cdef void play_out(self)
    cdef inline void lay_out(self, bint looking) noexcept
    cdef inline void turn(self, int slot) noexcept
    cdef inline void list_hastily(self) noexcept
    @cython.locals(costless=u64, roots=u64)
    cdef inline void list_options(self, u64 reach) noexcept
    cdef inline void add(self, int kind, u64 cards) noexcept
    @cython.locals(best_worth=int)
    cdef inline int favourite(self) noexcept
    cdef inline int worth(self, int option) noexcept
    cdef inline void take(self, int option) noexcept
    cdef inline void move(self, Spread spread, int option) noexcept
    cdef inline int base_for(self, int card) noexcept
