// From a search's nodes, and the table that evicted ones left, to the steps of its way.
//
// With no prices, a node's key is the side that it enters a triangle by, and its detail the side by
// which it left its parent's. With prices, they hold its cell and the step back from there, and
// above those the side of a patch by which its parent came.
#ifndef WENDI_WALK_SEARCH_TRACE_H
#define WENDI_WALK_SEARCH_TRACE_H

#include "runtime/walk/search/run.h"

enum { WENDI_TURN_SHIFT = 28, WENDI_PORTAL_BITS = (1 << WENDI_TURN_SHIFT) - 1 };

WENDI_INLINE wendi_walk_cell wendi_stand_cell(const wendi_stand* stand) {
    return (wendi_walk_cell){stand->triangle, stand->patch};
}

WENDI_INLINE uint32_t wendi_step_back(const wendi_search_node* node) {
    return node->key % 4 + node->detail % 4U * 4;
}

// With no prices, a node's position begins with the trail of its run.
WENDI_INLINE uint64_t wendi_node_trail(const wendi_search_node* node) {
    uint64_t trail;
    memcpy(&trail, node->position, sizeof trail);
    return trail;
}

wendi_walk_cell wendi_link_cell(const wendi_walk_search* walk, uint32_t link, uint32_t end);
wendi_walk_cell wendi_node_cell(const wendi_walk_search* walk, const wendi_search_node* node);

// Puts a cell in the table, unless it is there. Returns whether it was new.
bool wendi_record_cell(wendi_walk_search* walk, wendi_walk_cell cell, uint32_t step_back);
// WENDI_NONE if the cell is not in the table.
uint32_t wendi_recorded_step(const wendi_walk_search* walk, wendi_walk_cell cell);
bool wendi_is_recorded(const wendi_walk_search* walk, wendi_walk_cell cell);

// Whether a search must pass a cell by, as a node there has been evicted.
WENDI_INLINE bool wendi_was_evicted(const wendi_walk_search* walk, wendi_walk_cell cell) {
    return walk->recycler.evicted_count > 0 && wendi_is_recorded(walk, cell);
}

void wendi_evict(wendi_walk_search* walk);

// For a search with no open node. WEND_OK with a cell to expand again, WEND_PENDING if it must be
// called again, or WEND_UNREACHABLE.
wend_status wendi_reopen(wendi_walk_search* walk, wendi_walk_cell* cell);

// Lists the steps to `closest`. WEND_PENDING if the slice ends first.
void wendi_trace_begin(wendi_walk_search* walk);
wend_status wendi_trace(wendi_walk_search* walk);

#endif
