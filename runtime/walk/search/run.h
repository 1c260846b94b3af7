// Follows a way through a run of triangles with one way on, keeping its string taut.
#ifndef WENDI_WALK_SEARCH_RUN_H
#define WENDI_WALK_SEARCH_RUN_H

#include "runtime/walk/search/portals.h"

// A way as far as the side by which it enters a triangle.
typedef struct wendi_way {
    wendi_cone cone;
    uint32_t limits[2], ends[2]; // the vertices of the cone's
    wendi_side entry;
    // The sides by which it left each triangle of its run, or WENDI_LEAP for a whole leap: two bits
    // each, the last lowest, under a 1.
    uint64_t trail;
} wendi_way;

enum { WENDI_LEAP = 3 };

WENDI_INLINE uint32_t wendi_trail_steps(uint64_t trail) {
    return wendi_highest_bit(trail) / 2;
}

// A way goes on by the side that has the far corner on one hand, or by whichever it can.
enum { WENDI_EITHER_HAND = 2 };

// Goes on from `from` until the way forks, its trail is full, or it comes to the goal's triangle or
// a link that it may take. False at a dead end.
bool wendi_follow_run(const wendi_portal_test* portals, const wendi_way* from, uint32_t hand,
                      wendi_way* to, wendi_work* work);

#endif
