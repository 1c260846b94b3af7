// The search that takes over when a volume lies across the route that the baked level gave.
#ifndef WENDI_FLY_CLUSTERS_SPLIT_SEARCH_H
#define WENDI_FLY_CLUSTERS_SPLIT_SEARCH_H

#include "runtime/fly/clusters/split_cells.h"
#include "runtime/search/heap.h"

typedef struct wendi_split_search {
    wendi_heap open[2]; // from the start and from the goal, in the halves of the search's heap
    uint32_t expansions;
    uint32_t expansions_since_nearer;
    uint32_t haste;
    uint64_t hasted_at;
    bool is_futile;
    bool is_at_goal; // the trace has not left the goal's cell
    wendi_splitter splitter;
} wendi_split_search;

// As context.h describes.
void wendi_split_begin(wend_fly_context* context);
wend_status wendi_split_advance(wend_fly_context* context);
bool wendi_split_trace(wend_fly_context* context);

#endif
