// Hashes of what a tile is baked from. They tell edits apart, and are no guard against an attacker.
#ifndef WENDI_BAKE_WORLD_HASH_H
#define WENDI_BAKE_WORLD_HASH_H

#include "platform/random.h"

#include <string.h>

// The bytes must hold no padding.
static inline uint64_t wendi_hash_more(uint64_t hash, const void* data, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t*)data + at,
               bytes - at < sizeof word ? bytes - at : sizeof word);
        hash ^= word;
        hash = wendi_random(&hash);
    }
    return hash;
}

#define WENDI_HASH_NUMBERS(hash, ...)                                                              \
    wendi_hash_more(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

#define WENDI_HASH_ITEMS(hash, array)                                                              \
    wendi_hash_more((hash) + (array).count, (array).items, (array).count * sizeof *(array).items)

#endif
