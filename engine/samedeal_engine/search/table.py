"""The positions that a search has met: a hash table of 64-bit keys and values."""

import cython

from samedeal_engine.search.budget import GaveUp

if not cython.compiled:
    from samedeal_engine.search.bits import scramble, words

COMPILED = cython.compiled
SLOT_BYTES = 16
FIRST_SLOTS = 512
# 128 MiB. The table that it replaces takes a quarter more, until it is copied.
MAX_SLOTS = 1 << 23


class Table:
    """Open addressing. A key lies beside its value, so a look-up touches one cache line."""

    def __init__(self) -> None:
        self.used = 0
        self._allocate(FIRST_SLOTS)

    def find(self, key: int) -> int:
        """Where in `cells` the key's value is, until the next call. A new key's value is 0."""
        key += 1  # 0 marks an empty slot
        cell = self._probe(key)
        if not self.cells[cell]:
            if 4 * self.used >= 3 * self.slots:
                self._grow()
                cell = self._probe(key)
            self.used += 1
            self.cells[cell] = key
        return cell + 1

    def _allocate(self, slots: int) -> None:
        if slots > MAX_SLOTS:
            raise GaveUp
        self.slots = slots
        self.memory = bytearray(slots * SLOT_BYTES)
        self.cells = words(self.memory)

    def _probe(self, key: int) -> int:
        slot = scramble(key) & (self.slots - 1)
        while self.cells[2 * slot] and self.cells[2 * slot] != key:
            slot = (slot + 1) & (self.slots - 1)
        return 2 * slot

    def _grow(self) -> None:
        old_memory, old_slots = self.memory, self.slots
        self._allocate(MAX_SLOTS if 4 * old_slots == MAX_SLOTS else 2 * old_slots)
        old = words(old_memory)
        for source in range(0, 2 * old_slots, 2):
            if old[source]:
                cell = self._probe(old[source])
                self.cells[cell] = old[source]
                self.cells[cell + 1] = old[source + 1]
