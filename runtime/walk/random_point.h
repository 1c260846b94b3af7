// Random points for walkers, within one tile.
#ifndef WENDI_WALK_RANDOM_POINT_H
#define WENDI_WALK_RANDOM_POINT_H

#include "runtime/walk/query/query.h"

// With a skin to spare, so that the walker still fits once the point is rounded.
bool wendi_fits_amply(const wendi_walk_query* query, wendi_footing footing, wendi_stand* stand);

// Whether there is surely a way. If it has to search, that is briefly, and on the stack.
bool wendi_prove_way(const wendi_walk_query* query, const wendi_stand* start,
                     const wendi_stand* goal);

wend_status wendi_walk_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                    const wend_walk_options* options, uint64_t* seed,
                                    wend_floor_point* point);

#endif
