// The floor under and nearest to a point, against a scan of the source triangles.
#include "platform/random.h"
#include "tests/support/source_triangles.h"
#include "tests/support/triangle_oracle.h"

#include <math.h>

#define STEP 0.4
// Covers the lattice's rounding.
#define SLACK 0.002

static triangle_soup soup;

static test_point widened(wend_vec3 point) {
    return (test_point){{point.x, point.y, point.z}};
}

static double distance_to(const wend_vec3 corners[3], wend_vec3 point) {
    test_triangle triangle = {{widened(corners[0]), widened(corners[1]), widened(corners[2])}};
    return oracle_point_to_triangle(widened(point), &triangle);
}

static wend_vec3 random_point(float reach, uint64_t* seed) {
    float at[3];
    for (uint32_t axis = 0; axis < 3; axis++) at[axis] = reach * (2 * wendi_random_unit(seed) - 1);
    return VEC3(at[0], at[1] + 4, at[2]);
}

static void expect_on_its_layer(const floors* level, wend_floor_point found) {
    double least = INFINITY;
    for (uint32_t i = 0; i < level->triangles.count; i++)
        if (level->triangles.items[i].id == found.layer)
            least = fmin(least, distance_to(level->triangles.items[i].points, found.point));
    REQUIRE(least < SLACK, VEC3_FORMAT " is %g from layer %u", VEC3_PARTS(found.point), least,
            found.layer);
}

// Sets `*is_close` if rounding could change the answer.
static double highest_under(wend_vec3 point, double drop, bool* is_close) {
    double best = -INFINITY;
    for (const wend_vec3* at = soup.corners; at < soup.corners + 3 * soup.count; at += 3) {
        double weights[3], total = 0, height = 0, inside = INFINITY;
        for (uint32_t k = 0; k < 3; k++) {
            wend_vec3 a = at[(k + 1) % 3], b = at[(k + 2) % 3];
            weights[k] =
                ((double)b.x - a.x) * (point.z - a.z) - ((double)b.z - a.z) * (point.x - a.x);
            total += weights[k];
        }
        for (uint32_t k = 0; k < 3; k++) {
            height += weights[k] / total * at[k].y;
            inside = fmin(inside, total < 0 ? -weights[k] : weights[k]);
        }
        double room = fmin(point.y + STEP - height, height - (point.y - drop));
        *is_close |= fabs(inside) < 0.01 || (inside > 0 && fabs(room) < 0.01);
        if (inside > 0 && room > 0) best = fmax(best, height);
    }
    return best;
}

START_TEST(the_floor_below_is_the_highest_in_reach) {
    uint64_t seed = (uint64_t)_i;
    soup.count = 0;
    soup_add_landscape(&soup, seed);
    floors* level = floors_of(&soup);
    uint32_t hits = 0, misses = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        wend_vec3 point = random_point(12, &seed);
        float drop = round % 2 ? INFINITY : 6 * wendi_random_unit(&seed);
        bool is_close = false;
        double height = highest_under(point, drop, &is_close);
        if (is_close) continue;
        wend_floor_point found = {.struct_size = sizeof found};
        REQUIRE_STATUS(wend_walk_floor_below(level->baked.level, point, drop, &found),
                       isinf(height) ? WEND_NOT_FOUND : WEND_OK);
        ++*(isinf(height) ? &misses : &hits);
        if (isinf(height)) continue;
        REQUIRE(distance_between(found.point, VEC3(point.x, height, point.z)) < 0.01,
                "under " VEC3_FORMAT " is %g, not %g", VEC3_PARTS(point), height,
                (double)found.point.y);
        expect_on_its_layer(level, found);
    }
    ck_assert(hits > 300 && misses > 300);
    floors_free(level);
}
END_TEST

START_TEST(the_nearest_floor_is_the_nearest_of_all) {
    uint64_t seed = (uint64_t)_i;
    soup.count = 0;
    soup_add_landscape(&soup, seed);
    floors* level = floors_of(&soup);
    for (uint32_t round = 0; round < 600; round++) {
        wend_vec3 point = random_point(round % 3 ? 12 : 200, &seed);
        double least = INFINITY;
        for (uint32_t i = 0; i < soup.count; i++)
            least = fmin(least, distance_to(&soup.corners[3 * i], point));
        wend_floor_point found = {.struct_size = sizeof found};
        float reach = round % 2 ? INFINITY : (float)(least + SLACK);
        REQUIRE_STATUS(wend_walk_nearest_floor(level->baked.level, point, reach, &found), WEND_OK);
        REQUIRE(fabs(distance_between(point, found.point) - least) < SLACK,
                "the floor is %g from " VEC3_FORMAT, least, VEC3_PARTS(point));
        expect_on_its_layer(level, found);
        if (least < SLACK) continue;
        REQUIRE_STATUS(
            wend_walk_nearest_floor(level->baked.level, point, (float)(least - SLACK), &found),
            WEND_NOT_FOUND);
    }
    floors_free(level);
}
END_TEST

START_TEST(a_point_of_the_floor_has_a_floor_under_it) {
    uint64_t seed = 5;
    soup.count = 0;
    soup_add_landscape(&soup, seed);
    floors* level = floors_of(&soup);
    for (uint32_t round = 0; round < 2000; round++) {
        wend_floor_point near = {.struct_size = sizeof near}, below = near;
        REQUIRE_STATUS(
            wend_walk_nearest_floor(level->baked.level, random_point(14, &seed), INFINITY, &near),
            WEND_OK);
        REQUIRE_STATUS(wend_walk_floor_below(level->baked.level, near.point, 0, &below), WEND_OK);
    }
    floors_free(level);
}
END_TEST

START_TEST(bad_queries_get_a_status) {
    wend_status (*query)(const wend_level*, wend_vec3, float, wend_floor_point*) =
        _i ? wend_walk_nearest_floor : wend_walk_floor_below;
    soup.count = 0;
    soup_add_rectangle(&soup, 0, 0, 2, 2, 0);
    floors* flat = floors_of(&soup);
    const wend_level* level = flat->baked.level;
    wend_floor_point found = {.struct_size = sizeof found}, unsized = {0};
    REQUIRE_STATUS(query(level, VEC3(2, 0, 2), 0, &found), WEND_OK);
    REQUIRE_STATUS(query(level, VEC3(2.01, 0, 2), 0, &found), WEND_NOT_FOUND);
    REQUIRE_STATUS(query(level, VEC3(-3e38, 3e38, 3e38), 1, &found), WEND_NOT_FOUND);
    REQUIRE_STATUS(query(level, VEC3(1, 3e38, 1), INFINITY, &found), WEND_OK);
    REQUIRE_STATUS(query(level, VEC3(1, NAN, 1), 1, &found), WEND_BAD_START);
    REQUIRE_STATUS(query(level, VEC3(INFINITY, 0, 1), 1, &found), WEND_BAD_START);
    REQUIRE_STATUS(query(level, VEC3(1, 0, 1), -1, &found), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(query(level, VEC3(1, 0, 1), NAN, &found), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(query(level, VEC3(1, 0, 1), 1, &unsized), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(query(level, VEC3(1, 0, 1), 1, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(query(NULL, VEC3(1, 0, 1), 1, &found), WEND_BAD_ARGUMENT);
    wend_level_unload(flat->baked.level);
    REQUIRE_STATUS(query(level, VEC3(1, 0, 1), 1, &found), WEND_STALE_LEVEL);
    floors_free(flat);
    test_scene space = test_scene_new(test_grid_new(4, 4, 4));
    REQUIRE_STATUS(query(space.baked.level, VEC3(1, 0, 1), 1, &found), WEND_NOT_BAKED);
    test_scene_free(&space);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("floor queries");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, the_floor_below_is_the_highest_in_reach, 0, 4);
    tcase_add_loop_test(tests, the_nearest_floor_is_the_nearest_of_all, 0, 4);
    tcase_add_test(tests, a_point_of_the_floor_has_a_floor_under_it);
    tcase_add_loop_test(tests, bad_queries_get_a_status, 0, 2);
    return suite;
}
