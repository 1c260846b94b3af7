// Turns a caller's link into the navmesh's.
#ifndef WENDI_WALK_QUERY_LINK_H
#define WENDI_WALK_QUERY_LINK_H

#include "runtime/walk/query/query.h"

// Checks all but the places.
wend_status wendi_check_link(const wend_link_def* def, wend_error* error);

// Makes the direction from `from` to `to`, with no `next`. WEND_BAD_START or WEND_BAD_GOAL if that
// end has no floor.
wend_status wendi_make_link(const wendi_walk_query* query, const wend_link_def* def,
                            wendi_link* link);

static inline wendi_link wendi_reverse_link(const wendi_link* link) {
    wendi_link reversed = *link;
    for (uint32_t end = 0; end < 2; end++) {
        for (uint32_t axis = 0; axis < 3; axis++) reversed.ends[end][axis] = link->ends[!end][axis];
        reversed.triangles[end] = link->triangles[!end];
        reversed.floor_triangles[end] = link->floor_triangles[!end];
    }
    return reversed;
}

static inline wendi_footing wendi_link_footing(const wendi_link* link, uint32_t end) {
    return (wendi_footing){{{link->ends[end][0], link->ends[end][1], link->ends[end][2]}},
                           link->floor_triangles[end]};
}

// What a link costs this query; infinite if it cannot be taken.
static inline double wendi_link_cost(const wendi_walk_query* query, const wendi_link* link) {
    if (query->filter.closed_areas >> link->area & 1 ||
        !(link->width >= wendi_least_width(query->radius)))
        return INFINITY;
    return query->filter.costs[link->area] != 0
               ? link->cost * (double)query->filter.costs[link->area]
               : link->cost;
}

#endif
