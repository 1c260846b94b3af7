// What is kept of a prefab: its blocked voxels, merged into boxes.
#ifndef WENDI_PREFAB_SHAPE_H
#define WENDI_PREFAB_SHAPE_H

#include "bake/core/soup.h"

// In the prefab's voxels.
typedef struct wendi_prefab_box {
    uint16_t corner[3];
    uint16_t sides[3];
} wendi_prefab_box;

typedef struct wendi_prefab_shape {
    WENDI_ARRAY(wendi_prefab_box) boxes; // in Morton order, so that a run of them lies together
    wendi_prefab_box extent;             // round them all
    wendi_exact corner;                  // of voxel (0, 0, 0), in the prefab's coordinates
    double voxel_size;
} wendi_prefab_shape;

// Loads a blob and keeps its shape in `pool`, which after a failure holds no more than before.
wend_status wendi_prefab_shape_read(wendi_pool* pool, const void* blob, size_t blob_bytes,
                                    wendi_prefab_shape* shape, wend_error* error);

#endif
