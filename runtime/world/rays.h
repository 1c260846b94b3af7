// Straight ways through a world, tile by tile.
#ifndef WENDI_WORLD_RAYS_H
#define WENDI_WORLD_RAYS_H

#include "runtime/world/traveller.h"

// The part of a line that lies in one cell.
typedef struct wendi_cell_span {
    const wendi_tiling* tiling;
    wendi_exact from, step;
    wendi_cell cell;
    double first, last; // fractions of the line
    uint32_t face;      // that it leaves by, if `last` is under 1
} wendi_cell_span;

wendi_cell_span wendi_first_exact_span(const wendi_tiling* tiling, wendi_exact from,
                                       wendi_exact to);

static inline wendi_cell_span wendi_first_span(const wendi_tiling* tiling, wend_vec3 from,
                                               wend_vec3 to) {
    return wendi_first_exact_span(tiling, wendi_exact_at(from), wendi_exact_at(to));
}

// False after the last.
bool wendi_next_span(wendi_cell_span* span);

// A path that stops for a tile ends on its border, which rounding may put either side. So where a
// span's own tile is not loaded, a neighbour that it barely leaves may vouch for it.
wend_status wendi_visit_span(const wendi_traveller* traveller, const wendi_cell_span* span,
                             wendi_visit* visit, bool* is_own);

// A flier's ray, between finite points.
wend_status wendi_cast_through_tiles(const wendi_traveller* traveller, wend_vec3 from, wend_vec3 to,
                                     wend_fly_hit* hit);

// A walker's. It goes on from `hit->point`, and adds to its distance.
wend_status wendi_walk_through_tiles(const wendi_traveller* traveller, wend_vec3 to,
                                     wend_walk_hit* hit);

#endif
