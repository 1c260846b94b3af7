// Fliers that follow a ground which lies in the tiles below their own.
#include "tests/runtime/estate.h"

#include <math.h>

#define LOWEST 5.0F
#define HIGHEST 9.0F

static tenancy bake(const estate* site, double tile_size) {
    return tenancy_of(test_finish_bake(estate_baker(site, tile_size, NULL)), 0);
}

static tenant* follower(void) {
    tenant* agent = tenant_new(true, 0.25F);
    agent->flier.flags = WEND_FLY_ABOVE_GROUND;
    agent->flier.min_altitude = LOWEST;
    agent->flier.max_altitude = HIGHEST;
    return agent;
}

// The highest within `reach` of the column.
static double ground_at(const estate* site, double x, double z, double reach) {
    double ground = 0;
    for (const wend_box_def* box = site->boxes; box < site->boxes + site->box_count; box++)
        if (x > box->min[0] - reach && x < box->max[0] + reach && z > box->min[2] - reach &&
            z < box->max[2] + reach)
            ground = fmax(ground, box->max[1]);
    return ground;
}

static wend_vec3 place_in_band(const estate* site, uint64_t* seed) {
    wend_vec3 place = {.x = 1 + 46 * wendi_random_unit(seed)};
    place.z = 1 + 46 * wendi_random_unit(seed);
    place.y = (float)ground_at(site, place.x, place.z, 0) + (LOWEST + HIGHEST) / 2;
    return place;
}

static void judge_heights(const estate* site, const wend_path* path) {
    for (uint32_t i = 0; i < 64 * (path->point_count - 1); i++) {
        wend_vec3 a = path->points[i / 64], b = path->points[i / 64 + 1];
        double share = (i % 64) / 64.0, x = a.x + share * (b.x - a.x),
               y = a.y + share * (b.y - a.y), z = a.z + share * (b.z - a.z);
        ck_assert_double_ge(y - ground_at(site, x, z, 0), LOWEST - 0.01);
        ck_assert_double_le(y - ground_at(site, x, z, 0.5), HIGHEST + 0.01);
    }
}

START_TEST(paths_keep_their_height_over_a_stepped_hill) {
    estate site = {0};
    for (uint32_t i = 0; i < 5; i++)
        estate_add(&site, 6.2 + 3 * i, 4.1 + 3 * i, 36 - 6 * i, 40 - 6 * i, 1.2 * (i + 1));
    tenancy world = bake(&site, _i ? 8 : 4), whole = bake(&site, 0);
    tenant* agent = follower();
    uint64_t seed = 1;
    double lengths[2] = {0};
    for (uint32_t i = 0; i < 16; i++) {
        wend_vec3 start = place_in_band(&site, &seed), goal = place_in_band(&site, &seed);
        for (uint32_t k = 0; k < 2; k++) {
            REQUIRE_STATUS(tenant_find(agent, k ? world.level : whole.level, start, goal), WEND_OK);
            judge_heights(&site, &agent->path);
            lengths[k] += tenant_judge(agent, &site);
        }
        for (uint32_t is_up = 0; is_up < 2; is_up++) {
            wend_vec3 beyond = {start.x, start.y + (is_up ? 3.0F : -3.0F), start.z};
            if (ground_at(&site, start.x, start.z, 0.5) == ground_at(&site, start.x, start.z, 0))
                REQUIRE_STATUS(wend_fly_raycast(world.level, start, beyond, &agent->flier, NULL),
                               WEND_BLOCKED);
        }
    }
    ck_assert_double_lt(lengths[1], 1.03 * lengths[0]);
    tenant_free(agent);
    tenancy_free(&world);
    tenancy_free(&whole);
}
END_TEST

START_TEST(a_path_waits_for_the_ground_under_it) {
    estate site = {0};
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, 4, NULL)), 1 << 22);
    tenant* agent = follower();
    wend_status status = tenant_find(agent, world.level, VEC3(2, 7, 2), VEC3(22, 7, 2));
    bool has_named_ground = false;
    for (uint32_t waits = 0; status == WEND_NOT_LOADED && waits < 99; waits++) {
        wend_tile_info tile = {.struct_size = sizeof tile};
        ck_assert_uint_gt(agent->path.tile_count, 0);
        REQUIRE_STATUS(wend_world_get_tile(world.level, agent->tiles[0], &tile), WEND_OK);
        ck_assert_uint_eq(tile.state, WEND_TILE_UNLOADED);
        has_named_ground |= tile.bounds_max.y < LOWEST;
        tenancy_load(&world, agent->tiles[0], 0);
        status = tenant_resume(agent, world.level, 0);
    }
    REQUIRE_STATUS(status, WEND_OK);
    ck_assert(has_named_ground);
    judge_heights(&site, &agent->path);
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("altitude");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, paths_keep_their_height_over_a_stepped_hill, 0, 2);
    tcase_add_test(tests, a_path_waits_for_the_ground_under_it);
    return suite;
}
