// What the search for a channel and its trace agree on.
#ifndef WENDI_WALK_SEARCH_CHANNEL_H
#define WENDI_WALK_SEARCH_CHANNEL_H

#include "runtime/walk/search/state.h"

// A node's key is the side that it enters a triangle by, or one of these. Its position is its
// cone's root, then its estimate; its cost is the root's; and its detail is the side by which it
// left its parent's triangle.
#define WENDI_START_KEY (1U << 30)
#define WENDI_GOAL_KEY (WENDI_START_KEY + 1)
// Plus a link's index, as in a channel: the node is at the link's far end.
#define WENDI_LINK_KEY WENDI_CHANNEL_LINK

WENDI_INLINE bool wendi_is_side_key(uint32_t key) {
    return key < WENDI_START_KEY;
}

WENDI_INLINE wendi_portal_test wendi_portal_test_of(const wendi_walk_search* walk) {
    double width = wendi_min_f64(wendi_least_width(walk->query.radius), 2 * WENDI_LATTICE_SIDE);
    return (wendi_portal_test){*walk->query.mesh, (int64_t)ceil(width * width),
                               walk->start.baked_triangle, walk->goal.baked_triangle,
                               walk->query.may_have_opened || walk->is_cut_off};
}

// `a` and `b` are the ends of the side, and `entry` is the side across from it.
WENDI_INLINE bool wendi_may_enter(const wendi_portal_test* portals, wendi_side entry, wendi_spot a,
                                  wendi_spot b) {
    if (entry == WENDI_NONE) return false;
    uint32_t beyond = entry >> 2, pocket = portals->mesh.triangles[beyond].pocket;
    int64_t x = a.x - b.x, y = a.y - b.y;
    return (pocket == 0 || portals->goal - beyond < pocket || portals->start - beyond < pocket ||
            portals->enters_pockets) &&
           x * x + y * y >= portals->least_square;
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
