// Altitude bands and keep-in volumes, against dense samples and a flood.
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"
#include "tests/support/world.h"

#include <math.h>

enum { LEVEL_BAND, GROUND_BAND, KEEP_IN, ALL_LIMITS, LIMIT_KINDS };

static int32_t up = 1;

static float height_of(wend_vec3 place) {
    return up == 1 ? place.y : place.z;
}

static double altitude_of(const test_grid* grid, const wend_fly_options* options, wend_vec3 place) {
    if (!(options->flags & WEND_FLY_ABOVE_GROUND)) return height_of(place);
    test_point point = test_grid_point(grid, place);
    test_cell cell;
    for (int32_t axis = 0; axis < 3; axis++)
        cell.at[axis] = (int32_t)fmin(fmax(point.at[axis], 0), grid->counts[axis] - 1);
    while (cell.at[up] >= 0 && !test_grid_is_blocked(grid, cell)) cell.at[up]--;
    return (point.at[up] - cell.at[up] - 1) * grid->voxel_size;
}

static bool is_within(const test_sky* sky, const wend_fly_options* options, wend_vec3 place) {
    const test_grid* grid = &sky->scene.grid;
    double altitude = altitude_of(grid, options, place), gap = sky->count ? INFINITY : 0;
    for (int32_t i = 0; i < sky->count; i++)
        gap = fmin(gap, oracle_volume_gap(&sky->volumes[i], place, place));
    bool has_band = options->min_altitude != 0 || options->max_altitude != 0;
    return gap <= grid->voxel_size / 60 &&
           (!has_band ||
            (altitude >= options->min_altitude - 1e-5 && altitude <= options->max_altitude + 1e-5));
}

static wend_vec3 between(wend_vec3 a, wend_vec3 b, float share) {
    return VEC3(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
}

static wend_status fly_within(test_sky* sky, const test_query* query) {
    wend_status status = test_scene_fly(&sky->scene, query);
    const wend_path* path = &sky->scene.flier.path;
    if (status != WEND_OK && status != WEND_PARTIAL) return status;
    for (uint32_t i = 1; i < path->point_count; i++) {
        wend_vec3 from = path->points[i - 1], to = path->points[i];
        int32_t steps = 1 + (int32_t)(12 * test_gap(from, to) / sky->scene.grid.voxel_size);
        for (int32_t k = 0; k <= steps; k++)
            REQUIRE_OF(query,
                       is_within(sky, &query->options, between(from, to, (float)k / (float)steps)),
                       "segment %u leaves the limits", i);
    }
    REQUIRE_STATUS(wend_fly_check_path(sky->scene.baked.level, path, 0, &query->options, NULL),
                   WEND_OK);
    return status;
}

// The free cells that are within the limits with room to spare, numbered by their component.
static int32_t* flood_roomy_cells(const test_sky* sky, const wend_fly_options* options) {
    const test_grid* grid = &sky->scene.grid;
    int32_t* labels = test_allocate(test_grid_volume(grid) * sizeof *labels);
    test_cell* stack = test_allocate(test_grid_volume(grid) * sizeof *stack);
    FOR_EACH_CELL(cell, test_grid_bounds(grid)) {
        test_point centre = test_grid_point(grid, test_grid_centre(grid, cell));
        bool is_roomy = test_grid_is_free(grid, cell) &&
                        oracle_clearance(grid, centre, centre, 2) > 1.9 * (sky->radius > 0);
        for (int32_t i = 0; i < 27 && is_roomy; i++) {
            test_point near = centre;
            const int32_t steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            for (int32_t axis = 0; axis < 3; axis++)
                near.at[axis] += steps[axis] * (sky->count ? 0.9 : 0.1);
            is_roomy = is_within(sky, options, test_grid_place(grid, near));
        }
        labels[test_grid_index(grid, cell)] = -is_roomy;
    }
    int32_t label = 0;
    FOR_EACH_CELL(first, test_grid_bounds(grid)) {
        if (labels[test_grid_index(grid, first)] != -1) continue;
        labels[test_grid_index(grid, stack[0] = first)] = ++label;
        for (size_t count = 1; count > 0;) {
            test_cell from = stack[--count];
            for (int32_t face = 0; face < 6; face++) {
                test_cell next = from;
                next.at[face / 2] += face % 2 * 2 - 1;
                if (test_grid_holds(grid, next) && labels[test_grid_index(grid, next)] == -1)
                    labels[test_grid_index(grid, stack[count++] = next)] = label;
            }
        }
    }
    free(stack);
    return labels;
}

static wend_fly_options draw_limits(test_sky* sky, int32_t kind, uint64_t* seed) {
    const test_grid* grid = &sky->scene.grid;
    wend_fly_options options = test_sky_query(sky, VEC3(0, 0, 0), VEC3(0, 0, 0)).options;
    float size = grid->voxel_size;
    if (kind != KEEP_IN) {
        bool is_level = kind == LEVEL_BAND;
        options.flags = is_level ? 0 : WEND_FLY_ABOVE_GROUND;
        options.min_altitude = is_level ? height_of(test_random_place(grid, 0, seed)) - 2 * size
                                        : size * (float)test_random_int(seed, 0, 6) * 0.4F;
        options.max_altitude = options.min_altitude + size * (float)random_between(seed, 3, 9);
        if (test_random_int(seed, 0, 5) == 0) options.max_altitude = INFINITY;
    }
    for (int32_t i = 0; kind >= KEEP_IN && i < 5; i++) {
        wend_volume_def def = test_random_volume(test_random_place(grid, 0, seed), 16 * size, seed);
        def.effect = WEND_VOLUME_KEEP_IN;
        test_sky_set(sky, i, def);
    }
    return options;
}

START_TEST(paths_keep_their_limits_and_are_found) {
    int32_t bent = 0;
    for (int32_t number = 0; number < test_sample(15); number++) {
        uint64_t seed = (uint64_t)number;
        test_grid grid = test_random_grid(number, 36);
        up = 1 + number % 2;
        test_sky sky = test_sky_upright(grid, number % 4 == 3 ? 0.8F * grid.voxel_size : 0, up);
        wend_fly_options options = draw_limits(&sky, _i, &seed);
        int32_t* labels = flood_roomy_cells(&sky, &options);
        for (int32_t i = 0; i < 24; i++) {
            test_cell ends[2];
            int32_t found[2] = {0};
            for (int32_t k = 0; k < 2; k++)
                for (int32_t tries = 0; tries < 99 && !found[k]; tries++)
                    found[k] = labels[test_grid_index(
                        &grid, ends[k] = test_random_free_cell(&grid, &seed))];
            test_query query = {test_grid_centre(&grid, ends[0]), test_grid_centre(&grid, ends[1]),
                                options};
            wend_status status = fly_within(&sky, &query);
            if (found[0] && found[0] == found[1]) REQUIRE_STATUS(status, WEND_OK);
            bent += status == WEND_OK && sky.scene.flier.path.point_count > 2;
            query.start = test_random_free_place(&grid, &seed);
            query.options.snap = i % 2 ? 20 * grid.voxel_size : 0;
            query.options.flags |= WEND_FLY_ALLOW_PARTIAL;
            fly_within(&sky, &query);
        }
        free(labels);
        test_sky_free(&sky);
    }
    ck_assert_int_gt(bent, test_sample(12));
}
END_TEST

START_TEST(a_ray_stops_where_it_leaves_the_limits) {
    int32_t stopped = 0;
    for (int32_t number = 0; number < 10; number++) {
        uint64_t seed = (uint64_t)number;
        up = 1 + number % 2;
        test_sky sky = test_sky_upright(test_random_grid(number, 36), 0, up);
        const test_grid* grid = &sky.scene.grid;
        const wend_level* level = sky.scene.baked.level;
        wend_fly_options options = draw_limits(&sky, _i, &seed);
        for (int32_t i = 0; i < 200; i++) {
            wend_vec3 from = test_random_place(grid, 0, &seed),
                      to = test_random_place(grid, 0, &seed);
            wend_fly_hit hit = {.struct_size = sizeof hit}, wall = hit;
            wend_fly_raycast(level, from, to, NULL, &wall);
            wend_fly_raycast(level, from, to, &options, &hit);
            for (int32_t k = 0; k < 50 && hit.fraction > 0; k++)
                ck_assert(
                    is_within(&sky, &options, between(from, to, hit.fraction * (float)k / 50)));
            if (hit.fraction == 0 || hit.fraction > wall.fraction - 0.02F) continue;
            bool leaves = false;
            for (int32_t k = 1; k < 200; k++)
                leaves |=
                    !is_within(&sky, &options, between(from, to, hit.fraction + 1e-4F * (float)k));
            ck_assert(leaves);
            ck_assert_float_lt(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) +
                                   hit.normal.z * (to.z - from.z),
                               0);
            stopped++;
        }
        test_sky_free(&sky);
    }
    ck_assert_int_gt(stopped, 10);
}
END_TEST

START_TEST(an_end_outside_the_band_needs_a_snap) {
    up = 1;
    test_grid grid = test_grid_new(64, 40, 32);
    test_grid_fill(&grid, BOX(0, 0, 0, 63, 1, 31), true);
    test_grid_fill(&grid, BOX(0, 8, 0, 10, 8, 31), true);
    test_sky sky = test_sky_new(grid, 0);
    test_query query = test_sky_query(&sky, VEC3(20, 3, 16), VEC3(60, 20, 16));
    query.options.min_altitude = 20;
    query.options.max_altitude = 30;
    REQUIRE_STATUS(fly_within(&sky, &query), WEND_BAD_START);
    query.options.snap = INFINITY;
    REQUIRE_STATUS(fly_within(&sky, &query), WEND_OK);
    ck_assert_uint_eq(sky.scene.flier.path.flags, WEND_PATH_START_MOVED);
    ck_assert_double_lt(test_gap(sky.scene.flier.path.points[0], VEC3(20, 20, 16)), 0.2);
    query.start.x = 3; // under a roof, past whose edge the band comes in view 32 away
    query.options.snap = 30;
    REQUIRE_STATUS(fly_within(&sky, &query), WEND_BAD_START);
    const float bands[][2] = {{5, 5}, {5, 6.9F}, {9, 5}, {NAN, 5}, {5, NAN}, {INFINITY, INFINITY}};
    for (uint32_t i = 0; i < 12; i++) {
        query.options.flags = i % 2 ? WEND_FLY_ABOVE_GROUND : 0;
        query.options.min_altitude = bands[i / 2][0];
        query.options.max_altitude = bands[i / 2][1];
        REQUIRE_STATUS(test_flier_find(&sky.scene.flier, sky.scene.baked.level, &query),
                       WEND_BAD_ARGUMENT);
    }
    test_sky_free(&sky);
}
END_TEST

static wend_volume_def pen(wend_vec3 centre, wend_vec3 half) {
    return (wend_volume_def){.shape = WEND_VOLUME_BOX,
                             .position = centre,
                             .half_extents = half,
                             .effect = WEND_VOLUME_KEEP_IN};
}

START_TEST(keep_in_volumes_join_where_they_abut_and_go_by_area) {
    test_sky sky = test_sky_new(test_grid_new(64, 32, 64), 0);
    test_sky_set(&sky, 0, pen(VEC3(30.25F, 16, 10), VEC3(20, 4, 4.25F)));
    test_sky_set(&sky, 1, pen(VEC3(46, 16, 34.25F), VEC3(4, 4, 20)));
    test_query query = test_sky_query(&sky, VEC3(12, 16, 10), VEC3(46, 16, 50));
    REQUIRE_STATUS(fly_within(&sky, &query), WEND_OK);
    ck_assert_float_eq_tol(sky.scene.flier.path.length, 66.3F, 0.7F);
    sky.volumes[1].position.z += 0.1F;
    test_sky_set(&sky, 1, sky.volumes[1]);
    REQUIRE_STATUS(fly_within(&sky, &query), WEND_UNREACHABLE);

    sky.volumes[1].area = 5;
    test_sky_set(&sky, 1, sky.volumes[1]);
    const uint32_t areas[] = {0, 1U << 5, 1U << 5 | 1, 1U << 6};
    const wend_status expected[] = {WEND_BAD_GOAL, WEND_BAD_START, WEND_UNREACHABLE, WEND_OK};
    for (uint32_t i = 0; i < 4; i++) {
        wend_filter filter = {.struct_size = sizeof filter, .keep_in_areas = areas[i]};
        query.options.filter = &filter;
        test_scene_expect(&sky.scene, &query, expected[i]);
    }
    query.options.filter = NULL;
    query.options.flags = WEND_FLY_SOLIDS_ONLY;
    test_scene_expect(&sky.scene, &query, WEND_OK);
    query.options.flags = 0;
    test_sky_remove(&sky, 0);
    test_scene_expect(&sky.scene, &query, WEND_OK);
    test_sky_free(&sky);
}
END_TEST

static double hill_at(double x) {
    return 0.3 + fmax(8 - fabs(x) * 0.4, 0);
}

START_TEST(a_path_follows_a_hill_of_triangles) {
    test_model model = model_new(0.5F, 32);
    for (int32_t x = -40; x < 40; x += 20)
        model_add_quad(&model, POINT(x, hill_at(x), -40), POINT(x, hill_at(x), 40),
                       POINT(x + 20, hill_at(x + 20), 40), POINT(x + 20, hill_at(x + 20), -40));
    test_world* world = world_new(&model);
    test_query query = world_query(world, POINT(-30, 3.5, -9), POINT(30, 3.5, 20), 0);
    query.options.flags = WEND_FLY_ABOVE_GROUND;
    query.options.min_altitude = 2;
    query.options.max_altitude = 4.5F;
    REQUIRE_STATUS(test_flier_find(&world->flier, world->baked.level, &query), WEND_OK);
    const wend_path* path = &world->flier.path;
    for (uint32_t i = 100; i < 100 * path->point_count; i++) {
        test_point point =
            world_point(world, between(path->points[i / 100 - 1], path->points[i / 100],
                                       (float)(i % 100) / 100));
        // The slope falls by 0.2 across a voxel.
        ck_assert_double_eq_tol(point.at[1] - hill_at(point.at[0]), 3.35, 1.35);
    }
    world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("bands and keep-in volumes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, paths_keep_their_limits_and_are_found, 0, LIMIT_KINDS);
    tcase_add_loop_test(tests, a_ray_stops_where_it_leaves_the_limits, 0, LIMIT_KINDS);
    tcase_add_test(tests, an_end_outside_the_band_needs_a_snap);
    tcase_add_test(tests, keep_in_volumes_join_where_they_abut_and_go_by_area);
    tcase_add_test(tests, a_path_follows_a_hill_of_triangles);
    return suite;
}
