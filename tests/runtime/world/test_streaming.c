// Tiles that come, go and change under queries.
#include "tests/runtime/estate.h"

#include <string.h>

static wend_world_info info_of(const tenancy* held) {
    wend_world_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_world_get_info(held->level, &info), WEND_OK);
    return info;
}

static wend_tile_info tile_of(const tenancy* held, uint32_t tile) {
    wend_tile_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_world_get_tile(held->level, tile, &info), WEND_OK);
    return info;
}

static void unload_all(const tenancy* held) {
    for (uint32_t tile = 0; tile < info_of(held).tile_count; tile++)
        REQUIRE_STATUS(wend_world_unload_tile(held->level, tile), WEND_OK);
    wend_world_reclaim(held->level);
}

START_TEST(a_whole_level_is_one_tile) {
    estate site = {0};
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 0, NULL)), 0);
    ck_assert_uint_eq(info_of(&held).tile_count, 1);
    ck_assert_uint_eq(tile_of(&held, 0).state, WEND_TILE_LOADED);
    REQUIRE_STATUS(wend_world_next_tile(held.level, NULL, &(uint32_t){0}), WEND_NOT_FOUND);
    tenancy_free(&held);
}
END_TEST

START_TEST(a_path_names_the_tiles_that_it_needs) {
    estate site = estate_random(1);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 8, NULL)), 1 << 24);
    tenancy all = tenancy_of(test_blob_copy(held.blob.bytes, held.blob.size), 0);
    tenant* agent = tenant_new(_i, 0.3F);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 25; i++) {
        wend_vec3 start = estate_place(&site, _i, 0.3, &seed),
                  goal = estate_place(&site, _i, 0.3, &seed);
        wend_status expected = tenant_find(agent, all.level, start, goal), status;
        double length = agent->path.length;
        unload_all(&held);
        ck_assert_uint_eq(info_of(&held).used_tile_room, 0);
        while ((status = tenant_find(agent, held.level, start, goal)) == WEND_NOT_LOADED) {
            tenant_judge(agent, &site);
            ck_assert_uint_gt(agent->path.tile_count, 0);
            ck_assert_uint_eq(tile_of(&held, agent->tiles[0]).state, WEND_TILE_UNLOADED);
            ck_assert_uint_gt(tenancy_load(&held, agent->tiles[0], 5), 1);
        }
        REQUIRE_STATUS(status, expected);
        if (status == WEND_OK) ck_assert_double_lt(tenant_judge(agent, &site), length * 1.15);
        ck_assert_uint_lt(info_of(&held).loaded_tiles, info_of(&all).loaded_tiles / 2);
    }
    tenant_free(agent);
    tenancy_free(&held);
    tenancy_free(&all);
}
END_TEST

START_TEST(a_search_needs_only_one_tile_at_a_time) {
    estate site = estate_random(1);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 8, NULL)), 1 << 24);
    tenancy all = tenancy_of(test_blob_copy(held.blob.bytes, held.blob.size), 0);
    tenant* agent = tenant_new(_i, 0.3F);
    uint64_t seed = 2;
    for (uint32_t i = 0; i < 25; i++) {
        wend_vec3 start = estate_place(&site, _i, 0.3, &seed),
                  goal = estate_place(&site, _i, 0.3, &seed);
        wend_status expected = tenant_find(agent, all.level, start, goal);
        unload_all(&held);
        wend_status status = tenant_find(agent, held.level, start, goal);
        for (uint32_t loads = 0; status == WEND_NOT_LOADED && loads < 200; loads++) {
            unload_all(&held);
            tenancy_load(&held, agent->tiles[0], 0);
            status = tenant_resume(agent, held.level, 0);
        }
        REQUIRE_STATUS(status, expected);
        if (status != WEND_OK) continue;
        tenant_judge(agent, &site);
        ck_assert_double_lt(estate_distance(agent->points[0], start), 0.01);
        ck_assert_double_lt(estate_distance(agent->points[agent->path.point_count - 1], goal),
                            0.01);
    }
    tenant_free(agent);
    tenancy_free(&held);
    tenancy_free(&all);
}
END_TEST

START_TEST(a_paused_search_outlives_its_tiles) {
    estate site = estate_random(2);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 12, NULL)), 0);
    tenant* agent = tenant_new(_i, 0.3F);
    agent->walker.work_slice = agent->flier.work_slice = 1;
    uint64_t seed = 3;
    uint32_t met = 0, stopped = 0;
    for (uint32_t i = 0; i < 40; i++) {
        wend_vec3 start = estate_place(&site, _i, 0.3, &seed),
                  goal = estate_place(&site, _i, 0.3, &seed);
        wend_status expected = tenant_reaches(agent, held.level, start, goal);
        wend_status status = tenant_find(agent, held.level, start, goal);
        for (uint32_t k = 0; k < i && status == WEND_PENDING; k++)
            status = tenant_resume(agent, held.level, 1);
        if (status != WEND_PENDING || expected != WEND_OK) continue;
        unload_all(&held);
        // They come back at other places in the room.
        uint32_t count = info_of(&held).tile_count;
        if (i % 2) {
            status = tenant_resume(agent, held.level, 0);
            ck_assert(status == WEND_NOT_LOADED || status == WEND_OK);
            tenant_judge(agent, &site);
            stopped += status == WEND_NOT_LOADED;
        }
        for (uint32_t k = 0; k < count; k++) tenancy_load(&held, (k + i) % count, 0);
        REQUIRE_STATUS(tenant_resume(agent, held.level, 0), WEND_OK);
        tenant_judge(agent, &site);
        met++;
    }
    ck_assert_uint_gt(met, 10);
    ck_assert_uint_gt(stopped, 3);
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

START_TEST(tiles_follow_a_point_within_the_budget) {
    estate site = estate_random(4);
    test_blob blob = test_finish_bake(estate_baker(&site, 8, NULL));
    tenancy all = tenancy_of(test_blob_copy(blob.bytes, blob.size), 0);
    tenancy held = tenancy_of(blob, info_of(&all).used_tile_room / 4);
    uint64_t seed = 5;
    for (uint32_t i = 0; i < 30; i++) {
        wend_vec3 point = estate_place(&site, false, 0, &seed);
        tenancy_keep(&held, (wend_residency_def){
                                .point_count = 1, .points = &point, .reach = i % 2 ? 3 : 100});
        REQUIRE_STATUS(wend_walk_raycast(held.level, point, point, NULL, NULL), WEND_OK);
        point.y = 0.05F;
        REQUIRE_STATUS(wend_fly_raycast(held.level, point, point, NULL, NULL), WEND_OK);
        ck_assert_uint_le(info_of(&held).used_tile_room, info_of(&held).tile_room);
        if (i % 2 == 0)
            ck_assert_uint_gt(info_of(&held).used_tile_room, info_of(&held).tile_room / 2);
    }
    tenancy_free(&held);
    tenancy_free(&all);
}
END_TEST

START_TEST(a_wall_is_blown_open_and_built_again) {
    estate open = {0};
    estate_add(&open, 23.5, -1, 1, 21, 24);
    estate_add(&open, 23.5, 26, 1, 23, 24);
    estate shut = open;
    estate_add(&shut, 23.5, 20, 1, 6, 24);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&shut, 12, NULL)), 1 << 24);
    for (uint32_t tile = 0; tile < info_of(&held).tile_count; tile++) tenancy_load(&held, tile, 0);
    tenant* agent = tenant_new(_i, 0.5F);
    const wend_vec3 start = {3, (float)_i * 3, 3}, goal = {45, (float)_i * 12, 5};
    const wend_vec3 low = {23.5F, -1, 20}, high = {24.5F, 24, 26};
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_UNREACHABLE);
    tenancy_rebake(&held, &open, low, high);
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_OK);
    ck_assert_double_lt(tenant_judge(agent, &open), 57);
    // Routes still lead through the gap once its tiles are gone.
    unload_all(&held);
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_NOT_LOADED);
    for (uint32_t tile = 0; tile < info_of(&held).tile_count; tile++) tenancy_load(&held, tile, 0);
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_UNREACHABLE);
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

START_TEST(a_bad_tile_leaves_the_world_as_it_was) {
    estate site = estate_random(6);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 12, NULL)), 1 << 22);
    tenancy other = tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 1);
    tenancy_load(&held, 0, 0);
    wend_world_info before = info_of(&held);
    wend_tile_info own = tile_of(&held, 0), foreign = tile_of(&other, 0);
    wend_tile_def def = {sizeof def,
                         0,
                         other.blob.bytes + foreign.blob_offset,
                         foreign.blob_bytes,
                         held.scratch,
                         held.scratch_bytes};
    wend_error error;
    REQUIRE_STATUS(wend_world_load_tile(held.level, &def, &error), WEND_BAD_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(error.message, "another world"));
    def.blob = held.blob.bytes;
    def.blob_bytes = held.blob.size;
    REQUIRE_STATUS(wend_world_load_tile(held.level, &def, &error), WEND_BAD_ARGUMENT);
    def.blob = held.blob.bytes + own.blob_offset;
    def.blob_bytes = own.blob_bytes - 1;
    REQUIRE_STATUS(wend_world_load_tile(held.level, &def, &error), WEND_TRUNCATED_BLOB);
    def.blob_bytes++;
    REQUIRE_STATUS(wend_world_load_tile(other.level, &def, &error), WEND_OUT_OF_MEMORY);
    held.blob.bytes[own.blob_offset + own.blob_bytes - 9] ^= 4;
    REQUIRE_STATUS(wend_world_load_tile(held.level, &def, &error), WEND_CORRUPT_BLOB);
    ck_assert_uint_eq(info_of(&held).used_tile_room, before.used_tile_room);
    ck_assert_uint_eq(tile_of(&held, 0).generation, own.generation);
    tenancy_free(&held);
    tenancy_free(&other);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("streaming");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_whole_level_is_one_tile);
    tcase_add_loop_test(tests, a_path_names_the_tiles_that_it_needs, 0, 2);
    tcase_add_loop_test(tests, a_search_needs_only_one_tile_at_a_time, 0, 2);
    tcase_add_loop_test(tests, a_paused_search_outlives_its_tiles, 0, 2);
    tcase_add_test(tests, tiles_follow_a_point_within_the_budget);
    tcase_add_loop_test(tests, a_wall_is_blown_open_and_built_again, 0, 2);
    tcase_add_test(tests, a_bad_tile_leaves_the_world_as_it_was);
    return suite;
}
