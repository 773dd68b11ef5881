"""Bit operations for the uncompiled solver. Compiled, those of cbits.pxd take their place."""


def bit(index: int) -> int:
    return 1 << index


def lowest(mask: int) -> int:
    """The index of the lowest bit of a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def count(mask: int) -> int:
    return mask.bit_count()


def dice(number: int) -> int:
    """32 bits that pass for random, whatever the numbers: Vigna's SplitMix64."""
    word = 0xFFFFFFFFFFFFFFFF
    number = number * 0x9E3779B97F4A7C15 & word
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & word
    return ((number ^ number >> 27) * 0x94D049BB133111EB & word) >> 32


def scramble(key: int) -> int:
    """32 well-mixed bits of a key: the top half of its product with 2**64 / golden ratio."""
    return key * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF


def words(memory: bytearray) -> memoryview:
    """The memory as 64-bit words. Compiled, this is a bare pointer: the caller keeps `memory`."""
    return memoryview(memory).cast("Q")
