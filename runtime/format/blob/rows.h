// Codes a section as rows of words, each by how it differs from a guess. Meshes are mostly small
// steps from one index or place to the next, where zstd finds few repeats.
//
// Each function writes or reads, as the constant `writes` says, and returns the value either way.
// So the baker and the runtime cannot disagree.
#ifndef WENDI_FORMAT_BLOB_ROWS_H
#define WENDI_FORMAT_BLOB_ROWS_H

#include "runtime/format/blob/symbols.h"

enum { WENDI_MOST_COLUMNS = 8, WENDI_MESH_COLUMNS = 6 };

// A section is at least its decoded bytes over this long, if need be with zeros after its shape.
enum { WENDI_MOST_CODED_RATIO = 4096 };

// The byte that starts a coded section.
enum {
    WENDI_ROW_LAST_COLUMN = 7,  // a mask
    WENDI_ROW_IS_NARROW = 8,    // its words have 16 bits, not 32
    WENDI_ROW_IS_TRIANGLE = 16, // it starts with three corners and three neighbours
    WENDI_ROW_HAS_SIDES = 32    // each neighbour is four times a triangle plus its side
};

// Then a byte for each other column. Its low bits tell the guess: zero, the word so many before, or
// one of the first two here.
enum {
    WENDI_GUESS_ROW = 30,
    WENDI_GUESS_TWICE_ROW = 31,
    WENDI_GUESS_MASK = 31,
    WENDI_COLUMN_HAS_FLAG = 32, // its top bit changes often
    WENDI_COLUMN_IS_ROUND = 64  // its steps may end in many zeros, as those on a grid do
};

typedef struct wendi_row_shape {
    uint8_t row;
    uint8_t columns[WENDI_MOST_COLUMNS];
} wendi_row_shape;

// A triangle's contexts, which come first. Then each other column has its own.
enum {
    WENDI_JOINED_CONTEXT,                             // by whether the last closed a fan
    WENDI_JOIN_CONTEXT = WENDI_JOINED_CONTEXT + 2,    // by whether it is the triangle's first
    WENDI_NEIGHBOUR_CONTEXT = WENDI_JOIN_CONTEXT + 2, // likewise
    WENDI_CORNER_CONTEXT = WENDI_NEIGHBOUR_CONTEXT + 2,
    WENDI_MESH_CONTEXTS
};
enum {
    WENDI_COLUMN_CONTEXTS = 3,
    WENDI_MOST_CONTEXTS = WENDI_COLUMN_CONTEXTS * WENDI_MOST_COLUMNS
};

typedef struct wendi_coded_number {
    uint32_t context, value;
} wendi_coded_number;

enum { WENDI_MOST_NUMBERS_PER_WORD = 2 };

// Zero at first, but for the stream and the words.
typedef struct wendi_row_coder {
    wendi_coded_number* numbers; // where a writer puts the next
    wendi_symbol_reader reader;
    const wendi_symbol_table* tables;
    void* words;                          // which a writer only reads
    uint32_t last_neighbour, last_corner; // of those that were coded in full
    uint32_t fresh_corner;                // one more than any so far
    uint32_t has_closed_fan, was_zero;
} wendi_row_coder;

// What is constant in one loop over rows.
typedef struct wendi_row_mode {
    bool writes, is_narrow;
} wendi_row_mode;

static inline uint32_t wendi_column_count(uint32_t row) {
    return (row & WENDI_ROW_LAST_COLUMN) + 1;
}

static inline uint32_t wendi_row_bytes(uint32_t row) {
    return wendi_column_count(row) * (row & WENDI_ROW_IS_NARROW ? 2 : 4);
}

static inline uint32_t wendi_mesh_columns(uint32_t row) {
    return row & WENDI_ROW_IS_TRIANGLE ? WENDI_MESH_COLUMNS : 0;
}

// As it is stored. The row has at least the columns that it says it starts with.
static inline uint32_t wendi_shape_bytes(uint32_t row) {
    return 1 + wendi_column_count(row) - wendi_mesh_columns(row);
}

static inline uint32_t wendi_context_count(uint32_t row) {
    return (wendi_mesh_columns(row) ? WENDI_MESH_CONTEXTS : 0) +
           WENDI_COLUMN_CONTEXTS * (wendi_shape_bytes(row) - 1);
}

WENDI_INLINE uint32_t wendi_code_number(wendi_row_coder* coder, wendi_row_mode mode,
                                        uint32_t context, uint32_t value) {
    if (!mode.writes) return wendi_read_number(&coder->reader, &coder->tables[context]);
    *coder->numbers++ = (wendi_coded_number){context, value};
    return value;
}

// From 0, -1, 1, -2 and so on to 0, 1, 2, 3.
WENDI_INLINE uint32_t wendi_fold_step(uint32_t step) {
    return step << 1 ^ (0 - (step >> 31));
}

WENDI_INLINE uint32_t wendi_unfold_step(uint32_t number) {
    return number >> 1 ^ (0 - (number & 1));
}

// A narrow word is sign-extended.
WENDI_INLINE uint32_t wendi_word_at(const wendi_row_coder* coder, wendi_row_mode mode, size_t at) {
    return mode.is_narrow ? (uint32_t)((const int16_t*)coder->words)[at]
                          : ((const uint32_t*)coder->words)[at];
}

WENDI_INLINE uint32_t wendi_word_to_write(const wendi_row_coder* coder, wendi_row_mode mode,
                                          size_t at) {
    return mode.writes ? wendi_word_at(coder, mode, at) : 0;
}

WENDI_INLINE void wendi_take_word(const wendi_row_coder* coder, wendi_row_mode mode, size_t at,
                                  uint32_t word) {
    if (mode.writes) return;
    if (mode.is_narrow)
        ((uint16_t*)coder->words)[at] = (uint16_t)word;
    else
        ((uint32_t*)coder->words)[at] = word;
}

// Side k of a triangle is joined to an earlier one, which learns of it, and gives it two corners.
WENDI_INLINE void wendi_code_join(wendi_row_coder* coder, wendi_row_mode mode, uint32_t row,
                                  uint32_t index, uint32_t k, bool is_first) {
    enum { IS_FAR = 4 };
    bool has_sides = row & WENDI_ROW_HAS_SIDES;
    size_t columns = wendi_column_count(row), own = index * columns,
           end = own + (k == 2 ? 0 : k + 1);
    uint32_t word = wendi_word_to_write(coder, mode, own + 3 + k);
    uint32_t other = has_sides ? word >> 2 : word, side = has_sides ? word & 3 : 0;
    while (mode.writes && !has_sides && side < 2 &&
           wendi_word_at(coder, mode, other * columns + side) != wendi_word_at(coder, mode, end))
        side++;
    uint32_t join = wendi_code_number(coder, mode, WENDI_JOIN_CONTEXT + is_first,
                                      side | (other == index - 1 ? 0 : IS_FAR));
    if (join & IS_FAR)
        other = coder->last_neighbour +=
            wendi_unfold_step(wendi_code_number(coder, mode, WENDI_NEIGHBOUR_CONTEXT + is_first,
                                                wendi_fold_step(other - coder->last_neighbour)));
    else
        other = index - 1;
    // Damage stays within the rows, and fails the checksum.
    other = wendi_min_u32(other, index);
    side = wendi_min_u32(join & 3, 2);
    size_t theirs = other * columns;
    wendi_take_word(coder, mode, own + 3 + k, has_sides ? 4 * other + side : other);
    wendi_take_word(coder, mode, theirs + 3 + side, has_sides ? 4 * index + k : index);
    wendi_take_word(coder, mode, own + k,
                    wendi_word_at(coder, mode, theirs + (side == 2 ? 0 : side + 1)));
    wendi_take_word(coder, mode, end, wendi_word_at(coder, mode, theirs + side));
}

// Its neighbours must agree with it. A side is a wall until a later triangle joins it.
WENDI_INLINE void wendi_code_triangle(wendi_row_coder* coder, wendi_row_mode mode, uint32_t row,
                                      uint32_t index) {
    size_t own = (size_t)index * wendi_column_count(row);
    uint32_t joined = 0;
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t word = wendi_word_to_write(coder, mode, own + 3 + k);
        joined |= (uint32_t)((row & WENDI_ROW_HAS_SIDES ? word >> 2 : word) < index) << k;
        wendi_take_word(coder, mode, own + k, 0);
        wendi_take_word(coder, mode, own + 3 + k, UINT32_MAX);
    }
    joined =
        wendi_code_number(coder, mode, WENDI_JOINED_CONTEXT + coder->has_closed_fan, joined) & 7;
    coder->has_closed_fan = (joined & (joined - 1)) != 0;
    for (uint32_t left = joined; left; left &= left - 1)
        wendi_code_join(coder, mode, row, index, wendi_lowest_bit(left), left == joined);
    for (uint32_t left = ~(joined | joined << 1 | joined >> 2) & 7; left; left &= left - 1) {
        size_t at = own + wendi_lowest_bit(left);
        uint32_t corner = wendi_word_to_write(coder, mode, at);
        uint32_t number = wendi_code_number(
            coder, mode, WENDI_CORNER_CONTEXT,
            corner == coder->fresh_corner ? 0 : 1 + wendi_fold_step(corner - coder->last_corner));
        corner = number ? coder->last_corner += wendi_unfold_step(number - 1) : coder->fresh_corner;
        coder->fresh_corner = wendi_max_u32(coder->fresh_corner, corner + 1);
        wendi_take_word(coder, mode, at, corner);
    }
}

// Copies bit `top` to all above it.
WENDI_INLINE uint32_t wendi_extend_sign(uint32_t value, uint32_t top) {
    return ((value & ((2U << top) - 1)) ^ 1U << top) - (1U << top);
}

WENDI_INLINE void wendi_code_word(wendi_row_coder* coder, wendi_row_mode mode, uint32_t column,
                                  uint32_t context, uint32_t index, size_t at) {
    enum { LEAST_ZEROS = 4, MOST_ZEROS = LEAST_ZEROS + 2 * (WENDI_SMALL_NUMBERS - 2) };
    uint32_t back = column & WENDI_GUESS_MASK, top = mode.is_narrow ? 15 : 31;
    uint32_t guess = back >= WENDI_GUESS_ROW ? index << (back - WENDI_GUESS_ROW)
                     : back - (size_t)1 < at ? wendi_word_at(coder, mode, at - back)
                                             : 0;
    uint32_t word = wendi_word_to_write(coder, mode, at);
    if (column & WENDI_COLUMN_HAS_FLAG) {
        guess = guess << 1 | guess >> 31;
        word = word << 1 | word >> 31;
    }
    uint32_t step = wendi_extend_sign(word - guess, top), zeros = 0, is_special = coder->was_zero;
    // Zeros count in pairs, so that each count is a symbol.
    if (column & WENDI_COLUMN_IS_ROUND) {
        zeros = mode.writes ? wendi_lowest_bit(step | 1U << MOST_ZEROS) : 0;
        uint32_t pairs =
            wendi_code_number(coder, mode, context + 2, zeros < LEAST_ZEROS ? 0 : zeros / 2 - 1) &
            7;
        is_special = pairs != 0;
        zeros = (2 * pairs + 2) & (0 - is_special);
    }
    step = wendi_unfold_step(
        wendi_code_number(coder, mode, context + is_special,
                          wendi_fold_step(wendi_extend_sign(step >> zeros, 31 - zeros))));
    coder->was_zero = step == 0;
    word = guess + (step << zeros);
    if (column & WENDI_COLUMN_HAS_FLAG) word = (word & ((2U << top) - 1)) >> 1 | word << top;
    wendi_take_word(coder, mode, at, word);
}

WENDI_INLINE void wendi_code_rows_as(wendi_row_coder* coder, wendi_row_mode mode,
                                     wendi_row_shape shape, uint32_t first, uint32_t end) {
    uint32_t columns = wendi_column_count(shape.row), skipped = wendi_mesh_columns(shape.row);
    for (uint32_t index = first; index < end; index++) {
        if (skipped) wendi_code_triangle(coder, mode, shape.row, index);
        uint32_t context = skipped ? WENDI_MESH_CONTEXTS : 0;
        size_t at = (size_t)index * columns + skipped;
        for (uint32_t i = 0; i < columns - skipped; i++, context += WENDI_COLUMN_CONTEXTS)
            wendi_code_word(coder, mode, shape.columns[i], context, index, at + i);
    }
}

// Rows come in order, from 0.
WENDI_INLINE void wendi_code_rows(wendi_row_coder* coder, bool writes, wendi_row_shape shape,
                                  uint32_t first, uint32_t end) {
    wendi_row_coder own = *coder; // so that no word can be taken to overwrite it
    if (shape.row & WENDI_ROW_IS_NARROW)
        wendi_code_rows_as(&own, (wendi_row_mode){writes, true}, shape, first, end);
    else
        wendi_code_rows_as(&own, (wendi_row_mode){writes, false}, shape, first, end);
    *coder = own;
}

#endif
