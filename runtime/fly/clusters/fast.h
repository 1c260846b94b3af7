// WEND_FLY_FAST: a search over clusters, then a route refined through the portals that it chose.
#ifndef WENDI_FLY_CLUSTERS_FAST_H
#define WENDI_FLY_CLUSTERS_FAST_H

#include "runtime/fly/clusters/heuristic.h"
#include "runtime/fly/search/query.h"

// The bits of a node's `detail` that hold the portal by which it was entered.
#define WENDI_FAST_PORTAL ((1U << 30) - 1)

typedef enum wendi_fast_phase {
    WENDI_FAST_DIRECT,
    WENDI_FAST_COARSE,
    WENDI_FAST_GUIDED
} wendi_fast_phase;

typedef struct wendi_fast {
    wendi_heuristic heuristic;
    wendi_fast_phase phase;
    uint32_t first_node; // of this phase
    uint32_t inflations; // how often this phase has raised its weight
    uint64_t inflates_at;
    uint64_t floods_until;
    bool has_tried_regions;
    uint32_t next_node; // in a trace, the node whose cluster the route crosses next
} wendi_fast;

// As search/query.h describes, except that `closest` says only whether the trace is done. A trace
// fails if the blob's graph does not match its octree.
void wendi_fast_begin(wendi_fly_query* query, wendi_fast* state);
wend_status wendi_fast_advance(wendi_fly_query* query, wendi_fast* state);
bool wendi_fast_trace(wendi_fly_query* query, wendi_fast* state);

#endif
