#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/host.h>

// Wend puts an object at the first cache line of its block, so a block that starts on one has the
// object's own address. Its receipt lies just before that.
enum { CACHE_LINE = 64, MAX_STRUCT_BYTES = 4096 };

typedef struct receipt {
    wend_allocator allocator;
    void* allocation;
} receipt;

// One call in the making.
typedef struct order {
    wend_host host;
    const char* what;
    wend_error* error;
    wend_error failure;
    void* block;
} order;

static void* allocate_with_malloc(size_t bytes, void* user) {
    (void)user;
    return malloc(bytes);
}

static void release_with_free(void* block, void* user) {
    (void)user;
    free(block);
}

wend_status wend_get_fast_allocator(wend_allocator* allocator) {
    if (!allocator) return WEND_BAD_ARGUMENT;
    *allocator = (wend_allocator){allocate_with_malloc, release_with_free, NULL};
    return WEND_OK;
}

static wend_status fail(order* call, wend_status status, const char* cause) {
    call->failure.status = status;
    snprintf(call->failure.message, sizeof call->failure.message, "cannot make the %s: %s",
             call->what, cause);
    return status;
}

// `result` is where the caller's pointer goes.
static wend_status begin(order* call, const wend_host* host, const char* what, void* result,
                         wend_error* error) {
    *call = (order){.what = what, .error = error};
    if (result) memset(result, 0, sizeof(void*));
    if (host &&
        (host->struct_size < sizeof host->struct_size || host->struct_size > MAX_STRUCT_BYTES))
        return fail(call, WEND_BAD_ARGUMENT, "the host has a bad struct_size");
    for (uint32_t i = 0; host && i < host->struct_size; i++) {
        uint8_t byte = ((const uint8_t*)host)[i];
        if (i < sizeof call->host) ((uint8_t*)&call->host)[i] = byte;
        if (i >= sizeof call->host && byte) call->host.reserved = 1;
    }
    wend_allocator* heap = &call->host.allocator;
    if (call->host.reserved || !heap->allocate != !heap->release)
        return fail(call, WEND_BAD_ARGUMENT, "the host has unknown options, or half an allocator");
    if (!heap->allocate) wend_get_fast_allocator(heap);
    return result ? WEND_OK : fail(call, WEND_BAD_ARGUMENT, "the pointer to fill is NULL");
}

static wend_status reserve(order* call, size_t bytes, void** block) {
    if (bytes == 0)
        return fail(call, WEND_BAD_ARGUMENT,
                    "its level is missing, or its def has a bad struct_size or is out of range");
    receipt note = {call->host.allocator, NULL};
    size_t extra = sizeof note + CACHE_LINE;
    if (bytes <= SIZE_MAX - extra)
        note.allocation = note.allocator.allocate(bytes + extra, note.allocator.user);
    if (!note.allocation) return fail(call, WEND_OUT_OF_MEMORY, "the allocator has no room");
    uint8_t* start = (uint8_t*)note.allocation + sizeof note;
    start += (0 - (uintptr_t)start) % CACHE_LINE;
    memcpy(start - sizeof note, &note, sizeof note);
    *block = start;
    return WEND_OK;
}

static wend_status finish(order* call, wend_status status) {
    if (status == WEND_OK) return WEND_OK;
    wend_host_destroy(call->block);
    if (call->error) *call->error = call->failure;
    if (call->host.log) call->host.log(status, call->failure.message, call->host.log_user);
    return status;
}

void wend_host_destroy(void* object) {
    if (!object) return;
    receipt note;
    memcpy(&note, (uint8_t*)object - sizeof note, sizeof note);
    note.allocator.release(note.allocation, note.allocator.user);
}

// The regions of a blob of release 1 can need more room than its header tells.
static wend_status load_level(order* call, wend_load_def* def, wend_level** level) {
    for (;; def->level_bytes *= 2) {
        wend_status status = reserve(call, def->level_bytes, &call->block);
        if (status != WEND_OK) return status;
        def->level_block = call->block;
        status = wend_level_load(def, level, &call->failure);
        if (status != WEND_OUT_OF_MEMORY || def->level_bytes > INT32_MAX) return status;
        wend_host_destroy(call->block);
        call->block = NULL;
    }
}

static wend_status load(const wend_host* host, wend_load_def def, const double* origin,
                        size_t tile_room, wend_level** level, wend_error* error) {
    order call;
    wend_level_needs needs = {.struct_size = sizeof needs};
    wend_status status = begin(&call, host, "level", level, error);
    if (status == WEND_OK)
        status = wend_level_measure(def.blob, def.blob_bytes, &needs, &call.failure);
    if (status == WEND_OK) status = reserve(&call, needs.scratch_bytes, &def.scratch_block);
    def.scratch_bytes = needs.scratch_bytes;
    if (origin) memcpy(def.origin, origin, sizeof def.origin);
    size_t least = def.flags & WEND_LOAD_NO_TILES ? needs.index_bytes : needs.level_bytes;
    def.level_bytes = tile_room > SIZE_MAX - least ? SIZE_MAX : least + tile_room;
    if (status == WEND_OK) status = load_level(&call, &def, level);
    wend_host_destroy(def.scratch_block);
    return finish(&call, status);
}

wend_status wend_host_load_level(const wend_host* host, const void* blob, size_t blob_bytes,
                                 const double* origin, wend_level** level, wend_error* error) {
    wend_load_def def = {.struct_size = sizeof def, .blob = blob, .blob_bytes = blob_bytes};
    return load(host, def, origin, 0, level, error);
}

wend_status wend_host_load_world(const wend_host* host, const void* blob, size_t blob_bytes,
                                 const double* origin, size_t tile_room, wend_level** level,
                                 wend_error* error) {
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob,
                         .blob_bytes = blob_bytes,
                         .flags = WEND_LOAD_NO_TILES};
    return load(host, def, origin, tile_room, level, error);
}

wend_status wend_host_load_tile(const wend_host* host, wend_level* level, const void* blob,
                                size_t blob_bytes, wend_error* error) {
    order call;
    wend_level_needs needs = {.struct_size = sizeof needs};
    wend_tile_def def = {.struct_size = sizeof def, .blob = blob, .blob_bytes = blob_bytes};
    wend_status status = begin(&call, host, "tile", &def.scratch_block, error);
    if (status == WEND_OK) status = wend_level_measure(blob, blob_bytes, &needs, &call.failure);
    if (status == WEND_OK) status = reserve(&call, needs.scratch_bytes, &def.scratch_block);
    def.scratch_bytes = needs.scratch_bytes;
    if (status == WEND_OK) status = wend_world_load_tile(level, &def, &call.failure);
    wend_host_destroy(def.scratch_block);
    return finish(&call, status);
}

wend_status wend_host_create_fly_context(const wend_host* host, const wend_fly_context_def* def,
                                         wend_fly_context** context, wend_error* error) {
    order call;
    size_t bytes = wend_fly_context_size(def);
    wend_status status = begin(&call, host, "flight context", context, error);
    if (status == WEND_OK) status = reserve(&call, bytes, &call.block);
    if (status == WEND_OK)
        status = wend_fly_context_init(def, call.block, bytes, context, &call.failure);
    return finish(&call, status);
}

wend_status wend_host_create_walk_context(const wend_host* host, const wend_walk_context_def* def,
                                          wend_walk_context** context, wend_error* error) {
    order call;
    size_t bytes = wend_walk_context_size(def);
    wend_status status = begin(&call, host, "ground context", context, error);
    if (status == WEND_OK) status = reserve(&call, bytes, &call.block);
    if (status == WEND_OK)
        status = wend_walk_context_init(def, call.block, bytes, context, &call.failure);
    return finish(&call, status);
}

wend_status wend_host_create_overlay(const wend_host* host, const wend_level* level,
                                     const wend_overlay_def* def, wend_overlay** overlay,
                                     wend_error* error) {
    order call;
    size_t bytes = wend_overlay_size(level, def);
    wend_status status = begin(&call, host, "overlay", overlay, error);
    if (status == WEND_OK) status = reserve(&call, bytes, &call.block);
    if (status == WEND_OK)
        status = wend_overlay_init(level, def, call.block, bytes, overlay, &call.failure);
    return finish(&call, status);
}

wend_status wend_host_create_squad(const wend_host* host, const wend_level* level,
                                   const wend_squad_def* def, wend_squad** squad,
                                   wend_error* error) {
    order call;
    size_t bytes = wend_squad_size(def);
    wend_status status = begin(&call, host, "squad", squad, error);
    if (status == WEND_OK) status = reserve(&call, bytes, &call.block);
    if (status == WEND_OK)
        status = wend_squad_init(level, def, call.block, bytes, squad, &call.failure);
    return finish(&call, status);
}

wend_status wend_host_create_crowd(const wend_host* host, const wend_level* level,
                                   const wend_crowd_def* def, wend_crowd** crowd,
                                   wend_error* error) {
    order call;
    size_t bytes = wend_crowd_size(def);
    wend_status status = begin(&call, host, "crowd", crowd, error);
    if (status == WEND_OK) status = reserve(&call, bytes, &call.block);
    if (status == WEND_OK)
        status = wend_crowd_init(level, def, call.block, bytes, crowd, &call.failure);
    return finish(&call, status);
}
