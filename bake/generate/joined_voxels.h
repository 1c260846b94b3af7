// A world's blocked voxels as one level, for a search that must know the whole grid.
#ifndef WENDI_GENERATE_JOINED_VOXELS_H
#define WENDI_GENERATE_JOINED_VOXELS_H

#include "bake/import/baked_level.h"

#include <wend/bake.h>

// All of the world's tiles are loaded. On failure `joined` is empty.
wend_status wendi_join_voxels(const wendi_baked_level* world, wend_jobs jobs,
                              wendi_baked_level* joined, wend_error* error);

#endif
