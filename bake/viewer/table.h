// Rows of integers, packed for the page. Column after column, each value is its difference from the
// one above, as a zigzag varint; the whole is compressed with zstd and written in base 64.
// page/table.ts reads it.
#ifndef WENDI_VIEWER_TABLE_H
#define WENDI_VIEWER_TABLE_H

#include <wend/base.h>

#include <jansson.h>

enum { WENDI_MAX_COLUMNS = 10 };

typedef struct wendi_table_column {
    uint8_t* bytes;
    size_t size;
    uint32_t last;
} wendi_table_column;

// Starts as all zero.
typedef struct wendi_table {
    wendi_table_column columns[WENDI_MAX_COLUMNS];
    uint32_t column_count;
    size_t row_count;
    size_t capacity; // of each column, in bytes
    bool ran_out_of_memory;
} wendi_table;

// Every row of a table has the same `count`.
void wendi_table_add(wendi_table* table, const int32_t* row, uint32_t count);

// Sets `key` of `object` to {rows, columns, data}, unless there are no rows or `outcome` is a
// failure, which it returns. Either way it empties the table.
wend_status wendi_table_finish(wendi_table* table, wend_status outcome, json_t* object,
                               const char* key, wend_error* error);

#endif
