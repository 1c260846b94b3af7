// Whether there is a way between two places of a world, as far as that can be told with no context.
#ifndef WENDI_GATES_VERDICT_H
#define WENDI_GATES_VERDICT_H

#include "runtime/world/traveller.h"

// As wend_walk_reachable. WEND_OUT_OF_NODES if only a search can tell, and WEND_NOT_LOADED only if
// an end's own tile is not loaded.
wend_status wendi_judge_way(const wendi_traveller* traveller, wend_vec3 start, wend_vec3 goal);

#endif
