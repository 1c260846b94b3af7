// Rays, sweeps and clearances among solids, against the distances to their source triangles.
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "runtime/fly/trace/clearance.h"
#include "runtime/fly/trace/sight.h"
#include "runtime/format/level.h"
#include "tests/runtime/fly/solids/yard.h"
#include "tests/support/world.h"

#include <math.h>

enum { SEEDS = 2 };

// In voxels: what storing vertices as floats may cost.
#define ROUNDING 2e-4

static const float radii[] = {0, 0, 0.05F, 0.5F, 1.3F, 4, 11};

static test_yard* yard_of(int32_t index) {
    return yard_new((yard_kind)(index % YARD_KINDS), (uint64_t)index, NULL);
}

static wend_vec3 place_of(test_point point) {
    return VEC3((float)point.at[0], (float)point.at[1], (float)point.at[2]);
}

static wendi_f4 lanes_of(test_point point) {
    return wendi_f4_set((float)point.at[0], (float)point.at[1], (float)point.at[2], 0);
}

static test_point stepped(test_point point, wend_vec3 step, double factor) {
    return POINT(point.at[0] + step.x * factor, point.at[1] + step.y * factor,
                 point.at[2] + step.z * factor);
}

// Some rays have no length, and some run along an axis.
static test_point far_end(const test_yard* yard, test_point from, float radius, uint64_t* seed) {
    test_point to = yard_point(yard, 2 * radius + 12, seed);
    uint32_t kept = wendi_random_below(seed, 16);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (kept < 8 && kept >> axis & 1) to.at[axis] = from.at[axis];
    return to;
}

static void check_hit(const test_yard* yard, test_point from, test_point to, double radius,
                      const wend_fly_hit* hit) {
    if (hit->fraction == 0) {
        ck_assert_double_le(yard_clearance(yard, from, from), radius + ROUNDING);
        return;
    }
    test_point centre;
    for (size_t i = 0; i < 3; i++)
        centre.at[i] = from.at[i] + (to.at[i] - from.at[i]) * hit->fraction;
    ck_assert_double_eq_tol(yard_clearance(yard, centre, centre), radius, ROUNDING);
    ck_assert_double_gt(yard_clearance(yard, from, centre), radius - 1e-5);
    // What was touched lies against the normal, which faces the ray.
    test_point touched = stepped(centre, hit->normal, -radius);
    ck_assert_double_lt(yard_clearance(yard, touched, touched), ROUNDING);
    wend_vec3 n = hit->normal;
    ck_assert_double_eq_tol(n.x * n.x + n.y * n.y + n.z * n.z, 1, 1e-5);
    ck_assert_double_lt(n.x * (to.at[0] - from.at[0]) + n.y * (to.at[1] - from.at[1]) +
                            n.z * (to.at[2] - from.at[2]),
                        1e-4);
}

START_TEST(a_sweep_stops_at_its_first_contact) {
    test_yard* yard = yard_of(_i);
    uint64_t seed = 1;
    int32_t clear = 0, stopped = 0;
    for (size_t i = 0; i < 1500; i++) {
        wend_fly_options options = {.struct_size = sizeof options,
                                    .radius = radii[i % COUNT_OF(radii)]};
        test_point from = yard_point(yard, 2 * options.radius + 6, &seed),
                   to = far_end(yard, from, options.radius, &seed);
        wend_fly_hit hit = {.struct_size = sizeof hit};
        wend_status status =
            wend_fly_raycast(yard->baked.level, place_of(from), place_of(to), &options, &hit);
        REQUIRE_STATUS(
            wend_fly_raycast(yard->baked.level, place_of(from), place_of(to), &options, NULL),
            status);
        if (status == WEND_OK)
            ck_assert_double_gt(yard_clearance(yard, from, to), options.radius + 1e-9);
        else
            check_hit(yard, from, to, options.radius, &hit);
        clear += status == WEND_OK;
        stopped += status == WEND_BLOCKED && hit.fraction > 0;
    }
    REQUIRE(clear > 150 && stopped > 100, "%d were clear and %d stopped", clear, stopped);
    yard_free(yard);
}
END_TEST

// Each ray is cast just thinner and just thicker than its clearance.
START_TEST(sight_is_safe_and_errs_by_little) {
    test_yard* yard = yard_of(_i);
    const wendi_flight* flight = &yard->baked.level->flight;
    wendi_work work = {0};
    wendi_sight sight = wendi_sight_for(flight, 0, &work);
    uint64_t seed = 2;
    int32_t seen = 0;
    for (size_t i = 0; i < 2000; i++) {
        float reach = radii[i % COUNT_OF(radii)];
        test_point from = yard_point(yard, 2 * reach + 3, &seed),
                   to = far_end(yard, from, reach, &seed);
        double room = yard_clearance(yard, from, to) - WENDI_SKIN;
        sight.radius = (float)fmax(room + ROUNDING, 0);
        REQUIRE(!wendi_sees(&sight, lanes_of(from), lanes_of(to)), "ray %zu sees with room for %g",
                i, room);
        if (room < 0.03) continue;
        sight.radius = (float)(room - 0.03);
        REQUIRE(wendi_sees(&sight, lanes_of(from), lanes_of(to)),
                "ray %zu is blind with room for %g", i, room);
        seen++;
    }
    ck_assert_int_gt(seen, 300);
    yard_free(yard);
}
END_TEST

static wendi_voxel block_near_a_surface(const test_yard* yard, uint64_t* seed) {
    test_point point = yard_point(yard, 5, seed);
    wendi_voxel corner;
    for (size_t i = 0; i < 3; i++) corner.at[i] = (int32_t)fmin(point.at[i], YARD_SIDE - 1) & ~7;
    return corner;
}

START_TEST(clearances_are_the_distances_to_the_source) {
    test_yard* yard = yard_of(_i);
    const wendi_flight* flight = &yard->baked.level->flight;
    uint64_t seed = 3;
    for (int32_t i = 0; i < 10; i++) {
        wendi_voxel first = block_near_a_surface(yard, &seed);
        int32_t step = i < 7 ? 1 : 1 << (i - 6);
        for (size_t axis = 0; axis < 3; axis++)
            first.at[axis] = (first.at[axis] & -8 * step) + step / 2;
        float squares[WENDI_BLOCK_VOXELS], near[WENDI_BLOCK_VOXELS], reach = radii[i % 5 + 2];
        wendi_measure_clearances(flight, first, step, 100, squares, &(wendi_work){0});
        wendi_measure_clearances(flight, first, step, reach, near, &(wendi_work){0});
        for (int32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
            test_point centre;
            for (int32_t axis = 0; axis < 3; axis++)
                centre.at[axis] = first.at[axis] + step * (cell >> 3 * axis & 7) + 0.5;
            double distance = yard_clearance(yard, centre, centre);
            REQUIRE(fabs(sqrtf(squares[cell]) - distance) < ROUNDING &&
                        near[cell] == fminf(squares[cell], reach * reach),
                    "(%g, %g, %g) is %g away, not %g or, within %g, %g", centre.at[0], centre.at[1],
                    centre.at[2], distance, (double)sqrtf(squares[cell]), (double)reach,
                    (double)sqrtf(near[cell]));
        }
    }
    yard_free(yard);
}
END_TEST

// Each radius is within a bit or two of shutting some voxel.
START_TEST(open_voxels_agree_with_the_clearances) {
    test_yard* yard = yard_of(_i);
    const wendi_flight* flight = &yard->baked.level->flight;
    float slack = wendi_step_slack(flight), squares[WENDI_BLOCK_VOXELS];
    uint64_t seed = 4;
    for (int32_t i = 0; i < 200; i++) {
        wendi_voxel corner = block_near_a_surface(yard, &seed);
        wendi_measure_clearances(flight, corner, 1, 100, squares, &(wendi_work){0});
        float square = i % 4 ? squares[wendi_random_below(&seed, WENDI_BLOCK_VOXELS)] : 0;
        float radius = fmaxf(sqrtf(fmaxf(square - slack, 0)) - WENDI_SKIN, 0),
              reach = radius + WENDI_SKIN;
        wendi_block open = wendi_open_voxels(flight, corner, radius, &(wendi_work){0}),
                    expected = {{0}};
        for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
            if (squares[cell] - slack > reach * reach) wendi_block_add(&expected, cell);
        REQUIRE(wendi_blocks_equal(&open, &expected), "block %d differs at radius %g", i,
                (double)radius);
    }
    yard_free(yard);
}
END_TEST

START_TEST(the_worker_count_does_not_change_the_blob) {
    wend_baker_def def = {.struct_size = sizeof def};
    wendi_thread_pool_start(3, &def.jobs);
    test_yard *alone = yard_of(_i), *shared = yard_new((yard_kind)_i, (uint64_t)_i, &def);
    wendi_thread_pool_stop(&def.jobs);
    ck_assert(test_same_blob(alone->blob, shared->blob));
    yard_free(alone);
    yard_free(shared);
}
END_TEST

// The floor is just below the bounds, and a wall leaves a gap over it that is too low.
START_TEST(a_flier_keeps_clear_of_what_is_just_outside_the_bounds) {
    test_model model = model_new(1, 16);
    model_add_partition(&model, 1, -16.5);
    model_add_quad(&model, POINT(0, -12, -99), POINT(0, 99, -99), POINT(0, 99, 99),
                   POINT(0, -12, 99));
    test_world* world = world_new(&model);
    world_expect(world, POINT(-10, 0, 0), POINT(10, 0, 0), 1.2F, WEND_OK);
    world_expect(world, POINT(-10, 0, 0), POINT(10, 0, 0), 2.3F, WEND_UNREACHABLE);
    world_expect(world, POINT(-10, -15, 0), POINT(-10, 0, 0), 2, WEND_BAD_START);
    world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("exact solids");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_sweep_stops_at_its_first_contact, 0, SEEDS * YARD_KINDS);
    tcase_add_loop_test(tests, sight_is_safe_and_errs_by_little, 0, SEEDS * YARD_KINDS);
    tcase_add_loop_test(tests, clearances_are_the_distances_to_the_source, 0, SEEDS * YARD_KINDS);
    tcase_add_loop_test(tests, open_voxels_agree_with_the_clearances, 0, SEEDS * YARD_KINDS);
    tcase_add_loop_test(tests, the_worker_count_does_not_change_the_blob, 0, YARD_KINDS);
    tcase_add_test(tests, a_flier_keeps_clear_of_what_is_just_outside_the_bounds);
    return suite;
}
