// One tile of the raster with its margin, as a worker takes it from triangles to flat patches.
//
// A cell's corners are numbered counter-clockwise from its least x and y, and side k runs from
// corner k to the next.
#ifndef WENDI_BAKE_RASTER_HEIGHTFIELD_H
#define WENDI_BAKE_RASTER_HEIGHTFIELD_H

#include "bake/raster/raster.h"

// Heights that triangles fill in one cell. A cell's spans are apart, and listed upward.
typedef struct wendi_height_span {
    uint32_t next;
    int32_t low, high;
} wendi_height_span;

// The part of a triangle, other than a wall, that lies in one cell.
typedef struct wendi_scrap {
    uint32_t next;
    int32_t low, high;
    int32_t plane[3];        // the height at the cell's middle, and its rise to half a cell on
    uint8_t covered_corners; // bits
    bool is_walkable;
} wendi_scrap;

// Where the vertical line through a cell's middle passes through a shell.
typedef struct wendi_crossing {
    uint32_t next;
    uint32_t shell;
    int32_t height;
    int32_t direction;
} wendi_crossing;

// A cell's worth of floor.
typedef struct wendi_tread {
    int32_t top, ceiling;
    int32_t own_heights[4]; // of its corners
    int32_t heights[4];     // the same, agreed with the treads that it joins there
    uint32_t links[4];      // across each side
    int32_t slack;          // how much further than the tolerance the mesh may stray, on stairs
    uint8_t fans[4];        // at each corner, a bit for the corner of each tread that meets there
    uint8_t closed_corners; // bits: four treads join all the way round
    bool is_partial;        // something of the cell has no floor
    bool is_taken;          // by a patch, or dropped
} wendi_tread;

typedef struct wendi_column {
    uint32_t spans, scraps, crossings;
    uint32_t first_tread, end_tread;
} wendi_column;

// Cells of ground that is flat enough, by what became of them.
typedef struct wendi_floor_tally {
    uint64_t cramped, buried, open;
    int32_t most_cramped_headroom;
} wendi_floor_tally;

typedef struct wendi_heightfield {
    wendi_pool* pool;
    const wendi_raster* raster;
    int32_t x, y; // of its first cell, in the grid
    int32_t side; // in cells, with the margins
    wendi_column columns[WENDI_WINDOW_CELLS * WENDI_WINDOW_CELLS];
    WENDI_ARRAY(wendi_height_span) spans;
    WENDI_ARRAY(wendi_scrap) scraps;
    WENDI_ARRAY(wendi_crossing) crossings;
    WENDI_ARRAY(wendi_tread) treads;
    int32_t* windings; // for each shell; zero between uses
    wendi_floor_tally tally;
} wendi_heightfield;

// A corner of the grid where treads meet, as one number that sorts by y and then x.
typedef uint64_t wendi_grid_corner;

static inline wendi_grid_corner wendi_make_grid_corner(int32_t x, int32_t y, int32_t height,
                                                       uint32_t fan) {
    return (uint64_t)y << 48 | (uint64_t)x << 32 | (uint64_t)height << 4 | fan;
}

// A height that the mesh must stay near.
typedef struct wendi_sample {
    wendi_floor_vertex at;
    int32_t tolerance;
    uint32_t next; // in its triangle
} wendi_sample;

// A rectangle of joined treads that lie nearly in one plane.
typedef struct wendi_flat_patch {
    wendi_grid_corner corners[4];
    uint32_t sample_count;
} wendi_flat_patch;

typedef struct wendi_flat_patches {
    WENDI_ARRAY(wendi_flat_patch) all;
    WENDI_ARRAY(wendi_sample) samples; // patch by patch
    WENDI_ARRAY(wendi_grid_corner)
    posts; // that must be vertices, though they may be no patch's corner
} wendi_flat_patches;

// The steps, in order. Each returns false if memory ran out.
bool wendi_fill_spans(wendi_heightfield* window, const wendi_tile* tile);
bool wendi_find_treads(wendi_heightfield* window);
void wendi_join_treads(wendi_heightfield* window);
bool wendi_cut_patches(wendi_heightfield* window, wendi_flat_patches* patches);

static inline wendi_column* wendi_column_at(wendi_heightfield* window, int32_t x, int32_t y) {
    return &window->columns[y * window->side + x];
}

static inline int32_t wendi_corner_x(uint32_t corner) {
    return corner == 1 || corner == 2;
}

static inline int32_t wendi_corner_y(uint32_t corner) {
    return corner >= 2;
}

static inline int32_t wendi_higher(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t wendi_lower(int32_t a, int32_t b) {
    return a < b ? a : b;
}

#endif
