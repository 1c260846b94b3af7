// Finds where volumes have come to block a query's route, and turns the query to that stretch
// alone.
#ifndef WENDI_FLY_SEARCH_STRETCH_H
#define WENDI_FLY_SEARCH_STRETCH_H

#include "runtime/fly/search/query.h"

// A place on the leg from a route's point `leg`.
typedef struct wendi_route_spot {
    uint32_t leg;
    float along;
} wendi_route_spot;

// What the query was before. Its route is kept, and the new one is built in the room after that.
typedef struct wendi_stretch {
    wendi_fly_end start, goal;
    uint32_t count, lent_nodes;
    uint32_t first, end; // the points that the new ones replace
    bool is_open, is_partial, allows_partial;
} wendi_stretch;

// Whether the path, as it would be reported, meets a closed volume or leaves the keep-in volumes.
// While a stretch is open, that is the old path.
bool wendi_find_block(const wendi_stretch* stretch, wendi_fly_query* query,
                      const wendi_airspace* air, wendi_route_spot* block);

// Ends the route before the block. False if no part of it is clear.
bool wendi_cut_route(wendi_fly_query* query, wendi_route_spot block);

// Gives the query ends on both sides of the block, where the flier fits, and an empty route. Where
// the stretch takes in an end of the path, that is placed anew from `wanted`. Fails, and changes
// nothing, with WEND_BAD_START, WEND_BAD_GOAL, WEND_UNREACHABLE or WEND_OUT_OF_NODES.
wend_status wendi_open_stretch(wendi_stretch* stretch, wendi_fly_query* query,
                               const wendi_flier* flier, const wend_vec3 wanted[2],
                               wendi_route_spot block);

// Gives the query its own ends and route again, with the new stretch if `is_found`.
void wendi_close_stretch(wendi_stretch* stretch, wendi_fly_query* query, bool is_found);

#endif
