// An array of indices, of 16 bits each if they all fit and else of 32.
#ifndef WENDI_FORMAT_GROUND_INDEX_TABLE_H
#define WENDI_FORMAT_GROUND_INDEX_TABLE_H

#include "platform/bits.h"
#include "runtime/format/blob/sections.h"

// The top bit of either width is a flag, and all ones are WENDI_NONE.
#define WENDI_INDEX_FLAG (1U << 31)
enum { WENDI_NARROW_INDICES = INT16_MAX };

typedef struct wendi_index_table {
    const void* items;
    bool is_narrow;
} wendi_index_table;

static inline wendi_index_table wendi_wide_table(const void* items) {
    return (wendi_index_table){items, false};
}

static inline wendi_index_table wendi_table_in(const wendi_contents* contents, uint32_t kind) {
    return (wendi_index_table){contents->spans[kind]->items, contents->is_compact[kind]};
}

// For one that may be WENDI_NONE.
WENDI_INLINE uint32_t wendi_index_at(wendi_index_table table, size_t at) {
    return table.is_narrow ? (uint32_t)((const int16_t*)table.items)[at]
                           : ((const uint32_t*)table.items)[at];
}

// For one that may have the flag.
WENDI_INLINE uint32_t wendi_flagged_at(wendi_index_table table, size_t at) {
    return table.is_narrow ? wendi_index_at(table, at) & (WENDI_INDEX_FLAG | WENDI_NARROW_INDICES)
                           : wendi_index_at(table, at);
}

#endif
