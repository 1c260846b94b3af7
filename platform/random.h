// Seeded random numbers that are the same on every platform (SplitMix64; Steele, Lea and Flood).
#ifndef WENDI_RANDOM_H
#define WENDI_RANDOM_H

#include "platform/exact_math.h"

#include <stdint.h>

static inline uint64_t wendi_random(uint64_t* seed) {
    uint64_t mixed = *seed += 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL;
    return mixed ^ (mixed >> 31);
}

// In [0, count).
static inline uint32_t wendi_random_below(uint64_t* seed, uint32_t count) {
    return (uint32_t)(((wendi_random(seed) >> 32) * count) >> 32);
}

// In [0, 1).
static inline float wendi_random_unit(uint64_t* seed) {
    return (float)(wendi_random(seed) >> 40) * 0x1p-24F;
}

#endif
