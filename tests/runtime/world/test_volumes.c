// Volumes and bands of altitude, which the gates know nothing of, against the level baked whole.
#include "tests/runtime/estate.h"
#include "tests/support/volume_oracle.h"

enum { MOST_VOLUMES = 16 };

#define RADIUS 0.4F

typedef struct sky {
    wend_volume_def volumes[MOST_VOLUMES];
    wend_handle handles[MOST_VOLUMES];
    uint32_t count;
} sky;

// Gives the flier a new overlay.
static void enter_sky(tenant* agent, const wend_level* level, sky* own) {
    wend_overlay* overlay;
    wend_host_destroy((void*)agent->flier.overlay);
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL), WEND_OK);
    for (uint32_t i = 0; i < own->count; i++)
        REQUIRE_STATUS(
            wend_overlay_add_volume(level, overlay, &own->volumes[i], &own->handles[i], NULL),
            WEND_OK);
    agent->flier.overlay = overlay;
}

static void leave_sky(tenant* agent) {
    wend_host_destroy((void*)agent->flier.overlay);
    tenant_free(agent);
}

static double judge(const tenant* agent, const estate* site, const sky* own) {
    for (uint32_t k = 1; k < agent->path.point_count; k++)
        for (uint32_t i = 0; i < own->count; i++)
            ck_assert_double_gt(
                oracle_volume_gap(&own->volumes[i], agent->points[k - 1], agent->points[k]),
                RADIUS);
    return tenant_judge(agent, site);
}

static wend_volume_def box_from(wend_vec3 low, wend_vec3 high) {
    return (wend_volume_def){
        sizeof(wend_volume_def), WEND_VOLUME_BOX,
        .position = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2},
        .half_extents = {(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2}};
}

// From the floor to the sky.
static wend_volume_def screen_at(float x, float z, float width, float depth) {
    return box_from(VEC3(x, -4, z), VEC3(x + width, 20, z + depth));
}

static float draw(uint64_t* seed, uint32_t limit) {
    return (float)wendi_random_below(seed, 8 * limit) / 8;
}

// The door lies in a border, and the blocker takes its middle or all of it.
START_TEST(a_blocker_in_a_door_is_passed_or_shuts_it) {
    estate site = {0};
    estate_add(&site, 15.75, 0, 1, 18, 24);
    estate_add(&site, 15.75, 30, 1, 18, 24);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 0);
    sky own = {{{sizeof(wend_volume_def), .position = {16, 8, 24}, .radius = _i ? 11 : 8}},
               .count = 1};
    tenant* agent = tenant_new(true, RADIUS);
    enter_sky(agent, held.level, &own);
    const wend_vec3 start = {2, 8, 24}, goal = {40, 8, 24};
    wend_status expected = _i ? WEND_UNREACHABLE : WEND_OK;
    REQUIRE_STATUS(tenant_reaches(agent, held.level, start, goal), expected);
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), expected);
    if (expected == WEND_OK) judge(agent, &site, &own);
    leave_sky(agent);
    tenancy_free(&held);
}
END_TEST

// A screen runs down a corridor from its closed end, and into the next tile.
START_TEST(a_flier_goes_out_and_back_through_one_gate) {
    estate site = {0};
    estate_add(&site, 0, 12, ESTATE_SIDE, 1, 24);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 0);
    sky own = {{screen_at(-1, 5.5F, 25, 1)}, .count = 1};
    tenant* agent = tenant_new(true, RADIUS);
    enter_sky(agent, held.level, &own);
    REQUIRE_STATUS(tenant_find(agent, held.level, VEC3(4, 8, 3), VEC3(4, 8, 9)), WEND_OK);
    ck_assert_double_lt(judge(agent, &site, &own), 50);
    leave_sky(agent);
    tenancy_free(&held);
}
END_TEST

// The wall lies in a border, or between two. The last has no gap.
START_TEST(the_one_gap_in_a_wall_of_volumes_is_found) {
    enum { WALLS = 12 };
    estate site = {0};
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 0);
    tenant* agent = tenant_new(true, RADIUS);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < WALLS; i++) {
        float x = _i ? 23 : 15, y = 1 + draw(&seed, 11), z = 1 + draw(&seed, 43);
        float gap = i + 1 < WALLS ? 2.5F : 0;
        sky own = {{screen_at(x, -4, 2, z + 4), screen_at(x, z + gap, 2, 60),
                    box_from(VEC3(x, -4, -4), VEC3(x + 2, y, 60)),
                    box_from(VEC3(x, y + gap, -4), VEC3(x + 2, 20, 60))},
                   .count = 4};
        enter_sky(agent, held.level, &own);
        wend_status status =
            tenant_find(agent, held.level, VEC3(4, 8, 2 + draw(&seed, 44)), VEC3(40, 8, 24));
        REQUIRE_STATUS(status, gap > 0 ? WEND_OK : WEND_UNREACHABLE);
        if (gap > 0) judge(agent, &site, &own);
    }
    leave_sky(agent);
    tenancy_free(&held);
}
END_TEST

static sky random_screens(uint64_t* seed) {
    sky own = {.count = 4 + wendi_random_below(seed, MOST_VOLUMES - 4)};
    for (uint32_t i = 0; i < own.count; i++) {
        float x = draw(seed, 56) - 8, z = draw(seed, 56) - 8, length = 8 + draw(seed, 24);
        own.volumes[i] = i % 2 ? screen_at(x, z, length, 1) : screen_at(x, z, 1, length);
    }
    return own;
}

// Among screens, and then also in a band two voxels deep.
START_TEST(tiles_leave_the_ways_that_a_whole_level_has) {
    estate site = estate_random(1 + (uint64_t)_i);
    tenancy levels[2] = {tenancy_of(test_finish_bake(estate_baker(&site, 0, NULL)), 0),
                         tenancy_of(test_finish_bake(estate_baker(&site, 16, NULL)), 0)};
    tenant* agent = tenant_new(true, RADIUS);
    uint64_t seed = 2;
    double lengths[2] = {0, 0};
    uint32_t verdicts = 0;
    for (uint32_t i = 0; i < 80; i++) {
        sky own = random_screens(&seed);
        wend_vec3 start = estate_place(&site, true, 1, &seed),
                  goal = estate_place(&site, true, 1, &seed);
        if (_i == 1) {
            goal.y = start.y;
            agent->flier.min_altitude = start.y - 0.5F;
            agent->flier.max_altitude = start.y + 0.5F;
        }
        wend_status found[2];
        for (uint32_t k = 0; k < 2; k++) {
            enter_sky(agent, levels[k].level, &own);
            found[k] = tenant_find(agent, levels[k].level, start, goal);
            if (found[k] == WEND_OK) lengths[k] += judge(agent, &site, &own);
        }
        REQUIRE_STATUS(found[1], found[0]);
        verdicts += found[0] == WEND_UNREACHABLE;
    }
    ck_assert_uint_gt(verdicts, 1);
    ck_assert_double_lt(lengths[1], 1.005 * lengths[0]);
    leave_sky(agent);
    tenancy_free(&levels[0]);
    tenancy_free(&levels[1]);
}
END_TEST

START_TEST(a_paused_search_heeds_a_volume_that_has_moved) {
    estate site = {0};
    estate_add(&site, 34, 10, 2, 28, 24);
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 12, NULL)), 0);
    tenant* agent = tenant_new(true, RADIUS);
    agent->flier.work_slice = 1;
    wend_status status = WEND_PENDING;
    uint32_t pauses = 0;
    for (uint32_t slices = 0; status == WEND_PENDING; pauses++, slices += slices / 2 + 1) {
        sky own = {{screen_at(7, 44, 1, 36)}, .count = 1};
        enter_sky(agent, held.level, &own);
        status = tenant_find(agent, held.level, VEC3(2, 8, 24), VEC3(46, 8, 24));
        for (uint32_t k = 0; k < slices && status == WEND_PENDING; k++)
            status = tenant_resume(agent, held.level, 1);
        if (status != WEND_PENDING) continue;
        own.volumes[0] = screen_at(7, 6, 1, 36);
        REQUIRE_STATUS(wend_overlay_move_volume(held.level, (wend_overlay*)agent->flier.overlay,
                                                own.handles[0], &own.volumes[0], NULL),
                       WEND_OK);
        REQUIRE_STATUS(tenant_resume(agent, held.level, 0), WEND_OK);
        judge(agent, &site, &own);
    }
    ck_assert_uint_gt(pauses, 4);
    leave_sky(agent);
    tenancy_free(&held);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("volumes in worlds");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_blocker_in_a_door_is_passed_or_shuts_it, 0, 2);
    tcase_add_test(tests, a_flier_goes_out_and_back_through_one_gate);
    tcase_add_loop_test(tests, the_one_gap_in_a_wall_of_volumes_is_found, 0, 2);
    tcase_add_test(tests, a_paused_search_heeds_a_volume_that_has_moved);
    tcase_add_loop_test(tests, tiles_leave_the_ways_that_a_whole_level_has, 0, 2);
    return suite;
}
