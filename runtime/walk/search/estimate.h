// The search's estimate of a whole path, from straight lines, landmarks and the guide's targets.
#ifndef WENDI_WALK_SEARCH_ESTIMATE_H
#define WENDI_WALK_SEARCH_ESTIMATE_H

#include "runtime/walk/funnel/cone.h"
#include "runtime/walk/search/guide.h"

typedef struct wendi_estimate {
    double whole; // the least for the whole way
    double priority;
} wendi_estimate;

// Among links, for a way that has come as far as a side, which it leaves its triangle by.
wendi_estimate wendi_estimate_side(const wendi_guide* guide, const wendi_navmesh* mesh,
                                   const wendi_cone* cone, wendi_side exit);

// The least that the rest costs a way that has cost so much at the far end of a link. INFINITY if
// the search is to pass the link over, which it does only in a crowded triangle.
double wendi_estimate_link(wendi_guide* guide, uint32_t link, double cost, bool is_crowded);

// What holds for every point of a triangle.
typedef struct wendi_outlook {
    double excess;           // of the walk to the goal over the straight line
    wendi_bearings bearings; // in place of that, where the search takes links
} wendi_outlook;

// `home` is a baked triangle, which the points that are asked about must also lie in.
void wendi_estimate_triangle(const wendi_guide* guide, uint32_t triangle, uint32_t home,
                             wendi_outlook* heading);

// The least that the rest costs from each of four points on a line, of which the first and the last
// are the outermost, for a way that has those `costs` there.
wendi_f4 wendi_estimate_points(const wendi_guide* guide, const wendi_outlook* heading, wendi_f4 x,
                               wendi_f4 y, wendi_f4 costs);

// Greed pays only where the estimate is about the walk to the goal.
static inline double wendi_link_weight(const wendi_guide* guide) {
    return guide->by_link < INFINITY || guide->horizon < INFINITY ? WENDI_LINK_WEIGHT
                                                                  : WENDI_WALK_WEIGHT;
}

#endif
