// Tiles that lie in a file, by number.
#ifndef WENDI_BAKE_IMPORT_TILE_SHELF_H
#define WENDI_BAKE_IMPORT_TILE_SHELF_H

#include <stdio.h>
#include <wend/base.h>

typedef struct wendi_tile_extent {
    uint64_t offset, bytes;
} wendi_tile_extent;

// All zero is empty.
typedef struct wendi_tile_shelf {
    FILE* file;
    wendi_tile_extent* extents;
    uint32_t count, capacity;
    void* blob; // The last that was read.
} wendi_tile_shelf;

wend_status wendi_tile_shelf_note(wendi_tile_shelf* shelf, uint32_t number,
                                  wendi_tile_extent extent, wend_error* error);

// `*blob` lasts until the next call. It is NULL if there is no such tile.
wend_status wendi_tile_shelf_read(wendi_tile_shelf* shelf, uint32_t number, const void** blob,
                                  size_t* blob_bytes, wend_error* error);

void wendi_tile_shelf_close(wendi_tile_shelf* shelf);

#endif
