// The clearance in one cube, at 8^3 cells, and the basins that it falls into. A block's cells are
// its voxels. A larger cube is open, and each of its cells stands for one voxel near the cell's
// middle.
#ifndef WENDI_BAKE_CLUSTERS_RELIEF_H
#define WENDI_BAKE_CLUSTERS_RELIEF_H

#include "bake/clusters/basins.h"

// No cube has more basins than this, since no two peaks share a face.
enum { WENDI_MOST_BASINS = WENDI_BLOCK_VOXELS / 2 };

typedef struct wendi_relief {
    // A flier that is narrower than two cells that share a face can fly from one to the other. 0
    // where not even a point can.
    wendi_width widths[WENDI_BLOCK_VOXELS];
    uint8_t basins[WENDI_BLOCK_VOXELS]; // where the width is not 0
    wendi_cube cube;
    wendi_voxel first; // the voxel of cell 0
    int32_t step;
    uint32_t first_basin; // of the survey's
} wendi_relief;

// What one task has found, before it joins the survey.
typedef struct wendi_findings {
    wendi_pool* pool;
    wendi_basins basins;
    wendi_saddles saddles;
    wendi_openings openings;
} wendi_findings;

// Adds the cube's basins, and the saddles within it, unless `found` is NULL.
void wendi_measure_relief(const wendi_flight* flight, wendi_cube cube, wendi_relief* relief,
                          wendi_findings* found);

// The same, for a relief whose cube is set, from its cells' squared clearances, which it uses up.
void wendi_find_basins(const wendi_flight* flight, float squares[WENDI_BLOCK_VOXELS],
                       wendi_relief* relief, wendi_findings* found);

// Adds the saddles across a face of `own`, to a cube that is no smaller.
void wendi_join_reliefs(const wendi_flight* flight, const wendi_relief* own, uint32_t face,
                        const wendi_relief* other, wendi_findings* found);

static inline wendi_voxel wendi_first_sample(const wendi_octree* tree, wendi_cube cube) {
    for (uint32_t axis = 0; axis < 3; axis++)
        cube.corner.at[axis] =
            wendi_clamp_i32(cube.corner.at[axis] + cube.side / 16, 0, tree->counts[axis] - 1);
    return cube.corner;
}

static inline wendi_voxel wendi_cell_voxel(const wendi_relief* relief, uint32_t cell) {
    wendi_voxel voxel = relief->first;
    for (uint32_t axis = 0; axis < 3; axis++)
        voxel.at[axis] += (int32_t)(cell >> 3 * axis & 7) * relief->step;
    return voxel;
}

// The cell at u + 8v in a layer across `axis`.
static inline uint32_t wendi_layer_cell(uint32_t axis, uint32_t layer, uint32_t place) {
    uint32_t turned = (layer | place << 3) << 3 * axis;
    return (turned | turned >> 9) & (WENDI_BLOCK_VOXELS - 1);
}

// The cells of a layer that are joined to `seed` by their sides.
static inline uint64_t wendi_layer_piece(uint64_t cells, uint64_t seed) {
    for (uint64_t before = 0; seed != before;) {
        before = seed;
        seed = wendi_plane_spread(seed) & cells;
    }
    return seed;
}

static inline void wendi_add_saddle(wendi_findings* found, wendi_saddle saddle,
                                    wendi_opening opening) {
    if (WENDI_RESERVE(found->pool, found->saddles, 1) &&
        WENDI_PUSH(found->pool, found->openings, opening))
        found->saddles.items[found->saddles.count++] = saddle;
}

#endif
