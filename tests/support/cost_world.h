// Seeded flat worlds of walls and regions, baked for Wend and described for the cost oracle.
#ifndef WEND_TESTS_SUPPORT_COST_WORLD_H
#define WEND_TESTS_SUPPORT_COST_WORLD_H

#include "tests/support/cost_oracle.h"

#include <wend/wend.h>

typedef enum cost_world_kind {
    COST_WORLD_MUD,   // turned polygons of many costs, some concave, that overlap
    COST_WORLD_TILES, // a floor tiled from squares that abut
    COST_WORLD_TOWN,  // houses, cheap roads, mud and closed ponds
    COST_WORLD_KINDS
} cost_world_kind;

// The filter closes this area.
enum { COST_WORLD_CLOSED = 31 };

typedef struct cost_world {
    double side;
    cost_shape* shapes; // the walls last
    uint32_t count, region_count;
    wend_level* level;
    wend_overlay* overlay;
    wend_handle* handles; // by shape, for those in the overlay
    wend_filter filter;
    void* blocks[2];
} cost_world;

// Bits of `in_play`: what goes in the overlay and not in the bake.
enum { COST_WORLD_REGIONS = 1, COST_WORLD_WALLS = 2 };

// A failure says why and ends the program.
cost_world* cost_world_new(cost_world_kind kind, uint32_t region_count, uint32_t in_play,
                           uint64_t seed);
void cost_world_free(cost_world* world);

wend_region_def cost_world_region(const cost_shape* shape);

// Where the walker fits with some room, on open floor.
cost_point cost_world_place(const cost_world* world, const cost_oracle* oracle, uint64_t* seed);

// By the oracle.
double cost_world_price(const cost_oracle* oracle, const wend_path* path);

#endif
