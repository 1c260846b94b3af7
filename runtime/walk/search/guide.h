// What a search knows of the links before it begins: its targets, which are the places where a
// link begins that is worth taking, and the least that the rest of the way costs from each.
#ifndef WENDI_WALK_SEARCH_GUIDE_H
#define WENDI_WALK_SEARCH_GUIDE_H

#include "platform/simd.h"
#include "runtime/search/search.h"
#include "runtime/walk/query/link.h"
#include "runtime/work/budget.h"

// A little greed saves most of a search for a fraction of a percent of length. Among links it
// would also choose between whole chains of them, so there it is less.
#define WENDI_WALK_WEIGHT 1.08
#define WENDI_LINK_WEIGHT 1.02

// The bake's landmark distances can be out by this many steps, 4% of the longest. A long walk can
// ignore that, but it is more than a whole walk from one link to the next.
enum { WENDI_LANDMARK_DOUBT = 2600 };

// A point, and how it lies to the landmarks.
typedef struct wendi_fix {
    wendi_xy point;
    const wendi_bearings* bearings;
} wendi_fix;

// Four to a block, in the order of their rests. A lane that is not in use has an infinite rest.
typedef struct wendi_target_block {
    float x[4], y[4], rests[4], pieces[4];
    uint32_t links[4];
} wendi_target_block;

// A square ring of the index's cells round a target, as far as it has been looked through.
typedef struct wendi_ring {
    uint32_t node; // the target's, or WENDI_NONE if no ring is under way
    wendi_fix centre;
    wendi_link_box box; // beyond which no link matters
    int32_t middle[2], cell[2];
    int32_t radius;
    uint32_t link; // the next in the cell
} wendi_ring;

// Its costs are counted in steps on the cheapest floor, so that no walk costs less than its length.
typedef struct wendi_guide {
    wendi_target_block* blocks;
    uint32_t target_count, target_capacity;

    const wendi_walk_query* query;
    wendi_work* work;
    wendi_xy start, goal;
    wendi_bearings start_bearings, goal_bearings;

    double floor_rate; // what such a step costs the search
    double least_rate; // no way costs less than this times its straight line; at most 1
    double direct;     // the least cost from the start with no link
    double best;       // and by the targets too
    double by_link;    // the least cost of any way that takes a link
    double horizon;    // the same, for a link that the guide has not come to

    bool is_ready;
    wendi_ring ring;
    uint64_t work_end;

    // A search may pass over links that cannot matter yet, and must begin again when they can.
    bool takes_links;
    double ceiling;      // of the ways by a crowded triangle's links
    double least_passed; // the least priority that was passed over
} wendi_guide;

wendi_guide wendi_guide_lay_out(uint32_t max_nodes, wendi_arena* arena);

// Unless `is_ready`, wendi_guide_advance must follow.
void wendi_guide_init(wendi_guide* guide, const wendi_walk_query* query, const wendi_stand* start,
                      const wendi_stand* goal, wendi_work* work);

// Returns false if its slice ends first. It uses `pool`, which is empty at the first call.
bool wendi_guide_advance(wendi_guide* guide, wendi_search* pool);

// Whether a search whose best priority is this must begin again. It then passes over fewer links.
bool wendi_guide_widens(wendi_guide* guide, double priority);

// The least that the landmarks allow between two points of one piece of floor, as they are stored.
WENDI_INLINE uint32_t wendi_landmark_steps(const wendi_navmesh_landmarks* least,
                                           const wendi_navmesh_landmarks* most,
                                           const wendi_bearings* other) {
    return wendi_max_u32(
        wendi_widest_excess(least->distances, other->most.distances, WENDI_NAVMESH_LANDMARKS),
        wendi_widest_excess(other->least.distances, most->distances, WENDI_NAVMESH_LANDMARKS));
}

// The same in lattice units, and sure not to be too much.
WENDI_INLINE double wendi_landmark_gap(const wendi_navmesh* mesh,
                                       const wendi_navmesh_landmarks* least,
                                       const wendi_navmesh_landmarks* most,
                                       const wendi_bearings* other) {
    return ((double)wendi_landmark_steps(least, most, other) - WENDI_LANDMARK_DOUBT) *
           mesh->landmark_unit;
}

// No walk leads from one piece of floor to another.
static inline double wendi_least_walk(const wendi_navmesh* mesh, wendi_fix a, wendi_fix b) {
    if (a.bearings->least.piece != b.bearings->least.piece) return INFINITY;
    return wendi_max_f64(
        wendi_xy_distance(a.point, b.point),
        wendi_landmark_gap(mesh, &a.bearings->least, &a.bearings->most, b.bearings));
}

static inline wendi_fix wendi_goal_fix(const wendi_guide* guide) {
    return (wendi_fix){guide->goal, &guide->goal_bearings};
}

static inline wendi_fix wendi_link_fix(const wendi_walk_query* query, uint32_t link, uint32_t end) {
    return (wendi_fix){wendi_link_end(&query->mesh->links[link], end),
                       &query->link_index->bearings[link][end]};
}

#endif
