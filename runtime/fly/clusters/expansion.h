// What the expansion of each kind of node shares. Each function that returns a bool gives false if
// the pool or the heap is full.
#ifndef WENDI_FLY_CLUSTERS_EXPANSION_H
#define WENDI_FLY_CLUSTERS_EXPANSION_H

#include "runtime/fly/clusters/fast.h"

// In place of a node: there is nothing to enter.
#define WENDI_SHUT (WENDI_NONE - 1)

typedef struct wendi_expansion {
    wendi_f4 from, toward;
    wendi_fly_query* query;
    wendi_fast* state;
    const wendi_cluster_graph* graph;
    wendi_front* front;
    uint32_t index, side;
    float cost;
} wendi_expansion;

// Where a way from a node crosses into a cell, which is `gap` from the goal.
typedef struct wendi_cell_crossing {
    wendi_f4 point;
    float cost, gap;
} wendi_cell_crossing;

WENDI_INLINE wendi_cell_crossing wendi_cross_at(const wendi_expansion* step, wendi_f4 point) {
    return (wendi_cell_crossing){point, step->cost + wendi_f4_distance(step->from, point),
                                 wendi_f4_distance(point, step->toward)};
}

// Two ways into a cell end at different points, so they are compared further on.
WENDI_INLINE bool wendi_is_better_way(const wendi_expansion* step, wendi_cell_crossing way,
                                      const wendi_search_node* node) {
    return node->parent == WENDI_NONE ||
           way.cost <
               node->cost + wendi_f4_distance(wendi_node_position(node), step->toward) - way.gap;
}

// Of this search, and not of the route that it refines.
WENDI_INLINE uint32_t wendi_find_node(const wendi_expansion* step, uint32_t head, uint32_t key) {
    uint32_t index = wendi_search_match(&step->query->search, head, key);
    return index < step->state->first_node ? WENDI_NONE : index;
}

// The open node of the cell beyond a portal, WENDI_SHUT, or WENDI_NONE if the pool is full.
uint32_t wendi_reach_beyond(const wendi_expansion* step, uint32_t portal);

// Makes a way the best into the node `index`, if it is.
bool wendi_take_way(const wendi_expansion* step, uint32_t index, uint32_t detail,
                    wendi_cell_crossing way);

// Offers the way through the gate of one of `cluster`'s portals.
bool wendi_leave_by(const wendi_expansion* step, uint32_t cluster, uint32_t portal);

// Offers the part that holds a bead, if its cube is split.
bool wendi_leave_thread(const wendi_expansion* step, uint32_t bead);

bool wendi_expand_district(const wendi_expansion* step, uint32_t top);
bool wendi_expand_gate(wendi_expansion* step, uint32_t portal);
bool wendi_expand_block_gate(wendi_expansion* step);
bool wendi_expand_part(wendi_expansion* step);

#endif
