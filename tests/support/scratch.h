// Runs each test in an empty folder of its own.
#ifndef WEND_TESTS_SCRATCH_H
#define WEND_TESTS_SCRATCH_H

#include "tests/support/suite.h"

#include <dirent.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%.900s\" lacks \"%s\"", text, part)

// Counts the folder's files, hidden ones too, and removes them if asked.
static inline uint32_t scratch_sweep(bool removing) {
    DIR* folder = opendir(".");
    ck_assert_ptr_nonnull(folder);
    uint32_t count = 0;
    for (struct dirent* entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        count++;
        if (removing) remove(entry->d_name);
    }
    closedir(folder);
    return count;
}

static inline void scratch_enter(void) {
    char name[] = "/tmp/wend-test-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(name));
    ck_assert_int_eq(chdir(name), 0);
}

static inline void scratch_leave(void) {
    char name[256] = "";
    ck_assert_ptr_nonnull(getcwd(name, sizeof name));
    ASSERT_CONTAINS(name, "/wend-test-");
    scratch_sweep(true);
    ck_assert_int_eq(rmdir(name), 0);
}

static inline TCase* scratch_case(Suite* suite) {
    TCase* tests = tcase_create("scratch");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    suite_add_tcase(suite, tests);
    return tests;
}

static inline void save_bytes(const char* path, const void* bytes, size_t size) {
    FILE* file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

static inline void save(const char* path, const char* text) {
    save_bytes(path, text, strlen(text));
}

// A small file's text, valid until the next call.
static inline const char* contents(const char* path) {
    static char text[1 << 16];
    FILE* file = fopen(path, "rb");
    ck_assert_msg(file, "%s is missing", path);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    return text;
}

#endif
