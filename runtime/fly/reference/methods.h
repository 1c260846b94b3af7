// The methods that search the open tree or its voxels directly. search/query.h has their contract.
#ifndef WENDI_FLY_REFERENCE_METHODS_H
#define WENDI_FLY_REFERENCE_METHODS_H

#include "runtime/fly/search/query.h"
#include "runtime/fly/trace/open_tree.h"

// WEND_FLY_OCTREE and WEND_FLY_THETA.
void wendi_octree_search_begin(wendi_fly_query* query, wendi_open_tree* tree);
wend_status wendi_octree_search_advance(wendi_fly_query* query, wendi_open_tree* tree);
void wendi_octree_search_trace(wendi_fly_query* query, wendi_open_tree* tree);

// WEND_FLY_GRID.
void wendi_grid_search_begin(wendi_fly_query* query);
wend_status wendi_grid_search_advance(wendi_fly_query* query, wendi_open_tree* tree);
void wendi_grid_search_trace(wendi_fly_query* query, wendi_open_tree* tree);

#endif
