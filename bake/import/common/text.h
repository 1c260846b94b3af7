// Text files as lines of fields, however they were saved: any line ending, UTF-8, -16 or -32, any
// run of spaces and tabs between fields, and blank lines anywhere.
#ifndef WENDI_BAKE_IMPORT_COMMON_TEXT_H
#define WENDI_BAKE_IMPORT_COMMON_TEXT_H

#include "bake/import/common/encoding.h"

enum { WENDI_MAX_FIELDS = 9 };

typedef struct wendi_field {
    const char* begin;
    const char* end;
} wendi_field;

typedef struct wendi_text {
    const char* path;
    wendi_file file;
    char* owned;     // What closing frees.
    bool may_be_cut; // The current line is the last, so a fault in it may be a cut.
    size_t offset;
    size_t line;        // The current line's number, from 1.
    size_t field_count; // All on the line, though only the first WENDI_MAX_FIELDS are kept.
    wendi_field fields[WENDI_MAX_FIELDS];
} wendi_text;

// `path` must outlive the text. On failure there is nothing to close.
wend_status wendi_text_open(const char* path, wendi_text* text, wend_error* error);
void wendi_text_close(wendi_text* text);

// The lines of a decoded file, which must outlive them.
wendi_text wendi_text_of(const char* path, wendi_file file);

// Turns no-break spaces, and the byte-order marks of files that were joined, into spaces.
void wendi_text_plain_spaces(wendi_text* text);

// Whether all of [begin, end) is a finite number. What follows must be no part of one.
bool wendi_parse_number(const char* begin, const char* end, double* value);

// Moves to the next line that is not blank; false at the end.
bool wendi_text_next_line(wendi_text* text);

// Moves `field` to the next on the current line, however many it has; false after the last.
bool wendi_text_next_field(const wendi_text* text, wendi_field* field);

// Room for all the remaining lines, if each has `field_count` fields and becomes `row_bytes` bytes.
// The caller frees `*rows`.
wend_status wendi_text_allocate_rows(const wendi_text* text, size_t field_count, size_t row_bytes,
                                     void** rows, wend_error* error);

// Whether a field is `word`, in any case.
bool wendi_text_is(const wendi_text* text, size_t field, const char* word);

// In these, `layout` and `name` say in the error what was expected.
wend_status wendi_text_expect_fields(const wendi_text* text, size_t count, const char* layout,
                                     wend_error* error);
wend_status wendi_text_real(const wendi_text* text, size_t field, const char* name, double* value,
                            wend_error* error);
wend_status wendi_text_integer(const wendi_text* text, size_t field, const char* name,
                               int32_t* value, wend_error* error);

// The error for a line that is not `layout`; it quotes the line.
wend_status wendi_text_unexpected(const wendi_text* text, const char* layout, wend_error* error);

#define WENDI_CUT_SHORT "the file is cut short; copy or export it again"

// Fails with WEND_BAD_INPUT and "PATH:LINE: " before the message.
#define WENDI_TEXT_FAIL(text, error, format, ...)                                                  \
    WENDI_FAIL(error, WEND_BAD_INPUT, "%s:%zu: " format "%s", (text)->path, (text)->line,          \
               __VA_ARGS__, (text)->may_be_cut ? "; it seems that " WENDI_CUT_SHORT : "")

#endif
