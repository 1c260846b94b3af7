// A baked level on the heap, for tools. It is loaded about the origin that suits it.
#ifndef WENDI_IMPORT_BAKED_LEVEL_H
#define WENDI_IMPORT_BAKED_LEVEL_H

#include <stdio.h>
#include <wend/level.h>
#include <wend/overlay.h>

typedef struct wendi_baked_level {
    wend_level* level;
    wend_level_info info;
    wend_level_needs needs; // Its origin is the one in use.
    size_t blob_bytes;
    void* block;
    bool has_no_tiles; // At first.
    FILE* file;        // These two are NULL unless it streams.
    void* scratch;
    wend_overlay* obstacles; // To be cut into the tiles that it loads. It may be NULL.
} wendi_baked_level;

// A blob of release 1 is migrated first. On failure `baked` is empty.
wend_status wendi_baked_level_load(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                                   wend_error* error);
wend_status wendi_baked_level_read(const char* path, wendi_baked_level* baked, wend_error* error);

// Leaves out a world's tiles. If `baked` has a file, it gets room for them, within `resident` bytes
// in all. It is all zero otherwise, and the caller frees it even after a failure.
wend_status wendi_baked_level_load_index(const void* blob, size_t blob_bytes, uint64_t resident,
                                         wendi_baked_level* baked, wend_error* error);

void wendi_baked_level_free(wendi_baked_level* baked);

// Between the input's own coordinates and those that queries use.
wend_vec3 wendi_level_point(const wendi_baked_level* baked, const double position[3]);
void wendi_from_level(const wendi_baked_level* baked, wend_vec3 point, double position[3]);

#endif
