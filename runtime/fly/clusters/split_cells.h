// The cluster graph as volumes split it. Nothing is stored: a search finds the cells that it needs,
// so a volume costs nothing to move.
//
// A cell is a cluster that no volume's surface meets, a largest such cube within an open cluster,
// or a connected piece of what is left of a block.
#ifndef WENDI_FLY_CLUSTERS_SPLIT_CELLS_H
#define WENDI_FLY_CLUSTERS_SPLIT_CELLS_H

#include "runtime/fly/volumes/airspace.h"

typedef struct wendi_split_cell {
    uint32_t cluster;
    uint32_t part; // 0 for all of the cluster
} wendi_split_cell;

enum { WENDI_KEPT_BLOCKS = 128 };

typedef struct wendi_split_block {
    wendi_block free_voxels;
    wendi_block piece; // the last that was asked for
    wendi_split_cell cell;
    bool is_split;
} wendi_split_block;

typedef struct wendi_splitter {
    const wendi_flier_size* size;
    const wendi_airspace* air;
    wendi_work* work;
    uint32_t keys[WENDI_KEPT_BLOCKS];
    wendi_split_block blocks[WENDI_KEPT_BLOCKS];
} wendi_splitter;

// A way into a neighbouring cell.
typedef struct wendi_split_portal {
    wendi_window window;
    wendi_split_cell cell;
    uint32_t axis;
    const wendi_block* voxels; // if not NULL, the window is open only beside these
    wendi_voxel corner;        // of their block
} wendi_split_portal;

// Returns false to end the visits.
typedef bool wendi_split_portal_fn(void* user, const wendi_split_portal* portal);

void wendi_splitter_begin(wendi_splitter* splitter, const wendi_flier_size* size,
                          const wendi_airspace* air, wendi_work* work);

// The cell of an open voxel of `cluster`.
wendi_split_cell wendi_split_cell_at(wendi_splitter* splitter, uint32_t cluster, wendi_voxel voxel);

// False if a visit ended them. A neighbour may be visited more than once.
bool wendi_visit_split_portals(wendi_splitter* splitter, wendi_split_cell cell,
                               wendi_split_portal_fn* visit, void* user);

// About the point of a portal that makes the way from `from` to `to` shortest.
wendi_f4 wendi_split_portal_point(const wendi_split_portal* portal, wendi_f4 from, wendi_f4 to);

// A cell's cube, and its voxels there.
typedef struct wendi_cell_shape {
    wendi_voxel corner;
    int32_t side;
    bool is_whole;
    wendi_block voxels; // unless it is whole
} wendi_cell_shape;

wendi_cell_shape wendi_shape_of_cell(wendi_splitter* splitter, wendi_split_cell cell);

#endif
