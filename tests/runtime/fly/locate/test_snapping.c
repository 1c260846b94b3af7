// A point beside a wall is snapped to its own side, though both sides may share its voxel.
// Lengths are in metres. Even loop indices are along the axes and odd ones are tilted.
#include "tests/support/world.h"

#include <math.h>

enum { PLACEMENTS = 9, POINTS = 24 };

static const double centimetre = 0.01;
static const float snap = 1.5F, flier_radius = 0.3F;

// Placement 0 is on the lattice, unless it is tilted.
static test_model placed(int32_t placement, bool tilt, uint64_t* seed) {
    test_model model = model_new(0.25F, 4);
    model.radii[0] = flier_radius;
    if (placement > 0 || tilt) model_jostle(&model, tilt, seed);
    return model;
}

static test_point on_plane(int32_t axis, double at, double reach, uint64_t* seed) {
    test_point point = random_point(seed, reach);
    point.at[axis] = at;
    return point;
}

static test_point snapped(test_world* world, test_point point, float radius) {
    test_query query = world_query(world, point, point, radius);
    wend_vec3 found;
    wend_status status =
        wend_fly_nearest_free(world->baked.level, query.start, snap, &query.options, &found);
    REQUIRE_OF(&query, status == WEND_OK, "at radius %g: %s", (double)radius,
               wend_status_name(status));
    REQUIRE_OF(&query, world_clearance(world, found, found) > radius, VEC3_FORMAT " does not fit",
               VEC3_PARTS(found));
    return world_point(world, found);
}

// Points at `offset` from the plane at `face` must end beyond it, on the side `outward`.
static int32_t count_wrong_sides(test_world* world, int32_t axis, double face, double offset,
                                 double outward, uint64_t* seed) {
    int32_t wrong = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        test_point point = on_plane(axis, face + offset, 1, seed);
        wrong += (snapped(world, point, i % 2 ? flier_radius : 0).at[axis] - face) * outward <= 0;
    }
    return wrong;
}

START_TEST(a_point_beside_a_thin_wall_keeps_its_side) {
    uint64_t seed = 1;
    int32_t wrong = 0;
    for (int32_t placement = 0; placement < PLACEMENTS; placement++) {
        test_model model = placed(placement, _i % 2, &seed);
        model_add_partition(&model, placement % 3, 0);
        test_world* world = world_new(&model);
        for (int32_t side = -1; side <= 1; side += 2)
            wrong += count_wrong_sides(world, placement % 3, 0, side * centimetre, side, &seed);
        world_free(world);
    }
    REQUIRE(wrong == 0, "%d of %d went through the wall", wrong, PLACEMENTS * POINTS * 2);
}
END_TEST

// Loop indices from 2 are a slab thinner than a voxel.
START_TEST(a_point_just_inside_a_box_leaves_by_that_face) {
    uint64_t seed = 2;
    int32_t wrong = 0;
    for (int32_t placement = 0; placement < PLACEMENTS; placement++) {
        test_model model = placed(placement, _i % 2, &seed);
        int32_t axis = placement % 3;
        test_point low = POINT(-2, -2, -2), high = POINT(2, 2, 2);
        double half = high.at[axis] = _i < 2 ? 0.5 : 0.1;
        low.at[axis] = -half;
        model_add_box(&model, low, high);
        test_world* world = world_new(&model);
        for (int32_t side = -1; side <= 1; side += 2)
            wrong += count_wrong_sides(world, axis, side * half, -side * centimetre, side, &seed);
        world_free(world);
    }
    REQUIRE(wrong == 0, "%d of %d left by another face", wrong, PLACEMENTS * POINTS * 2);
}
END_TEST

// Hugs `walls` walls at once: a face, an edge or a corner.
static test_point hugging(int32_t walls, double at, uint64_t* seed) {
    test_point point = random_point(seed, at - 0.5);
    int32_t first = (int32_t)random_between(seed, 0, 3);
    for (int32_t i = 0; i < walls; i++) {
        double* coordinate = &point.at[(first + i) % 3];
        *coordinate = *coordinate < 0 ? -at : at;
    }
    return point;
}

START_TEST(a_goal_that_hugs_a_sealed_room_is_never_snapped_out) {
    uint64_t seed = 3;
    int32_t escaped = 0, stranded = 0, walls = _i / 2 + 1;
    for (int32_t placement = 0; placement < PLACEMENTS; placement++) {
        test_model model = placed(placement, _i % 2, &seed);
        model_add_room(&model, POINT(-1.5, -1.5, -1.5), POINT(1.5, 1.5, 1.5));
        test_world* world = world_new(&model);
        for (int32_t i = 0; i < POINTS; i++) {
            test_point goal = hugging(walls, 1.5 - centimetre, &seed);
            test_query query = world_query(world, POINT(0, 3, 0), goal, i % 2 ? flier_radius : 0);
            query.options.snap = snap;
            escaped += world_fly(world, &query) == WEND_OK;
            query.start = world_place(world, POINT(0, 0, 0));
            stranded += world_fly(world, &query) != WEND_OK;
        }
        world_free(world);
    }
    REQUIRE(escaped == 0 && stranded == 0,
            "of %d goals by %d walls, %d were reached from outside and %d not from inside",
            PLACEMENTS * POINTS, walls, escaped, stranded);
}
END_TEST

START_TEST(a_flier_too_large_for_a_room_is_not_snapped_out_of_it) {
    uint64_t seed = 4;
    test_model model = placed(1, _i % 2, &seed);
    model.radii[0] = 0.8F;
    model_add_room(&model, POINT(-0.7, -0.7, -0.7), POINT(0.7, 0.7, 0.7));
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < POINTS; i++) {
        test_query query =
            world_query(world, POINT(0, 3, 0), hugging(i % 2, 0.7 - centimetre, &seed), 0.8F);
        query.options.snap = 3;
        REQUIRE_STATUS(world_fly(world, &query), WEND_BAD_GOAL);
    }
    world_free(world);
}
END_TEST

START_TEST(a_target_beside_a_thin_wall_is_seen_from_its_own_side) {
    test_model model = model_new(1, 20);
    model_add_partition(&model, 0, 0.5);
    test_world* world = world_new(&model);
    wend_engagement_def def = {sizeof def, WEND_SIGHT_NEEDED, .min_range = 5, .max_range = 10};
    def.target = world_place(world, POINT(0.6, 0, 0));
    wend_vec3 start = world_place(world, POINT(15, 3, 2)), place;
    uint64_t seed = 1;
    const wend_level* level = world->baked.level;
    REQUIRE_STATUS(wend_fly_find_engagement(level, NULL, start, &def, NULL, &seed, &place),
                   WEND_OK);
    start = world_place(world, POINT(-15, 3, 2));
    REQUIRE_STATUS(wend_fly_find_engagement(level, NULL, start, &def, NULL, &seed, &place),
                   WEND_NOT_FOUND);
    world_free(world);
}
END_TEST

// Floats put each point a little above the floor or a little below.
START_TEST(a_point_on_a_floor_is_above_it) {
    uint64_t seed = 5;
    test_model model = placed(1, false, &seed);
    test_point corners[] = {POINT(-9, 0.1, -9), POINT(9, _i ? 2.3 : 0.1, 9), POINT(9, 0.1, -9),
                            POINT(-9, 0.06, 9)};
    model_add_triangle(&model, corners[0], corners[1], corners[2]);
    model_add_triangle(&model, corners[0], corners[3], corners[1]);
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < 200; i++) {
        const test_point* at = world->model.triangles[i % 2].corners;
        double along = random_between(&seed, 0.4, 0.6),
               aside = i % 5 ? random_between(&seed, 0, 0.1) : 0;
        test_point point;
        for (size_t k = 0; k < 3; k++)
            point.at[k] = at[0].at[k] * (1 - along - aside) + at[1 + i % 2].at[k] * along +
                          at[2 - i % 2].at[k] * aside;
        ck_assert_double_gt(snapped(world, point, flier_radius).at[1], point.at[1] + 0.25);
        test_query query = world_query(world, point, POINT(1, 3.5, 1), 0);
        REQUIRE_STATUS(test_flier_find(&world->flier, world->baked.level, &query), WEND_OK);
        const wend_path* path = &world->flier.path;
        ck_assert_uint_eq(path->flags, 0);
        ck_assert_double_eq(test_gap(path->points[0], query.start), 0);
        query.goal = world_place(world, POINT(1, -3, 1));
        REQUIRE_STATUS(world_fly(world, &query), WEND_UNREACHABLE);
    }
    world_free(world);
}
END_TEST

START_TEST(a_point_in_a_box_on_a_floor_does_not_leave_through_the_floor) {
    uint64_t seed = 6;
    test_model model = placed(1, _i % 2, &seed);
    model_add_partition(&model, 1, 0);
    model_add_box(&model, POINT(-1, 0, -1), POINT(1, 2, 1));
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < POINTS; i++)
        ck_assert_double_gt(
            snapped(world, on_plane(1, centimetre, 0.9, &seed), i % 2 ? flier_radius : 0).at[1], 0);
    world_free(world);
}
END_TEST

START_TEST(a_point_just_out_of_the_seeded_space_comes_in) {
    uint64_t seed = 7;
    test_model model = placed(1, _i % 2, &seed);
    model_add_room(&model, POINT(-1.5, -1.5, -1.5), POINT(1.5, 1.5, 1.5));
    model.seeds[model.seed_count++] = POINT(0, 0, 0);
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < POINTS; i++) {
        test_point point = on_plane(i % 3, -1.5 - centimetre * (1 + i), 1, &seed);
        REQUIRE_STATUS(world_try(world, point, POINT(0, 0, 0), 0), WEND_BAD_START);
        ck_assert_double_gt(snapped(world, point, i % 2 ? flier_radius : 0).at[i % 3], -1.5);
    }
    world_free(world);
}
END_TEST

// Each gap is a fifth of a voxel high and twelve wide. One is open at its sides and one is sealed.
START_TEST(an_end_in_a_crevice_needs_no_snap) {
    uint64_t seed = 8;
    test_model model = placed(1, _i % 2, &seed);
    model_add_box(&model, POINT(-1.5, -1, -1.5), POINT(1.5, 0, 1.5));
    model_add_box(&model, POINT(-1.5, 0.05, -1.5), POINT(1.5, 1, 1.5));
    model_add_room(&model, POINT(-1.5, 2, -1.5), POINT(1.5, 2.05, 1.5));
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < POINTS; i++) {
        test_point open = on_plane(1, 0.025, 1.4, &seed), sealed = on_plane(1, 2.025, 1.4, &seed);
        REQUIRE_STATUS(world_try(world, open, POINT(0, -2, 0), 0), WEND_OK);
        REQUIRE_STATUS(world_try(world, POINT(0, -2, 0), open, 0), WEND_OK);
        REQUIRE_STATUS(world_try(world, sealed, POINT(0, 3, 0), 0), WEND_UNREACHABLE);
        REQUIRE_STATUS(world_try(world, sealed, POINT(0, 2.025, 0), 0), WEND_OK);
    }
    world_free(world);
}
END_TEST

// Loop index 0 is a room of triangles, and 1 of voxels.
START_TEST(a_wide_flier_is_moved_just_out_of_a_corner) {
    test_model model = model_new(1, 48);
    model_move(&model, POINT(48, 48, 48));
    model_add_room(&model, POINT(-40, -40, -40), POINT(40, 40, 40));
    test_grid grid = test_grid_new(96, 96, 96);
    test_grid_add_room(&grid, BOX(7, 7, 7, 88, 88, 88), 1);
    test_scene scene = test_scene_from_blob(grid, _i ? test_bake(&grid) : model_bake(&model, NULL));
    wend_fly_options options = {.struct_size = sizeof options, .radius = 20};
    wend_vec3 found, corner = VEC3(8.5F, 9, 87.9F), nearest = VEC3(28, 28, 68);
    float distance = (float)test_gap(corner, nearest);
    REQUIRE_STATUS(wend_fly_nearest_free(scene.baked.level, corner, INFINITY, &options, &found),
                   WEND_OK);
    ck_assert_double_lt(test_gap(found, nearest), 0.15);
    REQUIRE_STATUS(
        wend_fly_nearest_free(scene.baked.level, corner, distance + 0.01F, &options, &found),
        WEND_OK);
    REQUIRE_STATUS(
        wend_fly_nearest_free(scene.baked.level, corner, distance - 0.01F, &options, &found),
        WEND_NOT_FOUND);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh snapping");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_point_beside_a_thin_wall_keeps_its_side, 0, 2);
    tcase_add_loop_test(tests, a_point_just_inside_a_box_leaves_by_that_face, 0, 4);
    tcase_add_loop_test(tests, a_goal_that_hugs_a_sealed_room_is_never_snapped_out, 0, 6);
    tcase_add_loop_test(tests, a_flier_too_large_for_a_room_is_not_snapped_out_of_it, 0, 2);
    tcase_add_test(tests, a_target_beside_a_thin_wall_is_seen_from_its_own_side);
    tcase_add_loop_test(tests, a_point_on_a_floor_is_above_it, 0, 2);
    tcase_add_loop_test(tests, a_point_in_a_box_on_a_floor_does_not_leave_through_the_floor, 0, 2);
    tcase_add_loop_test(tests, a_point_just_out_of_the_seeded_space_comes_in, 0, 2);
    tcase_add_loop_test(tests, an_end_in_a_crevice_needs_no_snap, 0, 2);
    tcase_add_loop_test(tests, a_wide_flier_is_moved_just_out_of_a_corner, 0, 2);
    return suite;
}
