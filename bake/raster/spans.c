// Rasterises triangles into the columns of a window. What a cell gets depends neither on the window
// that it is in nor on the order of the triangles.
//
// No triangle is clipped to a cell. Its highest point there is fixed by two of the lines round that
// part, so it is the lowest of three: the highest in the cell's row, the highest in the cell's file
// (its strip along y), and the highest of the plane over the cell. Likewise for its lowest point.
#include "bake/raster/heightfield.h"
#include "bake/raster/strips.h"
#include "platform/simd.h"

#include <string.h>

enum {
    REMOTE = 1 << 28, // from the level, where heights no longer matter
    UNBOUNDED = 1 << 30,
    FINE_BITS = 20, // below the lattice's unit
    // Corners are tested one tick inside a cell, so a floor that ends on its border covers it. A
    // float holds every tick of the widest grid.
    TICKS = 512
};

typedef struct heights {
    int32_t low, high;
} heights;

typedef struct facet {
    wendi_strips rows;
    double rise[2];          // per cell
    double deepest, tallest; // where heights are cut off
    int64_t corner_rise;     // fine, from a cell's middle to its highest corner
    int32_t half_rises[2];
    uint32_t shell; // or WENDI_NONE
    int32_t direction;
    bool is_wall; // too near vertical to leave scraps
    bool is_level, is_walkable;
} facet;

typedef struct row {
    int32_t y;
    wendi_cell_range cells;
    heights own;
    const heights* files; // from that of the first cell
} row;

WENDI_INLINE int64_t fine_height(const facet* face, double height) {
    return (int64_t)(wendi_min_f64(wendi_max_f64(height, face->deepest), face->tallest) *
                     (1 << FINE_BITS));
}

WENDI_INLINE int32_t round_fine(int64_t fine) {
    return (int32_t)((fine + (1 << (FINE_BITS - 1))) >> FINE_BITS);
}

WENDI_INLINE int32_t round_height(const facet* face, double height) {
    return round_fine(fine_height(face, height));
}

WENDI_INLINE heights heights_of(const facet* face, const wendi_extent* extent) {
    return (heights){round_height(face, extent->low), round_height(face, extent->high)};
}

// The cells of the window that are in the grid, by their place in the grid.
static wendi_cell_range window_cells(const wendi_heightfield* window, uint32_t axis) {
    int32_t first = axis ? window->y : window->x;
    return (wendi_cell_range){wendi_higher(first, 0),
                              wendi_lower(first + window->side, window->raster->cell_counts[axis]) -
                                  1};
}

// Where the line at `y` enters and leaves the triangle. One that misses it gives an empty interval.
WENDI_INLINE wendi_extent find_section(const facet* face, double y) {
    wendi_extent section = wendi_section_at(&face->rows, y);
    bool is_met = (y >= face->rows.longest.from.along) & (y < face->rows.end.along);
    static const double penalties[2] = {INFINITY, 0}; // a branch here would often be mispredicted
    section.most -= penalties[is_met];
    return section;
}

WENDI_INLINE wendi_f4 corner_ticks(double lower, double upper) {
    float below = (float)floor(lower * TICKS), above = (float)floor(upper * TICKS);
    return wendi_f4_set(below, below, above, above);
}

// Returns 1 if it took the spare span, or else 0.
WENDI_INLINE uint32_t add_span(wendi_height_span* spans, uint32_t spare, uint32_t* place,
                               heights filled) {
    while (*place && spans[*place].high < filled.low) place = &spans[*place].next;
    if (!*place || spans[*place].low > filled.high) {
        spans[spare] = (wendi_height_span){*place, filled.low, filled.high};
        *place = spare;
        return 1;
    }
    wendi_height_span* span = &spans[*place];
    span->low = wendi_lower(span->low, filled.low);
    span->high = wendi_higher(span->high, filled.high);
    for (; span->next && spans[span->next].low <= span->high; span->next = spans[span->next].next)
        span->high = wendi_higher(span->high, spans[span->next].high);
    return 0;
}

WENDI_INLINE heights heights_in_cell(const facet* face, heights own, heights file, int64_t middle) {
    int32_t low =
        wendi_higher(wendi_higher(own.low, file.low), round_fine(middle - face->corner_rise));
    int32_t high =
        wendi_lower(wendi_lower(own.high, file.high), round_fine(middle + face->corner_rise));
    return (heights){wendi_lower(low, high), high}; // rounding can cross them
}

// What a cell does not keep is written anyway and masked out, which is faster than a branch.
WENDI_INLINE void fill_row(wendi_heightfield* window, const facet* face, row cut, bool is_wall,
                           bool is_in_shell) {
    const double tick = 1.0 / TICKS;
    wendi_extent lower = find_section(face, cut.y + tick),
                 upper = find_section(face, cut.y + 1 - tick);
    wendi_extent through = find_section(face, cut.y + 0.5);
    wendi_f4 starts = corner_ticks(lower.least, upper.least),
             ends = corner_ticks(lower.most, upper.most);
    wendi_f4 corners = wendi_f4_add(wendi_f4_splat((float)(cut.cells.first * TICKS)),
                                    wendi_f4_set(1, TICKS - 1, TICKS - 1, 1));
    wendi_sweep_point from = face->rows.longest.from;
    double base = from.height + (cut.y + 0.5 - from.along) * face->rise[1],
           x = cut.cells.first + 0.5;
    wendi_height_span* spans = window->spans.items;
    wendi_scrap* scraps = window->scraps.items;
    uint32_t span_count = window->spans.count, scrap_count = window->scraps.count;
    wendi_column* column = wendi_column_at(window, cut.cells.first - window->x, cut.y - window->y);
    for (int32_t i = 0; i <= cut.cells.last - cut.cells.first; i++, column++) {
        heights filled = cut.own;
        int32_t middle = filled.low;
        if (!face->is_level) {
            int64_t fine = fine_height(face, base + (x - from.across) * face->rise[0]);
            filled = heights_in_cell(face, cut.own, cut.files[i], fine);
            middle = round_fine(fine);
        }
        if (!is_wall) {
            uint32_t covered = wendi_f4_at_most(corners, ends) & ~wendi_f4_at_most(corners, starts);
            scraps[scrap_count] =
                (wendi_scrap){column->scraps,   filled.low,
                              filled.high,      {middle, face->half_rises[0], face->half_rises[1]},
                              (uint8_t)covered, face->is_walkable};
            uint32_t is_kept = (covered | face->is_walkable) != 0;
            column->scraps ^= (column->scraps ^ scrap_count) & -is_kept;
            scrap_count += is_kept;
        }
        if (is_in_shell) {
            wendi_crossing* crossing = &window->crossings.items[window->crossings.count];
            *crossing = (wendi_crossing){column->crossings, face->shell, middle, face->direction};
            uint32_t is_kept = (uint32_t)(x > through.least) & (x <= through.most);
            column->crossings ^= (column->crossings ^ window->crossings.count) & -is_kept;
            window->crossings.count += is_kept;
        }
        span_count += add_span(spans, span_count, &column->spans, filled);
        corners = wendi_f4_add(corners, wendi_f4_splat(TICKS));
        x += 1;
    }
    window->spans.count = span_count;
    window->scraps.count = scrap_count;
}

// False for a triangle with no area.
static bool make_facet(const wendi_raster* raster, uint32_t index, wendi_triangle* triangle,
                       facet* face) {
    wendi_exact normal = wendi_triangle_normal(triangle);
    double lean = fabs(normal.at[0]) + fabs(normal.at[1]);
    bool is_vertical = normal.at[2] == 0;
    face->is_level = lean == 0;
    if (is_vertical && face->is_level) return false;
    // A wall on the border of two cells takes the one behind it.
    for (uint32_t k = 0; k < 3 && is_vertical; k++)
        triangle->corners[k] = wendi_exact_step(triangle->corners[k], normal, -1e-9 / lean);
    wendi_shell_face owner = raster->shells.faces[index];
    face->shell = is_vertical ? WENDI_NONE : owner.shell;
    face->direction = (normal.at[2] > 0) != owner.is_flipped ? 1 : -1;
    face->deepest = raster->lowest - REMOTE;
    face->tallest = raster->highest + REMOTE;
    double x = face->rise[0] = is_vertical ? REMOTE : -normal.at[0] / normal.at[2],
           y = face->rise[1] = is_vertical ? REMOTE : -normal.at[1] / normal.at[2];
    double rise = fabs(x) + fabs(y), steepest = raster->steepest * raster->cell;
    // The plane of a face that is all but vertical is mostly rounding error.
    face->corner_rise =
        rise < REMOTE ? fine_height(face, rise / 2) : (int64_t)UNBOUNDED << FINE_BITS;
    face->half_rises[0] = round_height(face, x / 2);
    face->half_rises[1] = round_height(face, y / 2);
    face->is_wall = is_vertical || rise >= 4 * (steepest + raster->cell);
    face->is_walkable = x * x + y * y <= steepest * steepest;
    return true;
}

static bool make_room(wendi_heightfield* window, uint32_t cells) {
    return WENDI_RESERVE(window->pool, window->spans, cells) &&
           WENDI_RESERVE(window->pool, window->scraps, cells) &&
           WENDI_RESERVE(window->pool, window->crossings, cells);
}

static void measure_files(const facet* face, const wendi_triangle* triangle, wendi_cell_range files,
                          heights* found) {
    wendi_strips sweep;
    wendi_extent extents[WENDI_WINDOW_CELLS];
    wendi_begin_strips(triangle, 0, &sweep);
    wendi_measure_strips(&sweep, files, extents);
    for (int32_t i = 0; i <= files.last - files.first; i++)
        found[i] = heights_of(face, &extents[i]);
}

// `unbounded` has a window's width of files that limit nothing.
static bool add_triangle(wendi_heightfield* window, uint32_t index, const wendi_cell_range cells[2],
                         const heights* unbounded) {
    wendi_triangle triangle = wendi_raster_triangle(window->raster, index);
    facet face;
    if (!make_facet(window->raster, index, &triangle, &face)) return true;
    wendi_bounds bounds = wendi_triangle_bounds(&triangle);
    wendi_cell_range files = wendi_cells_within(bounds.low.at[0], bounds.high.at[0], cells[0]);
    wendi_cell_range rows = wendi_cells_within(bounds.low.at[1], bounds.high.at[1], cells[1]);
    if (files.first > files.last || rows.first > rows.last) return true;
    if (!make_room(window,
                   (uint32_t)((files.last - files.first + 1) * (rows.last - rows.first + 1))))
        return false;
    double first_file = floor(bounds.low.at[0]),
           last_file = wendi_max_f64(ceil(bounds.high.at[0]) - 1, first_file);
    heights measured[WENDI_WINDOW_CELLS];
    const heights* by_file = unbounded;
    if (!face.is_level && first_file < last_file) {
        measure_files(&face, &triangle, files, measured);
        by_file = measured;
    }
    wendi_extent extents[WENDI_WINDOW_CELLS];
    wendi_begin_strips(&triangle, 1, &face.rows);
    wendi_measure_strips(&face.rows, rows, extents);
    for (int32_t y = rows.first; y <= rows.last; y++) {
        const wendi_extent* extent = &extents[y - rows.first];
        // Along a border, rounding may move a wall's row out of the wall's own files, or wholly
        // into one of the two that share its heights. Neither may leave a gap.
        double least = wendi_min_f64(wendi_max_f64(extent->least, first_file), last_file);
        row cut = {y, wendi_cells_within(least, extent->most, files), heights_of(&face, extent),
                   unbounded};
        if (cut.cells.first > cut.cells.last) continue;
        if (extent->most > floor(least) + 1) cut.files = by_file + (cut.cells.first - files.first);
        if (face.shell != WENDI_NONE)
            fill_row(window, &face, cut, face.is_wall, true);
        else if (face.is_wall)
            fill_row(window, &face, cut, true, false);
        else
            fill_row(window, &face, cut, false, false);
    }
    return true;
}

bool wendi_fill_spans(wendi_heightfield* window, const wendi_tile* tile) {
    memset(window->columns, 0, (size_t)(window->side * window->side) * sizeof *window->columns);
    window->spans.count = window->scraps.count = window->crossings.count = 1;
    if (!make_room(window, 4 * (uint32_t)(window->side * window->side))) return false;
    const wendi_cell_range cells[2] = {window_cells(window, 0), window_cells(window, 1)};
    heights unbounded[WENDI_WINDOW_CELLS];
    for (uint32_t i = 0; i < WENDI_WINDOW_CELLS; i++)
        unbounded[i] = (heights){-UNBOUNDED, UNBOUNDED};
    const wendi_tile_entry* entries = window->raster->entries.items;
    for (uint32_t i = tile->entries; i; i = entries[i].next)
        if (!add_triangle(window, entries[i].triangle, cells, unbounded)) return false;
    return true;
}
