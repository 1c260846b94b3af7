// The ground bake under a host with many workers, or with too little memory.
#include "platform/os/thread_pool.h"
#include "tests/support/source_triangles.h"

static triangle_soup soup;

// With seams to close, so that every stage runs.
static test_blob make_soup(void) {
    soup.count = 0;
    soup_add_landscape(&soup, 3);
    soup_add_rectangle(&soup, 0, 0, 4, 4, -5);
    soup_add_rectangle(&soup, 4, 1, 2, 2, -5);
    return soup_bake(&soup, NULL);
}

START_TEST(any_number_of_workers_bakes_the_same_bytes) {
    test_blob expected = make_soup();
    wend_baker_def def = {.struct_size = sizeof def};
    wendi_thread_pool_start((uint32_t)(_i * _i), &def.jobs);
    test_blob found = soup_bake(&soup, &def);
    wendi_thread_pool_stop(&def.jobs);
    ck_assert(test_same_blob(found, expected));
    free(found.bytes);
    free(expected.bytes);
}
END_TEST

// It refuses one request.
typedef struct heap {
    int64_t countdown;
    int64_t blocks;
} heap;

static void* take(size_t bytes, void* user) {
    heap* own = user;
    if (own->countdown-- == 0) return NULL;
    own->blocks++;
    return test_allocate(bytes);
}

static void give_back(void* block, void* user) {
    ((heap*)user)->blocks--;
    free(block);
}

// Makes each call until it succeeds, and counts the failures.
static uint32_t bake_on(heap* host, test_blob expected) {
    wend_baker_def def = {.struct_size = sizeof def, .allocator = {take, give_back, host}};
    wend_baker* baker = NULL;
    const void* bytes = NULL;
    size_t size = 0;
    uint32_t failures = 0;
    for (uint32_t call = 0; call < 4;) {
        wend_error error = {0};
        wend_status status;
        switch (call) {
        case 0: status = wend_baker_create(&def, &baker, &error); break;
        case 1: status = soup_set_ground(&soup, baker, &error); break;
        case 2: status = soup_add_to_baker(&soup, baker, &error); break;
        default: status = wend_baker_bake(baker, &bytes, &size, &error);
        }
        REQUIRE(status == WEND_OK || (status == WEND_OUT_OF_MEMORY && !failures), "%s",
                error.message);
        ++*(status == WEND_OK ? &call : &failures);
    }
    REQUIRE(test_same_blob(expected, (test_blob){(uint8_t*)bytes, size}), "the blob differs");
    wend_baker_destroy(baker);
    REQUIRE(host->blocks == 0, "blocks leaked");
    return failures;
}

START_TEST(each_refused_allocation_is_reported_and_survived) {
    test_blob expected = make_soup();
    int64_t refused = 0;
    for (;; refused++) {
        heap host = {.countdown = refused};
        uint32_t failures = bake_on(&host, expected);
        if (host.countdown >= 0) break;
        REQUIRE(failures == 1, "refusal %ld went unreported", (long)refused);
    }
    ck_assert_int_gt(refused, 20);
    free(expected.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("hosts");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, any_number_of_workers_bakes_the_same_bytes, 1, 5);
    tcase_add_test(tests, each_refused_allocation_is_reported_and_survived);
    return suite;
}
