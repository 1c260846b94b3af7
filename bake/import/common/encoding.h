// From a file's bytes to text.
#ifndef WENDI_BAKE_IMPORT_COMMON_ENCODING_H
#define WENDI_BAKE_IMPORT_COMMON_ENCODING_H

#include "platform/error.h"
#include "platform/os/file.h"

// ICU's name for the file's kind of UTF-16 or UTF-32, or NULL if it is neither.
const char* wendi_wide_encoding(const wendi_file* file);

// Replaces such text with UTF-8. All other bytes stay, as the formats' own words are ASCII.
wend_status wendi_decode_text(const char* path, wendi_file* file, wend_error* error);

// Reads a file and decodes it. A failure leaves nothing to free.
wend_status wendi_text_read(const char* path, wendi_file* file, wend_error* error);

bool wendi_begins_with(const wendi_file* file, const char* prefix);

// The same bytes without a byte-order mark, or the zero bytes that some programs end a file with.
wendi_file wendi_trimmed(wendi_file file);

static inline wend_status wendi_no_memory_to_read(const char* path, wend_error* error) {
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "not enough memory to read %s", path);
}

#endif
