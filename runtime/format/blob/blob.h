// The container: a header, a table of sections, and each section's packed bytes.
// docs/internals/format.md says how they fit together.
#ifndef WENDI_FORMAT_BLOB_BLOB_H
#define WENDI_FORMAT_BLOB_BLOB_H

#include "runtime/format/blob/slice.h"

#include <wend/level.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Blobs are little-endian and are read in place"
#endif

#define WENDI_TAG(a, b, c, d)                                                                      \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define WENDI_MAGIC WENDI_TAG('W', 'E', 'N', 'D')

enum {
    WENDI_FRAME_BYTES = 65536, // decoded; only a section's last frame is shorter
    WENDI_MAX_STORED_FRAME_BYTES = WENDI_FRAME_BYTES + 1024, // above the most that zstd writes
    WENDI_MAX_SECTIONS = 1024,
    WENDI_MAX_SECTION_BYTES = 1 << 30,
    WENDI_SECTION_REQUIRED = 1,
    WENDI_SECTION_CODED = 2 // by rows.h, not in zstd's frames; from format 2 on
};

typedef struct wendi_header {
    uint32_t magic;
    uint32_t format_version;
    uint32_t checksum; // of the rest of the header and the table
    uint32_t section_count;
    uint64_t blob_bytes;
    double bounds_min[3];
    double bounds_max[3];
    float tolerance; // the most that rounding a position to floats may move it
    uint32_t up_axis;
} wendi_header;

typedef struct wendi_section {
    uint32_t tag;
    uint16_t index; // tells apart sections with one tag
    uint16_t version;
    uint32_t flags;
    uint32_t checksum; // of the decoded bytes
    uint64_t offset;
    uint32_t stored_bytes;
    uint32_t decoded_bytes;
} wendi_section;

_Static_assert(sizeof(wendi_header) == 80 && sizeof(wendi_section) == 32, "blob layout changed");

// A blob whose header and table have been checked.
typedef struct wendi_blob {
    const uint8_t* bytes;
    wendi_header header;
} wendi_blob;

#define WENDI_CHECKSUM_START 0x811C9DC5U

// Continues a checksum. Every run but the last must be a multiple of four bytes long.
uint32_t wendi_checksum(uint32_t sum, const void* data, size_t bytes);

// The value of `wendi_header.checksum` for a blob that starts at `bytes`.
uint32_t wendi_table_checksum(const uint8_t* bytes, uint32_t section_count);

wend_status wendi_blob_open(const void* bytes, size_t size, wendi_blob* blob, wend_error* error);

wendi_section wendi_blob_section(const wendi_blob* blob, uint32_t index);

typedef struct wendi_decoder wendi_decoder;

size_t wendi_decoder_bytes(void);

// NULL if zstd refuses `block`, which has wendi_decoder_bytes().
wendi_decoder* wendi_decoder_init(void* block);

// Decodes a section into `out`. If that is NULL, only checks that its size is backed by data,
// and needs no decoder.
wend_status wendi_blob_read(const wendi_blob* blob, const wendi_section* section, void* out,
                            wendi_decoder* decoder, wendi_slice* slice, wend_error* error);

// For "%.*s" with a length of 4.
typedef struct wendi_tag_text {
    char letters[4];
} wendi_tag_text;

wendi_tag_text wendi_spell_tag(uint32_t tag);

#endif
