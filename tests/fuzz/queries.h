// Every kind of query, on a level that may hold anything that the loader lets through.
#ifndef WEND_TESTS_FUZZ_QUERIES_H
#define WEND_TESTS_FUZZ_QUERIES_H

#include "tests/fuzz/target.h"

#include <wend/host.h>

typedef struct fuzz_visit {
    wend_level* level;
    const uint8_t* blob;
    size_t blob_bytes;
    void* scratch; // NULL unless it is a world whose tiles come and go
    size_t scratch_bytes;
    wend_level_info info;
    wend_overlay* overlay; // NULL in some visits
    wend_filter filter;
    uint64_t random;
    float scale;   // A tenth of the level's longest side.
    bool is_sound; // The baker wrote it, so no query may call it corrupt.
    wend_path path, second_path;
} fuzz_visit;

// Loads a blob, whole or in slices, and runs a few queries; `random` chooses. Returns whether it
// loaded.
bool fuzz_load_and_query(const uint8_t* blob, size_t size, uint64_t random, bool is_sound);

// The same for what a bake gave, which it frees.
bool fuzz_query_baked(test_blob blob, uint64_t random);

// Loads or drops a few tiles, if the visit streams.
void fuzz_stream(fuzz_visit* visit, uint32_t changes);

void fuzz_fly(fuzz_visit* visit);
void fuzz_walk(fuzz_visit* visit);

// A point in the bounds, or now and then just outside them.
wend_vec3 fuzz_place(fuzz_visit* visit);

// Zero, or up to `most` times the visit's scale.
float fuzz_length(fuzz_visit* visit, float most);

void fuzz_check_status(const fuzz_visit* visit, wend_status status);

// Whether the query gave a path, which must then be finite and fit its buffer.
bool fuzz_has_path(const fuzz_visit* visit, wend_status status, const wend_path* path);

#endif
