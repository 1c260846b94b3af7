// Writes a coded section.
#ifndef WENDI_BAKE_PACK_WRITE_ROWS_H
#define WENDI_BAKE_PACK_WRITE_ROWS_H

#include "bake/core/pool.h"
#include "runtime/format/blob/rows.h"

// `bytes` is a whole number of rows, and not 0. Returns NULL if memory ran out.
uint8_t* wendi_write_rows(wendi_pool* pool, wendi_row_shape shape, const void* words,
                          uint32_t bytes, uint32_t* stored_bytes);

#endif
