// A world's grid of tiles for one kind of agent: cubes for fliers, and columns for each height of
// walker. A tile is a level of its own, baked from the geometry in its cell and an apron round it.
// So it answers exactly for an agent in its cell, and safely for one in its apron.
#ifndef WENDI_FORMAT_WORLD_TILING_H
#define WENDI_FORMAT_WORLD_TILING_H

#include "platform/bits.h"
#include "runtime/format/blob/blob.h"
#include "runtime/format/ground/lattice.h"

#include <wend/level.h>

enum { WENDI_MAX_TILINGS = WEND_MAX_WALKER_HEIGHTS + 1, WENDI_MAX_CELLS = 1 << 24 };

// Fliers' empty cells share a blank tile for each shape that the world's bounds cut them to.
enum { WENDI_MAX_BLANKS = 64 };

typedef struct wendi_tiling {
    double corner[3]; // of the first cell; the outermost go on without end
    double side;
    double low[3], high[3]; // the world's bounds
    wendi_lattice lattice;  // of walkers: each tile's has this unit, and is a whole number off
    uint32_t counts[3];
    uint32_t first_cell; // among those of all tilings
    float apron;
    float most_radius;
    float height; // of walkers, or 0
    float voxel_size;
    uint32_t up_axis;
    uint32_t padding;
} wendi_tiling;

// In a tile's own blob.
typedef struct wendi_tile_label {
    uint64_t input;  // a hash of all that it was baked from
    uint64_t amount; // its cell's blocked voxels, or its floor triangles
    uint32_t cell;
    uint32_t tiling; // the checksum of that
    uint32_t is_empty;
    uint32_t missed_link; // the least id of those that have no floor at their end in it, or 0
} wendi_tile_label;

// In the index.
typedef struct wendi_tile_record {
    uint64_t offset; // of its blob, from the index's end
    uint64_t input, amount;
    uint32_t blob_bytes;
    uint32_t room_bytes; // but for its wend_level, whose size depends on the platform
    uint32_t cell;       // the one that it was baked for
    uint32_t first_word; // of its gates
} wendi_tile_record;

_Static_assert(sizeof(wendi_tiling) == 152 && sizeof(wendi_tile_label) == 32 &&
                   sizeof(wendi_tile_record) == 40,
               "blob layout changed");

typedef struct wendi_cell {
    uint32_t at[3];
} wendi_cell;

typedef struct wendi_cell_range {
    wendi_cell first, last;
} wendi_cell_range;

static inline bool wendi_is_column_axis(const wendi_tiling* tiling, uint32_t axis) {
    return tiling->height > 0 && axis == tiling->up_axis;
}

// Geometry this near a cell is baked into its tile. What lies just past a walker's apron still
// shades and bridges the floor within it. A flier's centre keeps within the apron, but not its
// body.
static inline double wendi_baked_margin(const wendi_tiling* tiling) {
    return (double)tiling->apron +
           (tiling->height > 0 ? tiling->height / 2 : tiling->most_radius + 2 * tiling->voxel_size);
}

static inline uint32_t wendi_tiling_checksum(const wendi_tiling* baked) {
    return wendi_checksum(WENDI_CHECKSUM_START, baked, sizeof *baked);
}

static inline uint32_t wendi_cell_count(const wendi_tiling* tiling) {
    return tiling->counts[0] * tiling->counts[1] * tiling->counts[2];
}

static inline wendi_cell wendi_cell_at(const wendi_tiling* tiling, wendi_exact point) {
    wendi_cell cell;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double along = (point.at[axis] - tiling->corner[axis]) / tiling->side;
        cell.at[axis] = along > 0 ? (uint32_t)wendi_min_f64(along, tiling->counts[axis] - 1) : 0;
    }
    return cell;
}

static inline wendi_cell_range wendi_cells_round(const wendi_tiling* tiling, wendi_exact low,
                                                 wendi_exact high, double margin) {
    const wendi_exact ones = {{1, 1, 1}};
    return (wendi_cell_range){wendi_cell_at(tiling, wendi_exact_step(low, ones, -margin)),
                              wendi_cell_at(tiling, wendi_exact_step(high, ones, margin))};
}

// From `range.first` on. False after the last.
static inline bool wendi_next_cell(wendi_cell_range range, wendi_cell* cell) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (cell->at[axis]++ < range.last.at[axis]) return true;
        cell->at[axis] = range.first.at[axis];
    }
    return false;
}

static inline uint32_t wendi_cell_number(const wendi_tiling* tiling, wendi_cell cell) {
    return tiling->first_cell + cell.at[0] +
           tiling->counts[0] * (cell.at[1] + tiling->counts[1] * cell.at[2]);
}

static inline wendi_cell wendi_numbered_cell(const wendi_tiling* tiling, uint32_t number) {
    uint32_t own = number - tiling->first_cell, row = own / tiling->counts[0];
    return (wendi_cell){
        {own - row * tiling->counts[0], row % tiling->counts[1], row / tiling->counts[1]}};
}

static inline wendi_exact wendi_cell_corner_of(const wendi_tiling* tiling, wendi_cell cell) {
    wendi_exact corner;
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] = tiling->corner[axis] + tiling->side * cell.at[axis];
    return corner;
}

// Face 2a is the lower along axis a, and 2a + 1 the upper. False at the world's edge.
static inline bool wendi_cell_beyond(const wendi_tiling* tiling, uint32_t face, wendi_cell* cell) {
    cell->at[face / 2] += face & 1 ? 1 : UINT32_MAX;
    return cell->at[face / 2] < tiling->counts[face / 2];
}

// The cell and `margin` round it, within the world's bounds.
static inline void wendi_cell_box(const wendi_tiling* tiling, wendi_cell cell, double margin,
                                  wendi_exact* low, wendi_exact* high) {
    wendi_exact corner = wendi_cell_corner_of(tiling, cell);
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_last = cell.at[axis] + 1 == tiling->counts[axis];
        low->at[axis] = cell.at[axis] == 0 ? -INFINITY : corner.at[axis] - margin;
        high->at[axis] = is_last ? INFINITY : corner.at[axis] + tiling->side + margin;
        low->at[axis] = wendi_max_f64(low->at[axis], tiling->low[axis]);
        high->at[axis] = wendi_min_f64(high->at[axis], tiling->high[axis]);
    }
}

// As the tiling's agents measure it: for walkers, on the ground plane.
static inline double wendi_way_between(const wendi_tiling* tiling, wendi_exact a, wendi_exact b) {
    if (tiling->height > 0) a.at[tiling->up_axis] = b.at[tiling->up_axis];
    return wendi_exact_distance(a, b);
}

static inline double wendi_way_to_cell(const wendi_tiling* tiling, wendi_exact point,
                                       wendi_cell cell) {
    wendi_exact low, high;
    wendi_cell_box(tiling, cell, 0, &low, &high);
    return wendi_way_between(tiling, point, wendi_exact_clamp(point, low, high));
}

#endif
