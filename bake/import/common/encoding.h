#ifndef WENDI_BAKE_IMPORT_COMMON_ENCODING_H
#define WENDI_BAKE_IMPORT_COMMON_ENCODING_H

#include "platform/error.h"
#include "platform/os/file.h"

// Rewrites UTF-8, -16 or -32 text in place as ASCII. Byte-order marks and no-break spaces become
// spaces, and other characters past ASCII question marks.
void wendi_narrow_to_ascii(wendi_file* file);

// Rewrites UTF-8, -16 or -32 text as UTF-8 without a byte-order mark. `file->bytes` may move.
wend_status wendi_convert_to_utf8(const char* path, wendi_file* file, wend_error* error);

// An unsigned integer of up to eight bytes.
uint64_t wendi_read_unsigned(const char* bytes, size_t count, bool is_big_endian);

static inline wend_status wendi_no_memory_to_read(const char* path, wend_error* error) {
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "not enough memory to read %s", path);
}

#endif
