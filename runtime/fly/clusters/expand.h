// Opens the neighbours of a closed node. A node stands where its way crosses into the cell, toward
// the goal, so costs are lengths of real polylines and not hops between centres.
#ifndef WENDI_FLY_CLUSTERS_EXPAND_H
#define WENDI_FLY_CLUSTERS_EXPAND_H

#include "runtime/fly/clusters/fast.h"

// In a heap: the portals of a closed node that it has not been expanded through.
#define WENDI_UNFINISHED (1U << 31)

// Each of these that returns a bool gives false if the pool or the heap is full.

bool wendi_expand(wendi_fly_query* query, wendi_fast* state, uint32_t index);

// Through only those of a cluster's portals whose priority is within `slack` of the best. One entry
// of the heap stands for the others, and a search that goes on well never comes back to it.
bool wendi_expand_partially(wendi_fly_query* query, wendi_fast* state, uint32_t index, float slack);

// The key of the cell that a cluster now lies in: its own, or a district's.
uint32_t wendi_coarsest_cell(const wendi_fly_query* query, wendi_fast* state, uint32_t front,
                             uint32_t cluster);

// Offers the way into the node `index` to the district `key` instead.
bool wendi_promote(wendi_fly_query* query, wendi_fast* state, uint32_t index, uint32_t key);

// What the way between two points of a cluster adds to a straight line.
float wendi_detour_in(wendi_fly_query* query, uint32_t cluster, wendi_f4 from, wendi_f4 to);

// A node's cost and the estimate from there.
float wendi_priority_of(const wendi_fly_query* query, const wendi_fast* state, uint32_t index);

#endif
