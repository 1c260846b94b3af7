// WEND_FLY_FAST: a search over clusters, then a route threaded through the portals that it chose.
#ifndef WENDI_FLY_CLUSTERS_FAST_H
#define WENDI_FLY_CLUSTERS_FAST_H

#include "runtime/fly/clusters/heuristic.h"

#include <wend/fly.h>

// The bits of a node's `detail` that hold the portal by which it was entered.
#define WENDI_FAST_PORTAL ((1U << 30) - 1)

typedef enum wendi_fast_phase {
    WENDI_FAST_DIRECT,
    WENDI_FAST_COARSE,
    WENDI_FAST_GUIDED
} wendi_fast_phase;

typedef struct wendi_fast {
    wendi_aim aim;
    wendi_fast_phase phase;
    uint32_t first_node; // of this phase
    uint32_t haste;      // how often this phase has raised its weight
    uint64_t hastens_at;
    uint64_t floods_until;
    uint32_t expansions_since_nearer;
    bool has_tried_regions;
    bool is_futile; // the goal is in another component, and a partial path was asked for

    uint32_t gate_count; // the corridor, from its end back to the start
    uint32_t threaded;   // the gate that the route has reached
} wendi_fast;

// As context.h describes, except that `closest` says only whether the trace is done. A trace fails
// if the blob's graph does not match its octree.
void wendi_fast_begin(wend_fly_context* context);
wend_status wendi_fast_advance(wend_fly_context* context);
bool wendi_fast_trace(wend_fly_context* context);

#endif
