#include "bake/raster/raster.h"

enum {
    MOST_CELLS_PER_SIDE = 1 << 15,
    MOST_DETAILED_TILES = 1 << 16,
    LEAST_CELL_UNITS = 16,
    CELLS_PER_HEIGHT = 12,
    TOLERANCES_PER_HEIGHT = 20
};

// The least and the greatest x of a triangle between two values of y.
static void find_extent(const wendi_triangle* triangle, double low, double high, double ends[2]) {
    ends[0] = INFINITY;
    ends[1] = -INFINITY;
    for (uint32_t i = 0; i < 6; i++) {
        const double *a = triangle->corners[i / 2].at,
                     *b = triangle->corners[(i / 2 + 1 + i % 2) % 3].at;
        if ((a[1] < low && b[1] < low) || (a[1] > high && b[1] > high)) continue;
        double y = wendi_max_f64(low, wendi_min_f64(high, a[1]));
        double x = y == a[1] ? a[0] : a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
        ends[0] = wendi_min_f64(ends[0], x);
        ends[1] = wendi_max_f64(ends[1], x);
    }
}

// Half a cell more than the margin allows for rounding.
static const double reach = WENDI_TILE_MARGIN + 0.5;

static wendi_cell_range tiles_between(double low, double high, uint32_t count) {
    return wendi_cells_within((low - reach) / WENDI_TILE_CELLS, (high + reach) / WENDI_TILE_CELLS,
                              (wendi_cell_range){0, (int32_t)count - 1});
}

// The values of x between which a level triangle covers a whole row of tiles, within the grid.
static void find_covered(const wendi_raster* raster, const wendi_triangle* triangle, double low,
                         double high, double covered[2]) {
    const wendi_exact* corners = triangle->corners;
    covered[0] = covered[1] = 0;
    if (corners[0].at[2] != corners[1].at[2] || corners[0].at[2] != corners[2].at[2]) return;
    if (low < 0 || high > raster->cell_counts[1]) return;
    double below[2], above[2];
    find_extent(triangle, low, low, below);
    find_extent(triangle, high, high, above);
    covered[0] = wendi_max_f64(0, wendi_max_f64(below[0], above[0]));
    covered[1] = wendi_min_f64(raster->cell_counts[0], wendi_min_f64(below[1], above[1]));
}

// Lists the triangle in each tile that it touches, and counts the tiles that it first gives detail.
static bool add_to_tiles(wendi_pool* pool, wendi_raster* raster, uint32_t index,
                         uint32_t* detailed) {
    wendi_triangle triangle = wendi_raster_triangle(raster, index);
    wendi_bounds bounds = wendi_triangle_bounds(&triangle);
    wendi_cell_range rows =
        tiles_between(bounds.low.at[1], bounds.high.at[1], raster->tile_counts[1]);
    for (int32_t y = rows.first; y <= rows.last; y++) {
        double low = y * WENDI_TILE_CELLS - reach, high = (y + 1) * WENDI_TILE_CELLS + reach;
        double ends[2] = {bounds.low.at[0], bounds.high.at[0]}, covered[2] = {0, 0};
        if (ends[1] - ends[0] > WENDI_TILE_CELLS) {
            find_extent(&triangle, low, high, ends);
            find_covered(raster, &triangle, low, high, covered);
        }
        wendi_cell_range columns = tiles_between(ends[0], ends[1], raster->tile_counts[0]);
        for (int32_t x = columns.first; x <= columns.last; x++) {
            wendi_tile* tile = &raster->tiles[(uint32_t)y * raster->tile_counts[0] + (uint32_t)x];
            if (!WENDI_PUSH(pool, raster->entries, (wendi_tile_entry){tile->entries, index}))
                return false;
            tile->entries = raster->entries.count - 1;
            bool covers = covered[0] <= x * WENDI_TILE_CELLS - reach &&
                          covered[1] >= (x + 1) * WENDI_TILE_CELLS + reach;
            *detailed += !covers && !tile->has_detail;
            tile->has_detail |= !covers;
        }
    }
    return true;
}

// False if the cell is too small for the level, or memory ran out.
static bool try_cell(wendi_pool* pool, wendi_raster* raster, const double sides[2], double cell) {
    if (cell < LEAST_CELL_UNITS || wendi_max_f64(sides[0], sides[1]) > cell * MOST_CELLS_PER_SIDE)
        return false;
    raster->cell = wendi_round_down(wendi_min_f64(cell, WENDI_LATTICE_SIDE));
    raster->cell_size = raster->cell / raster->per_unit;
    for (uint32_t axis = 0; axis < 2; axis++) {
        raster->cell_counts[axis] = wendi_round_down(sides[axis] / raster->cell);
        raster->tile_counts[axis] =
            ((uint32_t)raster->cell_counts[axis] + WENDI_TILE_CELLS - 1) / WENDI_TILE_CELLS;
    }
    wendi_release(pool, raster->tiles);
    raster->tiles = WENDI_NEW(pool, wendi_tile, raster->tile_counts[0] * raster->tile_counts[1]);
    raster->entries.count = 0;
    if (!raster->tiles || !WENDI_PUSH(pool, raster->entries, (wendi_tile_entry){0})) return false;
    for (uint32_t i = 0, detailed = 0; i < raster->soup->triangles.count; i++)
        if (!add_to_tiles(pool, raster, i, &detailed) || detailed > MOST_DETAILED_TILES)
            return false;
    return true;
}

static wend_status choose_cell(const wendi_bake* bake, wendi_raster* raster, const double sides[2],
                               const wendi_agent_limits* walker) {
    double unit = raster->surface->lattice.unit;
    double wanted = walker->cell_size > 0 ? walker->cell_size : walker->height / CELLS_PER_HEIGHT;
    double size = wanted;
    while (!try_cell(bake->pool, raster, sides, size / unit)) {
        WENDI_TRY(wendi_report(bake, "floors", 0));
        size *= 2;
    }
    if (size == wanted && wendi_max_f64(sides[0], sides[1]) * unit > 1000 * walker->height)
        WENDI_WARN(bake,
                   "the level is %g by %g for an agent %g tall, so finding its floors may be slow; "
                   "check the scale",
                   sides[0] * unit, sides[1] * unit, walker->height);
    if (size == wanted) return WEND_OK;
    if (walker->cell_size > 0)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "a cell size of %g is too small for a level of %g by %g: the limits are "
                          "%d cells to a side and %d million cells with detail; use a cell size of "
                          "%g, or set bounds to bake a part",
                          wanted, sides[0] * unit, sides[1] * unit, MOST_CELLS_PER_SIDE,
                          MOST_DETAILED_TILES * WENDI_TILE_CELLS * WENDI_TILE_CELLS / 1000000,
                          size);
    WENDI_WARN(bake,
               "the level is %g by %g, so the cell size is %g where an agent %g tall would get %g, "
               "and narrow ways may close; check the scale, or set bounds to bake a part",
               sides[0] * unit, sides[1] * unit, size, walker->height, wanted);
    return WEND_OK;
}

// Lambert's continued fraction, since the C library's tangent differs between platforms.
static double tangent(double degrees) {
    double x = degrees * (3.14159265358979323846 / 180), tail = 0;
    for (uint32_t odd = 25; odd > 1; odd -= 2) tail = x * x / (odd - tail);
    return x / (1 - tail);
}

wend_status wendi_init_raster(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                              const wendi_agent_limits* walker, const wendi_surface* surface,
                              wendi_raster* raster) {
    wendi_exact least = {{0, 0, 0}};
    wendi_exact most = {{WENDI_LATTICE_SIDE, WENDI_LATTICE_SIDE, WENDI_LATTICE_SIDE}};
    wendi_exact low = wendi_exact_clamp(
        wendi_onto_lattice(&surface->lattice, surface->up_axis, bounds.low), least, most);
    wendi_exact high = wendi_exact_clamp(
        wendi_onto_lattice(&surface->lattice, surface->up_axis, bounds.high), least, most);
    // A step, a gap or a slope that is exactly at its limit passes, whatever rounding did to it.
    double unit = surface->lattice.unit, lenience = 1.001;
    *raster = (wendi_raster){
        .soup = soup,
        .surface = surface,
        .axes = {(surface->up_axis + 1) % 3, (surface->up_axis + 2) % 3, surface->up_axis},
        .per_unit = 1 / unit,
        .origin = {wendi_round_down(low.at[0]), wendi_round_down(low.at[1])},
        .lowest = wendi_round_down(low.at[2]) - 1,
        .highest = wendi_round_down(high.at[2]) + 1,
        .headroom = wendi_round_down(wendi_max_f64(walker->height / unit / lenience - 2, 2)),
        .step = wendi_round_down(walker->step / unit * lenience) + 4,
        .tolerance = wendi_round_down(walker->height / unit / TOLERANCES_PER_HEIGHT) + 8,
        .steepest = tangent(walker->slope_degrees) * lenience};
    raster->corner = wendi_off_lattice(&surface->lattice, surface->up_axis,
                                       (wendi_exact){{raster->origin.x, raster->origin.y, 0}});
    const double sides[2] = {high.at[0] - raster->origin.x, high.at[1] - raster->origin.y};
    WENDI_TRY(choose_cell(bake, raster, sides, walker));
    if (!wendi_find_shells(bake->pool, soup, &raster->shells)) return wendi_out_of_memory(bake);
    return WEND_OK;
}

void wendi_release_raster(wendi_pool* pool, const wendi_raster* raster) {
    WENDI_RELEASE(pool, raster->tiles, raster->entries.items, raster->shells.faces,
                  raster->shells.all.items);
}
