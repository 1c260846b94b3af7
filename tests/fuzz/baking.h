// Bakes under a limit of memory and time, and the small levels that several targets start from.
#ifndef WEND_TESTS_FUZZ_BAKING_H
#define WEND_TESTS_FUZZ_BAKING_H

#include "tests/fuzz/target.h"

// The CPU seconds after which a bake is cancelled, or 0 for never. An input may honestly ask for a
// long bake; it is a hang only if it cannot be cancelled.
extern double fuzz_patience;

// A baker whose heap is small. One at a time.
wend_baker* fuzz_baker(uint32_t up_axis);

// Bakes if `status`, that of giving the baker its input, is WEND_OK, and destroys the baker.
// Returns the blob, or no bytes after a failure.
test_blob fuzz_finish_bake(wend_baker* baker, wend_status status, wend_error* error);

// Reads any input of `wend bake`, and does the same.
test_blob fuzz_bake_file(const char* path);

// Level files that have every key between them. The last few are worlds.
enum { FUZZ_FIRST_WORLD = 12, FUZZ_LEVEL_COUNT = 15 };
extern const char* const fuzz_levels[FUZZ_LEVEL_COUNT];

// Saves such a text with double quotes in place of its single ones.
void fuzz_save_level(const char* path, const char* text);

// Saves the meshes and prefabs that they name, unless they are there.
void fuzz_save_parts(void);

test_blob fuzz_level_blob(size_t index);

#endif
