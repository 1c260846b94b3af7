#include "tests/fuzz/target.h"

#include "platform/os/file.h"

const fuzz_target* const fuzz_targets[FUZZ_TARGET_COUNT] = {&fuzz_blob, &fuzz_sections, &fuzz_world,
                                                            &fuzz_map,  &fuzz_rows,     &fuzz_level,
                                                            &fuzz_mesh, &fuzz_ground};

const fuzz_target* fuzz_target_named(const char* name) {
    for (size_t i = 0; i < FUZZ_TARGET_COUNT; i++)
        if (strcmp(fuzz_targets[i]->name, name) == 0) return fuzz_targets[i];
    return NULL;
}

wend_error fuzz_last_error;

bool fuzz_succeeded(wend_status status, const wend_error* error) {
    FUZZ_REQUIRE(status == WEND_OK || (error->status == status && error->message[0] &&
                                       memchr(error->message, 0, sizeof error->message)),
                 "%s comes with no cause", wend_status_name(status));
    if (status != WEND_OK) fuzz_last_error = *error;
    return status == WEND_OK;
}

void fuzz_save(const char* path, const void* bytes, size_t size) {
    remove(path); // Some file systems flush a file that is overwritten.
    FILE* file = fopen(path, "wb");
    FUZZ_REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
                 "cannot write %s", path);
}

void fuzz_save_confined(const char* path, const uint8_t* bytes, size_t size) {
    test_blob copy = test_blob_copy(bytes, size);
    for (size_t i = 0; i < size; i++) {
        bool is_space = size - i >= 3 && memcmp(bytes + i, "%20", 3) == 0;
        if (bytes[i] == '/' || bytes[i] == '\\' || (bytes[i] == '%' && !is_space))
            copy.bytes[i] = '_';
    }
    fuzz_save(path, copy.bytes, size);
    free(copy.bytes);
}

static void take_with_kind(fuzz_seed_fn* take, uint8_t kind, const void* bytes, size_t size) {
    uint8_t* seed = test_allocate(size + 1);
    seed[0] = kind;
    memcpy(seed + 1, bytes, size);
    take(seed, size + 1);
    free(seed);
}

void fuzz_take_file(fuzz_seed_fn* take, uint8_t kind, const char* path) {
    wendi_file file;
    FUZZ_REQUIRE(wendi_file_read(path, &file, NULL) == WEND_OK, "cannot read %s", path);
    take_with_kind(take, kind, file.bytes, file.size);
    free(file.bytes);
}

void fuzz_take_text(fuzz_seed_fn* take, uint8_t kind, const char* text) {
    take_with_kind(take, kind, text, strlen(text));
}
