// The state of one path search, and what a search method must provide.
#ifndef WENDI_FLY_CONTEXT_H
#define WENDI_FLY_CONTEXT_H

#include "runtime/fly/locate/ends.h"
#include "runtime/fly/clusters/fast.h"
#include "runtime/fly/smooth/route.h"
#include "runtime/fly/trace/sight.h"
#include "runtime/fly/clusters/split_search.h"
#include "runtime/fly/smooth/tighten.h"
#include "runtime/search/search.h"

#define WENDI_FLY_CONTEXT_MAGIC WENDI_TAG('F', 'L', 'Y', 'C')

typedef enum wendi_fly_stage {
    WENDI_FLY_IDLE,
    WENDI_FLY_SEARCHING,
    WENDI_FLY_TRACING,
    WENDI_FLY_TIGHTENING,
    WENDI_FLY_DONE
} wendi_fly_stage;

struct wend_fly_context {
    uint32_t magic;
    wendi_fly_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint;
    uint32_t method;
    bool allows_partial;
    bool is_partial;
    bool is_shut_off; // it is partial because there is no way
    bool fell_back;
    bool is_split;    // the split search has taken over
    bool needs_route; // not only to know that there is one
    const wend_overlay* overlay;
    uint32_t revision;

    const wendi_flier_size* size;
    wendi_fly_end start, goal;
    wendi_work work;
    wendi_sight sight;
    wendi_search search;
    uint32_t closest; // the closed node nearest the goal; the goal's own once it is found
    float closest_gap_squared;
    wendi_route route;

    wendi_fast fast;
    wendi_tightener tightener;
    wendi_airspace airspace;
    wendi_split_search split;
};

// A method has three functions, which path.c calls:
//
// begin    Opens the start in the empty search.
// advance  Expands nodes, charging work, until wendi_must_stop (WEND_PENDING), the goal is closed
//          (WEND_OK), the pool or heap is full (WEND_OUT_OF_NODES) or no node is open
//          (WEND_UNREACHABLE). Passes each node that it closes to wendi_note_closed.
// trace    Appends the next piece of a clear way back to the centre of the start's voxel, and moves
//          `closest` to its parent; it is called until that is WENDI_NONE. For a found goal the way
//          begins at the centre of the goal's voxel.

WENDI_INLINE void wendi_empty_search(wend_fly_context* context) {
    wendi_search_reset(&context->search);
    context->closest = WENDI_NONE;
    context->closest_gap_squared = INFINITY;
}

WENDI_INLINE void wendi_note_closed(wend_fly_context* context, uint32_t index, bool is_goal) {
    wendi_f4 position = wendi_node_position(&context->search.nodes[index]);
    float gap_squared = is_goal ? -1 : wendi_f4_distance_squared(position, context->goal.point);
    if (gap_squared >= context->closest_gap_squared) return;
    context->closest_gap_squared = gap_squared;
    context->closest = index;
}

#endif
