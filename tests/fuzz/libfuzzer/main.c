// The program wend_fuzz: `wend_fuzz --target=NAME [--seeds=FOLDER] [LIBFUZZER_ARG...]`. libFuzzer
// ignores flags with two dashes.
#include "tests/fuzz/baking.h"

size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t room);

static const fuzz_target* target;
static const char* seed_folder;

static void save_seed(const uint8_t* bytes, size_t size) {
    static uint32_t count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", seed_folder, count++);
    FUZZ_REQUIRE(target->run(bytes, size), "%s is refused: %s", path, fuzz_last_error.message);
    fuzz_save(path, bytes, size);
}

START_TEST(seeds_are_saved) {
    target->make_seeds(save_seed);
}
END_TEST

// Seeds are made with the tests' helpers, whose assertions need Check's runner.
static void save_seeds(void) {
    Suite* suite = suite_create("seeds");
    tcase_add_test(test_add_case(suite), seeds_are_saved);
    SRunner* runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_NORMAL);
    if (srunner_ntests_failed(runner)) exit(EXIT_FAILURE);
    srunner_free(runner);
}

static const char* flag_value(char** arguments, const char* flag) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, flag, strlen(flag)) == 0) return *arguments + strlen(flag);
    return NULL;
}

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    (void)count;
    const char* name = flag_value(*arguments, "--target=");
    target = name ? fuzz_target_named(name) : NULL;
    if (!target) {
        fputs("wend_fuzz: --target= needs one of:", stderr);
        for (size_t i = 0; i < FUZZ_TARGET_COUNT; i++)
            fprintf(stderr, " %s", fuzz_targets[i]->name);
        fputc('\n', stderr);
        exit(2);
    }
    // Without it the inputs are findings to run again, and their bakes run to the end.
    seed_folder = flag_value(*arguments, "--seeds=");
    if (!seed_folder) return 0;
    save_seeds();
    fuzz_patience = 0.1;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    target->run(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t room, unsigned seed) {
    uint64_t random = seed;
    if (fuzz_below(&random, 100) >= target->blind_percent) {
        size_t new_size = target->mutate(bytes, size, room, &random);
        if (new_size > 0) return new_size;
    }
    return LLVMFuzzerMutate(bytes, size, room);
}
