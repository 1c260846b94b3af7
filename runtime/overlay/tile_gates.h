// Makes a changed tile's gates from the baked ones, so that the search between tiles knows what
// the overlay has shut, parted and joined.
#ifndef WENDI_OVERLAY_TILE_GATES_H
#define WENDI_OVERLAY_TILE_GATES_H

#include "runtime/overlay/gate_bench.h"
#include "runtime/world/changed_tiles.h"

// A walker's cell, with its tile as the world has it.
typedef struct wendi_change_site {
    wendi_changed_world* changes;
    const wendi_world* world;
    const wendi_tiling* tiling;
    wendi_cell at;
    uint32_t rebake;
    wendi_tile tile; // with no level if it has no ground
} wendi_change_site;

// These only measure if the arena has no block. The tile has its pools, and `mesh` is its own, or
// NULL if it is not loaded.
void wendi_lay_out_tile_gates(const wendi_change_site* site, wendi_changed_tile* changed,
                              wendi_arena* arena);
void wendi_lay_out_bench(const wendi_change_site* site, const wendi_changed_tile* changed,
                         const wendi_navmesh* mesh, wendi_arena* arena, wendi_gate_bench* bench);

// Only the outlines within `bounds` are new to its gates, or if `is_new` to the baked ones. False,
// with the gates as they were, if it has too few spare.
bool wendi_remake_gates(const wendi_change_site* site, wendi_changed_tile* changed,
                        wendi_gate_bench* bench, const wendi_exact bounds[2], bool is_new);

#endif
