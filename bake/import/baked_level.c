#include "bake/import/baked_level.h"

#include "platform/error.h"
#include "platform/os/file.h"

#include <stdlib.h>
#include <string.h>
#include <wend/bake.h>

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

static wend_status load(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                        wend_error* error) {
    WENDI_TRY(wend_level_measure(blob, blob_bytes, &baked->needs, error));
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob,
                         .blob_bytes = blob_bytes,
                         .level_bytes = (size_t)baked->needs.level_bytes,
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
    if (status == WEND_OK) status = load(blob, blob_bytes, baked, error);
    wend_baker_destroy(baker);
    return status;
}

wend_status wendi_baked_level_load(const void* blob, size_t blob_bytes, wendi_baked_level* baked,
                                   wend_error* error) {
    *baked = (wendi_baked_level){.info.struct_size = sizeof baked->info,
                                 .needs.struct_size = sizeof baked->needs,
                                 .blob_bytes = blob_bytes};
    wend_status status = load(blob, blob_bytes, baked, error);
    if (status == WEND_UNSUPPORTED_BLOB) status = load_migrated(blob, blob_bytes, baked, error);
    if (status != WEND_OK) wendi_baked_level_free(baked);
    return status;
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
    free(baked->block);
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
