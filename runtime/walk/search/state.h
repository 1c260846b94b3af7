// What the stages of one ground search share. They find a channel of portals through the navmesh,
// pull a string through that, widen its corners to disks, and offset a checked line round those.
#ifndef WENDI_WALK_SEARCH_STATE_H
#define WENDI_WALK_SEARCH_STATE_H

#include "runtime/search/search.h"
#include "runtime/walk/funnel/funnel.h"
#include "runtime/walk/search/estimate.h"
#include "runtime/work/budget.h"

// The corners that bound the view from a node's root.
typedef struct wendi_limits {
    wendi_spot right, left;
} wendi_limits;

// Which sides a search may cross.
typedef struct wendi_portal_test {
    wendi_navmesh mesh;
    int64_t least_square;
    uint32_t start, goal; // triangles of the baked navmesh, which pockets count in
    bool enters_pockets;
} wendi_portal_test;

typedef struct wendi_walk_search {
    bool only_searches; // no path is wanted
    bool is_cut_off;    // the goal cannot be reached, and a partial path was asked for
    bool is_partial;

    wendi_walk_query query;
    wendi_stand start, goal;
    wendi_work work;
    wendi_guide guide;
    wendi_portal_test portals;

    wendi_search search;
    wendi_limits* limits; // by node
    uint32_t closest;     // the closed node nearest the goal; the goal's own once it is found
    double closest_square;
    uint32_t expansions_since_nearer;
    uint32_t next_look; // the node count at which to ask whether the goal is enclosed
    uint32_t* flood;    // three words for each triangle that it may reach
    uint32_t flood_capacity;

    wendi_funnel funnel;
    uint32_t detoured; // the points of the line that cost regions have been considered for
    wendi_footing detour_from;
} wendi_walk_search;

static inline bool wendi_allows_partial(const wendi_walk_search* walk) {
    return walk->query.options.flags & WEND_WALK_ALLOW_PARTIAL && !walk->only_searches;
}

// Each stage returns WEND_PENDING if its slice ends first.

// Opens the start, and goes on until the goal is found.
void wendi_channel_search_begin(wendi_walk_search* walk);
wend_status wendi_channel_search(wendi_walk_search* walk);

// True only if no way leads to the goal, and it has fewer triangles round it than `most_triangles`,
// a power of two. Leaves the search as it was.
bool wendi_goal_is_enclosed(wendi_walk_search* walk, uint32_t most_triangles);

// Lists the channel to the goal, or to near `closest` for a partial path, whose end it sets.
void wendi_channel_trace_begin(wendi_walk_search* walk);
wend_status wendi_channel_trace(wendi_walk_search* walk);

// Takes the line round cost regions, where that is cheaper and there is room.
wend_status wendi_detour_regions(wendi_walk_search* walk);

#endif
