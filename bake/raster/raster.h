// The grid of square cells that floors are found on, and the triangles that touch each tile of it.
#ifndef WENDI_BAKE_RASTER_RASTER_H
#define WENDI_BAKE_RASTER_RASTER_H

#include "bake/raster/shells.h"
#include "bake/surface/surface.h"

// In level units. No field is left at "default", except `cell_size`, where 0 means to choose.
typedef struct wendi_agent_limits {
    double height;
    double step;
    double slope_degrees;
    double cell_size;
} wendi_agent_limits;

enum {
    WENDI_TILE_CELLS = 64,
    WENDI_TILE_MARGIN = 2, // cells of its neighbours that a tile needs, to agree with them
    WENDI_WINDOW_CELLS = WENDI_TILE_CELLS + 2 * WENDI_TILE_MARGIN
};

// Lists end at index 0, which holds no item.
typedef struct wendi_tile_entry {
    uint32_t next;
    uint32_t triangle;
} wendi_tile_entry;

typedef struct wendi_tile {
    uint32_t entries; // a list
    bool has_detail;  // false if every triangle is level and covers the whole tile
} wendi_tile;

// Lengths are in lattice units.
typedef struct wendi_raster {
    const wendi_soup* soup;
    const wendi_surface* surface;
    wendi_shells shells;
    uint32_t axes[3];   // the level's, for x, y and height
    wendi_exact corner; // of the grid, at height 0, in the level
    double cell_size;   // in level units
    double per_unit;    // lattice units to one of the level's
    wendi_spot origin;
    int32_t cell;
    int32_t cell_counts[2];
    int32_t lowest, highest; // floor
    int32_t headroom, step;
    int32_t tolerance; // of heights, away from steps
    double steepest;   // rise over run
    uint32_t tile_counts[2];
    wendi_tile* tiles;
    WENDI_ARRAY(wendi_tile_entry) entries;
} wendi_raster;

wend_status wendi_init_raster(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                              const wendi_agent_limits* walker, const wendi_surface* surface,
                              wendi_raster* raster);

void wendi_release_raster(wendi_pool* pool, const wendi_raster* raster);

// With x and y in cells from the grid's origin, and heights in lattice units.
WENDI_INLINE wendi_triangle wendi_raster_triangle(const wendi_raster* raster, uint32_t index) {
    const uint32_t* at = raster->soup->triangles.items[index].at;
    const wendi_exact* vertices = raster->soup->vertices.items;
    uint32_t x = raster->axes[0], y = raster->axes[1], up = raster->axes[2];
    wendi_triangle triangle;
    for (uint32_t k = 0; k < 3; k++) {
        const double *place = vertices[at[k]].at, *corner = raster->corner.at;
        triangle.corners[k] = (wendi_exact){{(place[x] - corner[x]) / raster->cell_size,
                                             (place[y] - corner[y]) / raster->cell_size,
                                             (place[up] - corner[up]) * raster->per_unit}};
    }
    return triangle;
}

typedef struct wendi_cell_range {
    int32_t first, last;
} wendi_cell_range;

// Where a value is too large to matter, rounds it to one that fits.
static inline int32_t wendi_round_down(double value) {
    return (int32_t)floor(wendi_max_f64(wendi_min_f64(value, 1 << 28), -(1 << 28)));
}

// The unit cells that an interval enters, or for a point on a border, the one after it.
WENDI_INLINE wendi_cell_range wendi_cells_within(double low, double high, wendi_cell_range limits) {
    double first = floor(low), last = wendi_max_f64(ceil(high) - 1, first);
    return (wendi_cell_range){
        (int32_t)wendi_min_f64(wendi_max_f64(first, limits.first), limits.last + 1),
        (int32_t)wendi_max_f64(wendi_min_f64(last, limits.last), limits.first - 1)};
}

static inline wendi_spot wendi_raster_spot(const wendi_raster* raster, int32_t x, int32_t y) {
    return (wendi_spot){raster->origin.x + x * raster->cell, raster->origin.y + y * raster->cell};
}

#endif
