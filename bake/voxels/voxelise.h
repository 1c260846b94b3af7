// From triangles to voxels.
#ifndef WENDI_VOXELISE_H
#define WENDI_VOXELISE_H

#include "bake/core/soup.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

// Finds every voxel that a triangle touches.
wend_status wendi_voxelise(const wendi_bake* bake, const wendi_soup* soup,
                           const wendi_grid_record* grid, wendi_voxel_set* result);

static inline wendi_exact wendi_grid_point(const wendi_grid_record* grid, wendi_exact place) {
    for (uint32_t axis = 0; axis < 3; axis++)
        place.at[axis] = (place.at[axis] - grid->corner[axis]) / grid->voxel_size;
    return place;
}

static inline wendi_triangle wendi_grid_triangle(const wendi_soup* soup, uint32_t index,
                                                 const wendi_grid_record* grid) {
    wendi_triangle triangle = wendi_soup_triangle(soup, index);
    for (uint32_t i = 0; i < 3; i++)
        triangle.corners[i] = wendi_grid_point(grid, triangle.corners[i]);
    return triangle;
}

#endif
