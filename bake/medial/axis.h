// From the finished navmesh to its medial axis.
#ifndef WENDI_BAKE_MEDIAL_AXIS_H
#define WENDI_BAKE_MEDIAL_AXIS_H

#include "bake/core/stage.h"
#include "runtime/format/ground/ground.h"

// Sets `ground->axis` from the rest of it, and adds the axis's sections.
wend_status wendi_add_axis(const wendi_bake* bake, bool is_tile, wendi_ground* ground,
                           wendi_contents* contents);

#endif
