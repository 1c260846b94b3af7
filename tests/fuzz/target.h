// The fuzz targets. libfuzzer/main.c searches with them, and test_replay.c replays them with any
// compiler. They write their files in the working folder.
#ifndef WEND_TESTS_FUZZ_TARGET_H
#define WEND_TESTS_FUZZ_TARGET_H

#include "platform/random.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

enum { FUZZ_MAX_BYTES = 1 << 16 };

typedef void fuzz_seed_fn(const uint8_t* bytes, size_t size);

// Changes an input in a way that suits its kind, and returns its new size, at most `room`.
typedef size_t fuzz_mutate_fn(uint8_t* bytes, size_t size, size_t room, uint64_t* random);

typedef struct fuzz_target {
    const char* name;
    // Returns whether the input was accepted, and aborts if a promise is broken.
    bool (*run)(const uint8_t* bytes, size_t size);
    // Calls `take` with each seed. All of them are accepted.
    void (*make_seeds)(fuzz_seed_fn* take);
    fuzz_mutate_fn* mutate;
    uint32_t blind_percent; // The share of mutations that are left to libFuzzer.
} fuzz_target;

extern const fuzz_target fuzz_blob, fuzz_sections, fuzz_world, fuzz_map, fuzz_rows, fuzz_level,
    fuzz_mesh, fuzz_ground;

enum { FUZZ_TARGET_COUNT = 8 };
extern const fuzz_target* const fuzz_targets[FUZZ_TARGET_COUNT];

// NULL if there is none.
const fuzz_target* fuzz_target_named(const char* name);

// Check's assertions work only within its runner.
#define FUZZ_REQUIRE(condition, ...)                                                               \
    do {                                                                                           \
        if (condition) break;                                                                      \
        fprintf(stderr, __VA_ARGS__);                                                              \
        fputc('\n', stderr);                                                                       \
        abort();                                                                                   \
    } while (0)

// Whether `status` is WEND_OK. If not, `error` must hold it and a cause.
bool fuzz_succeeded(wend_status status, const wend_error* error);
extern wend_error fuzz_last_error;

void fuzz_save(const char* path, const void* bytes, size_t size);

// The same without the characters by which a name in the file could lead out of the folder.
void fuzz_save_confined(const char* path, const uint8_t* bytes, size_t size);

// Passes `take` the byte `kind` and then the file.
void fuzz_take_file(fuzz_seed_fn* take, uint8_t kind, const char* path);
void fuzz_take_text(fuzz_seed_fn* take, uint8_t kind, const char* text);

// Changes a number or a line of the text after the first byte.
fuzz_mutate_fn fuzz_mutate_text;

static inline uint32_t fuzz_below(uint64_t* random, size_t count) {
    return wendi_random_below(random, (uint32_t)count);
}

#define FUZZ_PICK(random, array) ((array)[fuzz_below(random, COUNT_OF(array))])

#endif
