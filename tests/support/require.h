// An assertion for inner loops. Check's own write to a file each time that they pass.
#ifndef WEND_TESTS_REQUIRE_H
#define WEND_TESTS_REQUIRE_H

#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>
#include <wend/base.h>

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg(__VA_ARGS__);                                                             \
            abort(); /* not reached; analysers cannot tell */                                      \
        }                                                                                          \
    } while (0)

#define REQUIRE_STATUS(call, expected)                                                             \
    do {                                                                                           \
        wend_status found_status = (call);                                                         \
        REQUIRE(found_status == (wend_status)(expected), "%s is %s, not %s", #call,                \
                wend_status_name(found_status), wend_status_name(expected));                       \
    } while (0)

// Prints a wend_vec3 with enough digits to reproduce it.
#define VEC3_FORMAT "(%.9g, %.9g, %.9g)"
#define VEC3_PARTS(v) (double)(v).x, (double)(v).y, (double)(v).z

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))

// For inner loops: hypot guards against overflow, and takes several times as long.
static inline double test_length(double x, double y) {
    return sqrt(x * x + y * y);
}

// Zeroed, and exactly as large as asked, so that AddressSanitizer sees any overrun.
static inline void* test_allocate(size_t bytes) {
    void* block = calloc(bytes ? bytes : 1, 1);
    REQUIRE(block, "no memory for %zu bytes", bytes);
    return block;
}

// A suite's one test case.
static inline TCase* test_add_case(Suite* suite) {
    TCase* tests = tcase_create("all");
    suite_add_tcase(suite, tests);
    return tests;
}

#endif
