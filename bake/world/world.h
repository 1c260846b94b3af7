// Bakes a world's tiles on the workers, and judges the whole.
#ifndef WENDI_BAKE_WORLD_WORLD_H
#define WENDI_BAKE_WORLD_WORLD_H

#include "bake/baker/input.h"

// These allocate their blobs from the baker's `blob_pool`.
wend_status wendi_bake_world(const wendi_bake* bake, wend_baker* baker, wendi_packed* packed);
wend_status wendi_bake_cell(const wendi_bake* bake, wend_baker* baker, uint32_t cell,
                            wendi_packed* packed);

#endif
