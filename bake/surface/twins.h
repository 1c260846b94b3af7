// Faces that were exported with two sides. Where the two are cut into triangles differently, each
// is a patch of its own with the same rim.
#ifndef WENDI_BAKE_SURFACE_TWINS_H
#define WENDI_BAKE_SURFACE_TWINS_H

#include "bake/surface/surface.h"

// Keeps one of each set of twins, in a surface whose sides are paired: the one whose `layer` is
// greatest. Adds the triangles that it drops to `*changes`.
wend_status wendi_drop_twins(const wendi_bake* bake, wendi_surface* surface, uint32_t* changes);

#endif
