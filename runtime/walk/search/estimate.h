// The search's estimate of a whole path, from straight lines, landmarks and the likeliest links.
#ifndef WENDI_WALK_SEARCH_ESTIMATE_H
#define WENDI_WALK_SEARCH_ESTIMATE_H

#include "runtime/walk/funnel/cone.h"
#include "runtime/walk/query/link.h"

enum { WENDI_GUIDE_LINKS = 4 };

typedef struct wendi_target {
    wendi_xy point;
    wendi_navmesh_landmarks landmarks;
    double rest; // from there to the goal
} wendi_target;

typedef struct wendi_guide {
    wendi_target targets[1 + WENDI_GUIDE_LINKS]; // the goal, then where links begin
    uint32_t target_count;
} wendi_guide;

typedef struct wendi_estimate {
    wendi_xy crossing; // where a way to the goal would pass the side
    double straight;   // the whole length, if nothing more were in the way
    double priority;
} wendi_estimate;

void wendi_guide_init(wendi_guide* guide, const wendi_walk_query* query, const wendi_stand* start,
                      const wendi_stand* goal);

// For a way that has come as far as a side, which it leaves its triangle by.
wendi_estimate wendi_estimate_side(const wendi_guide* guide, const wendi_navmesh* mesh,
                                   const wendi_cone* cone, wendi_side exit);

// The estimate from a point of some triangle is its distance from `target`, and `excess`.
typedef struct wendi_heading {
    wendi_xy target;
    double excess;
} wendi_heading;

wendi_heading wendi_estimate_triangle(const wendi_guide* guide, const wendi_navmesh* mesh,
                                      uint32_t triangle);

// From the far end of a link to the goal.
double wendi_estimate_link(const wendi_guide* guide, const wendi_navmesh* mesh,
                           const wendi_link* link);

#endif
