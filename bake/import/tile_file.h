// A world's file, kept open to load tiles from.
#ifndef WENDI_IMPORT_TILE_FILE_H
#define WENDI_IMPORT_TILE_FILE_H

#include "bake/import/baked_level.h"
#include "bake/import/tile_shelf.h"

#include <wend/world.h>

// Loads the index into a block of `resident` bytes, or as few as all the tiles need. A level that
// was baked whole is loaded if it fits. On failure `baked` is empty.
wend_status wendi_tile_file_open(const char* path, uint64_t resident, wendi_baked_level* baked,
                                 wend_error* error);

// Finds where the tiles lie that the file holds whole. The shelf needs closing even after a
// failure.
wend_status wendi_tile_shelf_open(const char* path, wendi_tile_shelf* shelf, wend_error* error);

// Loads the tiles that `def` wants, as far as they fit, and adds to `*count` how many. Does nothing
// unless the level streams.
wend_status wendi_tile_file_load(const wendi_baked_level* baked, const wend_residency_def* def,
                                 uint32_t* count, wend_error* error);

// The same for the tiles within `reach` of a point.
static inline wend_status wendi_tile_file_load_round(const wendi_baked_level* baked,
                                                     wend_vec3 point, float reach,
                                                     wend_error* error) {
    wend_residency_def def = {sizeof def, 1, &point, .reach = reach};
    return wendi_tile_file_load(baked, &def, &(uint32_t){0}, error);
}

#endif
