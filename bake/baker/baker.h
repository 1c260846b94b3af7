// Runs the stages of a level that is baked whole.
#ifndef WENDI_BAKE_BAKER_BAKER_H
#define WENDI_BAKE_BAKER_BAKER_H

#include "bake/baker/input.h"

wendi_bake wendi_bake_for(const wend_baker* baker, wendi_pool* pool, wend_error* error);

// The blob is allocated from the baker's `blob_pool`.
wend_status wendi_bake_level(const wendi_bake* bake, wend_baker* baker, wendi_packed* packed);

#endif
