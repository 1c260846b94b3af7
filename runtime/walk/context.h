// A ground context: one search, and the stage that it has come to.
#ifndef WENDI_WALK_CONTEXT_H
#define WENDI_WALK_CONTEXT_H

#include "runtime/walk/graphs/route.h"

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

struct wend_walk_context {
    uint32_t magic;
    wendi_walk_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint;
    uint32_t revision;    // of the overlay
    bool has_fallen_back; // from a route graph
    wendi_walk_search walk;
    wendi_route route;
};

// Follows the line over the floor, and writes it out.
wend_status wendi_write_walk(wend_walk_context* context, wend_path* path);

#endif
