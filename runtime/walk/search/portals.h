// Which portals of the navmesh a search may cross.
#ifndef WENDI_WALK_SEARCH_PORTALS_H
#define WENDI_WALK_SEARCH_PORTALS_H

#include "runtime/walk/search/state.h"

// A run of triangles with one way on takes a node after this many, so that a search can pause.
enum { WENDI_LONGEST_RUN = 128 };

WENDI_INLINE wendi_portal_test wendi_portal_test_of(const wendi_walk_search* walk) {
    double width = wendi_min_f64(wendi_least_width(walk->query.radius), 2 * WENDI_LATTICE_SIDE);
    return (wendi_portal_test){*walk->query.mesh, (int64_t)ceil(width * width),
                               walk->start.baked_triangle, walk->goal.baked_triangle,
                               walk->query.may_have_opened};
}

WENDI_INLINE bool wendi_may_visit(const wendi_portal_test* portals, uint32_t triangle) {
    uint32_t pocket = portals->mesh.triangles[triangle].pocket;
    return pocket == 0 || portals->goal - triangle < pocket || portals->start - triangle < pocket ||
           portals->enters_pockets;
}

// `a` and `b` are the ends of the side, and `entry` is the side across from it.
WENDI_INLINE bool wendi_may_enter(const wendi_portal_test* portals, wendi_side entry, wendi_spot a,
                                  wendi_spot b) {
    if (entry == WENDI_NONE) return false;
    int64_t x = a.x - b.x, y = a.y - b.y;
    return wendi_may_visit(portals, entry >> 2) && x * x + y * y >= portals->least_square;
}

WENDI_INLINE bool wendi_may_cross(const wendi_portal_test* portals, wendi_side side, wendi_spot a,
                                  wendi_spot b) {
    return wendi_may_enter(portals, wendi_across(&portals->mesh, side), a, b);
}

// A walker on its way through the navmesh.
typedef struct wendi_walk_portal {
    wendi_side entry;
    wendi_spot ends[2]; // right and left
} wendi_walk_portal;

WENDI_INLINE wendi_walk_portal wendi_portal_at(const wendi_navmesh* mesh, wendi_side entry) {
    return (wendi_walk_portal){
        entry, {wendi_side_spot(mesh, wendi_next_side(entry)), wendi_side_spot(mesh, entry)}};
}

// The side out of a triangle that has the far corner on that hand.
WENDI_INLINE wendi_side wendi_exit_for(wendi_side entry, uint32_t hand) {
    return hand == WENDI_LEFT ? wendi_next_side(entry) : wendi_previous_side(entry);
}

// A bit for each hand whose exit may be crossed.
WENDI_INLINE uint32_t wendi_open_exits(const wendi_portal_test* portals,
                                       const wendi_walk_portal* portal, wendi_spot apex) {
    return (uint32_t)wendi_may_cross(portals, wendi_exit_for(portal->entry, WENDI_RIGHT),
                                     portal->ends[WENDI_LEFT], apex) |
           (uint32_t)wendi_may_cross(portals, wendi_exit_for(portal->entry, WENDI_LEFT),
                                     portal->ends[WENDI_RIGHT], apex)
               << 1;
}

#endif
