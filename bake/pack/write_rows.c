// A reader takes back first what was written last, so all is written from its end.
#include "bake/pack/write_rows.h"

typedef struct writer {
    uint64_t state;
    uint8_t* at; // the first byte so far
} writer;

// A context's counts, which add up to 1 << bits once they are scaled.
typedef struct tally {
    uint32_t counts[WENDI_SYMBOLS], starts[WENDI_SYMBOLS];
    uint32_t total, bits;
} tally;

static uint32_t symbol_of(uint32_t number) {
    return number < WENDI_SMALL_NUMBERS ? number : WENDI_LENGTH_SYMBOLS + wendi_highest_bit(number);
}

// So many of 1 << bits slots, from `start`.
WENDI_INLINE void write_slots(writer* out, uint32_t start, uint32_t slots, uint32_t bits) {
    if (out->state >> 32 >> (32 - bits) >= slots) {
        uint32_t word = (uint32_t)out->state;
        memcpy(out->at -= sizeof word, &word, sizeof word);
        out->state >>= 32;
    }
    out->state = (out->state / slots << bits) + out->state % slots + start;
}

WENDI_INLINE void write_bits(writer* out, uint32_t value, uint32_t count) {
    write_slots(out, value & ((1U << count) - 1), 1, count);
}

// Few numbers do not pay for fine counts. Each slot goes where it saves the most.
static void scale(tally* own) {
    uint32_t slots[WENDI_SYMBOLS], used = 0;
    for (uint32_t i = 0; i < WENDI_SYMBOLS; i++) used += slots[i] = own->counts[i] > 0;
    if (used > 1)
        own->bits = wendi_min_u32(
            wendi_max_u32(wendi_highest_bit(own->total), wendi_highest_bit(used - 1) + 1),
            WENDI_SLOT_BITS);
    // Each gets at least its share of those that are left, so only the last few are weighed.
    uint64_t left = (1U << own->bits) - used;
    for (uint32_t i = 0; i < WENDI_SYMBOLS; i++) {
        uint32_t share = wendi_max_u32((uint32_t)(own->counts[i] * left / own->total), slots[i]);
        used += share - slots[i];
        slots[i] = share;
    }
    for (; used < 1U << own->bits; used++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < WENDI_SYMBOLS; i++)
            if ((uint64_t)own->counts[i] * (2 * slots[best] + 1) >
                (uint64_t)own->counts[best] * (2 * slots[i] + 1))
                best = i;
        slots[best]++;
    }
    for (uint32_t i = 0, start = 0; i < WENDI_SYMBOLS; start += slots[i++]) {
        own->counts[i] = slots[i];
        own->starts[i] = start;
    }
}

// As wendi_read_symbol_table reads it.
static void write_table(writer* out, const tally* own) {
    for (uint32_t i = WENDI_SYMBOLS; own->total > 0 && i-- > 0;) {
        if (own->starts[i] == 1U << own->bits) continue;
        uint32_t top = wendi_highest_bit(own->counts[i] + 1);
        write_bits(out, own->counts[i] + 1, top);
        if (top < WENDI_SLOT_BITS) write_bits(out, 0, 1);
        for (uint32_t k = 0; k < top; k++) write_bits(out, 1, 1);
    }
    write_bits(out, own->total > 0 ? own->bits + 1 : 0, WENDI_SCALE_BITS);
}

static void write_numbers(writer* out, uint32_t context_count, const wendi_coded_number* numbers,
                          size_t count) {
    tally tallies[WENDI_MOST_CONTEXTS] = {0};
    for (size_t i = 0; i < count; i++) {
        tallies[numbers[i].context].counts[symbol_of(numbers[i].value)]++;
        tallies[numbers[i].context].total++;
    }
    for (uint32_t i = 0; i < context_count; i++)
        if (tallies[i].total > 0) scale(&tallies[i]);
    for (size_t i = count; i-- > 0;) {
        const tally* own = &tallies[numbers[i].context];
        uint32_t symbol = symbol_of(numbers[i].value), shift = WENDI_SLOT_BITS - own->bits;
        if (symbol >= WENDI_SMALL_NUMBERS)
            write_bits(out, numbers[i].value, symbol - WENDI_LENGTH_SYMBOLS);
        write_slots(out, own->starts[symbol] << shift, own->counts[symbol] << shift,
                    WENDI_SLOT_BITS);
    }
    for (uint32_t i = context_count; i-- > 0;) write_table(out, &tallies[i]);
    for (; out->state; out->state >>= 8) *--out->at = (uint8_t)out->state;
}

uint8_t* wendi_write_rows(wendi_pool* pool, wendi_row_shape shape, const void* words,
                          uint32_t bytes, uint32_t* stored_bytes) {
    enum { MOST_NUMBER_BYTES = 5, MOST_TABLE_BYTES = 3 * WENDI_SYMBOLS };
    uint32_t rows = bytes / wendi_row_bytes(shape.row), head = wendi_shape_bytes(shape.row);
    wendi_coded_number* numbers =
        WENDI_NEW(pool, wendi_coded_number,
                  (size_t)rows * wendi_column_count(shape.row) * WENDI_MOST_NUMBERS_PER_WORD);
    if (!numbers) return NULL;
    wendi_row_coder coder = {.numbers = numbers, .words = (void*)words};
    wendi_code_rows(&coder, true, shape, 0, rows);
    size_t count = (size_t)(coder.numbers - numbers);
    size_t room = count * MOST_NUMBER_BYTES + (size_t)WENDI_MOST_CONTEXTS * MOST_TABLE_BYTES;
    uint8_t* block = WENDI_NEW(pool, uint8_t, room);
    if (!block) return NULL;
    writer out = {WENDI_LAST_STATE, block + room};
    write_numbers(&out, wendi_context_count(shape.row), numbers, count);
    uint32_t size = (uint32_t)(block + room - out.at);
    *stored_bytes = wendi_max_u32(head + size, bytes / WENDI_MOST_CODED_RATIO);
    uint8_t* stored = WENDI_NEW(pool, uint8_t, *stored_bytes);
    if (stored) {
        memcpy(stored, &shape, head);
        memcpy(stored + *stored_bytes - size, out.at, size);
    }
    WENDI_RELEASE(pool, numbers, block);
    return stored;
}
