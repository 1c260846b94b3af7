// Keeps the tops of spans that an agent can stand on: flat enough, with headroom, and in no solid.
#include "bake/raster/heightfield.h"

enum { OPEN_SKY = 1 << 30 };

// Settles a tie, so that the order of the triangles does not.
static bool comes_before(const wendi_scrap* a, const wendi_scrap* b) {
    for (uint32_t i = 1; i < 3; i++)
        if (a->plane[i] != b->plane[i]) return a->plane[i] > b->plane[i];
    return a->low < b->low;
}

// The highest walkable scrap within a step of `top`: anything on it is low enough to step over.
// Here and in shape_tread, masks stand in for branches that would often be mispredicted.
static const wendi_scrap* find_ground(const wendi_heightfield* window, const wendi_column* column,
                                      int32_t top) {
    const wendi_scrap* scraps = window->scraps.items;
    uint32_t best = 0;
    uint64_t least = UINT64_MAX - 1;
    for (uint32_t i = column->scraps; i; i = scraps[i].next) {
        uint32_t drop = (uint32_t)(top - scraps[i].high);
        uint64_t is_fit = scraps[i].is_walkable & (drop <= (uint32_t)window->raster->step);
        uint64_t depth =
            (uint64_t)drop << 32 | (uint32_t)(OPEN_SKY - scraps[i].plane[0]) | (is_fit - 1);
        if (depth == least && comes_before(&scraps[i], &scraps[best])) best = i;
        best ^= (best ^ i) & -(uint32_t)(depth < least);
        least = depth < least ? depth : least;
    }
    return best ? &scraps[best] : NULL;
}

// Whether the point whose windings are set lies in a room that is a hollow of `solid`.
static bool is_in_hollow(const wendi_heightfield* window, const wendi_column* column,
                         const wendi_shell* solid) {
    for (uint32_t i = column->crossings; i; i = window->crossings.items[i].next) {
        uint32_t index = window->crossings.items[i].shell;
        const wendi_shell* shell = &window->raster->shells.all.items[index];
        if (window->windings[index] && shell->is_room &&
            wendi_shell_encloses(solid, &shell->bounds))
            return true;
    }
    return false;
}

static bool is_buried(wendi_heightfield* window, const wendi_column* column, int32_t height) {
    const wendi_crossing* crossings = window->crossings.items;
    for (uint32_t i = column->crossings; i; i = crossings[i].next)
        if (crossings[i].height > height)
            window->windings[crossings[i].shell] += crossings[i].direction;
    bool is_inside = false;
    for (uint32_t i = column->crossings; i && !is_inside; i = crossings[i].next) {
        const wendi_shell* shell = &window->raster->shells.all.items[crossings[i].shell];
        is_inside = window->windings[crossings[i].shell] && !shell->is_room &&
                    !is_in_hollow(window, column, shell);
    }
    for (uint32_t i = column->crossings; i; i = crossings[i].next)
        window->windings[crossings[i].shell] = 0;
    return is_inside;
}

static void shape_tread(const wendi_heightfield* window, const wendi_column* column,
                        const wendi_scrap* ground, wendi_tread* tread) {
    int32_t lowest = ground->low, bottom = ground->low - window->raster->step;
    uint32_t covered = ground->covered_corners;
    for (uint32_t i = covered == 15 ? 0 : column->scraps; i; i = window->scraps.items[i].next) {
        const wendi_scrap* scrap = &window->scraps.items[i];
        int32_t mask =
            -(int32_t)((uint32_t)(scrap->high - bottom) <= (uint32_t)(tread->top - bottom));
        covered |= scrap->covered_corners & (uint32_t)mask;
        lowest += wendi_lower(scrap->low - lowest, 0) & mask;
    }
    tread->is_partial = covered != 15;
    int32_t low = wendi_higher(lowest, 0),
            high = wendi_clamp_i32(ground->high, 0, WENDI_LATTICE_SIDE);
    for (uint32_t k = 0; k < 4; k++) {
        int32_t height = ground->plane[0] + (2 * wendi_corner_x(k) - 1) * ground->plane[1] +
                         (2 * wendi_corner_y(k) - 1) * ground->plane[2];
        tread->own_heights[k] = wendi_lower(wendi_higher(height, low), high);
    }
}

static bool add_tread(wendi_heightfield* window, const wendi_column* column,
                      const wendi_height_span* span) {
    const wendi_raster* raster = window->raster;
    int32_t ceiling = span->next ? window->spans.items[span->next].low : OPEN_SKY;
    bool is_cramped = ceiling - span->high < raster->headroom;
    if (is_cramped && window->treads.count > 1) return true; // the tally is for want of any floor
    const wendi_scrap* ground = find_ground(window, column, span->high);
    if (!ground || ground->high < raster->lowest || ground->high > raster->highest) return true;
    wendi_floor_tally* tally = &window->tally;
    if (is_cramped) {
        tally->cramped++;
        tally->most_cramped_headroom =
            wendi_higher(tally->most_cramped_headroom, ceiling - span->high);
        return true;
    }
    if (column->crossings && span->next &&
        is_buried(window, column, span->high + raster->headroom / 2)) {
        tally->buried++;
        return true;
    }
    tally->open++;
    if (!WENDI_RESERVE(window->pool, window->treads, 1)) return false;
    wendi_tread* tread = &window->treads.items[window->treads.count++];
    *tread = (wendi_tread){.top = span->high, .ceiling = ceiling};
    shape_tread(window, column, ground, tread);
    return true;
}

bool wendi_find_treads(wendi_heightfield* window) {
    window->treads.count = 1;
    if (!WENDI_RESERVE(window->pool, window->treads, 2 * (uint32_t)(window->side * window->side)))
        return false;
    for (int32_t cell = 0; cell < window->side * window->side; cell++) {
        wendi_column* column = &window->columns[cell];
        column->first_tread = window->treads.count;
        for (uint32_t i = column->spans; i && column->scraps; i = window->spans.items[i].next)
            if (!add_tread(window, column, &window->spans.items[i])) return false;
        column->end_tread = window->treads.count;
    }
    return true;
}
