// What every flight search reads and writes, and what a search method must provide.
#ifndef WENDI_FLY_SEARCH_QUERY_H
#define WENDI_FLY_SEARCH_QUERY_H

#include "runtime/fly/locate/ends.h"
#include "runtime/fly/smooth/polyline.h"
#include "runtime/search/search.h"

typedef struct wendi_fly_query {
    uint32_t method;
    bool allows_partial;
    bool is_partial;
    bool needs_route;    // not only to know that there is one
    bool is_unreachable; // the search goes on only for a partial path
    bool weighs_costs;   // and some volume has one
    bool is_disturbed;   // the volumes have changed since the search began
    const wendi_flight* flight;
    float radius;
    wendi_width girth;
    wendi_fly_end start, goal;
    wendi_work work;
    wendi_sight sight;
    wendi_search search;
    uint32_t closest; // the closed node nearest the goal; the goal's own once it is found
    float closest_gap_squared;
    uint32_t closed_since_nearer;
    wendi_polyline route;
    uint32_t lent_nodes; // from the start of the pool to the end of the route
    wendi_airspace airspace;
} wendi_fly_query;

// A method has three functions, which fly/path.c calls:
//
// begin    Opens the start in the empty search.
// advance  Expands nodes, charging work, until wendi_must_stop (WEND_PENDING), the goal is closed
//          (WEND_OK), the pool or heap is full (WEND_OUT_OF_NODES) or no node is open
//          (WEND_UNREACHABLE). Passes each node that it closes to wendi_note_closed.
// trace    Appends the next piece of a clear way back to the centre of the start's voxel, and moves
//          `closest` to its parent; it is called until that is WENDI_NONE. For a found goal the way
//          begins at the centre of the goal's voxel.

enum { WENDI_POINTS_PER_NODE = sizeof(wendi_search_node) / sizeof(wendi_f4) };

// Moves the border between the route and the pool, whose nodes go with it.
static inline void wendi_lend_nodes(wendi_fly_query* query, uint32_t count) {
    wendi_search* search = &query->search;
    wendi_search_node* first = search->nodes - query->lent_nodes + count;
    memmove(first, search->nodes, search->node_count * sizeof *first);
    search->nodes = first;
    search->node_capacity += query->lent_nodes - count;
    query->route.capacity += WENDI_POINTS_PER_NODE * (count - query->lent_nodes);
    query->lent_nodes = count;
}

WENDI_INLINE void wendi_empty_search(wendi_fly_query* query) {
    wendi_search_reset(&query->search);
    if (query->lent_nodes > 0) wendi_lend_nodes(query, 0);
    query->closest = WENDI_NONE;
    query->closest_gap_squared = INFINITY;
    query->closed_since_nearer = 0;
}

WENDI_INLINE void wendi_note_closed(wendi_fly_query* query, uint32_t index, bool is_goal) {
    WENDI_ASSERT(index < query->search.node_count && query->search.nodes[index].closed);
    wendi_f4 position = wendi_node_position(&query->search.nodes[index]);
    float gap_squared = is_goal ? -1 : wendi_f4_distance_squared(position, query->goal.point);
    query->closed_since_nearer++;
    if (gap_squared >= query->closest_gap_squared) return;
    query->closest_gap_squared = gap_squared;
    query->closest = index;
    query->closed_since_nearer = 0;
}

// A search for an unreachable goal may end once it has stopped getting nearer.
WENDI_INLINE bool wendi_has_stalled(const wendi_fly_query* query) {
    return query->is_unreachable && query->closed_since_nearer > 64;
}

#endif
