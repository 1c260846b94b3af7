// Which side of a wall a point is on, in a migrated level that has facets in place of triangles.
#ifndef WENDI_FLY_LOCATE_FACETS_H
#define WENDI_FLY_LOCATE_FACETS_H

#include "runtime/fly/locate/nearest.h"

// Finds the nearest free voxel that is behind no facet. Failing that the point is inside a solid,
// and leaves by a surface that it is only just behind. The query's limit has no say, or a short one
// would choose the wrong side. False if no free voxel is near.
bool wendi_find_own_side(const wendi_flight* flight, wendi_nearest* query);

#endif
