// A stream of symbols and raw bits, in Duda's range asymmetric numeral system (rANS). Each symbol
// has a context, and the stream begins with how often each occurs there.
#ifndef WENDI_FORMAT_BLOB_SYMBOLS_H
#define WENDI_FORMAT_BLOB_SYMBOLS_H

#include "platform/bits.h"

#include <stdbool.h>
#include <string.h>

enum {
    WENDI_SLOT_BITS = 8,
    WENDI_SLOTS = 1 << WENDI_SLOT_BITS, // that a context's symbols share
    // A number below this is its own symbol. Any other's tells its length, and its bits follow.
    WENDI_SMALL_NUMBERS = 8,
    WENDI_LENGTH_SYMBOLS = 5, // from a number's highest bit to its symbol
    WENDI_SYMBOLS = WENDI_LENGTH_SYMBOLS + 32,
    WENDI_SCALE_BITS = 4, // of the number that starts a context's counts
    WENDI_LAST_STATE = 1
};

typedef struct wendi_symbol_table {
    uint8_t symbols[WENDI_SLOTS];
    uint16_t starts[WENDI_SYMBOLS + 1]; // of each one's slots
} wendi_symbol_table;

typedef struct wendi_symbol_reader {
    uint64_t state;          // at least 2^32, while bytes are left
    const uint8_t *at, *end; // a multiple of four apart
} wendi_symbol_reader;

// The first state is big-endian, and may follow any number of zeros.
wendi_symbol_reader wendi_begin_symbols(const uint8_t* bytes, uint32_t size);

// False if the counts do not add up.
bool wendi_read_symbol_table(wendi_symbol_reader* reader, wendi_symbol_table* table);

static inline bool wendi_symbols_have_ended(const wendi_symbol_reader* reader) {
    return reader->at == reader->end && reader->state == WENDI_LAST_STATE;
}

WENDI_INLINE void wendi_refill_state(wendi_symbol_reader* reader) {
    if (reader->state >> 32 || reader->at == reader->end) return;
    uint32_t word;
    memcpy(&word, reader->at, sizeof word);
    reader->at += sizeof word;
    reader->state = reader->state << 32 | word;
}

// Up to 31.
WENDI_INLINE uint32_t wendi_read_bits(wendi_symbol_reader* reader, uint32_t count) {
    uint32_t bits = (uint32_t)reader->state & ((1U << count) - 1);
    reader->state >>= count;
    wendi_refill_state(reader);
    return bits;
}

WENDI_INLINE uint32_t wendi_read_symbol(wendi_symbol_reader* reader,
                                        const wendi_symbol_table* table) {
    uint32_t slot = reader->state % WENDI_SLOTS, symbol = table->symbols[slot];
    uint32_t start = table->starts[symbol], slots = table->starts[symbol + 1] - start;
    reader->state = slots * (reader->state / WENDI_SLOTS) + (slot - start);
    wendi_refill_state(reader);
    return symbol;
}

WENDI_INLINE uint32_t wendi_read_number(wendi_symbol_reader* reader,
                                        const wendi_symbol_table* table) {
    uint32_t symbol = wendi_read_symbol(reader, table), top = symbol - WENDI_LENGTH_SYMBOLS;
    return symbol < WENDI_SMALL_NUMBERS ? symbol : 1U << top | wendi_read_bits(reader, top);
}

#endif
