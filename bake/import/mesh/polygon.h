// Ear clipping. Assimp's own drops what is left of a polygon when it finds no ear, and a wall with
// a piece missing leaks.
#ifndef WENDI_IMPORT_MESH_POLYGON_H
#define WENDI_IMPORT_MESH_POLYGON_H

#include <wend/base.h>

// Writes `count` - 2 triangles in the polygon's winding. A convex polygon becomes a fan about its
// first corner, unless that would put three corners of a triangle in a line. False if memory ran
// out.
bool wendi_polygon_split(const wend_vec3* vertices, const uint32_t* corners, uint32_t count,
                         uint32_t* triangles);

#endif
