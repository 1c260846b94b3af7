// Searches only to learn whether there is a way.
#ifndef WENDI_WALK_REACHABLE_H
#define WENDI_WALK_REACHABLE_H

#include "runtime/walk/costs/weighted.h"

// In the memory of `weighted` and its search. WEND_OK, WEND_UNREACHABLE, or what ran out.
wend_status wendi_search_between(wendi_weighted* weighted, const wendi_walk_query* query,
                                 const wendi_stand* start, const wendi_stand* goal);

// The public call, within one tile.
wend_status wendi_walk_reachable(const wend_level* level, wend_walk_context* context,
                                 wend_vec3 start, wend_vec3 goal, const wend_walk_options* options);

#endif
