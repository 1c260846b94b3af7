// Where floors touch at a corner, or along a wall with no width, a walker with no radius stands on
// each of them. Its path may use any.
#ifndef WENDI_WALK_QUERY_TOUCHING_H
#define WENDI_WALK_QUERY_TOUCHING_H

#include "runtime/walk/query/query.h"

// Puts the ends on the most promising pair of floors that may connect and is not in `*tried`, which
// starts at 0, and adds that. False if there is none.
bool wendi_choose_floors(const wendi_walk_query* query, wendi_stand* start, wendi_stand* goal,
                         uint32_t* tried);

#endif
