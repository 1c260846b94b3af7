// Chooses the voxel grid for a level of triangles or prefabs.
#ifndef WENDI_BAKE_BAKER_VOXEL_GRID_H
#define WENDI_BAKE_BAKER_VOXEL_GRID_H

#include "bake/baker/input.h"

// `span` is 0 for a whole level. A world's grid may be far larger, and by default has the voxels of
// a level no longer than that.
wend_status wendi_choose_grid(const wendi_bake* bake, const wendi_parts* parts,
                              const wendi_flight_input* input, double span,
                              wendi_grid_record* grid);

// Checks a grid, whether it was chosen or given.
wend_status wendi_check_grid(const wendi_grid_record* grid, wend_error* error);

#endif
