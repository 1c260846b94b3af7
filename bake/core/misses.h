// A link or a graph's point may fit only some walker heights. It is an error once all have missed
// it.
#ifndef WENDI_BAKE_CORE_MISSES_H
#define WENDI_BAKE_CORE_MISSES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct wendi_misses {
    uint8_t* counts; // by item
    uint32_t height_count;
} wendi_misses;

// Notes that the height in hand cannot use an item. Returns whether another can, or still may.
static inline bool wendi_may_miss(wendi_misses misses, size_t item) {
    return ++misses.counts[item] < misses.height_count;
}

#endif
