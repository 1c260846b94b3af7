// The prefabs that the host added, and where it placed them.
#ifndef WENDI_PREFABS_H
#define WENDI_PREFABS_H

#include "bake/prefabs/shape.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

typedef struct wendi_placement {
    wendi_body_frame frame; // into the level's coordinates
    float voxel_size;       // the prefab's, as placed
    uint32_t shape;
    bool is_clipped;
} wendi_placement;

typedef struct wendi_prefabs {
    WENDI_ARRAY(wendi_prefab_shape) shapes;
    WENDI_ARRAY(wendi_placement) placements;
} wendi_prefabs;

// Checks a transform, which may be NULL, and sets the placement's frame and voxel size from it.
wend_status wendi_placement_set(wendi_placement* placement, const wendi_prefab_shape* shape,
                                const double* transform, wend_error* error);

// Fails if a blocked voxel lies outside `bounds` or, where the placement is clipped, if all do.
wend_status wendi_placement_check(const wendi_placement* placement, const wendi_prefab_shape* shape,
                                  const wendi_bounds* bounds, wend_error* error);

// Widens `bounds` to hold every placement, and returns the least of their voxel sizes.
float wendi_prefabs_measure(const wendi_prefabs* prefabs, wendi_bounds* bounds);

// Lists every body of every placement, with frames into the grid's voxels. False if memory ran out.
bool wendi_place_bodies(wendi_pool* pool, const wendi_prefabs* prefabs,
                        const wendi_grid_record* grid, wendi_placed_bodies* placed);

// Finds every voxel of the grid that a body's triangles touch or that its voxels overlap.
wend_status wendi_stamp(const wendi_bake* bake, const wendi_placed_bodies* placed,
                        const wendi_grid_record* grid, wendi_voxel_set* stamped);

#endif
