// Removes the vertices that say nothing about where the walls are.
#ifndef WENDI_BAKE_NAVMESH_DECIMATE_H
#define WENDI_BAKE_NAVMESH_DECIMATE_H

#include "bake/core/stage.h"
#include "runtime/walk/edit/edit.h"

// Those away from walls, and those along straight ones. A removed vertex is left with no side, and
// a removed triangle with WENDI_NONE as its first corner. The navmesh must be Delaunay, and stays
// so.
wend_status wendi_decimate_navmesh(const wendi_bake* bake, wendi_editor* editor);

#endif
