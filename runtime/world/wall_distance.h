// The nearest wall of a walker's own storey, in whichever tile it lies.
#ifndef WENDI_WORLD_WALL_DISTANCE_H
#define WENDI_WORLD_WALL_DISTANCE_H

#include "runtime/world/traveller.h"

// The same as wendi_begin_walking, for a query in which the options' radius plays no part.
wend_status wendi_begin_as_point(wendi_traveller* traveller, const wend_level* level,
                                 const wend_walk_options* options);

// The traveller is a point, and `start` is loaded. As wend_walk_clearance.
wend_status wendi_find_nearest_wall(const wendi_traveller* traveller, const wendi_terminus* start,
                                    float max_distance, wend_walk_hit* hit);

#endif
