// Ground that the game makes dearer for now: by danger, by a crowd, or against a flow.
#ifndef WENDI_WALK_COSTS_INFLUENCE_H
#define WENDI_WALK_COSTS_INFLUENCE_H

#include "runtime/walk/costs/region_cost.h"

#include <wend/overlay.h>

wend_status wendi_read_influence(const wendi_ground* ground, const wend_influence_def* given,
                                 wendi_influence* influence, wend_error* error);

// What the influence regions of the query's overlay add to the cost of a straight way. Never
// negative, so estimates stay true.
double wendi_influence_cost(const wendi_walk_query* query, const wendi_stretch* way);

// How many that looks at.
uint32_t wendi_influence_count(const wendi_walk_query* query);

#endif
