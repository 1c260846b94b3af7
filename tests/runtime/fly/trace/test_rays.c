#include "platform/random.h"
#include "runtime/fly/trace/sight.h"
#include "runtime/format/level.h"
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>

// In voxels: room for the rounding of a hit to floats.
static const double slack = 2e-3;

// With and without a hit record, which must agree.
static wend_status cast(const test_scene* scene, const test_query* ray, wend_fly_hit* hit) {
    *hit = (wend_fly_hit){.struct_size = sizeof *hit};
    const wend_level* level = scene->baked.level;
    wend_status status = wend_fly_raycast(level, ray->start, ray->goal, &ray->options, hit);
    REQUIRE_OF(ray, wend_fly_raycast(level, ray->start, ray->goal, &ray->options, NULL) == status,
               "%s only with a hit record", wend_status_name(status));
    return status;
}

static test_query ray_of(wend_vec3 from, wend_vec3 to, float radius) {
    test_query ray = test_query_of(0, from, to);
    ray.options.radius = radius;
    return ray;
}

static void check_normal(const test_grid* grid, const test_query* ray, const wend_fly_hit* hit) {
    double radius = ray->options.radius / grid->voxel_size, along = 0;
    test_point from = test_grid_point(grid, ray->start), to = test_grid_point(grid, ray->goal);
    double size = test_gap(hit->normal, VEC3(0, 0, 0));
    double start_clearance = oracle_clearance(grid, from, from, radius + 1);
    if (start_clearance <= radius + 1e-6) {
        bool is_buried =
            radius > 0 ? start_clearance < radius - 1e-6 : oracle_depth(grid, from, 1) > 0;
        REQUIRE_OF(ray, !is_buried || (size == 0 && hit->fraction == 0),
                   "from inside, the normal is " VEC3_FORMAT, VEC3_PARTS(hit->normal));
        return;
    }
    const double normal[] = {hit->normal.x, hit->normal.y, hit->normal.z};
    test_point surface = test_grid_point(grid, hit->point);
    for (int32_t axis = 0; axis < 3; axis++) {
        surface.at[axis] -= normal[axis] * (radius > 0 ? radius : 0.25);
        along += normal[axis] * (to.at[axis] - from.at[axis]) / oracle_distance(from, to);
    }
    REQUIRE_OF(ray,
               fabs(size - 1) < 1e-4 && along < slack &&
                   oracle_clearance(grid, surface, surface, 1) < slack,
               "at radius %g the normal is " VEC3_FORMAT, radius, VEC3_PARTS(hit->normal));
}

// The hit must be on the ray and in contact, with nothing in the way before it.
static void check_hit(const test_grid* grid, const test_query* ray, const wend_fly_hit* hit) {
    double radius = ray->options.radius / grid->voxel_size;
    test_point from = test_grid_point(grid, ray->start), to = test_grid_point(grid, ray->goal);
    test_point stop = oracle_between(from, to, hit->fraction);
    double early = hit->fraction - slack / oracle_distance(from, to);
    REQUIRE_OF(ray,
               hit->fraction >= 0 && hit->fraction <= 1 &&
                   oracle_distance(stop, test_grid_point(grid, hit->point)) < slack &&
                   oracle_clearance(grid, stop, stop, radius + 1) < radius + slack &&
                   (early <= 0 || oracle_clearance(grid, from, oracle_between(from, to, early),
                                                   radius + 1e-6) > radius * (1 - 1e-6)),
               "at radius %g the first contact is not at %g", radius, (double)hit->fraction);
    check_normal(grid, ray, hit);
}

// Within `doubt` voxels of contact, rounding may decide either way. Returns whether the ray hit.
static bool check_ray(const test_scene* scene, const test_query* ray, double doubt) {
    const test_grid* grid = &scene->grid;
    double radius = ray->options.radius / grid->voxel_size;
    double clearance = oracle_clearance(grid, test_grid_point(grid, ray->start),
                                        test_grid_point(grid, ray->goal), radius + 0.01);
    wend_fly_hit hit;
    wend_status status = cast(scene, ray, &hit);
    bool is_doubtful = clearance > 0 && fabs(clearance - radius) < doubt;
    REQUIRE_OF(ray, is_doubtful || status == (clearance <= radius ? WEND_BLOCKED : WEND_OK),
               "%s at radius %g with a clearance of %g", wend_status_name(status), radius,
               clearance);
    if (status == WEND_BLOCKED)
        check_hit(grid, ray, &hit);
    else
        REQUIRE_OF(ray, hit.fraction == 1 && test_same_place(hit.normal, VEC3(0, 0, 0)),
                   "a clear ray stops at %g", (double)hit.fraction);
    return status == WEND_BLOCKED;
}

START_TEST(random_rays_and_spheres_match_the_oracle) {
    test_scene scene = test_scene_new(test_random_grid(_i, _i % 4 ? 36 : 75));
    const test_grid* grid = &scene.grid;
    uint64_t seed = 5;
    int32_t hits = 0;
    for (int32_t i = 0; i < 200; i++) {
        wend_vec3 from =
            i % 3 ? test_random_free_place(grid, &seed) : test_random_place(grid, 6, &seed);
        test_point far = test_grid_point(grid, test_random_place(grid, 6, &seed));
        test_point to = oracle_between(test_grid_point(grid, from), far, i % 5 ? 1 : 0.05);
        float size = wendi_random_unit(&seed);
        test_query ray = ray_of(from, test_grid_place(grid, to),
                                i % 2 ? (0.01F + 2.5F * size * size) * grid->voxel_size : 0);
        hits += check_ray(&scene, &ray, 1e-6);
    }
    ck_assert_int_lt(hits, 200);
    test_scene_free(&scene);
}
END_TEST

static bool sees(const test_scene* scene, test_point from, test_point to, double radius) {
    const wendi_flight* flight = &scene->baked.level->flight;
    wendi_work work = {0};
    wendi_sight sight = wendi_sight_for(flight, (float)radius, &work);
    wendi_f4 start = wendi_f4_set((float)from.at[0], (float)from.at[1], (float)from.at[2], 0);
    wendi_f4 end = wendi_f4_set((float)to.at[0], (float)to.at[1], (float)to.at[2], 0);
    bool is_clear = wendi_sees(&sight, start, end);
    REQUIRE(wendi_sees(&sight, start, end) == is_clear, "the last obstacle changes the answer");
    return is_clear;
}

// Each way is tried with spheres that just touch something, and that just miss everything.
START_TEST(wide_spheres_are_judged_as_finely_as_thin_ones) {
    test_scene scene = test_scene_new(test_random_grid(_i, 24));
    const test_grid* grid = &scene.grid;
    uint64_t seed = 7;
    for (int32_t i = 0; i < 30; i++) {
        double beyond = 4 << i % 10;
        test_point from = test_grid_point(grid, test_random_place(grid, beyond, &seed));
        test_point to = test_grid_point(grid, test_random_place(grid, beyond, &seed));
        wend_vec3 start = test_grid_place(grid, from);
        wend_vec3 end = test_grid_place(grid, oracle_between(from, to, i % 3 ? 1 : 0.1));
        from = test_grid_point(grid, start);
        to = test_grid_point(grid, end);
        double clearance = oracle_clearance(grid, from, to, 1e4);
        if (clearance < 0.2 || clearance == 1e4) continue;
        REQUIRE(!sees(&scene, from, to, clearance - 0.01) &&
                    sees(&scene, from, to, clearance - 0.1),
                "way %d, with a clearance of %g, is misjudged", i, clearance);
        const double more[] = {-0.002, 0.002, 3};
        for (int32_t k = 0; k < COUNT_OF(more); k++) {
            test_query ray = ray_of(start, end, (float)((clearance + more[k]) * grid->voxel_size));
            REQUIRE(check_ray(&scene, &ray, 0) == (k > 0), "way %d is misjudged", i);
        }
    }
    test_scene_free(&scene);
}
END_TEST

// Ends on the half-voxel lattice send many rays along faces and edges, and through corners.
START_TEST(lattice_rays_match_the_oracle_exactly) {
    test_scene scene = test_scene_new(test_random_grid(2 * _i, 20));
    uint64_t seed = 6;
    int32_t hits = 0;
    for (int32_t i = 0; i < 1000; i++) {
        test_point from, to;
        double steps = test_random_int(&seed, 0, 12);
        for (int32_t axis = 0; axis < 3; axis++) {
            from.at[axis] = test_random_int(&seed, -2, 2 * scene.grid.counts[axis] + 2) / 2.0;
            to.at[axis] = from.at[axis] + steps * test_random_int(&seed, -2, 2) / 2;
        }
        if (oracle_distance(from, to) == 0) continue;
        test_query ray =
            ray_of(test_grid_place(&scene.grid, from), test_grid_place(&scene.grid, to), 0);
        hits += check_ray(&scene, &ray, 0);
    }
    ck_assert_int_gt(hits, 0);
    test_scene_free(&scene);
}
END_TEST

// One voxel, from 7 to 8 on each axis.
static const struct {
    wend_vec3 from, to;
    float radius, fraction; // above 1 for a miss
} grazes[] = {
    {{0, 7.5F, 7.5F}, {14, 7.5F, 7.5F}, 0, 0.5F},  // head on
    {{0, 8, 7.5F}, {14, 8, 7.5F}, 0, 0.5F},        // along a face
    {{0, 8, 8}, {14, 8, 8}, 0, 0.5F},              // along an edge
    {{7, 16, 7}, {7, 0, 7}, 0, 0.5F},              // along the opposite one
    {{0, 16, 7.5F}, {16, 0, 7.5F}, 0, 0.5F},       // across an edge
    {{0, 16, 4}, {16, 0, 12}, 0, 0.5F},            // through a corner
    {{0, 7.5F, 7.5F}, {7, 7.5F, 7.5F}, 0, 1},      // ending on a face
    {{8, 8, 8}, {12, 12, 12}, 0, 0},               // leaving a corner
    {{8, 8, 8}, {8, 8, 8}, 0, 0},                  // of no length
    {{3, 3, 3}, {3, 3, 3}, 0, 2},                  // the same in the open
    {{0, 8.000001F, 8}, {14, 8.000001F, 8}, 0, 2}, // one float above an edge
    {{0, 10, 7.5F}, {14, 10, 7.5F}, 2, 0.5F},      // a sphere along a face
    {{0, 10.001F, 7.5F}, {14, 10.001F, 7.5F}, 2, 2},
    {{0, 9.5F, 9.5F}, {14, 9.5F, 9.5F}, 2, 2},      // a box of that size would hit
    {{-93, 7.5F, 7.5F}, {7, 7.5F, 7.5F}, 50, 0.5F}, // wholly out of bounds
    {{-1e9F, 7.5F, 7.5F}, {1e9F, 7.5F, 7.5F}, 0, 0.5F},
    {{-1e9F, 9, 9}, {1e9F, 9, 9}, 0, 2},
};

static test_scene one_voxel(void) {
    test_grid grid = test_grid_new(16, 16, 16);
    test_grid_set(&grid, CELL(7, 7, 7), true);
    return test_scene_new(grid);
}

START_TEST(touching_counts_as_a_hit) {
    test_scene scene = one_voxel();
    test_query ray = ray_of(grazes[_i].from, grazes[_i].to, grazes[_i].radius);
    wend_fly_hit hit;
    REQUIRE_STATUS(cast(&scene, &ray, &hit), grazes[_i].fraction > 1 ? WEND_OK : WEND_BLOCKED);
    ck_assert_float_eq_tol(hit.fraction, fminf(grazes[_i].fraction, 1), 1e-4F);
    test_scene_free(&scene);
}
END_TEST

START_TEST(rays_that_are_not_finite_get_a_status) {
    test_scene scene = one_voxel();
    const wend_vec3 fine = {1, 1, 1}, odd[] = {{NAN, 1, 1}, {1, INFINITY, 1}, {1, 1, -INFINITY}};
    const float radii[] = {NAN, -1, INFINITY};
    for (int32_t i = 0; i < 3; i++) {
        const wend_level* level = scene.baked.level;
        test_query ray = ray_of(fine, fine, radii[i]);
        REQUIRE_STATUS(wend_fly_raycast(level, odd[i], fine, NULL, NULL), WEND_BAD_START);
        REQUIRE_STATUS(wend_fly_raycast(level, fine, odd[i], NULL, NULL), WEND_BAD_GOAL);
        REQUIRE_STATUS(wend_fly_raycast(level, fine, fine, &ray.options, NULL), WEND_BAD_RADIUS);
    }
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("rays");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, random_rays_and_spheres_match_the_oracle, 0, 20);
    tcase_add_loop_test(tests, wide_spheres_are_judged_as_finely_as_thin_ones, 0, 10);
    tcase_add_loop_test(tests, lattice_rays_match_the_oracle_exactly, 0, 10);
    tcase_add_loop_test(tests, touching_counts_as_a_hit, 0, COUNT_OF(grazes));
    tcase_add_test(tests, rays_that_are_not_finite_get_a_status);
    return suite;
}
