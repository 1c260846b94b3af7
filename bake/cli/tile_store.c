#include "bake/cli/tile_store.h"

#include "platform/error.h"
#include "platform/os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static wend_status write_failure(const wendi_tile_store* store, wend_error* error) {
    return WENDI_FAIL(error, WEND_IO_ERROR, "cannot write %s: %s", store->output->path,
                      strerror(errno ? errno : EIO));
}

wend_status wendi_tile_store_open(const wendi_output* output, bool update, wendi_tile_store* store,
                                  wend_error* error) {
    *store = (wendi_tile_store){.output = output, .finished.file = wendi_output_scratch(output)};
    if (!store->finished.file) return write_failure(store, error);
    if (!update || !wendi_same_file(output->path, output->path)) return WEND_OK;
    wend_status status = wendi_tile_shelf_open(output->path, &store->old, error);
    // What is no world has no tiles to keep.
    return status == WEND_IO_ERROR || status == WEND_OUT_OF_MEMORY ? status : WEND_OK;
}

void wendi_tile_store_close(wendi_tile_store* store) {
    wendi_tile_shelf_close(&store->finished);
    wendi_tile_shelf_close(&store->old);
    store->finished_bytes = 0;
}

wend_status wendi_tile_store_take(uint32_t place, const void* blob, size_t blob_bytes, void* user,
                                  wend_error* error) {
    wendi_tile_store* store = user;
    WENDI_TRY(wendi_tile_shelf_note(&store->finished, place,
                                    (wendi_tile_extent){store->finished_bytes, blob_bytes}, error));
    store->finished_bytes += blob_bytes;
    if (fwrite(blob, 1, blob_bytes, store->finished.file) == blob_bytes) return WEND_OK;
    return write_failure(store, error);
}

wend_status wendi_tile_store_find(uint32_t tile, const void** blob, size_t* blob_bytes, void* user,
                                  wend_error* error) {
    wendi_tile_store* store = user;
    return wendi_tile_shelf_read(&store->old, tile, blob, blob_bytes, error);
}

wend_status wendi_tile_store_write(wendi_tile_store* store, wend_error* error) {
    if (fflush(store->finished.file) != 0) return write_failure(store, error);
    for (uint32_t place = 0; place < store->finished.count; place++) {
        const void* blob;
        size_t bytes;
        WENDI_TRY(wendi_tile_shelf_read(&store->finished, place, &blob, &bytes, error));
        if (fwrite(blob, 1, bytes, store->output->stream) != bytes)
            return write_failure(store, error);
    }
    return WEND_OK;
}
