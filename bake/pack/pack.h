// From decoded sections to a blob.
#ifndef WENDI_PACK_H
#define WENDI_PACK_H

#include "bake/core/stage.h"
#include "runtime/format/blob/sections.h"

typedef struct wendi_packed {
    const uint8_t* bytes;
    size_t size;
} wendi_packed;

// `header` gives the bounds, tolerance and up axis, and `contents` is by walker height. The blob is
// allocated from `blob_pool`.
wend_status wendi_pack(const wendi_bake* bake, wendi_header header, const wendi_contents* contents,
                       uint32_t height_count, wendi_pool* blob_pool, wendi_packed* packed);

// Loads the blob as a game would, so that no bake ends with one that the runtime refuses.
wend_status wendi_check_packed(const wendi_bake* bake, wendi_packed packed);

typedef struct wendi_loaded {
    wend_level* level;
    double origin[3];
} wendi_loaded;

// Loads any blob into `pool`, about the origin that suits it. Of a world, only the index.
wend_status wendi_unpack(wendi_pool* pool, const void* blob, size_t blob_bytes,
                         wendi_loaded* loaded, wend_error* error);

#endif
