// The fuzz targets on their seeds, on a fixed series of mutations, and on what they once found.
#include "platform/os/file.h"
#include "tests/fuzz/baking.h"
#include "tests/support/scratch.h"

#include <glob.h>

enum { MUTATIONS = 12, MUTATIONS_IN_A_ROW = 3 };

static const fuzz_target* target;
static uint64_t series;

static void replay_seed(const uint8_t* seed, size_t seed_size) {
    static uint8_t bytes[FUZZ_MAX_BYTES];
    fuzz_patience = 0;
    REQUIRE(target->run(seed, seed_size), "%s refuses a seed", target->name);
    fuzz_patience = 0.1;
    size_t size = 0;
    for (uint32_t i = 0; i < MUTATIONS; i++) {
        if (i % MUTATIONS_IN_A_ROW == 0 || size == 0) memcpy(bytes, seed, size = seed_size);
        size = target->mutate(bytes, size, sizeof bytes, &series);
        target->run(bytes, size);
    }
}

START_TEST(seeds_are_accepted_and_their_mutations_do_no_harm) {
    target = fuzz_targets[_i];
    series = 1;
    target->make_seeds(replay_seed);
}
END_TEST

// A finding's name is its target, a dash, and what it did.
START_TEST(findings_do_no_harm) {
    glob_t found;
    ck_assert_int_eq(glob(FOUND "/*-*", 0, NULL, &found), 0);
    fuzz_patience = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        wendi_file file;
        ck_assert_int_eq(wendi_file_read(found.gl_pathv[i], &file, NULL), WEND_OK);
        char* name = found.gl_pathv[i] + sizeof FOUND;
        name[strcspn(name, "-")] = 0;
        target = fuzz_target_named(name);
        REQUIRE(target, "there is no target %s", name);
        target->run((const uint8_t*)file.bytes, file.size);
        free(file.bytes);
    }
    globfree(&found);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("fuzz replay");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, seeds_are_accepted_and_their_mutations_do_no_harm, 0,
                        FUZZ_TARGET_COUNT);
    tcase_add_test(tests, findings_do_no_harm);
    return suite;
}
