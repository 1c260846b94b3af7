// Seeded levels against exact distances to their triangles, and the real levels.
#include "bake/import/areas.h"
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "tests/bake/surface/site.h"

#include <math.h>
#include <stdio.h>

static double up_to(uint64_t* seed, double most) {
    return most * wendi_random_unit(seed);
}

// Pillars and sheets of no thickness, at any angle or on a grid.
static site* scatter_walls(uint64_t* seed, bool is_aligned) {
    site* s = new_site();
    add_floor(s, 0, 0, 24, 24, 0);
    for (int32_t i = 0; i < 40; i++) {
        double at[4] = {up_to(seed, 20), up_to(seed, 20), up_to(seed, 4), up_to(seed, 4)};
        for (size_t k = 0; k < 4 && is_aligned; k++) at[k] = floor(at[k] * 2) / 2;
        double x = at[0], z = at[1];
        if (i % 2)
            add_block(s, AT(x, 0, z), AT(x + at[2], 3, z + at[3]), is_aligned ? 0 : up_to(seed, 3));
        else
            add_quad(s, AT(x, 0, z + 2), AT(x + at[2], 0, z + at[3]), AT(x + at[2], 3, z + at[3]),
                     AT(x, 3, z + 2));
    }
    return s;
}

static test_point pulled_in(const test_triangle* triangle, size_t corner) {
    test_point point = triangle->corners[corner];
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t k = 0; k < 3; k++)
            point.at[axis] +=
                (triangle->corners[k].at[axis] - triangle->corners[corner].at[axis]) * 1e-3;
    point.at[1] += 1;
    return point;
}

// Whether walls lie close by in all but a few directions.
static bool is_walled_in(const site* s, test_point point) {
    int32_t open = 0;
    for (int32_t i = 0; i < 16; i++) {
        test_point to = AT(point.at[0] + cos(i * 0.3927), 1, point.at[2] + sin(i * 0.3927));
        open += oracle_segment_to_triangles(point, to, s->level, s->level_count, 1) > 1e-9;
    }
    return open <= 2;
}

START_TEST(no_floor_crosses_a_wall_and_none_is_missing) {
    uint64_t seed = (uint64_t)_i;
    site* s = scatter_walls(&seed, _i % 3 == 0);
    bake_site(s);
    for (size_t i = 0; i < 3 * s->floor_count; i++) {
        test_point from = pulled_in(&s->floors[i / 3], i % 3),
                   to = pulled_in(&s->floors[i / 3], (i + 1) % 3);
        REQUIRE(oracle_segment_to_triangles(from, to, s->level, s->level_count, 1) > 1e-10,
                "the edge from (%g, %g) to (%g, %g) meets a wall", from.at[0], from.at[2], to.at[0],
                to.at[2]);
    }
    for (int32_t i = 0; i < 2000; i++) {
        test_point waist = AT(0.5 + up_to(&seed, 23), 1, 0.5 + up_to(&seed, 23));
        test_point sky = AT(waist.at[0], 9, waist.at[2]), foot = AT(waist.at[0], 0, waist.at[2]);
        double gap = oracle_segment_to_triangles(waist, sky, s->level, s->level_count, 1);
        // An island that is narrower than a foot is dropped.
        REQUIRE(has_floor(s, foot) ? gap > 0 : gap < 0.018 || is_walled_in(s, waist),
                "(%g, %g) is %g from a wall", foot.at[0], foot.at[2], gap);
    }
}
END_TEST

static double hill(double x, double z, double phase) {
    return sin(x / 2 + phase) * cos(z / 3) + 0.1 * sin(1.5 * z);
}

START_TEST(heights_follow_hills) {
    site* s = new_site();
    for (int32_t x = 0; x < 30; x++)
        for (int32_t z = 0; z < 30; z++)
            add_quad(s, AT(x, hill(x, z, _i), z), AT(x, hill(x, z + 1, _i), z + 1),
                     AT(x + 1, hill(x + 1, z + 1, _i), z + 1), AT(x + 1, hill(x + 1, z, _i), z));
    bake_site(s);
    ck_assert_uint_eq(s->piece_count, 1);
    ck_assert_uint_lt(s->floor_count, s->level_count / 2);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 500; i++) {
        test_point point = AT(up_to(&seed, 29.8), 0, up_to(&seed, 29.8));
        ck_assert_int_ge(floor_near(s, point, 2, &point.at[1]), 0);
        ck_assert_double_le(oracle_segment_to_triangles(point, point, s->level, s->level_count, 1),
                            0.15);
    }
}
END_TEST

// Heaps of ramps and slabs make ledges, slits and spirals. Loading checks that the mesh is sound.
START_TEST(rubble_bakes_the_same_in_any_order_on_any_threads) {
    uint64_t seed = (uint64_t)_i;
    site* s = new_site();
    s->ground.agent_height = 0.5F + (float)up_to(&seed, 1.5);
    s->ground.step_height = 0.05F + (float)up_to(&seed, 0.4);
    s->ground.slope_degrees = 30 + (float)up_to(&seed, 50);
    for (int32_t i = 0; i < 150; i++) {
        double x = up_to(&seed, 12), y = up_to(&seed, 5), z = up_to(&seed, 12),
               rise = up_to(&seed, 2);
        if (i % 3)
            add_quad(s, AT(x, y, z), AT(x - 1, y + up_to(&seed, 1), z + 3),
                     AT(x + 2, y + rise, z + 4), AT(x + 3, y + rise, z));
        else
            add_block(s, AT(x, y, z), AT(x + 3, y + rise, z + 2), up_to(&seed, 3));
    }
    bake_site(s);
    uint64_t expected = s->blob_hash;
    for (size_t i = 1; i < s->level_count; i++) {
        size_t other = wendi_random_below(&seed, (uint32_t)i + 1);
        test_triangle moved = s->level[i];
        s->level[i] = s->level[other];
        s->level[other] = moved;
    }
    wendi_thread_pool_start(3, &s->host.jobs);
    bake_site(s);
    wendi_thread_pool_stop(&s->host.jobs);
    ck_assert_uint_eq(s->blob_hash, expected);
}
END_TEST

static const struct {
    const char* name;
    float height, step;
    uint32_t up_axis;
} real_levels[] = {
    {"dungeon.obj", 2, 0.9F, 1},          {"nav_test.obj", 2, 0.9F, 1},
    {"undulating.obj", 2, 0.9F, 1},       {"dutility.obj", 15, 4.5F, 1},
    {"institute.obj", 15, 4.5F, 1},       {"alphacorp.obj", 15, 4.5F, 1},
    {"zdm2.glb", 1.8F, 0.4F, 1},          {"tower-big.glb", 0.4F, 0.15F, 1},
    {"dm6.fbx", 1.2F, 0.4F, 1},           {"parking_garage.dae", 1.8F, 0.4F, 2},
    {"floor_is_lava.ply", 0.4F, 0.1F, 2}, {"multi_level_u_stair.obj", 1.8F, 0.4F, 2}};

START_TEST(a_real_level_bakes) {
    site* s = new_site();
    s->ground.agent_height = real_levels[_i].height;
    s->ground.step_height = real_levels[_i].step;
    s->host.up_axis = real_levels[_i].up_axis;
    char path[1024];
    snprintf(path, sizeof path, "%s/data/levels/%s", WEND_SHARED_DIR, real_levels[_i].name);
    wendi_mesh_file file;
    wend_baker* baker = open_baker(s);
    REQUIRE_STATUS(wendi_mesh_file_read(path, &file, NULL), WEND_OK);
    REQUIRE_STATUS(
        wendi_mesh_file_add(&file, WENDI_IDENTITY.m, &(wendi_mesh_areas){0}, baker, NULL), WEND_OK);
    wendi_mesh_file_free(&file);
    REQUIRE(bake_with(s, baker) == WEND_OK, "%s: %s", path, s->error.message);
    ck_assert_uint_gt(s->floor_count, s->piece_count);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random floors");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, no_floor_crosses_a_wall_and_none_is_missing, 0, test_sample(24));
    tcase_add_loop_test(tests, heights_follow_hills, 0, 3);
    tcase_add_loop_test(tests, rubble_bakes_the_same_in_any_order_on_any_threads, 0, 30);
    if (test_has_shared("the floors of real levels"))
        tcase_add_loop_test(tests, a_real_level_bakes, 0, test_sample(COUNT_OF(real_levels)));
    return suite;
}
