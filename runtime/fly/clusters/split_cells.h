// The parts into which volumes, and a flier's own size, split the cubes of the cluster graph.
// Nothing is stored: a search finds the parts that it needs, so a volume costs nothing to move.
//
// A part is a largest cube that is all open and, unless it is a block, of one cost; or a connected
// piece of the open voxels of a block.
#ifndef WENDI_FLY_CLUSTERS_SPLIT_CELLS_H
#define WENDI_FLY_CLUSTERS_SPLIT_CELLS_H

#include "runtime/fly/trace/box_gap.h"
#include "runtime/fly/volumes/airspace.h"
#include "runtime/format/flight/window.h"

typedef struct wendi_split_cell {
    uint32_t cluster; // the first of its cube
    uint32_t part;
} wendi_split_cell;

// In place of a part: a split block, which is dear to carve.
#define WENDI_UNCARVED WENDI_NONE

enum { WENDI_KEPT_BLOCKS = 128, WENDI_KEPT_STATES = 512 };

typedef struct wendi_split_block {
    wendi_block open;
    wendi_block piece; // the first that was asked for, or none
    uint32_t cluster;  // the first of its cube
    bool has_piece;
    bool is_rest_whole; // the other open voxels are known to be one piece
} wendi_split_block;

typedef struct wendi_splitter {
    const wendi_flight* flight;
    const wendi_airspace* air; // or NULL
    wendi_work* work;
    float radius;
    wendi_cube within;         // all else is closed
    wendi_voxel_span loose[2]; // the cubes that these meet are split, whatever they hold
    wendi_cube firm[2];        // and these stay as they were baked, whatever comes into them
    uint32_t states[WENDI_KEPT_STATES]; // of cubes: a hash of each above its wendi_cube_state
    uint32_t keys[WENDI_KEPT_BLOCKS];
    wendi_split_block blocks[WENDI_KEPT_BLOCKS];
} wendi_splitter;

// A way into a neighbouring part.
typedef struct wendi_split_portal {
    wendi_window window;
    wendi_split_cell cell;
    uint32_t face;             // that it leaves by
    const wendi_block* voxels; // if not NULL, the window is open only beside these
    wendi_cube cube;           // that it leads into
} wendi_split_portal;

// A part's cube, and its voxels there.
typedef struct wendi_cell_shape {
    wendi_cube cube;
    bool is_whole;
    wendi_block voxels; // unless it is whole
} wendi_cell_shape;

// Returns false to end the visits.
typedef bool wendi_split_portal_fn(void* user, const wendi_split_portal* portal);

void wendi_splitter_begin(wendi_splitter* splitter, const wendi_flight* flight, float radius,
                          const wendi_airspace* air, wendi_work* work);

// Whether the cube of a cluster or a district is as it was baked, must be split, or is closed. One
// that is as it was baked has no closed voxel beside it, so its gates all lead somewhere.
wendi_cube_state wendi_classify_cube(wendi_splitter* splitter, wendi_cube cube);

// The part at a voxel of `cluster`'s cube. False if the voxel is closed.
bool wendi_split_cell_at(wendi_splitter* splitter, uint32_t cluster, wendi_voxel voxel,
                         wendi_split_cell* cell);

wendi_cell_shape wendi_shape_of_cell(wendi_splitter* splitter, wendi_split_cell cell);

// Visits the parts and uncarved blocks across a face of a part, perhaps more than once, and returns
// false if a visit ended that. Says whether the face meets a cube that is not split.
bool wendi_visit_split_portals(wendi_splitter* splitter, uint32_t cluster,
                               const wendi_cell_shape* shape, uint32_t face,
                               wendi_split_portal_fn* visit, void* user, bool* meets_baked);

// Carves the block round `voxel`, and visits those of its pieces that lie across that face.
bool wendi_visit_pieces(wendi_splitter* splitter, uint32_t cluster, wendi_voxel voxel,
                        const wendi_cell_shape* shape, uint32_t face, wendi_split_portal_fn* visit,
                        void* user);

// About the point of a portal that makes the way from `from` to `to` shortest. It lies between the
// centres of two open voxels.
wendi_f4 wendi_split_portal_point(const wendi_split_portal* portal, wendi_f4 from, wendi_f4 to);

// A bit for each face of the block at which it has voxels.
static inline uint32_t wendi_faces_touched(const wendi_block* block) {
    uint64_t any = 0;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) any |= block->planes[z];
    const uint64_t rims[WENDI_FACES] = {
        any & WENDI_FIRST_COLUMN, any >> 7 & WENDI_FIRST_COLUMN,      any << 56, any >> 56,
        block->planes[0],         block->planes[WENDI_BLOCK_SIDE - 1]};
    uint32_t faces = 0;
    for (uint32_t face = 0; face < WENDI_FACES; face++)
        faces |= (uint32_t)(rims[face] != 0) << face;
    return faces;
}

static inline bool wendi_shape_holds(const wendi_cell_shape* shape, wendi_voxel voxel) {
    return wendi_cube_holds(shape->cube, voxel) &&
           (shape->is_whole || wendi_block_has(&shape->voxels, wendi_block_index(voxel)));
}

#endif
