#include "bake/import/baked_level.h"

#include "platform/error.h"
#include "platform/os/file.h"

#include <stdlib.h>
#include <string.h>
#include <wend/bake.h>
#include <wend/world.h>

_Static_assert(_Alignof(max_align_t) >= WEND_ALIGNMENT, "malloc's blocks are handed to Wend");

// The regions of a blob of release 1 can need more room than its header tells.
static wend_status load_into_block(wend_load_def* def, wendi_baked_level* baked,
                                   wend_error* error) {
    for (;; baked->needs.level_bytes = def->level_bytes *= 2) {
        free(baked->block);
        def->level_block = baked->block = malloc(def->level_bytes);
        if (!def->level_block || !def->scratch_block)
            return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for its %zu bytes",
                              def->level_bytes + def->scratch_bytes);
        wend_status status = wend_level_load(def, &baked->level, error);
        if (status != WEND_OUT_OF_MEMORY || def->level_bytes > INT32_MAX) return status;
    }
}

// A level that streams gets `tile_room`, and no tile.
static wend_status load(const void* blob, size_t blob_bytes, uint64_t tile_room,
                        wendi_baked_level* baked, wend_error* error) {
    WENDI_TRY(wend_level_measure(blob, blob_bytes, &baked->needs, error));
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob,
                         .blob_bytes = blob_bytes,
                         .level_bytes =
                             (size_t)(baked->has_no_tiles ? baked->needs.index_bytes + tile_room
                                                          : baked->needs.level_bytes),
                         .flags = baked->has_no_tiles ? WEND_LOAD_NO_TILES : 0,
                         .scratch_bytes = (size_t)baked->needs.scratch_bytes};
    memcpy(def.origin, baked->needs.origin, sizeof def.origin);
    def.scratch_block = malloc(def.scratch_bytes);
    wend_status status = load_into_block(&def, baked, error);
    free(def.scratch_block);
    return status == WEND_OK ? wend_level_get_info(baked->level, &baked->info) : status;
}

static wend_status load_migrated(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                                 wend_error* error) {
    wend_baker* baker = NULL;
    WENDI_TRY(wend_baker_create(NULL, &baker, error));
    wend_status status = wend_baker_migrate(baker, blob, blob_bytes, &blob, &blob_bytes, error);
    if (status == WEND_OK) status = load(blob, blob_bytes, 0, baked, error);
    wend_baker_destroy(baker);
    return status;
}

static wend_status load_any_release(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                                    wend_error* error) {
    wend_status status = load(blob, blob_bytes, 0, baked, error);
    return status == WEND_UNSUPPORTED_BLOB ? load_migrated(blob, blob_bytes, baked, error) : status;
}

wend_status wendi_baked_level_load(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                                   wend_error* error) {
    *baked = (wendi_baked_level){.info.struct_size = sizeof baked->info,
                                 .needs.struct_size = sizeof baked->needs,
                                 .blob_bytes = blob_bytes};
    wend_status status = load_any_release(blob, blob_bytes, baked, error);
    if (status != WEND_OK) wendi_baked_level_free(baked);
    return status;
}

// The room that all a world's tiles take.
static uint64_t sum_tiles(const wend_level* level) {
    wend_tile_info info = {.struct_size = sizeof info};
    uint64_t bytes = 0;
    for (uint32_t tile = 0; wend_world_get_tile(level, tile, &info) == WEND_OK; tile++)
        bytes += info.room_bytes;
    return bytes;
}

wend_status wendi_baked_level_load_index(const void* blob, size_t blob_bytes, uint64_t resident,
                                         wendi_baked_level* baked, wend_error* error) {
    baked->has_no_tiles = true;
    baked->info.struct_size = sizeof baked->info;
    baked->needs.struct_size = sizeof baked->needs;
    WENDI_TRY(load_any_release(blob, blob_bytes, baked, error));
    uint64_t least = baked->info.resident_bytes, room = sum_tiles(baked->level);
    if (least > resident)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                          "%s takes %llu bytes, and --resident allows %llu",
                          room > 0 ? "its index alone" : "it was baked whole, and",
                          (unsigned long long)least, (unsigned long long)resident);
    if (room == 0 || !baked->file) return WEND_OK;
    baked->scratch = malloc(baked->needs.scratch_bytes);
    if (!baked->scratch)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to load tiles with");
    return load(blob, blob_bytes, room < resident - least ? room : resident - least, baked, error);
}

wend_status wendi_baked_level_read(const char* path, wendi_baked_level* baked, wend_error* error) {
    *baked = (wendi_baked_level){0};
    wendi_file file;
    WENDI_TRY(wendi_file_read(path, &file, error));
    wend_error cause = {0};
    wend_status status = wendi_baked_level_load(file.bytes, file.size, baked, &cause);
    free(file.bytes);
    return status == WEND_OK ? WEND_OK : WENDI_FAIL(error, status, "%s: %s", path, cause.message);
}

void wendi_baked_level_free(wendi_baked_level* baked) {
    if (baked->level) wend_level_unload(baked->level);
    if (baked->file) fclose(baked->file);
    free(baked->block);
    free(baked->scratch);
    *baked = (wendi_baked_level){0};
}

wend_vec3 wendi_level_point(const wendi_baked_level* baked, const double position[3]) {
    const double* origin = baked->needs.origin;
    return (wend_vec3){(float)(position[0] - origin[0]), (float)(position[1] - origin[1]),
                       (float)(position[2] - origin[2])};
}

void wendi_from_level(const wendi_baked_level* baked, wend_vec3 point, double position[3]) {
    position[0] = baked->needs.origin[0] + point.x;
    position[1] = baked->needs.origin[1] + point.y;
    position[2] = baked->needs.origin[2] + point.z;
}
