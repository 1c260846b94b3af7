// Which portals of the navmesh a search may cross.
#ifndef WENDI_WALK_SEARCH_PORTALS_H
#define WENDI_WALK_SEARCH_PORTALS_H

#include "runtime/walk/search/state.h"

// A piece of the line must have room for the disks of several leaps.
enum { WENDI_LEAST_LEAPING_DISKS = 4 * WENDI_LONGEST_LEAP };

static inline wendi_portal_test wendi_portal_test_of(const wendi_walk_search* walk) {
    const wendi_walk_query* query = &walk->query;
    double width = wendi_min_f64(wendi_least_width(query->radius), 2 * WENDI_LATTICE_SIDE);
    double widest = wendi_min_f64(2 * wendi_widest_radius(query), 2 * WENDI_LATTICE_SIDE);
    bool leaps = !query->may_have_opened && walk->funnel.disk_capacity >= WENDI_LEAST_LEAPING_DISKS;
    return (wendi_portal_test){
        .mesh = *query->mesh,
        .least_square = ceil(width * width),
        .start = walk->start.baked_triangle,
        .goal = walk->goal.baked_triangle,
        .any_pocket = query->may_have_opened ? UINT32_MAX : 0,
        .last = walk->goal.triangle,
        .leaps = query->ground->leaps,
        .leap_end = leaps && query->ground->leaps.starts ? query->ground->mesh.triangle_count : 0,
        .leap_width = (uint32_t)(widest / WENDI_LEAP_WIDTH_UNIT) + 1,
        .states = query->obstacles ? query->obstacles->carver.store.states : NULL};
}

WENDI_INLINE bool wendi_may_visit(const wendi_portal_test* portals, uint32_t triangle) {
    // All ones where there is no pocket.
    uint32_t last =
        ((portals->mesh.triangles[triangle].pocket & ~WENDI_MAY_LEAP) - 1) | portals->any_pocket;
    return wendi_min_u32(portals->goal - triangle, portals->start - triangle) <= last;
}

// `a` and `b` are the ends of the side, and `entry` is the side across from it.
WENDI_INLINE bool wendi_may_enter(const wendi_portal_test* portals, wendi_side entry, wendi_xy a,
                                  wendi_xy b) {
    return entry != WENDI_NONE && wendi_may_visit(portals, entry >> 2) &&
           wendi_xy_square(a, b) >= portals->least_square;
}

#endif
