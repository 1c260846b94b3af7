// Bit counting and Morton codes.
#ifndef WENDI_BITS_H
#define WENDI_BITS_H

#include "platform/exact_math.h"

#include <stdbool.h>
#include <stdint.h>

#define WENDI_NONE UINT32_MAX

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define WENDI_INLINE static __forceinline
#define WENDI_APART __declspec(noinline)
#define WENDI_HOT

WENDI_INLINE uint32_t wendi_count_bits(uint64_t bits) {
#ifdef __AVX__
    return (uint32_t)__popcnt64(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
#endif
}

WENDI_INLINE uint32_t wendi_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
}

WENDI_INLINE uint32_t wendi_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return index;
}
#else
#define WENDI_INLINE static inline __attribute__((always_inline))
// Spares a caller the registers and the stack of a branch that it may not take.
#define WENDI_APART __attribute__((noinline))
// Keeps the functions of one loop side by side, as a two-way instruction cache cannot hold them
// wherever the linker may scatter them.
#define WENDI_HOT __attribute__((hot))

WENDI_INLINE uint32_t wendi_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

// `bits` must not be zero, here and in wendi_highest_bit.
WENDI_INLINE uint32_t wendi_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

WENDI_INLINE uint32_t wendi_highest_bit(uint64_t bits) {
    return 63U - (uint32_t)__builtin_clzll(bits);
}
#endif

// How many set bits lie below bit `index`.
WENDI_INLINE uint32_t wendi_rank(uint64_t bits, uint32_t index) {
    return wendi_count_bits(bits & ((1ULL << index) - 1));
}

// Puts two zeros after each of ten bits. Jaguar has no pdep.
WENDI_INLINE uint32_t wendi_morton_spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

WENDI_INLINE uint32_t wendi_morton_gather(uint32_t bits) {
    bits &= 0x09249249U;
    bits = (bits | bits >> 2) & 0x030C30C3U;
    bits = (bits | bits >> 4) & 0x0300F00FU;
    bits = (bits | bits >> 8) & 0x030000FFU;
    return (bits | bits >> 16) & 0x3FFU;
}

WENDI_INLINE uint32_t wendi_morton(uint32_t x, uint32_t y, uint32_t z) {
    return wendi_morton_spread(x) | wendi_morton_spread(y) << 1 | wendi_morton_spread(z) << 2;
}

WENDI_INLINE uint32_t wendi_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

WENDI_INLINE uint32_t wendi_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

WENDI_INLINE int32_t wendi_min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

WENDI_INLINE int32_t wendi_clamp_i32(int32_t value, int32_t low, int32_t high) {
    if (value < low) return low;
    return value > high ? high : value;
}

// Unlike fminf and fmaxf, these compile to one instruction.
WENDI_INLINE float wendi_min_f32(float a, float b) {
    return a < b ? a : b;
}

WENDI_INLINE float wendi_max_f32(float a, float b) {
    return a > b ? a : b;
}

#endif
