// Paths keep their radius, on meshes and on voxel grids, whatever radii the bake was told of.
#include "tests/support/random_grid.h"
#include "tests/support/world.h"

#include <math.h>

// In voxels.
static const float radius_sets[][3] = {{0.3F, 1, 2.5F}, {0.5F, 1.37F, 2}, {0.05F, 0.75F, 1.5F}};

static const float* radii_for(int32_t number) {
    return radius_sets[number % COUNT_OF(radius_sets)];
}

typedef void path_check_fn(const wend_level* level, test_flier* flier, const test_query* query);

// Each method at each size, in turn. Returns how many paths had to bend.
static int32_t fly_through_litter(int32_t number, path_check_fn* check) {
    uint64_t seed = (uint64_t)number;
    test_model model = model_new(0.4F, 8);
    for (size_t i = 0; i < 3; i++) model.radii[i] = radii_for(number)[i] * model.voxel_size;
    model_jostle(&model, true, &seed);
    model_add_litter(&model, 36, 5, &seed);
    model_add_box(&model, POINT(1, 1, 1), POINT(2, 3, 2.5));
    if (number % 3 == 2) model_move(&model, POINT(5e6, -2e5, 70));
    test_world* world = world_new(&model);
    int32_t bent = 0;
    for (uint32_t i = 0; i < 160; i++) {
        test_point start = random_point(&seed, 5), goal = random_point(&seed, 5);
        test_query query = world_query(world, start, goal, model.radii[i / TEST_METHODS % 4]);
        query.options.method = i % TEST_METHODS;
        query.options.snap = i < 80 ? 0 : 2;
        wend_status status = world_fly(world, &query);
        REQUIRE_OF(&query,
                   status == WEND_OK || status == WEND_UNREACHABLE || status == WEND_BAD_START ||
                       status == WEND_BAD_GOAL,
                   "%s", wend_status_name(status));
        if (status != WEND_OK) continue;
        bent += world->flier.path.point_count > 2;
        query.goal = world->flier.path.points[world->flier.path.point_count - 1];
        query.options.snap = 0;
        if (check) check(world->baked.level, &world->flier, &query);
    }
    world_free(world);
    return bent;
}

static test_scene bake_with_sizes(test_grid grid, const float radii[3]) {
    size_t count = 0, size = 0;
    wend_voxel* voxels = test_grid_list(&grid, &count);
    wend_grid_def def = test_grid_def(&grid);
    wend_flight_def flight = {.struct_size = sizeof flight, .radii = radii, .radius_count = 3};
    wend_baker* baker = NULL;
    wend_error error = {0};
    const void* bytes = NULL;
    REQUIRE(wend_baker_create(NULL, &baker, &error) == WEND_OK &&
                wend_baker_set_flight(baker, &flight, &error) == WEND_OK &&
                wend_baker_set_grid(baker, &def, &error) == WEND_OK &&
                wend_baker_add_voxels(baker, voxels, count, &error) == WEND_OK &&
                wend_baker_bake(baker, &bytes, &size, &error) == WEND_OK,
            "the bake failed: %s", error.message);
    test_scene scene = test_scene_from_blob(grid, test_blob_copy(bytes, size));
    wend_baker_destroy(baker);
    free(voxels);
    return scene;
}

static int32_t fly_through_grid(int32_t number, path_check_fn* check) {
    uint64_t seed = (uint64_t)number;
    test_grid grid = test_random_grid(number, 28);
    float radii[3];
    for (size_t i = 0; i < 3; i++) radii[i] = radii_for(number)[i] * grid.voxel_size;
    test_scene scene = bake_with_sizes(grid, radii);
    int32_t bent = 0;
    for (int32_t i = 0; i < 48; i++) {
        wend_vec3 start = test_random_free_place(&scene.grid, &seed);
        test_query query =
            test_query_of(i % TEST_METHODS, start, test_random_free_place(&scene.grid, &seed));
        query.options.radius = radii[i % 3];
        wend_status status = test_scene_fly(&scene, &query);
        REQUIRE_STATUS(
            wend_fly_reachable(scene.baked.level, NULL, start, query.goal, &query.options), status);
        if (status != WEND_OK) continue;
        bent += scene.flier.path.point_count > 2;
        if (check) check(scene.baked.level, &scene.flier, &query);
    }
    test_scene_free(&scene);
    return bent;
}

static void fly_through_grids(path_check_fn* check) {
    int32_t bent = 0;
    for (int32_t number = 0; number < 15; number++) bent += fly_through_grid(number, check);
    ck_assert_int_ge(bent, 30);
}

START_TEST(paths_keep_their_radius_from_triangles) {
    ck_assert_int_ge(fly_through_litter(_i, NULL), 30);
}
END_TEST

START_TEST(paths_keep_their_radius_from_voxels) {
    fly_through_grids(NULL);
}
END_TEST

START_TEST(a_flier_can_replan_from_its_path_among_triangles) {
    ck_assert_int_ge(fly_through_litter(_i + 3, require_path_is_usable), 30);
}
END_TEST

START_TEST(a_flier_can_replan_from_its_path_among_voxels) {
    fly_through_grids(require_path_is_usable);
}
END_TEST

// A slot 5 wide, which passes radius 1.75 and stops radius 2.5.
static test_world* slotted_wall(void) {
    test_model model = model_new(1, 12);
    model_add_box(&model, POINT(-1, -20, -20), POINT(1, -2.5, 20));
    model_add_box(&model, POINT(-1, 2.5, -20), POINT(1, 20, 20));
    model.radii[0] = 3;
    model.radii[1] = model.radii[3] = 1;
    model.radii[2] = 0.5F;
    return world_new(&model);
}

START_TEST(a_radius_named_at_the_bake_is_only_a_hint) {
    test_world* world = slotted_wall();
    const wend_level_info* info = &world->baked.info;
    static const float baked[] = {0, 0.5F, 1, 3};
    ck_assert_uint_eq(info->flier_size_count, COUNT_OF(baked));
    ck_assert_mem_eq(info->flier_radii, baked, sizeof baked);
    test_point start = POINT(-7, 6, 0), goal = POINT(7, 6, 0);
    static const float passing[] = {0, 0.1F, 0.5F, 0.51F, 1, 1.01F, 1.75F},
                       stopped[] = {2.5F, 3, 3.5F};
    for (int32_t i = 0; i < COUNT_OF(passing); i++)
        world_expect(world, start, goal, passing[i], WEND_OK);
    for (int32_t i = 0; i < COUNT_OF(stopped); i++)
        world_expect(world, start, goal, stopped[i], WEND_UNREACHABLE);
    world_free(world);
}
END_TEST

START_TEST(a_radius_past_the_limit_is_refused) {
    test_world* world = slotted_wall();
    const wend_level* level = world->baked.level;
    ck_assert_float_eq(world->baked.info.max_flier_radius, 64);
    static const float radii[] = {64.00001F, 1e30F, INFINITY, -0.5F, NAN};
    for (int32_t i = 0; i < COUNT_OF(radii); i++) {
        world_expect(world, POINT(-7, 0, 0), POINT(-7, 1, 0), radii[i], WEND_BAD_RADIUS);
        wend_fly_options options = {.struct_size = sizeof options, .radius = radii[i]};
        wend_vec3 place = VEC3(-7, 0, 0), found;
        uint64_t seed = 1;
        REQUIRE_STATUS(wend_fly_nearest_free(level, place, 1, &options, &found), WEND_BAD_RADIUS);
        REQUIRE_STATUS(wend_fly_random_point(level, place, 5, &options, &seed, &found),
                       WEND_BAD_RADIUS);
    }
    world_free(world);
}
END_TEST

START_TEST(random_points_suit_the_size) {
    test_world* world = slotted_wall();
    wend_fly_options options = {.struct_size = sizeof options, .radius = 3};
    uint64_t seed = 1;
    for (int32_t i = 0; i < 100; i++) {
        wend_vec3 found;
        REQUIRE_STATUS(wend_fly_random_point(world->baked.level, VEC3(-7, 0, 0), INFINITY, &options,
                                             &seed, &found),
                       WEND_OK);
        REQUIRE_STATUS(world_try(world, POINT(-7, 0, 0), world_point(world, found), 3), WEND_OK);
    }
    world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("flier sizes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, paths_keep_their_radius_from_triangles, 0, 3);
    tcase_add_test(tests, paths_keep_their_radius_from_voxels);
    tcase_add_loop_test(tests, a_flier_can_replan_from_its_path_among_triangles, 0, 3);
    tcase_add_test(tests, a_flier_can_replan_from_its_path_among_voxels);
    tcase_add_test(tests, a_radius_named_at_the_bake_is_only_a_hint);
    tcase_add_test(tests, a_radius_past_the_limit_is_refused);
    tcase_add_test(tests, random_points_suit_the_size);
    return suite;
}
