# The functions of bits.py, in a few machine instructions each.

ctypedef unsigned long long u64

cdef extern from *:
    """
    #if defined(_MSC_VER) && !defined(__clang__)
    #include <intrin.h>
    /* In halves, since the 64-bit scans are missing on 32-bit Windows. */
    static __inline int samedeal_lowest(unsigned long long mask) {
        unsigned long index;
        if (_BitScanForward(&index, (unsigned long)(mask & 0xFFFFFFFF))) return (int)index;
        _BitScanForward(&index, (unsigned long)(mask >> 32));
        return 32 + (int)index;
    }
    static __inline int samedeal_highest(unsigned long long mask) {
        unsigned long index;
        if (_BitScanReverse(&index, (unsigned long)(mask >> 32))) return 32 + (int)index;
        _BitScanReverse(&index, (unsigned long)mask);
        return (int)index;
    }
    #else
    #define samedeal_lowest(mask) __builtin_ctzll(mask)
    #define samedeal_highest(mask) (63 - __builtin_clzll(mask))
    #endif
    """
    int samedeal_lowest(u64) noexcept
    int samedeal_highest(u64) noexcept

cdef inline u64 bit(int index) noexcept:
    return 1ULL << index

cdef inline int lowest(u64 mask) noexcept:
    return samedeal_lowest(mask)

cdef inline int highest(u64 mask) noexcept:
    return samedeal_highest(mask)

# Summed by halves, since some virtual machines lack the instruction for it.
cdef inline int count(u64 mask) noexcept:
    mask -= mask >> 1 & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL)
    return (mask + (mask >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef inline u64 dice(u64 number) noexcept:
    number *= 0x9E3779B97F4A7C15ULL
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9ULL
    return (number ^ number >> 27) * 0x94D049BB133111EBULL >> 32

cdef inline u64 scramble(u64 key) noexcept:
    return key * 0x9E3779B97F4A7C15ULL >> 32

cdef inline u64* words(bytearray memory) except NULL:
    return <u64*><char*>memory
