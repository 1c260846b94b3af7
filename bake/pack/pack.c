#include "bake/pack/pack.h"

#include "bake/pack/shapes.h"
#include "bake/pack/write_rows.h"
#include "platform/bits.h"
#include "runtime/format/section_types.h"

#include <string.h>
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

// Higher levels save a few percent and take longer than the rest of the bake.
enum { COMPRESSION_LEVEL = 5 };

// One of zstd's, or a whole coded section.
typedef struct frame {
    const uint8_t* decoded;
    uint8_t* stored; // NULL if compression failed
    uint32_t decoded_bytes;
    uint32_t stored_bytes;
    uint32_t section;
    bool is_coded;
    wendi_row_shape shape;
} frame;

typedef struct packer {
    wendi_pool* pool;
    WENDI_ARRAY(wendi_section) sections;
    WENDI_ARRAY(frame) frames;
    uint8_t** workspaces; // by worker: zstd's state, then room for one frame
    size_t state_bytes;
} packer;

static uint16_t version_of(const wendi_contents* contents, uint32_t kind) {
    return contents->is_compact[kind] ? WENDI_COMPACT_VERSION : WENDI_SECTION_VERSION;
}

static wend_status add_section(const wendi_bake* bake, packer* state, uint32_t kind, uint32_t index,
                               const wendi_contents* contents) {
    const wendi_span* span = &contents->spans[kind][index % WENDI_MAX_SECTION_INDEX];
    uint64_t bytes = (uint64_t)span->count * wendi_item_bytes(kind, version_of(contents, kind));
    if (bytes > WENDI_MAX_SECTION_BYTES)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the level needs a section of %llu bytes and the limit is 1 GiB",
                          (unsigned long long)bytes);
    // What is migrated from release 1 keeps its layouts and its frames.
    frame next = {.section = state->sections.count};
    next.is_coded = contents->is_compact[WENDI_GROUND] && bytes > 0 &&
                    wendi_shape_of(kind, version_of(contents, kind), &next.shape) &&
                    bytes % wendi_row_bytes(next.shape.row) == 0;
    for (uint32_t done = 0; done < bytes; done += next.decoded_bytes) {
        next.decoded = (const uint8_t*)span->items + done;
        next.decoded_bytes =
            wendi_min_u32((uint32_t)bytes - done, next.is_coded ? UINT32_MAX : WENDI_FRAME_BYTES);
        if (!WENDI_PUSH(bake->pool, state->frames, next)) return wendi_out_of_memory(bake);
    }
    wendi_section section = {.tag = wendi_section_types[kind].tag,
                             .index = (uint16_t)index,
                             .version = version_of(contents, kind),
                             .flags =
                                 WENDI_SECTION_REQUIRED | (next.is_coded ? WENDI_SECTION_CODED : 0),
                             .checksum = wendi_checksum(WENDI_CHECKSUM_START, span->items, bytes),
                             .decoded_bytes = (uint32_t)bytes};
    return WENDI_PUSH(bake->pool, state->sections, section) ? WEND_OK : wendi_out_of_memory(bake);
}

static bool is_same_span(const wendi_contents* own, const wendi_contents* first, uint32_t kind,
                         uint32_t index) {
    const wendi_span *a = &own->spans[kind][index], *b = &first->spans[kind][index];
    size_t bytes = (size_t)a->count * wendi_item_bytes(kind, version_of(own, kind));
    return a->present == b->present && a->count == b->count &&
           (bytes == 0 || (own->is_compact[kind] == first->is_compact[kind] &&
                           memcmp(a->items, b->items, bytes) == 0));
}

// A later height stores only what differs from the first, and so an empty section where it has
// none.
static wend_status add_height(const wendi_bake* bake, packer* state, const wendi_contents* contents,
                              uint32_t height) {
    for (uint32_t index = 0; index < WENDI_MAX_SECTION_INDEX; index++)
        for (uint32_t kind = height ? WENDI_GROUND : 0; kind < WENDI_SECTION_KINDS; kind++) {
            const wendi_contents* own = &contents[height];
            if (height ? !is_same_span(own, contents, kind, index)
                       : own->spans[kind][index].present)
                WENDI_TRY(
                    add_section(bake, state, kind, height * WENDI_MAX_SECTION_INDEX + index, own));
        }
    return WEND_OK;
}

// zstd picks its tables by the size of the input.
static size_t measure_state(void) {
    size_t most = 0;
    for (uint32_t bytes = WENDI_FRAME_BYTES; bytes > 0; bytes /= 2) {
        size_t needed =
            ZSTD_estimateCCtxSize_usingCParams(ZSTD_getCParams(COMPRESSION_LEVEL, bytes, 0));
        if (needed > most) most = needed;
    }
    return most;
}

static void compress_frame(uint32_t item, uint32_t worker, void* task) {
    const packer* state = task;
    frame* current = &state->frames.items[item];
    if (current->is_coded) {
        current->stored = wendi_write_rows(state->pool, current->shape, current->decoded,
                                           current->decoded_bytes, &current->stored_bytes);
        return;
    }
    size_t room = ZSTD_compressBound(WENDI_FRAME_BYTES);
    uint8_t** workspace = &state->workspaces[worker];
    if (!*workspace) *workspace = WENDI_NEW(state->pool, uint8_t, state->state_bytes + room);
    if (!*workspace) return;
    ZSTD_CCtx* compressor = ZSTD_initStaticCCtx(*workspace, state->state_bytes);
    if (!compressor) return;
    ZSTD_CCtx_reset(compressor, ZSTD_reset_session_and_parameters);
    uint8_t* out = *workspace + state->state_bytes;
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    size_t bytes = ZSTD_compress2(compressor, out, room, current->decoded, current->decoded_bytes);
    if (ZSTD_isError(bytes)) return;
    current->stored = WENDI_NEW(state->pool, uint8_t, bytes);
    if (!current->stored) return;
    memcpy(current->stored, out, bytes);
    current->stored_bytes = (uint32_t)bytes;
}

static wend_status assemble(const wendi_bake* bake, packer* state, wendi_header header,
                            wendi_pool* blob_pool, wendi_packed* packed) {
    wendi_section* sections = state->sections.items;
    const frame* frames = state->frames.items;
    for (uint32_t i = 0; i < state->frames.count; i++) {
        if (!frames[i].stored)
            return WENDI_FAIL(bake->error, WEND_OUT_OF_MEMORY,
                              "there is no memory to compress a section");
        sections[frames[i].section].stored_bytes += frames[i].stored_bytes;
    }
    size_t table_bytes = state->sections.count * sizeof *sections;
    header.magic = WENDI_MAGIC;
    header.format_version = 1;
    header.section_count = state->sections.count;
    header.blob_bytes = sizeof header + table_bytes;
    for (uint32_t i = 0; i < state->sections.count; i++) {
        if (sections[i].flags & WENDI_SECTION_CODED) header.format_version = WEND_FORMAT_VERSION;
        sections[i].offset = header.blob_bytes;
        header.blob_bytes += sections[i].stored_bytes;
    }

    uint8_t* bytes = WENDI_NEW(blob_pool, uint8_t, header.blob_bytes);
    if (!bytes) return wendi_out_of_memory(bake);
    memcpy(bytes, &header, sizeof header);
    if (sections) memcpy(bytes + sizeof header, sections, table_bytes);
    header.checksum = wendi_table_checksum(bytes, header.section_count);
    memcpy(bytes, &header, sizeof header);
    uint8_t* at = bytes + sizeof header + table_bytes;
    for (uint32_t i = 0; i < state->frames.count; at += frames[i++].stored_bytes)
        memcpy(at, frames[i].stored, frames[i].stored_bytes);
    *packed = (wendi_packed){bytes, header.blob_bytes};
    return WEND_OK;
}

wend_status wendi_pack(const wendi_bake* bake, wendi_header header, const wendi_contents* contents,
                       uint32_t height_count, wendi_pool* blob_pool, wendi_packed* packed) {
    packer state = {.pool = bake->pool,
                    .workspaces = WENDI_NEW(bake->pool, uint8_t*, wendi_worker_count(bake)),
                    .state_bytes = measure_state()};
    for (uint32_t height = 0; height < height_count; height++)
        WENDI_TRY(add_height(bake, &state, contents, height));
    WENDI_TRY(wendi_run(bake, "packing", compress_frame, &state, state.frames.count));
    return assemble(bake, &state, header, blob_pool, packed);
}

wend_status wendi_unpack(wendi_pool* pool, const void* blob, size_t blob_bytes,
                         wendi_loaded* loaded, wend_error* error) {
    wend_level_needs needs = {.struct_size = sizeof needs};
    WENDI_TRY(wend_level_measure(blob, blob_bytes, &needs, error));
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob,
                         .blob_bytes = blob_bytes,
                         .level_block = WENDI_NEW(pool, uint8_t, needs.index_bytes),
                         .level_bytes = needs.index_bytes,
                         .flags = WEND_LOAD_NO_TILES,
                         .scratch_block = WENDI_NEW(pool, uint8_t, needs.scratch_bytes),
                         .scratch_bytes = needs.scratch_bytes};
    if (!def.level_block || !def.scratch_block) return wendi_no_room(error);
    memcpy(def.origin, needs.origin, sizeof def.origin);
    memcpy(loaded->origin, needs.origin, sizeof def.origin);
    wend_status status = wend_level_load(&def, &loaded->level, error);
    // The regions of a blob of release 1 can need more room than its header tells.
    while (status == WEND_OUT_OF_MEMORY && def.level_bytes <= INT32_MAX) {
        wendi_release(pool, def.level_block);
        def.level_block = WENDI_NEW(pool, uint8_t, def.level_bytes *= 2);
        if (!def.level_block) return wendi_no_room(error);
        status = wend_level_load(&def, &loaded->level, error);
    }
    if (status != WEND_BAD_ARGUMENT) return status; // Else no origin will do.
    return WENDI_FAIL(error, WEND_BAD_INPUT,
                      "the level's bounds are too wide for floats to tell its finest detail apart; "
                      "use smaller bounds or voxels, or bake flight and ground apart");
}

wend_status wendi_check_packed(const wendi_bake* bake, wendi_packed packed) {
    wendi_loaded loaded;
    WENDI_TRY(wendi_report(bake, "checking", 0));
    WENDI_TRY(wendi_unpack(bake->pool, packed.bytes, packed.size, &loaded, bake->error));
    return wendi_report(bake, "checking", 1);
}
