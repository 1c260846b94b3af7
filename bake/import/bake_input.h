// Whatever `wend bake` takes: a voxel map, a mesh or a level file, with the settings that override
// it.
#ifndef WENDI_IMPORT_BAKE_INPUT_H
#define WENDI_IMPORT_BAKE_INPUT_H

#include "bake/import/input_file.h"

// `path` and `overrides` must outlive the input. On failure it is empty.
wend_status wendi_bake_input_read(const char* path, const wendi_bake_overrides* overrides,
                                  wendi_bake_input* input, wend_error* error);

// Whether the file at `path` is among those that the input refers to.
bool wendi_bake_input_uses(const wendi_bake_input* input, const char* path);

// Gives the baker everything but the up axis and the unit, which it needs at its creation. The
// input of a world must outlive its bakes.
wend_status wendi_bake_input_add(const wendi_bake_input* input, wend_baker* baker,
                                 wend_error* error);

void wendi_bake_input_free(wendi_bake_input* input);

#endif
