// Ear clipping that drops nothing, even where it finds no ear: a wall with a piece missing leaks.
#ifndef WENDI_IMPORT_MESH_POLYGON_H
#define WENDI_IMPORT_MESH_POLYGON_H

#include "platform/vector.h"

#include <stdbool.h>

// Writes `count` - 2 triangles in the polygon's winding. A convex polygon becomes a fan about its
// first corner, unless that would put three corners of a triangle in a line. False if memory ran
// out.
bool wendi_polygon_split(const wendi_exact* vertices, const uint32_t* corners, uint32_t count,
                         uint32_t* triangles);

#endif
