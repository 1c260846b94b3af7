// A tile's bytes depend on nothing but what lies near it.
#include "platform/os/thread_pool.h"
#include "tests/runtime/estate.h"

#include <math.h>
#include <string.h>

static void expect_blob(wend_baker* baker, test_blob expected, uint32_t least, uint32_t most) {
    const void* blob;
    size_t bytes;
    uint32_t baked;
    REQUIRE_STATUS(wend_baker_bake(baker, &blob, &bytes, NULL), WEND_OK);
    ck_assert(bytes == expected.size && memcmp(blob, expected.bytes, bytes) == 0);
    wend_baker_get_tile_counts(baker, NULL, &baked);
    REQUIRE(baked >= least && baked <= most, "%u tiles were baked", baked);
    wend_baker_destroy(baker);
}

static void expect_error(wend_baker* baker, const char* cause) {
    wend_error error = {0};
    REQUIRE_STATUS(wend_baker_bake(baker, &(const void*){NULL}, &(size_t){0}, &error),
                   WEND_BAD_INPUT);
    REQUIRE(strstr(error.message, cause), "%s", error.message);
    wend_baker_destroy(baker);
}

START_TEST(workers_and_order_play_no_part) {
    estate site = estate_random(1), reversed = site;
    for (uint32_t i = 0; i < site.box_count; i++)
        reversed.boxes[i] = site.boxes[site.box_count - 1 - i];
    test_blob blob = test_finish_bake(estate_baker(&site, 16, NULL));
    wend_baker_def def = {.struct_size = sizeof def};
    wendi_thread_pool_start(3, &def.jobs);
    expect_blob(estate_baker(&reversed, 16, &def), blob, 18, 18);
    wendi_thread_pool_stop(&def.jobs);
    free(blob.bytes);
}
END_TEST

static bool is_near(const tenancy* held, const wend_box_def* box, uint32_t tile) {
    wend_vec3 low = {(float)box->min[0], (float)box->min[1], (float)box->min[2]};
    wend_vec3 high = {(float)box->max[0], (float)box->max[1], (float)box->max[2]};
    uint32_t tiles[64], count;
    REQUIRE_STATUS(wend_world_find_tiles(held->level, low, high, tiles, COUNT_OF(tiles), &count),
                   WEND_OK);
    while (count > 0 && tiles[count - 1] != tile) count--;
    return count > 0;
}

START_TEST(a_farm_bakes_each_tile_from_its_own_geometry) {
    estate site = estate_random(2);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 1);
    wend_baker* joiner = estate_baker(&site, 16, NULL);
    uint32_t count;
    REQUIRE_STATUS(wend_baker_count_tiles(joiner, &count, NULL), WEND_OK);
    ck_assert_uint_eq(count, 18);
    for (uint32_t tile = 0; tile < count; tile++) {
        estate part = {0};
        for (uint32_t i = 0; i < site.box_count; i++)
            if (is_near(&held, &site.boxes[i], tile)) part.boxes[part.box_count++] = site.boxes[i];
        wend_baker* baker = estate_baker(&part, 16, NULL);
        const void* blob;
        size_t bytes;
        REQUIRE_STATUS(wend_baker_bake_tile(baker, tile, &blob, &bytes, NULL), WEND_OK);
        REQUIRE_STATUS(wend_baker_add_tiles(joiner, blob, bytes, NULL), WEND_OK);
        REQUIRE_STATUS(wend_baker_bake_tile(baker, count, &blob, &bytes, NULL), WEND_BAD_ARGUMENT);
        wend_baker_destroy(baker);
    }
    expect_blob(joiner, held.blob, 0, 0);
    tenancy_free(&held);
}
END_TEST

START_TEST(an_update_bakes_what_changed_or_is_damaged) {
    estate site = estate_random(3);
    test_blob old = test_finish_bake(estate_baker(&site, 16, NULL));
    estate_add(&site, 1, 1, 1, 1, 4);
    test_blob fresh = test_finish_bake(estate_baker(&site, 16, NULL));
    for (uint32_t damage = 0; damage < 2; damage++) {
        wend_baker* baker = estate_baker(&site, 16, NULL);
        old.bytes[12] ^= (uint8_t)damage;
        old.bytes[old.size - 20] ^= (uint8_t)damage;
        REQUIRE_STATUS(wend_baker_add_tiles(baker, old.bytes, old.size, NULL), WEND_OK);
        expect_blob(baker, fresh, 2 + damage, 2 + damage);
    }
    free(old.bytes);
    free(fresh.bytes);
}
END_TEST

// The slot is 0.4 wide, which voxels of 0.5 cannot find.
START_TEST(a_finer_tile_opens_a_narrow_slot) {
    estate site = {0};
    estate_add(&site, 20, -1, 4, 24.05, 24);
    estate_add(&site, 20, 23.45, 4, 26, 24);
    wend_baker* baker = estate_baker(&site, 0, NULL);
    wend_detail_def detail = {{19, 0, 22}, {25, 16, 25}, _i ? 0.125 : 0.5};
    wend_world_def world = {sizeof world, 1, 16, .details = &detail};
    REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    tenancy held = tenancy_of(test_finish_bake(baker), 0);
    tenant* agent = tenant_new(true, 0.1F);
    REQUIRE_STATUS(tenant_find(agent, held.level, (wend_vec3){3, 3, 3}, (wend_vec3){45, 9, 45}),
                   _i ? WEND_OK : WEND_UNREACHABLE);
    if (_i) ck_assert_double_lt(tenant_judge(agent, &site), 62);
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

START_TEST(open_space_costs_almost_nothing) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    wend_flight_def flight = {sizeof flight, 1, .bounds_max = {16384, 2048, 2048}};
    wend_box_def rock = {sizeof rock, .min = {9000, 990, 990}, .max = {9020, 1010, 1010}};
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_box(baker, &rock, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_world(
                       baker, &(wend_world_def){sizeof(wend_world_def), .tile_size = 128}, NULL),
                   WEND_OK);
    tenancy held = tenancy_of(test_finish_bake(baker), 0);
    wend_level_info info = {.struct_size = sizeof info};
    wend_level_get_info(held.level, &info);
    ck_assert_uint_lt(info.resident_bytes, 1 << 20);
    tenant* agent = tenant_new(true, 3);
    REQUIRE_STATUS(tenant_find(agent, held.level, (wend_vec3){5000, 1000, 1000},
                               (wend_vec3){12000, 1000, 1000}),
                   WEND_OK);
    estate site = {{rock}, .box_count = 1};
    ck_assert_double_lt(tenant_judge(agent, &site), 7010);
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

START_TEST(bad_input_is_named) {
    estate site = {0};
    wend_baker* baker = estate_baker(&site, 16, NULL);
    REQUIRE_STATUS(wend_baker_set_world(
                       baker, &(wend_world_def){sizeof(wend_world_def), .tile_size = NAN}, NULL),
                   WEND_BAD_INPUT);
    wend_link_def link = {sizeof link, 7, {3, 0, 3}, {40, 9, 40}, .cost = 0};
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    expect_error(baker, "link 7 has an end near (40, 9, 40)");
    baker = estate_baker(&site, 16, NULL);
    REQUIRE_STATUS(wend_baker_add_seed(baker, (double[]){3, 3, 3}, NULL), WEND_OK);
    expect_error(baker, "seed points");
    expect_error(estate_baker(&site, 0.01, NULL), "half the walker's height");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("tiled bakes");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, workers_and_order_play_no_part);
    tcase_add_test(tests, a_farm_bakes_each_tile_from_its_own_geometry);
    tcase_add_test(tests, an_update_bakes_what_changed_or_is_damaged);
    tcase_add_loop_test(tests, a_finer_tile_opens_a_narrow_slot, 0, 2);
    tcase_add_test(tests, open_space_costs_almost_nothing);
    tcase_add_test(tests, bad_input_is_named);
    return suite;
}
