#include "bake/import/common/encoding.h"

#include <stdlib.h>
#include <string.h>

enum { ASCII_END = 0x80, NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD };

typedef struct wide_encoding {
    size_t unit_bytes;
    bool is_big_endian;
} wide_encoding;

static char narrow(uint32_t code) {
    if (code < ASCII_END) return (char)code;
    if (code == BYTE_ORDER_MARK || code == NO_BREAK_SPACE) return ' ';
    return '?';
}

uint64_t wendi_read_unsigned(const char* bytes, size_t count, bool is_big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | (uint8_t)bytes[is_big_endian ? i : count - 1 - i];
    return value;
}

static uint32_t read_unit(const char* bytes, wide_encoding encoding) {
    return (uint32_t)wendi_read_unsigned(bytes, encoding.unit_bytes, encoding.is_big_endian);
}

// Our formats begin with a mark or with ASCII, which reads as such in one encoding only.
static bool begins_in(const wendi_file* file, wide_encoding encoding) {
    if (file->size < encoding.unit_bytes) return false;
    uint32_t first = read_unit(file->bytes, encoding);
    return first == BYTE_ORDER_MARK || (first > 0 && first < ASCII_END);
}

static void narrow_wide(wendi_file* file, wide_encoding encoding) {
    size_t count = file->size / encoding.unit_bytes;
    bool is_cut = file->size % encoding.unit_bytes != 0;
    for (size_t i = 0; i < count; i++)
        file->bytes[i] = narrow(read_unit(file->bytes + i * encoding.unit_bytes, encoding));
    // Half a character must not vanish: it may be a number's last digit.
    if (is_cut) file->bytes[count++] = narrow(REPLACEMENT);
    file->size = count;
}

// Decodes only as far as `narrow` can tell characters apart.
static uint32_t next_utf8(const wendi_file* file, size_t* offset) {
    uint32_t code = (uint8_t)file->bytes[(*offset)++];
    if (code < 0xC0) return code;
    code &= code < 0xE0 ? 0x1FU : 0x0FU;
    size_t start = *offset;
    for (; *offset < file->size && ((uint8_t)file->bytes[*offset] & 0xC0U) == 0x80; ++*offset)
        code = code << 6 | ((uint8_t)file->bytes[*offset] & 0x3FU);
    return *offset == start || code < ASCII_END ? REPLACEMENT : code;
}

static void narrow_utf8(wendi_file* file) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < file->size; i++) all_bits |= (uint8_t)file->bytes[i];
    if (all_bits < ASCII_END) return;
    size_t count = 0;
    for (size_t offset = 0; offset < file->size;)
        file->bytes[count++] = narrow(next_utf8(file, &offset));
    file->size = count;
}

// NULL for UTF-8.
static const wide_encoding* find_wide_encoding(const wendi_file* file) {
    static const wide_encoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
        if (begins_in(file, encodings[i])) return &encodings[i];
    return NULL;
}

void wendi_narrow_to_ascii(wendi_file* file) {
    const wide_encoding* encoding = find_wide_encoding(file);
    if (encoding) {
        narrow_wide(file, *encoding);
    } else {
        narrow_utf8(file);
    }
}

static void append_utf8(wendi_file* file, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= ASCII_END) + (code >= 0x800) + (code >= 0x10000);
    file->bytes[file->size++] = (char)(leads[trailing] | code >> 6 * trailing);
    while (trailing-- > 0) file->bytes[file->size++] = (char)(0x80 | (code >> 6 * trailing & 0x3F));
}

static void recode_as_utf8(const wendi_file* file, wide_encoding encoding, wendi_file* utf8) {
    size_t count = file->size / encoding.unit_bytes;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = read_unit(file->bytes + i * encoding.unit_bytes, encoding);
        bool begins_pair = encoding.unit_bytes == 2 && code >> 10 == 0xD800 >> 10 && i + 1 < count;
        if (begins_pair)
            code = 0x10000 + ((code & 0x3FF) << 10) +
                   (read_unit(file->bytes + ++i * encoding.unit_bytes, encoding) & 0x3FF);
        append_utf8(utf8, code);
    }
}

wend_status wendi_convert_to_utf8(const char* path, wendi_file* file, wend_error* error) {
    const wide_encoding* encoding = find_wide_encoding(file);
    if (encoding) {
        wendi_file utf8 = {.bytes = malloc(2 * file->size)};
        if (!utf8.bytes) return wendi_no_memory_to_read(path, error);
        recode_as_utf8(file, *encoding, &utf8);
        free(file->bytes);
        *file = utf8;
    }
    while (file->size >= 3 && memcmp(file->bytes, "\xEF\xBB\xBF", 3) == 0) {
        file->size -= 3;
        memmove(file->bytes, file->bytes + 3, file->size);
    }
    return WEND_OK;
}
