// One input of `wend bake`, apart from the files of its prefabs, which bake_input.h adds.
#ifndef WENDI_IMPORT_INPUT_FILE_H
#define WENDI_IMPORT_INPUT_FILE_H

#include "bake/import/input_state.h"

// Whether the extension is that of a voxel map, a mesh or a level file.
bool wendi_is_bake_input_path(const char* path);

// Puts the input's name, and the entry if that is a level file, before a failure's message.
wend_status wendi_bake_input_blame(const wendi_bake_input* input, const char* list, size_t index,
                                   wend_status status, wend_error* error);

// Reads `input->path`, and puts its settings in force.
wend_status wendi_input_file_read(wendi_bake_input* input, wend_error* error);
wend_status wendi_input_file_add(const wendi_bake_input* input, wend_baker* baker,
                                 wend_error* error);

// A world's meshes are left out of that, as parts. The callback's `user` is the input.
uint32_t wendi_input_file_count_parts(const wendi_bake_input* input);
wend_part_fn wendi_input_file_add_part;

#endif
