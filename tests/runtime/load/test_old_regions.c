// Release 1 baked these blobs: a square floor with 60 or 120 strips each way, 1 wide and of cost 2.
#include "bake/import/baked_level.h"
#include "platform/os/file.h"
#include "tests/support/grid.h"
#include "tests/support/require.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <wend/host.h>

// The first strip across the way is from 2 to 3.
static void check_cost(const wend_level* level) {
    wend_walk_context* context;
    REQUIRE_STATUS(wend_host_create_walk_context(NULL, NULL, &context, NULL), WEND_OK);
    wend_vec3 points[16];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 16, .points = points};
    REQUIRE_STATUS(
        wend_walk_find_path(level, context, VEC3(1.5, 0, 99.5), VEC3(3.5, 0, 99.5), NULL, &path),
        WEND_OK);
    ck_assert_double_eq_tol(path.cost, 3, 0.01);
    wend_host_destroy(context);
}

START_TEST(crossing_regions_open_whole) {
    wendi_file file;
    REQUIRE_STATUS(
        wendi_file_read(_i ? BLOBS "/120_strips.wend" : BLOBS "/60_strips.wend", &file, NULL),
        WEND_OK);
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE_STATUS(wend_level_measure(file.bytes, file.size, &needs, NULL), WEND_OK);
    wendi_baked_level baked;
    REQUIRE_STATUS(wendi_baked_level_load(file.bytes, file.size, &baked, NULL), WEND_OK);
    // Only the denser one outgrows what was measured.
    ck_assert_int_eq(baked.needs.level_bytes > needs.level_bytes, _i);
    check_cost(baked.level);
    wendi_baked_level_free(&baked);
    wend_level* level;
    REQUIRE_STATUS(wend_host_load_level(NULL, file.bytes, file.size, NULL, &level, NULL), WEND_OK);
    check_cost(level);
    wend_host_destroy(level);
    free(file.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("regions of release 1");
    tcase_add_loop_test(test_add_case(suite), crossing_regions_open_whole, 0, 2);
    return suite;
}
