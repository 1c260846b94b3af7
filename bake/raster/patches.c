// Covers a tile's treads with rectangles that are nearly flat, and samples the heights wherever the
// floor bends. Between bends the floor is a plane, so a mesh that fits the samples fits it too.
#include "bake/raster/heightfield.h"

#include <stdlib.h>

enum { ROUNDING_NOISE = 12 };

typedef struct rectangle {
    int32_t x, y;           // in the window
    double height, rise[2]; // at its first corner
    int32_t sizes[2];
    uint32_t first;
    uint32_t fronts[2][WENDI_TILE_CELLS]; // its last column and its last row
} rectangle;

// Twice the rise across a tread.
static int32_t rise_along(const wendi_tread* tread, uint32_t axis) {
    const int32_t* h = tread->heights;
    return axis ? h[2] + h[3] - h[0] - h[1] : h[1] + h[2] - h[0] - h[3];
}

static int32_t middle_height(const wendi_tread* tread) {
    return (tread->heights[0] + tread->heights[1] + tread->heights[2] + tread->heights[3]) / 4;
}

WENDI_INLINE bool fits(const wendi_heightfield* window, const rectangle* area, uint32_t index,
                       double base) {
    const wendi_tread* tread = &window->treads.items[index];
    if (!index || tread->is_taken) return false;
    const int32_t* h = tread->heights;
    double near = wendi_max_f64(fabs(h[0] - base), fabs(h[1] - base - area->rise[0]));
    base += area->rise[1];
    double far = wendi_max_f64(fabs(h[3] - base), fabs(h[2] - base - area->rise[0]));
    return wendi_max_f64(near, far) <= window->raster->tolerance;
}

// Adds a column or a row.
static bool extend(const wendi_heightfield* window, rectangle* area, uint32_t axis) {
    const wendi_tread* treads = window->treads.items;
    uint32_t* front = area->fronts[axis];
    int32_t length = area->sizes[1 - axis];
    if ((axis ? area->y : area->x) + area->sizes[axis] == window->side - WENDI_TILE_MARGIN)
        return false;
    double base = area->height + area->sizes[axis] * area->rise[axis];
    for (int32_t i = 0; i < length; i++) {
        const wendi_tread* behind = &treads[front[i]];
        if (!fits(window, area, behind->links[1 + axis], base + i * area->rise[1 - axis]) ||
            (i + 1 < length && !(behind->closed_corners >> 2 & 1)))
            return false;
    }
    for (int32_t i = 0; i < length; i++) front[i] = treads[front[i]].links[1 + axis];
    area->fronts[1 - axis][area->sizes[axis]++] = front[length - 1];
    return true;
}

// Growing both ways in turn covers a curved floor with the fewest patches.
static void grow(const wendi_heightfield* window, uint32_t first, rectangle* area) {
    const wendi_tread* tread = &window->treads.items[first];
    for (uint32_t axis = 0; axis < 2; axis++) {
        area->rise[axis] = rise_along(tread, axis) / 2.0;
        area->sizes[axis] = 1;
        area->fronts[axis][0] = first;
    }
    area->first = first;
    area->height = tread->heights[0];
    bool widens = fits(window, area, first, area->height), deepens = widens;
    while (widens || deepens) {
        widens = widens && extend(window, area, 0);
        deepens = deepens && extend(window, area, 1);
    }
}

static bool is_at_bend(const wendi_tread* treads, const wendi_tread* tread) {
    for (uint32_t side = 0; side < 4; side++) {
        if (!tread->links[side]) continue;
        const wendi_tread* other = &treads[tread->links[side]];
        if (abs(other->slack - tread->slack) + abs(rise_along(other, 0) - rise_along(tread, 0)) +
                abs(rise_along(other, 1) - rise_along(tread, 1)) >
            ROUNDING_NOISE)
            return true;
    }
    return false;
}

static wendi_grid_corner post_at(const wendi_tread* tread, uint32_t corner, int32_t x, int32_t y) {
    return wendi_make_grid_corner(x, y, tread->heights[corner], tread->fans[corner]);
}

// Where a wall of no width ends, the mesh needs vertices at its tip and on each of its faces.
static bool add_posts_at_tip(wendi_heightfield* window, const wendi_tread* tread, int32_t x,
                             int32_t y, wendi_flat_patches* patches) {
    bool is_at_tip = false;
    for (uint32_t k = 0; k < 4; k++)
        is_at_tip |= tread->fans[k] == 15 && !(tread->closed_corners >> k & 1);
    for (uint32_t k = 0; k < 4 && is_at_tip; k++)
        if (!WENDI_PUSH(window->pool, patches->posts,
                        post_at(tread, k, x + wendi_corner_x(k), y + wendi_corner_y(k))))
            return false;
    return true;
}

static bool add_sample(wendi_heightfield* window, const wendi_tread* tread, int32_t x, int32_t y,
                       wendi_flat_patches* patches) {
    const wendi_raster* raster = window->raster;
    wendi_spot spot = wendi_raster_spot(raster, x, y);
    wendi_floor_vertex at = {{spot.x + raster->cell / 2, spot.y + raster->cell / 2},
                             middle_height(tread)};
    return WENDI_PUSH(window->pool, patches->samples,
                      (wendi_sample){at, raster->tolerance + tread->slack, WENDI_NONE});
}

static bool take_row(wendi_heightfield* window, const rectangle* area, int32_t row, uint32_t first,
                     wendi_flat_patches* patches) {
    wendi_tread* treads = window->treads.items;
    wendi_tread* tread = &treads[first];
    bool is_sloped = area->rise[0] != 0 || area->rise[1] != 0;
    for (int32_t i = 0; i < area->sizes[0]; i++, tread = &treads[tread->links[1]]) {
        int32_t x = window->x + area->x + i, y = window->y + area->y + row;
        bool is_at_wall = tread->closed_corners != 15;
        tread->is_taken = true;
        if (is_at_wall && !add_posts_at_tip(window, tread, x, y, patches)) return false;
        // A bend marks the cells on both its sides, so every other row and column will do. The
        // middle catches a curve too gentle to tell from rounding.
        bool is_sampled = (is_sloped && i == area->sizes[0] / 2 && row == area->sizes[1] / 2) ||
                          ((is_at_wall || !((x | y) & 1)) && is_at_bend(treads, tread));
        if (is_sampled && !add_sample(window, tread, x, y, patches)) return false;
    }
    return true;
}

static bool add_patch(wendi_heightfield* window, const rectangle* area,
                      wendi_flat_patches* patches) {
    uint32_t earlier_samples = patches->samples.count;
    uint32_t first = area->first;
    for (int32_t row = 0; row < area->sizes[1]; row++, first = window->treads.items[first].links[2])
        if (!take_row(window, area, row, first, patches)) return false;
    wendi_flat_patch patch = {.sample_count = patches->samples.count - earlier_samples};
    const uint32_t ends[4] = {area->first, area->fronts[0][0], area->fronts[1][area->sizes[0] - 1],
                              area->fronts[1][0]};
    // The window of a tile with no detail has one cell, which stands for them all.
    int32_t scale = WENDI_TILE_CELLS / (window->side - 2 * WENDI_TILE_MARGIN);
    for (uint32_t k = 0; k < 4; k++)
        patch.corners[k] =
            post_at(&window->treads.items[ends[k]], k,
                    window->x + area->x + wendi_corner_x(k) * area->sizes[0] * scale,
                    window->y + area->y + wendi_corner_y(k) * area->sizes[1] * scale);
    return WENDI_PUSH(window->pool, patches->all, patch);
}

bool wendi_cut_patches(wendi_heightfield* window, wendi_flat_patches* patches) {
    rectangle area;
    for (area.y = WENDI_TILE_MARGIN; area.y < window->side - WENDI_TILE_MARGIN; area.y++) {
        for (area.x = WENDI_TILE_MARGIN; area.x < window->side - WENDI_TILE_MARGIN; area.x++) {
            const wendi_column* column = wendi_column_at(window, area.x, area.y);
            for (uint32_t i = column->first_tread; i < column->end_tread; i++) {
                if (window->treads.items[i].is_taken) continue;
                grow(window, i, &area);
                if (!add_patch(window, &area, patches)) return false;
            }
        }
    }
    return true;
}
