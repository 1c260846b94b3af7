#include "bake/import/tile_file.h"

#include "platform/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The caller frees `*part`, even after a failure.
static wend_status read_part(const wendi_baked_level* baked, uint64_t offset, uint64_t bytes,
                             void** part, wend_error* error) {
    *part = NULL;
    if (offset > baked->blob_bytes || bytes > baked->blob_bytes - offset)
        return WENDI_FAIL(error, WEND_TRUNCATED_BLOB, "the file is cut short, at %zu bytes",
                          baked->blob_bytes);
    *part = malloc((size_t)bytes + 1);
    if (!*part)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %zu bytes of it",
                          (size_t)bytes);
    if (fseeko(baked->file, (off_t)offset, SEEK_SET) == 0 &&
        fread(*part, 1, (size_t)bytes, baked->file) == bytes)
        return WEND_OK;
    return WENDI_FAIL(error, WEND_IO_ERROR, "cannot read it: %s", strerror(errno));
}

// Given a shelf, the level leaves its file to that, and so gets no room for tiles.
static wend_status load_index(wendi_baked_level* baked, uint64_t resident, wendi_tile_shelf* shelf,
                              wend_error* error) {
    void* part;
    uint64_t bytes = 0;
    wend_status status = read_part(baked, 0, WEND_BLOB_HEAD_BYTES, &part, error);
    if (status == WEND_OK)
        status = wend_world_index_size(part, WEND_BLOB_HEAD_BYTES, &bytes, error);
    free(part);
    WENDI_TRY(status);
    status = read_part(baked, 0, bytes, &part, error);
    if (shelf) {
        shelf->file = baked->file;
        baked->file = NULL;
    }
    if (status == WEND_OK)
        status = wendi_baked_level_load_index(part, (size_t)bytes, resident, baked, error);
    free(part);
    return status;
}

static wend_status open_file(const char* path, uint64_t resident, wendi_tile_shelf* shelf,
                             wendi_baked_level* baked, wend_error* error) {
    *baked = (wendi_baked_level){.file = fopen(path, "rb")};
    struct stat facts;
    wend_error cause = {0};
    if (!baked->file || fstat(fileno(baked->file), &facts) != 0) {
        wendi_describe(&cause, WEND_IO_ERROR, "cannot read it: %s", strerror(errno));
    } else if (!S_ISREG(facts.st_mode)) {
        wendi_describe(&cause, WEND_IO_ERROR, "tiles can be streamed only from a regular file");
    } else {
        baked->blob_bytes = (size_t)facts.st_size;
        cause.status = load_index(baked, resident, shelf, &cause);
    }
    if (cause.status == WEND_OK) return WEND_OK;
    wendi_baked_level_free(baked);
    return WENDI_FAIL(error, cause.status, "%s: %s", path, cause.message);
}

wend_status wendi_tile_file_open(const char* path, uint64_t resident, wendi_baked_level* baked,
                                 wend_error* error) {
    return open_file(path, resident, NULL, baked, error);
}

wend_status wendi_tile_shelf_open(const char* path, wendi_tile_shelf* shelf, wend_error* error) {
    *shelf = (wendi_tile_shelf){0};
    wendi_baked_level baked;
    wend_status status = open_file(path, UINT64_MAX, shelf, &baked, error);
    wend_tile_info info = {.struct_size = sizeof info};
    for (uint32_t tile = 0;
         status == WEND_OK && wend_world_get_tile(baked.level, tile, &info) == WEND_OK; tile++)
        if (info.blob_offset <= baked.blob_bytes &&
            info.blob_bytes <= baked.blob_bytes - info.blob_offset)
            status = wendi_tile_shelf_note(
                shelf, tile, (wendi_tile_extent){info.blob_offset, info.blob_bytes}, error);
    wendi_baked_level_free(&baked);
    return status;
}

// As a game would load them, so that a profile of the tool shows its slices.
enum { TILE_SLICE = 300 };

static wend_status load_tile(const wendi_baked_level* baked, uint32_t tile, wend_error* error) {
    wend_tile_info info = {.struct_size = sizeof info};
    WENDI_TRY(wend_world_get_tile(baked->level, tile, &info));
    void* blob;
    wend_error cause = {0};
    wend_status status = read_part(baked, info.blob_offset, info.blob_bytes, &blob, &cause);
    wend_tile_def def = {.struct_size = sizeof def,
                         .work_slice = TILE_SLICE,
                         .blob = blob,
                         .blob_bytes = (size_t)info.blob_bytes,
                         .scratch_block = baked->scratch,
                         .scratch_bytes = (size_t)baked->needs.scratch_bytes};
    if (status == WEND_OK) status = wend_world_load_tile(baked->level, &def, &cause);
    for (wend_level* world; status == WEND_PENDING;)
        status = wend_level_resume(baked->scratch, TILE_SLICE, &world, &cause);
    free(blob);
    if (status != WEND_OK) return WENDI_FAIL(error, status, "tile %u: %s", tile, cause.message);
    WENDI_TRY(wend_world_get_tile(baked->level, tile, &info));
    if (info.state == WEND_TILE_LOADED) return WEND_OK;
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "another tile is stored in place of tile %u", tile);
}

wend_status wendi_tile_file_load(const wendi_baked_level* baked, const wend_residency_def* def,
                                 uint32_t* count, wend_error* error) {
    while (baked->file) {
        uint32_t tile;
        wend_status status = wend_world_next_tile(baked->level, def, &tile);
        if (status == WEND_PENDING) {
            wend_world_reclaim(baked->level);
            continue;
        }
        if (status != WEND_OK) break;
        WENDI_TRY(load_tile(baked, tile, error));
        ++*count;
    }
    if (!baked->obstacles || wend_overlay_update(baked->level, baked->obstacles, NULL) == WEND_OK)
        return WEND_OK;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                      "no room to cut the obstacles into the tiles; raise --resident");
}
