// T-junctions: places where the corner of one floor lies on the edge of another.
#ifndef WENDI_SEAMS_H
#define WENDI_SEAMS_H

#include "bake/surface/surface.h"

// Marks, by vertex, the middle corners of triangles with no area: a fan over corners in a line
// leaves them out of its edge. Call it before the sides are paired, which drops such triangles.
void wendi_find_stranded(const wendi_surface* surface, int32_t tolerance, bool* is_stranded);

// Splits the open sides of a surface whose sides are paired, at the vertices within `tolerance`
// lattice units of them, and any side at a stranded vertex. Adds the triangles that it replaces to
// `*changes`. That may open other sides.
wend_status wendi_close_seams(const wendi_bake* bake, int32_t tolerance, const bool* is_stranded,
                              wendi_surface* surface, uint32_t* changes);

#endif
