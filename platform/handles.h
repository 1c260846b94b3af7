// Slots that are handed out lowest first, as generation-checked handles.
#ifndef WENDI_HANDLES_H
#define WENDI_HANDLES_H

#include "platform/arena.h"
#include "platform/bits.h"

#include <string.h>

typedef struct wendi_handles {
    uint32_t* generations; // odd while the slot is in use
    uint32_t first;        // the public slot of slot 0, so that kinds do not share handles
    uint32_t capacity;
    uint32_t lowest_free; // no free slot is below it
    uint32_t end;         // no used slot is at or above it
} wendi_handles;

// With no block in the arena, this only measures.
static inline wendi_handles wendi_handles_lay_out(wendi_arena* arena, uint32_t first,
                                                  uint32_t capacity) {
    uint32_t* generations = wendi_arena_take(arena, capacity, sizeof *generations);
    if (generations) memset(generations, 0, capacity * sizeof *generations);
    return (wendi_handles){.generations = generations, .first = first, .capacity = capacity};
}

static inline bool wendi_slot_is_used(const wendi_handles* handles, uint32_t slot) {
    WENDI_ASSERT(slot < handles->capacity);
    return handles->generations[slot] & 1;
}

// WENDI_NONE if all are in use.
static inline uint32_t wendi_free_slot(wendi_handles* handles) {
    for (; handles->lowest_free < handles->capacity; handles->lowest_free++)
        if (!wendi_slot_is_used(handles, handles->lowest_free)) return handles->lowest_free;
    return WENDI_NONE;
}

static inline wend_handle wendi_handle_at(const wendi_handles* handles, uint32_t slot) {
    return (wend_handle){handles->first + slot, handles->generations[slot]};
}

static inline wend_handle wendi_use_slot(wendi_handles* handles, uint32_t slot) {
    WENDI_ASSERT(!wendi_slot_is_used(handles, slot));
    handles->end = wendi_max_u32(handles->end, slot + 1);
    handles->generations[slot]++;
    return wendi_handle_at(handles, slot);
}

static inline void wendi_release_slot(wendi_handles* handles, uint32_t slot) {
    WENDI_ASSERT(wendi_slot_is_used(handles, slot) && slot < handles->end);
    handles->generations[slot]++;
    handles->lowest_free = wendi_min_u32(handles->lowest_free, slot);
    while (handles->end > 0 && !wendi_slot_is_used(handles, handles->end - 1)) handles->end--;
}

// WENDI_NONE if the handle is stale, or of another kind.
static inline uint32_t wendi_slot_of(const wendi_handles* handles, wend_handle handle) {
    uint32_t slot = handle.slot - handles->first;
    return slot < handles->capacity && wendi_slot_is_used(handles, slot) &&
                   handles->generations[slot] == handle.generation
               ? slot
               : WENDI_NONE;
}

#endif
