// A flat world of plots, whose houses are built and razed in play. A third of its tiles fit in
// memory.
#ifndef WEND_PERF_SOAK_TOWN_H
#define WEND_PERF_SOAK_TOWN_H

#include "perf/soak/levels.h"

#include <wend/world.h>

// Streets run between the plots, at least 2 m wide. Borders of tiles fall anywhere on them.
enum {
    PLOTS = 16,
    PLOT_SIDE = 12,
    TOWN_SIDE = PLOTS * PLOT_SIDE,
    TOWN_TILE = 14,
    MOST_TILES = 256
};

typedef struct house {
    double half[2]; // about the middle of its plot, in x and z
    bool stands;
} house;

typedef struct tile_blob {
    void* bytes;
    size_t size;
} tile_blob;

typedef struct town {
    const wend_host* host;
    wend_level* level;
    void *block, *scratch;
    size_t scratch_bytes;
    uint32_t tile_count;
    tile_blob blobs[MOST_TILES]; // as last baked
    house houses[PLOTS * PLOTS];
    bool is_loading;
    uint64_t seed;
} town;

void town_begin(town* self, const wend_host* host, uint64_t seed);

// Returns the items of its room that did not come back.
uint64_t town_end(town* self);

// A frame's slice of loading. Returns whether a tile joined.
bool town_stream(town* self, const uint32_t* tiles, uint32_t count);

// Razes a plot's house or builds it again, and swaps in the tiles. Returns how many those are.
uint32_t town_rebuild(town* self, uint32_t plot);

uint32_t town_plot_at(wend_vec3 point);

// On the ground plane, from a step to a plot's house, whether it stands or not. 0 if they meet.
double house_distance(const town* self, uint32_t plot, wend_vec3 from, wend_vec3 to);

#endif
