// The heights of each entry of the floor's grid, coarsely. A cell of a tall building lists every
// storey, and reading each triangle to rule it out would miss the cache.
#ifndef WENDI_WALK_EDIT_STOREYS_H
#define WENDI_WALK_EDIT_STOREYS_H

#include "platform/arena.h"
#include "runtime/format/ground/floor.h"

typedef struct wendi_storey {
    uint8_t low, high;
} wendi_storey;

typedef struct wendi_storeys {
    wendi_storey* entries;
    double base, scale; // from a height to those
} wendi_storeys;

static inline void wendi_storeys_lay_out(wendi_storeys* storeys, wendi_arena* arena,
                                         const wendi_floor* floor) {
    storeys->entries = wendi_arena_take(arena, floor->cell_triangle_count, sizeof(wendi_storey));
}

void wendi_storeys_init(wendi_storeys* storeys, const wendi_floor* floor);

// It never falls as the height rises.
WENDI_INLINE uint8_t wendi_storey_at(const wendi_storeys* storeys, double height) {
    return (uint8_t)wendi_min_f64(wendi_max_f64((height - storeys->base) * storeys->scale, 0),
                                  UINT8_MAX);
}

#endif
