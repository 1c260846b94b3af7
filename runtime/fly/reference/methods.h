// The methods that search the octree or its voxels directly. search/query.h has their contract.
#ifndef WENDI_FLY_REFERENCE_METHODS_H
#define WENDI_FLY_REFERENCE_METHODS_H

#include "runtime/fly/search/query.h"

// WEND_FLY_OCTREE and WEND_FLY_THETA.
void wendi_octree_search_begin(wendi_fly_query* query);
wend_status wendi_octree_search_advance(wendi_fly_query* query);
void wendi_octree_search_trace(wendi_fly_query* query);

// WEND_FLY_GRID.
void wendi_grid_search_begin(wendi_fly_query* query);
wend_status wendi_grid_search_advance(wendi_fly_query* query);
void wendi_grid_search_trace(wendi_fly_query* query);

#endif
