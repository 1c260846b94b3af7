// The methods that search the octree or its voxels directly. context.h has their contract.
#ifndef WENDI_FLY_REFERENCE_METHODS_H
#define WENDI_FLY_REFERENCE_METHODS_H

#include "runtime/fly/context.h"

// WEND_FLY_OCTREE and WEND_FLY_THETA.
void wendi_octree_search_begin(wend_fly_context* context);
wend_status wendi_octree_search_advance(wend_fly_context* context);
void wendi_octree_search_trace(wend_fly_context* context);

// WEND_FLY_GRID.
void wendi_grid_search_begin(wend_fly_context* context);
wend_status wendi_grid_search_advance(wend_fly_context* context);
void wendi_grid_search_trace(wend_fly_context* context);

#endif
