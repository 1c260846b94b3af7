// The loader on a blob's stored bytes.
#include "runtime/format/blob/blob.h"
#include "tests/fuzz/baking.h"
#include "tests/fuzz/queries.h"

static bool run(const uint8_t* bytes, size_t size) {
    uint64_t random = wendi_checksum(0, bytes, size);
    if (fuzz_load_and_query(bytes, size, random, false)) return true;
    // Again with a true checksum of the table, which would otherwise hide every change to it.
    wendi_header header;
    if (size < sizeof header) return false;
    memcpy(&header, bytes, sizeof header);
    if (header.section_count > (size - sizeof header) / sizeof(wendi_section)) return false;
    uint32_t checksum = wendi_table_checksum(bytes, header.section_count);
    if (checksum == header.checksum) return false;
    test_blob copy = test_blob_copy(bytes, size);
    memcpy(copy.bytes + offsetof(wendi_header, checksum), &checksum, sizeof checksum);
    fuzz_load_and_query(copy.bytes, size, random, false);
    free(copy.bytes);
    return false;
}

static void make_seeds(fuzz_seed_fn* take) {
    static const size_t levels[] = {0, 2, 10, FUZZ_FIRST_WORLD};
    for (int32_t i = 0; i < COUNT_OF(levels); i++) {
        test_blob blob = fuzz_level_blob(levels[i]);
        take(blob.bytes, blob.size);
        free(blob.bytes);
    }
}

// In place, as the table holds every size. Half of the changes are to the start, where it lies.
static size_t mutate(uint8_t* bytes, size_t size, size_t room, uint64_t* random) {
    (void)room;
    if (size < 4) return size;
    uint8_t* at = bytes + fuzz_below(random, fuzz_below(random, 2) ? size : size / 4);
    *at = (uint8_t)(fuzz_below(random, 2) ? *at ^ 1U << fuzz_below(random, 8)
                                          : fuzz_below(random, 256));
    return size;
}

const fuzz_target fuzz_blob = {"blob", run, make_seeds, mutate, 50};
