#include "bake/import/common/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTE_LENGTH = 60 };

// A piece of the file that is safe to show on a terminal.
typedef struct quote {
    char letters[QUOTE_LENGTH + sizeof "..."];
} quote;

static quote quote_of(const char* begin, const char* end) {
    quote result = {0};
    size_t length = 0;
    for (; length < QUOTE_LENGTH && begin < end; length++, begin++) {
        bool is_printable = *begin >= ' ' && *begin <= '~';
        result.letters[length] = (char)(is_printable ? *begin : *begin == '\t' ? ' ' : '?');
    }
    if (begin < end) memcpy(result.letters + length, "...", sizeof "...");
    return result;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool is_in_field(char letter) {
    return letter > ' ' || !(is_blank(letter) || is_line_end(letter));
}

wendi_text wendi_text_of(const char* path, wendi_file file) {
    return (wendi_text){.path = path, .file = wendi_trimmed(file)};
}

void wendi_text_plain_spaces(wendi_text* text) {
    char* end = text->file.bytes + text->file.size;
    bool follows_ascii = true; // If not, a lone 0xA0 ends some other character.
    for (char* at = text->file.bytes; at < end; follows_ascii = (uint8_t)*at++ < 0x80) {
        if ((uint8_t)*at < 0x80) continue;
        size_t length = strncmp(at, "\xEF\xBB\xBF", 3) == 0 ? 3
                        : strncmp(at, "\xC2\xA0", 2) == 0   ? 2
                                                            : (uint8_t)*at == 0xA0 && follows_ascii;
        memset(at, ' ', length);
    }
}

wend_status wendi_text_open(const char* path, wendi_text* text, wend_error* error) {
    wendi_file file;
    WENDI_TRY(wendi_text_read(path, &file, error));
    *text = wendi_text_of(path, file);
    text->owned = file.bytes;
    wendi_text_plain_spaces(text);
    return WEND_OK;
}

void wendi_text_close(wendi_text* text) {
    free(text->owned);
    *text = (wendi_text){0};
}

// The tool never calls setlocale, so strtod always reads a decimal point.
bool wendi_parse_number(const char* begin, const char* end, double* value) {
    char* stop = NULL;
    *value = strtod(begin, &stop);
    return begin < end && stop == end && isfinite(*value);
}

// Returns where the line ends.
static const char* split_line(wendi_text* text, const char* at, const char* end) {
    size_t count = 0;
    for (;; count++) {
        while (at < end && is_blank(*at)) at++;
        if (at == end || is_line_end(*at)) break;
        const char* begin = at;
        while (at < end && is_in_field(*at)) at++;
        if (count < WENDI_MAX_FIELDS) text->fields[count] = (wendi_field){begin, at};
    }
    text->field_count = count;
    return at;
}

bool wendi_text_next_line(wendi_text* text) {
    const char* at = text->file.bytes + text->offset;
    const char* end = text->file.bytes + text->file.size;
    do {
        text->line++;
        bool is_past_last_line = at == end;
        at = split_line(text, at, end);
        if (is_past_last_line) break;
        if (at < end && *at == '\r') at++;
        if (at < end && *at == '\n') at++;
    } while (text->field_count == 0);
    text->offset = (size_t)(at - text->file.bytes);
    return text->field_count > 0;
}

bool wendi_text_next_field(const wendi_text* text, wendi_field* field) {
    const char* end = text->file.bytes + text->offset;
    const char* at = field->end;
    while (at < end && is_blank(*at)) at++;
    if (at == end || is_line_end(*at)) return false;
    field->begin = at;
    while (at < end && is_in_field(*at)) at++;
    field->end = at;
    return true;
}

wend_status wendi_text_allocate_rows(const wendi_text* text, size_t field_count, size_t row_bytes,
                                     void** rows, wend_error* error) {
    // A field takes a character and a separator. Pages that stay untouched cost nothing.
    size_t most_rows = (text->file.size - text->offset) / (2 * field_count) + 1;
    *rows = calloc(most_rows, row_bytes);
    return *rows ? WEND_OK : wendi_no_memory_to_read(text->path, error);
}

bool wendi_text_is(const wendi_text* text, size_t field, const char* word) {
    wendi_field own = text->fields[field];
    return field < text->field_count && (size_t)(own.end - own.begin) == strlen(word) &&
           strncasecmp(own.begin, word, strlen(word)) == 0;
}

wend_status wendi_text_unexpected(const wendi_text* text, const char* layout, wend_error* error) {
    if (text->field_count == 0)
        return WENDI_TEXT_FAIL(text, error, "expected %s, but the file %s", layout,
                               text->file.size ? "ends" : "is empty");
    const char* begin = text->fields[0].begin;
    const char* end = text->file.bytes + text->offset;
    while (!is_in_field(end[-1])) end--;
    quote line = quote_of(begin, end);
    const char* hint = "";
    if (memchr(begin, 0, (size_t)(end - begin))) {
        hint = "; this is binary data, not text";
    } else if (strstr(line.letters, "git-lfs")) {
        hint = "; this is a Git LFS pointer, so run `git lfs pull`";
    } else if (strpbrk(line.letters, ",;")) {
        hint = "; separate values with spaces or tabs";
    }
    return WENDI_TEXT_FAIL(text, error, "expected %s, found \"%s\"%s", layout, line.letters, hint);
}

wend_status wendi_text_expect_fields(const wendi_text* text, size_t count, const char* layout,
                                     wend_error* error) {
    return text->field_count == count ? WEND_OK : wendi_text_unexpected(text, layout, error);
}

static wend_status bad_field(const wendi_text* text, size_t field, const char* name,
                             const char* fault, wend_error* error) {
    quote value = quote_of(text->fields[field].begin, text->fields[field].end);
    const char* hint =
        strchr(value.letters, ',') ? "; write numbers with a decimal point and without commas" : "";
    return WENDI_TEXT_FAIL(text, error, "%s is \"%s\", which is %s%s", name, value.letters, fault,
                           hint);
}

wend_status wendi_text_real(const wendi_text* text, size_t field, const char* name, double* value,
                            wend_error* error) {
    if (wendi_parse_number(text->fields[field].begin, text->fields[field].end, value))
        return WEND_OK;
    return bad_field(text, field, name, "not a number", error);
}

wend_status wendi_text_integer(const wendi_text* text, size_t field, const char* name,
                               int32_t* value, wend_error* error) {
    double real = 0;
    WENDI_TRY(wendi_text_real(text, field, name, &real, error));
    if (real != floor(real)) return bad_field(text, field, name, "not a whole number", error);
    if (fabs(real) > INT32_MAX) return bad_field(text, field, name, "too large", error);
    *value = (int32_t)real;
    return WEND_OK;
}
