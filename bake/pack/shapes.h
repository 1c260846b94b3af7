// How each kind of section is best guessed at.
#ifndef WENDI_BAKE_PACK_SHAPES_H
#define WENDI_BAKE_PACK_SHAPES_H

#include "runtime/format/blob/rows.h"

// False for a kind that zstd is to pack.
bool wendi_shape_of(uint32_t kind, uint32_t version, wendi_row_shape* shape);

#endif
