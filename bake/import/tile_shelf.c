#include "bake/import/tile_shelf.h"

#include "platform/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

wend_status wendi_tile_shelf_note(wendi_tile_shelf* shelf, uint32_t number,
                                  wendi_tile_extent extent, wend_error* error) {
    if (number >= shelf->capacity) {
        uint32_t capacity = number + number / 2 + 1;
        wendi_tile_extent* grown = realloc(shelf->extents, capacity * sizeof *grown);
        if (!grown) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to list the tiles");
        shelf->extents = grown;
        shelf->capacity = capacity;
    }
    while (shelf->count <= number) shelf->extents[shelf->count++] = (wendi_tile_extent){0};
    shelf->extents[number] = extent;
    return WEND_OK;
}

wend_status wendi_tile_shelf_read(wendi_tile_shelf* shelf, uint32_t number, const void** blob,
                                  size_t* blob_bytes, wend_error* error) {
    *blob = NULL;
    *blob_bytes = number < shelf->count ? (size_t)shelf->extents[number].bytes : 0;
    if (*blob_bytes == 0) return WEND_OK;
    free(shelf->blob);
    *blob = shelf->blob = malloc(*blob_bytes);
    if (!*blob) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to read a tile");
    errno = EIO;
    if (fseeko(shelf->file, (off_t)shelf->extents[number].offset, SEEK_SET) == 0 &&
        fread(shelf->blob, 1, *blob_bytes, shelf->file) == *blob_bytes)
        return WEND_OK;
    return WENDI_FAIL(error, WEND_IO_ERROR, "cannot read a tile back: %s", strerror(errno));
}

void wendi_tile_shelf_close(wendi_tile_shelf* shelf) {
    if (shelf->file) (void)fclose(shelf->file);
    free(shelf->extents);
    free(shelf->blob);
    *shelf = (wendi_tile_shelf){0};
}
