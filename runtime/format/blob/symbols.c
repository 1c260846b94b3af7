#include "runtime/format/blob/symbols.h"

wendi_symbol_reader wendi_begin_symbols(const uint8_t* bytes, uint32_t size) {
    wendi_symbol_reader reader = {0, bytes, bytes + size};
    while (reader.at < reader.end && (reader.state >> 32 == 0 || (reader.end - reader.at) % 4))
        reader.state = reader.state << 8 | *reader.at++;
    return reader;
}

// Elias's gamma code of one more than it.
static uint32_t read_count(wendi_symbol_reader* reader) {
    uint32_t top = 0;
    while (top < WENDI_SLOT_BITS && wendi_read_bits(reader, 1)) top++;
    return (1U << top | wendi_read_bits(reader, top)) - 1;
}

// The counts add up to half of two to the power of the scale, which is 0 if the context is unused.
bool wendi_read_symbol_table(wendi_symbol_reader* reader, wendi_symbol_table* table) {
    uint32_t scale = wendi_read_bits(reader, WENDI_SCALE_BITS), end = 0;
    table->starts[0] = 0;
    if (scale == 0) {
        memset(table->symbols, 0, WENDI_SLOTS);
        table->starts[1] = WENDI_SLOTS;
        return true;
    }
    for (uint32_t symbol = 0; symbol < WENDI_SYMBOLS && end < WENDI_SLOTS; symbol++) {
        uint32_t slots = read_count(reader) * WENDI_SLOTS >> (scale - 1);
        if (slots > WENDI_SLOTS - end) return false;
        if (slots) memset(table->symbols + end, (int)symbol, slots);
        table->starts[symbol + 1] = (uint16_t)(end += slots);
    }
    return end == WENDI_SLOTS;
}
