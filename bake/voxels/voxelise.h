// From triangles to voxels.
#ifndef WENDI_VOXELISE_H
#define WENDI_VOXELISE_H

#include "bake/core/soup.h"
#include "bake/voxels/facets.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

typedef struct wendi_voxelised {
    wendi_voxel_set voxels;
    wendi_facet_set facets; // only for a radius of 0
} wendi_voxelised;

// Finds every voxel that has a point within `radius` voxels of a triangle.
wend_status wendi_voxelise(const wendi_bake* bake, const wendi_soup* soup,
                           const wendi_grid_record* grid, double radius, wendi_voxelised* result);

static inline wendi_exact wendi_grid_point(const wendi_grid_record* grid, wendi_exact place) {
    for (uint32_t axis = 0; axis < 3; axis++)
        place.at[axis] = (place.at[axis] - grid->corner[axis]) / grid->voxel_size;
    return place;
}

#endif
