// The state of one ground search. Its stages find a channel of sides through the navmesh, pull a
// string through that, widen the string's corners to disks, and lay and check a line round those.
#ifndef WENDI_WALK_CONTEXT_H
#define WENDI_WALK_CONTEXT_H

#include "runtime/walk/graphs/route.h"
#include "runtime/search/search.h"
#include "runtime/work/budget.h"
#include "runtime/walk/search/estimate.h"
#include "runtime/walk/funnel/funnel.h"

#define WENDI_WALK_CONTEXT_MAGIC WENDI_TAG('W', 'L', 'K', 'C')

typedef enum wendi_walk_stage {
    WENDI_WALK_IDLE,
    WENDI_WALK_ROUTING, // this and the next are a route graph's, in place of the three after them
    WENDI_WALK_SMOOTHING_ROUTE,
    WENDI_WALK_SEARCHING,
    WENDI_WALK_TRACING,
    WENDI_WALK_FUNNELLING,
    WENDI_WALK_DETOURING,
    WENDI_WALK_DONE
} wendi_walk_stage;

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

struct wend_walk_context {
    uint32_t magic;
    wendi_walk_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint;
    uint32_t revision;  // of the overlay
    bool only_searches; // no path is wanted
    bool is_cut_off;     // the goal cannot be reached, and a partial path was asked for
    bool is_partial;
    bool has_fallen_back; // from a route graph

    wendi_walk_query query;
    wendi_stand start, goal;
    wendi_work work;
    wendi_guide guide;
    wendi_portal_test portals;
    wendi_route route;

    wendi_search search;
    wendi_limits* limits; // by node
    uint32_t closest;     // the closed node nearest the goal; the goal's own once it is found
    double closest_square;
    uint32_t expansions_since_nearer;
    uint32_t next_look; // the node count at which to ask whether the goal is enclosed

    // These reuse the search's memory: the channel its limits, the disks its heap, the line its
    // nodes.
    wendi_funnel funnel;
    uint32_t detoured; // the points of the line that cost regions have been considered for
    wendi_footing detour_from;
};

static inline bool wendi_allows_partial(const wend_walk_context* context) {
    return context->query.options.flags & WEND_WALK_ALLOW_PARTIAL && !context->only_searches;
}

// Each stage returns WEND_PENDING if its slice ends first.

// Opens the start, and goes on until the goal is found.
void wendi_channel_search_begin(wend_walk_context* context);
wend_status wendi_channel_search(wend_walk_context* context);

// True only if no way leads to the goal, and it has fewer triangles round it than `most_triangles`,
// a power of two. Leaves the search as it was.
bool wendi_goal_is_enclosed(wend_walk_context* context, uint32_t most_triangles);

// Lists the channel to the goal, or to near `closest` for a partial path, whose end it sets.
void wendi_channel_trace_begin(wend_walk_context* context);
wend_status wendi_channel_trace(wend_walk_context* context);

// Takes the line round cost regions, where that is cheaper and there is room.
wend_status wendi_detour_regions(wend_walk_context* context);

// Lays the line on the floor and writes it out.
wend_status wendi_write_walk(wend_walk_context* context, wend_path* path);

#endif
