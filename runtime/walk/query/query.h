// Turns a caller's options and positions into a navmesh and places on it.
#ifndef WENDI_WALK_QUERY_QUERY_H
#define WENDI_WALK_QUERY_QUERY_H

#include "runtime/walk/areas/prices.h"
#include "runtime/walk/locate/locate.h"
#include "runtime/walk/locate/probe.h"
#include "runtime/walk/query/changes.h"

#include <wend/walk.h>

// In lattice units. Paths keep the skin more than their radius from corners where there is room,
// which covers the navmesh's error and the rounding to floats. It is no whole number, so that paths
// do not run exactly along lattice lines.
#define WENDI_WALK_SKIN 12.0137
// A disk this much too large still fits, so that one which exactly touches does whatever the
// rounding.
#define WENDI_WALK_SLACK 4.0

typedef struct wendi_walk_query {
    const wendi_ground* ground;
    const wendi_navmesh* mesh;          // the level's, or the overlay's
    const wendi_link_index* link_index; // likewise
    const wendi_obstacles* obstacles;   // the overlay's, or NULL
    const wendi_link_base* link_bases;  // the same
    const wendi_passage* own_passages;  // of the overlay's navmesh, or NULL
    wend_walk_options options;
    wend_filter filter;
    wendi_prices prices;
    const uint32_t* revision; // the overlay's, or NULL
    double radius;            // in lattice units
    bool may_have_closed;     // something may close a way that the baked passages have
    bool may_have_opened;     // or open one that they lack
} wendi_walk_query;

// A place where a walker stands.
typedef struct wendi_stand {
    wendi_xy point; // safely within `triangle`
    wendi_footing footing;
    uint32_t baked_triangle; // of the level's navmesh
    uint32_t triangle;       // of the query's navmesh
    uint32_t patch;          // 0 unless the query has prices
    wend_vec3 place;         // as a path reports it
    bool was_moved;
} wendi_stand;

wend_status wendi_read_walk_options(wend_walk_options* known, wend_filter* filter,
                                    const wend_walk_options* options);

wend_status wendi_walk_query_init(wendi_walk_query* query, const wend_level* level,
                                  const wend_walk_options* options);

// Finds the navmesh triangles of a point of the floor. False if it is inside an obstacle.
bool wendi_stand_at(const wendi_walk_query* query, wendi_footing footing, wendi_stand* stand);

// The floor under a caller's point, or the nearest within the options' snap.
bool wendi_find_footing(const wendi_walk_query* query, wend_vec3 wanted, wendi_footing* footing);

// The floor under a caller's point, moved by at most the options' snap so that `radius` fits.
bool wendi_place_walker(const wendi_walk_query* query, wend_vec3 wanted, double radius,
                        wendi_stand* stand);

// Where a walker stands after a clear, straight way to `to`, which lies in navmesh triangle
// `triangle`.
wendi_stand wendi_stand_after(const wendi_walk_query* query, const wendi_stand* from, wendi_xy to,
                              uint32_t triangle);

// A ray within one tile, which goes on along the first `slides` walls that it meets.
wend_status wendi_walk_sweep(const wend_level* level, wend_vec3 from, wend_vec3 to,
                             const wend_walk_options* options, uint32_t slides, wend_walk_hit* hit);

// False only if there is surely no way from `a` to `b` for the query's radius.
bool wendi_may_connect(const wendi_walk_query* query, const wendi_stand* a, const wendi_stand* b);

static inline bool wendi_cell_is_closed(const wendi_walk_query* query, uint32_t patch) {
    return query->prices.has_closed && query->prices.areas &&
           wendi_patch_price(query->prices.areas, &query->filter, patch).rate == INFINITY;
}

// Where a straight way from a point of `patch` must stop, a skin short of closed floor; else `to`.
// Sets `*border`, if that is not NULL, to the side of the area mesh that stopped it or WENDI_NONE.
wendi_xy wendi_stop_before_closed(const wendi_walk_query* query, uint32_t patch, wendi_xy from,
                                  wendi_xy to, wendi_side* border);

// The least that a wall may be from a walker's centre.
static inline double wendi_least_clearance(double radius) {
    return wendi_max_f64(radius - WENDI_WALK_SLACK, 0);
}

// How far a path keeps from walls where there is room.
static inline double wendi_widest_radius(const wendi_walk_query* query) {
    return query->radius + WENDI_WALK_SKIN + query->options.clearance / query->ground->lattice.unit;
}

// The narrowest side that a walker passes. Half of the slack is left for turning in it. It lies
// halfway between two floats, so that a length and the float that a passage keeps of it agree.
static inline double wendi_least_width(double radius) {
    union {
        double width;
        uint64_t bits;
    } least = {2 * radius - WENDI_WALK_SLACK};
    if (least.width <= 0) return 0;
    least.bits = (least.bits >> 28 | 1) << 28;
    return least.width;
}

static inline wendi_probe wendi_probe_from(const wendi_walk_query* query, const wendi_stand* from,
                                           wendi_xy to, double radius) {
    return (wendi_probe){.mesh = query->mesh,
                         .from = from->point,
                         .to = to,
                         .radius = radius,
                         .triangle = from->triangle};
}

// The public call, within one tile.
wend_status wendi_walk_clearance(const wend_level* level, wend_vec3 point, float max_distance,
                                 const wend_walk_options* options, wend_walk_hit* hit);

#endif
