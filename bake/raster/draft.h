// The surface between the raster and the final mesh: first every patch, then ever fewer vertices.
#ifndef WENDI_BAKE_RASTER_DRAFT_H
#define WENDI_BAKE_RASTER_DRAFT_H

#include "bake/raster/ears.h"
#include "bake/raster/sheet.h"

typedef struct wendi_sample_move {
    uint32_t sample, triangle;
} wendi_sample_move;

typedef struct wendi_draft {
    const wendi_raster* raster;
    wendi_sheet sheet;
    WENDI_ARRAY(wendi_sample) samples;
    WENDI_ARRAY(uint32_t) first_samples; // of each triangle
    wendi_sample_move* moves;            // of the edit that is being tried; room for every sample
} wendi_draft;

// Triangulates the patches of every tile as one sheet, and releases them. False if memory ran out.
bool wendi_stitch_patches(wendi_pool* pool, wendi_flat_patches* tiles, uint32_t tile_count,
                          wendi_draft* draft);

// Removes the vertices that neither the heights nor the walls need.
wend_status wendi_simplify_draft(const wendi_bake* bake, wendi_draft* draft);

enum { WENDI_MOST_SPOKES = 64 };

// A vertex and the triangles round it.
typedef struct wendi_star {
    uint32_t hub;
    uint32_t spokes[WENDI_MOST_SPOKES]; // the edges that leave it, counter-clockwise
    uint32_t spoke_count;
    uint32_t rim[WENDI_MOST_SPOKES + 1]; // its neighbours; at a wall, one more than the spokes
    uint32_t rim_count;
} wendi_star;

// False if the vertex has more than `most_spokes`.
bool wendi_find_star(const wendi_sheet* sheet, uint32_t hub, uint32_t most_spokes,
                     wendi_star* star);

// Each of these changes nothing, and returns false, unless the new triangles keep a positive area
// and fit the samples. A hub on a wall can be removed only where the floor is convex.
bool wendi_remove_hub(wendi_draft* draft, const wendi_star* star);
bool wendi_move_hub(wendi_draft* draft, const wendi_star* star, wendi_floor_vertex to);

#endif
