// The last stage of a ground's bake, which gives its sections their compact layouts.
#ifndef WENDI_BAKE_NAVMESH_COMPACT_H
#define WENDI_BAKE_NAVMESH_COMPACT_H

#include "bake/core/stage.h"
#include "runtime/format/blob/sections.h"

// The three meshes get one table of vertices, and indices that fit 16 bits are narrowed. It writes
// over the sections' items, so a wendi_ground that points at them must be linked again.
wend_status wendi_compact_ground(const wendi_bake* bake, wendi_contents* contents);

#endif
