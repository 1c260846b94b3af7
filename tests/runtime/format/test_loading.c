// Measuring and loading a sound blob.
#include "tests/support/repack.h"

#include <math.h>
#include <string.h>

static test_scene scene;
static wend_load_def def;
static wend_error error;

static void use(test_scene used) {
    scene = used;
    def = (wend_load_def){.struct_size = sizeof def,
                          .blob = scene.blob.bytes,
                          .blob_bytes = scene.blob.size,
                          .level_block = test_allocate(scene.baked.needs.level_bytes),
                          .level_bytes = scene.baked.needs.level_bytes,
                          .scratch_block = test_allocate(scene.baked.needs.scratch_bytes),
                          .scratch_bytes = scene.baked.needs.scratch_bytes};
}

static void tear_down(void) {
    free(def.level_block);
    free(def.scratch_block);
    test_scene_free(&scene);
}

static void expect_failure(const wend_load_def* wrong, wend_status expected, const char* cause) {
    wend_level* level = scene.baked.level;
    REQUIRE_STATUS(wend_level_load(wrong, &level, &error), expected);
    ck_assert_ptr_null(level);
    REQUIRE(strstr(error.message, cause), "\"%s\" lacks \"%s\"", error.message, cause);
    REQUIRE_STATUS(wend_level_load(wrong, &level, NULL), expected);
}

#define EXPECT_FAILURE_WITH(field, value, expected, cause)                                         \
    do {                                                                                           \
        wend_load_def wrong = def;                                                                 \
        wrong.field = value;                                                                       \
        expect_failure(&wrong, expected, cause);                                                   \
    } while (0)

START_TEST(missing_misaligned_and_short_blocks_are_named) {
    use(sample_scene());
    EXPECT_FAILURE_WITH(blob, NULL, WEND_BAD_ARGUMENT, "blob");
    EXPECT_FAILURE_WITH(level_block, NULL, WEND_BAD_ARGUMENT, "level_block");
    EXPECT_FAILURE_WITH(level_block, (char*)def.level_block + 8, WEND_BAD_ARGUMENT, "aligned");
    EXPECT_FAILURE_WITH(level_bytes, def.level_bytes - 1, WEND_OUT_OF_MEMORY, "level_block");
    EXPECT_FAILURE_WITH(scratch_block, NULL, WEND_BAD_ARGUMENT, "scratch_block");
    EXPECT_FAILURE_WITH(scratch_block, (char*)def.scratch_block + 8, WEND_BAD_ARGUMENT, "aligned");
    EXPECT_FAILURE_WITH(scratch_bytes, def.scratch_bytes - 1, WEND_OUT_OF_MEMORY, "scratch_block");
    EXPECT_FAILURE_WITH(struct_size, 0, WEND_BAD_ARGUMENT, "struct_size");
    EXPECT_FAILURE_WITH(origin[1], NAN, WEND_BAD_ARGUMENT, "origin");
    expect_failure(NULL, WEND_BAD_ARGUMENT, "NULL");
    REQUIRE_STATUS(wend_level_load(&def, NULL, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_level_measure(def.blob, def.blob_bytes, NULL, NULL), WEND_BAD_ARGUMENT);
}
END_TEST

// The blob is misaligned, has padding after it, and is gone before the query.
START_TEST(any_allowed_placement_loads) {
    use(sample_scene());
    test_query query = test_query_of(WEND_FLY_FAST, VEC3(1, 1, 1), VEC3(35, 1, 1));
    uint64_t digest = test_path_digest(WEND_OK, test_scene_expect(&scene, &query, WEND_OK));
    for (size_t step = 0; step < 8; step++) {
        wend_load_def moved = def;
        size_t offset = step * WEND_ALIGNMENT;
        uint8_t* file = test_allocate(def.blob_bytes + 2 * step);
        uint8_t* block = test_allocate(def.level_bytes + offset);
        moved.blob = memcpy(file + step, def.blob, def.blob_bytes);
        moved.blob_bytes += step;
        moved.level_block = memset(block + offset, 0xA5, def.level_bytes);
        wend_level* level = NULL;
        REQUIRE_STATUS(wend_level_load(&moved, &level, NULL), WEND_OK);
        free(file);
        memset(def.scratch_block, 0xA5, def.scratch_bytes);
        wend_status status = test_flier_find(&scene.flier, level, &query);
        ck_assert_uint_eq(test_path_digest(status, &scene.flier.path), digest);
        free(block);
    }
}
END_TEST

START_TEST(older_structs_are_not_overrun) {
    use(sample_scene());
    wend_level_needs needs = {.struct_size = offsetof(wend_level_needs, origin), .origin = {7}};
    REQUIRE_STATUS(wend_level_measure(def.blob, def.blob_bytes, &needs, NULL), WEND_OK);
    ck_assert(needs.level_bytes == def.level_bytes && needs.origin[0] == 7);
    def.struct_size = offsetof(wend_load_def, origin);
    def.origin[0] = NAN;
    wend_level* level = NULL;
    REQUIRE_STATUS(wend_level_load(&def, &level, NULL), WEND_OK);
}
END_TEST

START_TEST(a_distant_level_needs_an_origin_near_it) {
    test_grid grid = test_grid_new(10, 20, 30);
    grid.corner[0] = 5e8;
    grid.voxel_size = 0.5F;
    test_grid_fill(&grid, BOX(4, 0, 0, 4, 19, 29), true);
    use(test_scene_new(grid));
    expect_failure(&def, WEND_BAD_ARGUMENT, "near (500000000, 0, 0)");
    def.origin[0] = 5e8 + 100;
    wend_level* level = NULL;
    wend_level_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_level_load(&def, &level, NULL), WEND_OK);
    REQUIRE_STATUS(wend_level_get_info(level, &info), WEND_OK);
    ck_assert(test_same_place(info.bounds_min, VEC3(-100, 0, 0)));
    ck_assert(test_same_place(info.bounds_max, VEC3(-95, 10, 15)));
    ck_assert(info.voxel_size == 0.5F && info.voxel_counts[2] == 30 && info.blocked_voxels == 600);
    ck_assert(info.components == 2 && info.flier_size_count == 1 && info.up_axis == 1);
    ck_assert_uint_eq(info.resident_bytes, def.level_bytes);
    wend_fly_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(wend_fly_raycast(level, VEC3(-200, 1, 1), VEC3(0, 1, 1), NULL, &hit),
                   WEND_BLOCKED);
    ck_assert_float_eq_tol(hit.point.x, -98, 1e-4F);
}
END_TEST

// The value follows from docs/internals/format.md. Blobs that were released depend on it.
START_TEST(the_checksum_is_the_documented_one) {
    use(sample_scene());
    ck_assert_uint_eq(wendi_checksum(WENDI_CHECKSUM_START, "123456789", 9), 0xBFDDE22EU);
    ck_assert_mem_eq(scene.blob.bytes, "WEND\1\0\0\0", 8);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("loading");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, missing_misaligned_and_short_blocks_are_named);
    tcase_add_test(tests, any_allowed_placement_loads);
    tcase_add_test(tests, older_structs_are_not_overrun);
    tcase_add_test(tests, a_distant_level_needs_an_origin_near_it);
    tcase_add_test(tests, the_checksum_is_the_documented_one);
    return suite;
}
