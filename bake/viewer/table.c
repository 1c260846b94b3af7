#include "bake/viewer/table.h"

#include "platform/error.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { MAX_VARINT_BYTES = 5, COMPRESSION_LEVEL = 9 };

static bool make_room(wendi_table* table) {
    bool is_full = false;
    for (uint32_t i = 0; i < table->column_count; i++)
        is_full |= table->columns[i].size + MAX_VARINT_BYTES > table->capacity;
    if (!is_full) return true;
    table->capacity = 2 * table->capacity + 4096;
    for (uint32_t i = 0; i < table->column_count; i++) {
        uint8_t* larger = realloc(table->columns[i].bytes, table->capacity);
        if (!larger) return false;
        table->columns[i].bytes = larger;
    }
    return true;
}

void wendi_table_add(wendi_table* table, const int32_t* row, uint32_t count) {
    table->column_count = count;
    table->ran_out_of_memory = table->ran_out_of_memory || !make_room(table);
    if (table->ran_out_of_memory) return;
    for (uint32_t i = 0; i < count; i++) {
        wendi_table_column* column = &table->columns[i];
        uint32_t change = (uint32_t)row[i] - column->last;
        column->last = (uint32_t)row[i];
        uint32_t zigzag = change << 1 ^ (0U - (change >> 31));
        for (; zigzag >= 128; zigzag >>= 7) column->bytes[column->size++] = (uint8_t)(zigzag | 128);
        column->bytes[column->size++] = (uint8_t)zigzag;
    }
    table->row_count++;
}

// Without padding, which a browser does not need.
static json_t* base64(const uint8_t* bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (size * 8 + 5) / 6;
    char* letters = malloc(length + 1);
    if (!letters) return NULL;
    for (size_t i = 0; i < length; i++) {
        size_t first = i * 6 / 8;
        uint32_t pair = (uint32_t)bytes[first] << 8 | (first + 1 < size ? bytes[first + 1] : 0U);
        letters[i] = digits[pair >> (10 - i * 6 % 8) & 63];
    }
    json_t* text = json_stringn_nocheck(letters, length);
    free(letters);
    return text;
}

// A frame for each column, so that each gets its own statistics. NULL if memory ran out.
static json_t* pack(const wendi_table* table) {
    size_t capacity = 1, size = 0;
    for (uint32_t i = 0; i < table->column_count; i++)
        capacity += ZSTD_compressBound(table->columns[i].size);
    uint8_t* packed = malloc(capacity);
    bool is_whole = packed != NULL;
    for (uint32_t i = 0; is_whole && i < table->column_count; i++) {
        size_t added = ZSTD_compress(packed + size, capacity - size, table->columns[i].bytes,
                                     table->columns[i].size, COMPRESSION_LEVEL);
        is_whole = !ZSTD_isError(added);
        size += added;
    }
    json_t* data = is_whole ? base64(packed, size) : NULL;
    free(packed);
    return json_pack("{sI sI so}", "rows", (json_int_t)table->row_count, "columns",
                     (json_int_t)table->column_count, "data", data);
}

wend_status wendi_table_finish(wendi_table* table, wend_status outcome, json_t* object,
                               const char* key, wend_error* error) {
    bool failed = table->ran_out_of_memory;
    if (outcome == WEND_OK && !failed && table->row_count > 0)
        failed = json_object_set_new(object, key, pack(table)) != 0;
    for (uint32_t i = 0; i < table->column_count; i++) free(table->columns[i].bytes);
    memset(table, 0, sizeof *table);
    if (outcome != WEND_OK || !failed) return outcome;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "not enough memory for the page's data");
}
