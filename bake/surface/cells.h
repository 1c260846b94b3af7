// Sorts triangles into the cells of a flat grid.
#ifndef WENDI_CELLS_H
#define WENDI_CELLS_H

#include "bake/core/stage.h"
#include "runtime/format/ground/floor.h"

// At most, for a grid that is quick to look in.
enum { WENDI_CELLS_PER_TRIANGLE = 2 };

// Fills the grid of `floor` from its vertices and triangles. A cell lists each triangle that comes
// within `margin` lattice units of it.
wend_status wendi_fill_cells(const wendi_bake* bake, int32_t margin, double cells_per_triangle,
                             wendi_floor* floor);

#endif
