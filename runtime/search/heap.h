// The open list of a search: a heap in fixed memory. Improving a node pushes it again, and the
// search skips the stale entry.
#ifndef WENDI_HEAP_H
#define WENDI_HEAP_H

#include "platform/assert.h"
#include "platform/bits.h"

#include <string.h>

// An entry is a priority's bits above an index, so that one integer comparison orders entries and
// settles ties the same way on every platform.
typedef struct wendi_heap {
    uint64_t* entries; // with room for `capacity` plus WENDI_HEAP_SPARE
    uint32_t count;
    uint32_t capacity;
} wendi_heap;

enum { WENDI_HEAP_SPARE = 1 };

WENDI_INLINE void wendi_heap_settle(wendi_heap* heap, size_t hole, uint64_t entry) {
    uint64_t* entries = heap->entries;
    for (; hole > 1 && entries[hole / 2] > entry; hole /= 2) entries[hole] = entries[hole / 2];
    entries[hole] = entry;
}

// Returns false if the heap is full.
WENDI_INLINE bool wendi_heap_push(wendi_heap* heap, float priority, uint32_t index) {
    WENDI_ASSERT(!(priority < 0) && heap->count <= heap->capacity);
    if (heap->count == heap->capacity) return false;
    uint32_t bits;
    memcpy(&bits, &priority, sizeof bits);
    wendi_heap_settle(heap, ++heap->count, (uint64_t)bits << 32 | index);
    return true;
}

WENDI_INLINE float wendi_heap_least(const wendi_heap* heap) {
    WENDI_ASSERT(heap->count > 0);
    uint32_t bits = (uint32_t)(heap->entries[1] >> 32);
    float priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

WENDI_INLINE uint32_t wendi_heap_first(const wendi_heap* heap) {
    WENDI_ASSERT(heap->count > 0);
    return (uint32_t)heap->entries[1];
}

WENDI_INLINE uint32_t wendi_heap_pop(wendi_heap* heap) {
    WENDI_ASSERT(heap->count > 0);
    uint64_t* entries = heap->entries;
    uint64_t least = entries[1], last = entries[heap->count];
    size_t count = --heap->count, hole = 1;
    // The hole sinks to the bottom with no branch on the data; the last entry then rises, not far.
    for (size_t child = 2; child <= count; hole = child, child *= 2) {
        child += entries[child + 1] < entries[child];
        entries[hole] = entries[child];
    }
    wendi_heap_settle(heap, hole, last);
    WENDI_ASSERT(entries[1] >= least);
    return (uint32_t)least;
}

#endif
