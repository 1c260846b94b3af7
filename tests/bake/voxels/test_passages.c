// A passage of any shape, at any angle, is found if it is 1.5 voxels wider than the flier. None
// narrower than the flier is, and nor is a crack.
#include "tests/support/world.h"

#include <math.h>

enum { FAR = 90, TRIALS = 24 };

#define SPARE 1.5

static const float radii[] = {0, 0.2F, 0.5F, 1, 1.7F, 3.1F};

typedef struct passage {
    const char* name;
    int32_t sides; // 0 for a slot
    double length;
} passage;

static const passage passages[] = {{"slot", 0, 0},        {"deep slot", 0, 6},
                                   {"square door", 4, 0}, {"square tube", 4, 6},
                                   {"round door", 16, 0}, {"round tube", 16, 6}};

// One side of a passage along x. `corners` are its edge in y and z, then the outer edge of the
// wall.
static void add_side(test_model* model, double length, const test_point corners[4]) {
    test_point ends[2][4];
    for (size_t end = 0; end < 2; end++) {
        for (size_t i = 0; i < 4; i++) {
            ends[end][i] = corners[i];
            ends[end][i].at[0] = end ? length / 2 : -length / 2;
        }
        model_add_quad(model, ends[end][0], ends[end][1], ends[end][2], ends[end][3]);
    }
    model_add_quad(model, ends[0][0], ends[0][1], ends[1][1], ends[1][0]);
}

static test_point polygon_corner(int32_t sides, int32_t corner, double half_width) {
    double angle = (2 * (corner % sides) + 1) * M_PI / sides, out = half_width / cos(M_PI / sides);
    return POINT(0, out * cos(angle), out * sin(angle));
}

static void add_passage(test_model* model, const passage* shape, double width) {
    double half = width / 2;
    for (int32_t side = -1; side <= 1 && shape->sides == 0; side += 2)
        add_side(model, shape->length,
                 (test_point[]){POINT(0, side * half, -FAR), POINT(0, side * half, FAR),
                                POINT(0, side * FAR, FAR), POINT(0, side * FAR, -FAR)});
    for (int32_t i = 0, sides = shape->sides; i < sides; i++)
        add_side(model, shape->length,
                 (test_point[]){polygon_corner(sides, i, half), polygon_corner(sides, i + 1, half),
                                polygon_corner(sides, i + 1, FAR), polygon_corner(sides, i, FAR)});
}

// Of TRIALS placements of a passage that is `spare` voxels wider than the flier.
static int32_t count_found(const passage* shape, bool turn, double spare) {
    int32_t found = 0;
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = (uint64_t)trial;
        test_model model = model_new(1, 12);
        float radius = radii[trial % COUNT_OF(radii)];
        model_jostle(&model, turn, &seed);
        add_passage(&model, shape, fmax(2 * radius + spare, 0));
        test_world* world = world_new(&model);
        test_query query = world_query(world, POINT(-8, 5, 0), POINT(8, 5, 0), radius);
        query.options.method = (uint32_t)trial / COUNT_OF(radii);
        wend_status status = world_fly(world, &query);
        query.options.method = WEND_FLY_FAST;
        if (status == WEND_OK) require_path_is_usable(world->baked.level, &world->flier, &query);
        REQUIRE(status == WEND_OK || status == WEND_UNREACHABLE, "%s", wend_status_name(status));
        found += status == WEND_OK;
        world_free(world);
    }
    return found;
}

static void require_all_found(const passage* shape, bool turn, double spare) {
    int32_t found = count_found(shape, turn, spare);
    ck_assert_msg(found == TRIALS, "%d of %d %ss were found", found, TRIALS, shape->name);
}

START_TEST(a_wide_passage_along_an_axis_is_found) {
    require_all_found(&passages[_i], false, SPARE);
}
END_TEST

START_TEST(a_wide_passage_at_any_angle_is_found) {
    require_all_found(&passages[_i], true, SPARE);
}
END_TEST

START_TEST(a_passage_narrower_than_the_flier_is_shut) {
    ck_assert_int_eq(count_found(&passages[0], false, -0.01), 0);
    ck_assert_int_eq(count_found(&passages[2], true, -0.01), 0);
}
END_TEST

START_TEST(a_crack_joins_no_rooms) {
    for (uint64_t trial = 0; trial < 6; trial++) {
        uint64_t seed = trial;
        test_model model = model_new(1, 12);
        model_jostle(&model, true, &seed);
        add_passage(&model, &passages[_i], 0.6);
        test_world* world = world_new(&model);
        REQUIRE_STATUS(world_try(world, POINT(-8, 5, 0), POINT(8, 5, 0), 0), WEND_UNREACHABLE);
        world_free(world);
    }
}
END_TEST

// The middle of a tube whose voxels are all closed, or only some.
START_TEST(a_flier_in_a_passage_can_leave_it) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = trial;
        test_model model = model_new(1, 12);
        float radius = radii[trial % COUNT_OF(radii)];
        model_jostle(&model, trial % 4, &seed);
        add_passage(&model, &passages[5], 2 * radius + SPARE);
        test_world* world = world_new(&model);
        world_expect(world, POINT(1, 0, 0.3), POINT(-8, 5, 0), radius, WEND_OK);
        world_free(world);
    }
}
END_TEST

START_TEST(a_wide_flier_needs_no_more_to_spare) {
    uint64_t seed = (uint64_t)_i;
    test_model model = model_new(1, 40);
    model_jostle(&model, true, &seed);
    add_passage(&model, &passages[5 - _i], 2 * 13 + SPARE);
    test_world* world = world_new(&model);
    REQUIRE_STATUS(world_try(world, POINT(-20, 20, 0), POINT(20, 20, 0), 13), WEND_OK);
    REQUIRE_STATUS(world_try(world, POINT(-20, 20, 0), POINT(20, 20, 0), 14.1F), WEND_UNREACHABLE);
    world_free(world);
}
END_TEST

// Under a box, where only a thread is wide enough, and too far to one side to see it at once.
START_TEST(a_flier_beside_a_thread_joins_it) {
    test_model model = model_new(1, 64);
    model_add_box(&model, POINT(-32, -46.7, -70), POINT(32, 70, 70));
    test_world* world = world_new(&model);
    for (int32_t x = -20; x <= 20; x += 5)
        for (int32_t z = -62; z <= 62; z += 4)
            REQUIRE_STATUS(world_try(world, POINT(-60, 40, 0), POINT(x, -63.8, z), 16), WEND_OK);
    world_free(world);
}
END_TEST

static void expect_way(test_world* world, test_point start, test_point goal, float radius) {
    test_query query = world_query(world, start, goal, radius);
    wend_status status = world_fly(world, &query);
    REQUIRE_OF(&query, status == WEND_OK, "%s at radius %g", wend_status_name(status),
               (double)radius);
    world_free(world);
}

static test_model turned_model(double reach, int32_t trial) {
    uint64_t seed = (uint64_t)trial;
    test_model model = model_new(1, reach);
    model_jostle(&model, true, &seed);
    return model;
}

START_TEST(a_long_slanted_tube_is_found) {
    test_model model = turned_model(24, _i);
    float radius = radii[_i % COUNT_OF(radii)];
    add_passage(&model, &(passage){"tube", _i / COUNT_OF(radii) % 2 ? 16 : 4, 30},
                2 * radius + SPARE);
    expect_way(world_new(&model), POINT(-20, 5, 0), POINT(20, 5, 0), radius);
}
END_TEST

// A square tube leaves a door along x, and turns to end along y.
START_TEST(a_tube_with_a_bend_is_found) {
    test_model model = turned_model(20, _i);
    float radius = radii[_i % COUNT_OF(radii)];
    double half = radius + SPARE / 2;
    add_passage(&model, &passages[2], 2 * half);
    const double sides[2][3][2] = {{{0, -half}, {8 + half, -half}, {8 + half, 9}},
                                   {{0, half}, {8 - half, half}, {8 - half, 9}}};
    for (size_t leg = 0; leg < 2; leg++) {
        test_point rings[2][4];
        for (size_t i = 0; i < 8; i++) {
            const double* at = sides[i % 4 / 2][leg + i / 4];
            rings[i / 4][i % 4] = POINT(at[0], at[1], (i + 1) & 2 ? half : -half);
        }
        for (size_t i = 0; i < 4; i++)
            model_add_quad(&model, rings[0][i], rings[0][(i + 1) % 4], rings[1][(i + 1) % 4],
                           rings[1][i]);
    }
    expect_way(world_new(&model), POINT(-8, 5, 0), POINT(8, -13, 0), radius);
}
END_TEST

// The space between them is as tight as they are, or a room.
START_TEST(two_doors_in_a_row_are_found) {
    test_model model = turned_model(20, _i);
    float radius = radii[_i % COUNT_OF(radii)];
    double width = 2 * radius + SPARE, gap = width + 3 * (_i / COUNT_OF(radii) % 2);
    for (int32_t side = -1; side <= 1; side += 2) {
        size_t first = model.triangle_count;
        add_passage(&model, &passages[2], width);
        for (size_t i = 3 * first; i < 3 * model.triangle_count; i++) {
            double* at = model.triangles[i / 3].corners[i % 3].at;
            at[0] += side * gap / 2;
            at[1] += side * 5;
        }
    }
    expect_way(world_new(&model), POINT(-12, 5, 0), POINT(12, -5, 0), radius);
}
END_TEST

// The model's geometry, which `blob` holds unturned, as a prefab that the bounds clip.
static test_world* place(const test_model* model, test_blob blob) {
    double reach = model->reach;
    wend_flight_def flight = {.struct_size = sizeof flight,
                              .voxel_size = 1,
                              .bounds_min = {-reach, -reach, -reach},
                              .bounds_max = {reach, reach, reach}};
    wend_prefab_def prefab = {
        .struct_size = sizeof prefab, .blob = blob.bytes, .blob_bytes = blob.size};
    wend_placement_def placement = {
        .struct_size = sizeof placement, .transform = model->frame, .flags = WEND_PLACEMENT_CLIP};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_prefab(baker, &prefab, &placement.prefab, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_place_prefab(baker, &placement, NULL), WEND_OK);
    test_world* world = world_from_blob(model, test_finish_bake(baker));
    free(blob.bytes);
    return world;
}

START_TEST(a_turned_mesh_prefab_keeps_its_passage) {
    test_model model = turned_model(12, _i), piece = model_new(1, 24);
    float radius = radii[_i % COUNT_OF(radii)];
    const passage* shape = &passages[(_i + _i / COUNT_OF(radii)) % COUNT_OF(passages)];
    add_passage(&model, shape, 2 * radius + SPARE);
    add_passage(&piece, shape, 2 * radius + SPARE);
    expect_way(place(&model, model_bake(&piece, NULL)), POINT(-8, 5, 0), POINT(8, 5, 0), radius);
}
END_TEST

START_TEST(a_turned_voxel_prefab_keeps_its_door) {
    test_model model = turned_model(12, _i);
    int32_t width = 2 + _i % 5, depth = 1 + _i % 3;
    test_grid grid = test_grid_new(depth, 48, 48);
    grid.corner[1] = grid.corner[2] = -24;
    test_grid_fill(&grid, test_grid_bounds(&grid), true);
    test_grid_fill(&grid, BOX(0, 24, 24, depth, 23 + width, 23 + width), false);
    model_add_box(&model, POINT(0, -24, -24), POINT(depth, 0, 24));
    model_add_box(&model, POINT(0, width, -24), POINT(depth, 24, 24));
    model_add_box(&model, POINT(0, 0, -24), POINT(depth, width, 0));
    model_add_box(&model, POINT(0, 0, width), POINT(depth, width, 24));
    test_world* world = place(&model, test_bake(&grid));
    test_grid_free(&grid);
    test_point start = POINT(-7, -5, 0), goal = POINT(8, -5, 0);
    REQUIRE_STATUS(world_try(world, start, goal, (float)width / 2 + 0.01F), WEND_UNREACHABLE);
    expect_way(world, start, goal, (float)((width - SPARE) / 2));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh passages");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_wide_passage_along_an_axis_is_found, 0, COUNT_OF(passages));
    tcase_add_loop_test(tests, a_wide_passage_at_any_angle_is_found, 0, COUNT_OF(passages));
    tcase_add_test(tests, a_passage_narrower_than_the_flier_is_shut);
    tcase_add_loop_test(tests, a_crack_joins_no_rooms, 0, 3);
    tcase_add_test(tests, a_flier_in_a_passage_can_leave_it);
    tcase_add_loop_test(tests, a_wide_flier_needs_no_more_to_spare, 0, 4);
    tcase_add_test(tests, a_flier_beside_a_thread_joins_it);
    tcase_add_loop_test(tests, a_long_slanted_tube_is_found, 0, 12);
    tcase_add_loop_test(tests, a_tube_with_a_bend_is_found, 36, 42);
    tcase_add_loop_test(tests, two_doors_in_a_row_are_found, 48, 60);
    tcase_add_loop_test(tests, a_turned_mesh_prefab_keeps_its_passage, 90, 96);
    tcase_add_loop_test(tests, a_turned_voxel_prefab_keeps_its_door, 0, 10);
    return suite;
}
