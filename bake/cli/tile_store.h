// Keeps a world's tiles on disk during its bake: the finished ones, and those of an earlier bake.
#ifndef WENDI_BAKE_CLI_TILE_STORE_H
#define WENDI_BAKE_CLI_TILE_STORE_H

#include "bake/import/tile_file.h"
#include "platform/os/output.h"

#include <wend/bake.h>

typedef struct wendi_tile_store {
    const wendi_output* output;
    wendi_tile_shelf finished; // By place.
    uint64_t finished_bytes;
    wendi_tile_shelf old; // By tile.
} wendi_tile_store;

// To `update` is to read the world that the output replaces, if there is one. The store needs
// closing even after a failure.
wend_status wendi_tile_store_open(const wendi_output* output, bool update, wendi_tile_store* store,
                                  wend_error* error);
void wendi_tile_store_close(wendi_tile_store* store);

// Their `user` is the store.
wend_take_tile_fn wendi_tile_store_take;
wend_old_tile_fn wendi_tile_store_find;

// Writes the finished tiles to the output, in order.
wend_status wendi_tile_store_write(wendi_tile_store* store, wend_error* error);

#endif
