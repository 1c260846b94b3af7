// The search that takes over when a volume lies across the route that the baked level gave.
#ifndef WENDI_FLY_CLUSTERS_SPLIT_SEARCH_H
#define WENDI_FLY_CLUSTERS_SPLIT_SEARCH_H

#include "runtime/fly/clusters/split_cells.h"
#include "runtime/fly/search/query.h"

typedef struct wendi_split_search {
    wendi_heap open[2]; // from the start and from the goal, in the halves of the search's heap
    uint32_t expansions;
    uint32_t inflations;
    uint64_t inflated_at;
    bool is_at_goal; // the trace has not left the goal's cell
    wendi_splitter splitter;
} wendi_split_search;

// As search/query.h describes.
void wendi_split_begin(wendi_fly_query* query, wendi_split_search* state);
wend_status wendi_split_advance(wendi_fly_query* query, wendi_split_search* state);
bool wendi_split_trace(wendi_fly_query* query, wendi_split_search* state);

#endif
