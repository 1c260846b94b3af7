// Which space is baked as free: boxes, seeds and bounds.
#include "tests/support/world.h"

#include <math.h>
#include <string.h>

START_TEST(a_box_is_solid_and_no_larger_than_it_must_be) {
    for (uint64_t number = 0; number < 8; number++) {
        uint64_t seed = number;
        test_model model = model_new(0.25F, 8);
        if (number > 0) model_jostle(&model, number > 1, &seed);
        const test_point half = POINT(4, number == 7 ? 0 : 3, 2.5);
        model_add_box(&model, POINT(-half.at[0], -half.at[1], -half.at[2]), half);
        test_world* world = world_new(&model);
        for (int32_t i = 0; i < 2000; i++) {
            test_point point = random_point(&seed, 4.4);
            double outside = -INFINITY;
            for (size_t axis = 0; axis < 3; axis++)
                outside = fmax(outside, fabs(point.at[axis]) - half.at[axis]);
            if (outside > 0 && outside < 1.75 * model.voxel_size) continue;
            wend_vec3 place = world_place(world, point);
            REQUIRE_STATUS(wend_fly_raycast(world->baked.level, place, place, NULL, NULL),
                           outside > 0 ? WEND_OK : WEND_BLOCKED);
        }
        world_expect(world, POINT(0, -4, 0), POINT(0, 4, 0), 0, WEND_OK);
        world_free(world);
    }
}
END_TEST

static const test_point in_hall = {{-3, 0, 0}}, in_pillar = {{2, 0, 0}}, in_void = {{0, 6, 0}};

// A hall with a hollow pillar in it.
static test_model hall(uint64_t seed) {
    test_model model = model_new(0.25F, 9);
    model.radii[0] = 0.3F;
    model_jostle(&model, seed % 2, &seed);
    model_add_room(&model, POINT(-5, -3, -3), POINT(5, 3, 3));
    model_add_room(&model, POINT(1, -3, -1), POINT(3, 3, 1));
    return model;
}

START_TEST(seeds_keep_only_the_space_that_they_reach) {
    const test_point places[] = {in_hall, in_pillar, in_void};
    uint32_t chosen = (uint32_t)_i; // A bit for each place; with none, all are kept.
    test_model model = hall(chosen);
    for (uint32_t i = 0; i < 3; i++)
        if (chosen >> i & 1) model.seeds[model.seed_count++] = places[i];
    test_world* world = world_new(&model);
    for (uint32_t i = 0; i < 3; i++) {
        bool is_kept = chosen == 0 || chosen >> i & 1;
        for (size_t size = 0; size < 2; size++)
            world_expect(world, places[i], places[i], model.radii[size],
                         is_kept ? WEND_OK : WEND_BAD_START);
    }
    if (chosen & 1) world_expect(world, in_hall, POINT(4, 0, 0), 0.3F, WEND_OK);
    if (chosen) ck_assert_uint_eq(world->baked.info.components, model.seed_count);
    world_free(world);
}
END_TEST

START_TEST(a_seed_in_a_wall_or_outside_is_an_error) {
    static const struct {
        test_point seed;
        const char* cause;
    } cases[] = {{{{5, 0, 0}}, "surface"},
                 {{{-3, 2, 0}}, "in a box"},
                 {{{0, 40, 0}}, "outside"},
                 {{{0, 1e130, 0}}, "outside"},
                 {{{NAN, 0, 0}}, "finite"}};
    test_model model = hall(0);
    model_add_box(&model, POINT(-4, 1, -1), POINT(-2, 3, 1));
    model.seeds[model.seed_count++] = in_hall;
    model.seeds[model.seed_count++] = cases[_i].seed;
    test_blob blob;
    wend_error error = {0};
    REQUIRE_STATUS(model_try_bake(&model, NULL, &blob, &error), WEND_BAD_INPUT);
    REQUIRE(strstr(error.message, "seed") && strstr(error.message, cases[_i].cause),
            "the message is: %s", error.message);
}
END_TEST

START_TEST(default_bounds_let_every_size_fly_round) {
    static const float voxel_sizes[] = {0, 0.5F, 2}, radii[] = {0, 0.4F, 3};
    test_model model = model_new(voxel_sizes[_i / 3], 0);
    float radius = model.radii[0] = radii[_i % 3];
    model_add_quad(&model, POINT(0, -9, -9), POINT(0, 9, -9), POINT(0, 9, 9), POINT(0, -9, 9));
    test_world* world = world_new(&model);
    const wend_level_info* info = &world->baked.info;
    ck_assert(info->voxel_size > 0 && (_i < 3 || info->voxel_size == model.voxel_size));
    double inset = info->voxel_size / 2;
    REQUIRE_STATUS(world_try(world, POINT(info->bounds_min.x + inset, 0, 0),
                             POINT(info->bounds_max.x - inset, 0, 0), radius),
                   WEND_OK);
    world_free(world);
}
END_TEST

START_TEST(geometry_outside_the_bounds_changes_nothing) {
    test_model model = hall(0);
    test_blob plain = model_bake(&model, NULL);
    model_add_room(&model, POINT(-30, -30, -30), POINT(30, 30, 30));
    model_add_triangle(&model, POINT(1e13, 0, 0), POINT(1e13, 1, 0), POINT(2e13, 0, 1));
    model_add_box(&model, POINT(-1e12, 0, 0), POINT(-20, 1, 1));
    test_blob littered = model_bake(&model, NULL);
    ck_assert(test_same_blob(plain, littered));
    free(plain.bytes);
    free(littered.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh space");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_box_is_solid_and_no_larger_than_it_must_be);
    tcase_add_loop_test(tests, seeds_keep_only_the_space_that_they_reach, 0, 6);
    tcase_add_loop_test(tests, a_seed_in_a_wall_or_outside_is_an_error, 0, 5);
    tcase_add_loop_test(tests, default_bounds_let_every_size_fly_round, 0, 9);
    tcase_add_test(tests, geometry_outside_the_bounds_changes_nothing);
    return suite;
}
