// Takes a line that a search found along the medial axis instead.
#ifndef WENDI_WALK_MEDIAL_MEDIAL_H
#define WENDI_WALK_MEDIAL_MEDIAL_H

#include "runtime/walk/funnel/funnel.h"

typedef void wendi_corner_visitor(void* user, wendi_xy corner);

// Visits the corners between the ends of one leg, which starts on the floor at `start`. Where an
// obstacle or a cost region is in the way of the axis, they are the leg's own.
void wendi_follow_axis(const wendi_walk_query* query, wendi_footing start,
                       const wendi_line_point* leg, uint32_t count, wendi_corner_visitor* visit,
                       void* user);

#endif
