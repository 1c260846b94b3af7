// What is kept of a prefab: its geometry, and its blocked voxels merged into boxes.
#ifndef WENDI_PREFAB_SHAPE_H
#define WENDI_PREFAB_SHAPE_H

#include "bake/solids/body.h"

typedef struct wendi_prefab_shape {
    wendi_merged_boxes boxes; // in a prefab of voxels, those of its one body
    wendi_merged_box extent;  // round them all
    wendi_solid_body* bodies; // its own, then those of the prefabs that it was made from
    uint32_t body_count;
    wendi_placed_bodies parts;
    wendi_exact corner; // of voxel (0, 0, 0), in the prefab's coordinates
    double voxel_size;
} wendi_prefab_shape;

// Loads a blob and keeps its shape in `pool`, which after a failure holds no more than before.
wend_status wendi_prefab_shape_read(wendi_pool* pool, const void* blob, size_t blob_bytes,
                                    wendi_prefab_shape* shape, wend_error* error);

#endif
