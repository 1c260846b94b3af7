// Finds the reachable place that is nearest a goal that is not, to stand in for it on a partial
// path.
//
// The floor is scanned outward from the goal for the nearest place that may be reachable. A search
// then tries that, and what it finds enclosed is left out of the next scan. Beside the scan, a
// flood runs from the start: if that ends, it says exactly what is reachable, and where to scan.
#ifndef WENDI_WALK_SEARCH_STAND_IN_H
#define WENDI_WALK_SEARCH_STAND_IN_H

#include "runtime/walk/query/nearest.h"
#include "runtime/walk/search/state.h"

typedef enum wendi_flood_state {
    WENDI_FLOODING,
    WENDI_FLOODED,
    WENDI_OVERFLOWED
} wendi_flood_state;

typedef struct wendi_stand_in {
    wendi_walk_search* walk;
    wendi_exact target;
    uint32_t rounds;                    // that were begun for this query
    bool must_flood;                    // nothing else can tell what is reachable
    uint32_t shut_count, shut_recorded; // cells, which lie just before the enclosure's

    wendi_nearest_search nearest;
    int64_t scan_lead; // in cycles, over the flood

    wendi_flood_state flood;
    wendi_walk_cell* queue; // a ring
    uint32_t queue_capacity, queued, taken;
    wendi_nearest_bounds reached;
} wendi_stand_in;

// Forgets the last query.
void wendi_stand_in_reset(wendi_stand_in* self);

// `has_searched` says that a search for the goal in hand has just proved it unreachable. False if
// there is no memory to do better than that search's closest node.
bool wendi_stand_in_begin(wendi_stand_in* self, bool has_searched);

// WEND_OK once the search's goal is replaced; else WEND_PENDING, or WEND_OUT_OF_NODES.
wend_status wendi_find_stand_in(wendi_stand_in* self);

#endif
