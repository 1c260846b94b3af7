// Removes the vertices that say nothing about where the walls and creases are.
#ifndef WENDI_BAKE_SURFACE_DECIMATE_H
#define WENDI_BAKE_SURFACE_DECIMATE_H

#include "bake/core/editor.h"
#include "bake/core/stage.h"

// Makes an editor of `floor`, with room for `spare` more vertices and triangles, and removes the
// vertices that are on no border or on a straight one. A border is a wall or a crease, and moves by
// at most `most_error`. A crease is a side between two `facets`, which are by triangle or NULL; a
// triangle keeps its number and its facet. The result is Delaunay between borders. A removed vertex
// is left with no side, and a removed triangle with WENDI_NONE as its first corner.
wend_status wendi_decimate(const wendi_bake* bake, const wendi_floor* floor, const uint32_t* facets,
                           double most_error, uint32_t spare, wendi_editor* editor);

#endif
