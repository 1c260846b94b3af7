// Floors that are taken as given: welding, winding, walls and seams.
#include "platform/random.h"
#include "tests/support/source_triangles.h"

#include <math.h>
#include <string.h>

static triangle_soup soup;

static void set_up(void) {
    memset(&soup, 0, sizeof soup);
}

static void expect_floors(double area, double wall_length, uint32_t layers) {
    floors* level = floors_of(&soup);
    ck_assert_double_eq_tol(level->area, area, 0.01);
    ck_assert_double_eq_tol(level->wall_length, wall_length, 0.02);
    ck_assert_uint_eq(level->baked.info.layers, layers);
    floors_free(level);
}

static void expect_the_same_bytes(test_blob expected) {
    test_blob found = soup_bake(&soup, NULL);
    ck_assert(test_same_blob(found, expected));
    free(found.bytes);
    free(expected.bytes);
}

// At many places and in many directions, since the welder sorts vertices into cells.
START_TEST(vertices_weld_within_a_thousandth) {
    uint64_t seed = 1;
    soup.flags = WEND_GROUND_KEEP_SEAMS;
    for (uint32_t round = 0; round < 100; round++) {
        float start = wendi_random_unit(&seed), gap = _i ? 0.0012F : 0.0009F;
        float way[3];
        for (uint32_t axis = 0; axis < 3; axis++) way[axis] = wendi_random_unit(&seed) - 0.5F;
        gap /= hypotf(hypotf(way[0], way[1]), way[2]);
        soup.count = 0;
        soup_add_rectangle(&soup, -3, -3, 1, 1, -1);
        soup_add_rectangle(&soup, start, start, 1, 1, start);
        soup_add_rectangle(&soup, start + 1 + gap * way[0], start + gap * way[2], 1, 1,
                           start + gap * way[1]);
        expect_floors(3, _i ? 12 : 10, _i ? 3 : 2);
    }
}
END_TEST

START_TEST(winding_and_order_do_not_matter) {
    uint64_t seed = (uint64_t)_i;
    soup_add_landscape(&soup, seed);
    test_blob expected = soup_bake(&soup, NULL);
    for (uint32_t i = 0; i < soup.count; i++) {
        wend_vec3* own = &soup.corners[3 * i];
        wend_vec3* other = &soup.corners[3 * wendi_random_below(&seed, soup.count)];
        wend_vec3 kept[3] = {own[0], own[1], own[2]};
        uint32_t first = wendi_random_below(&seed, 3), way = 1 + wendi_random_below(&seed, 2);
        memmove(own, other, sizeof kept);
        for (uint32_t k = 0; k < 3; k++) other[k] = kept[(first + way * k) % 3];
    }
    expect_the_same_bytes(expected);
}
END_TEST

START_TEST(repeated_and_zero_area_triangles_change_nothing) {
    soup_add_rectangle(&soup, 0, 0, 2, 2, 0);
    soup_add_rectangle(&soup, 2, 0, 2, 2, 0);
    test_blob expected = soup_bake(&soup, NULL);
    soup_add_rectangle(&soup, 0, 0, 2, 2, 0);
    soup_add_triangle(&soup, soup.corners[8], soup.corners[7], soup.corners[6]);
    soup_add_triangle(&soup, VEC3(2, 0, 0), VEC3(2, 0, 2), VEC3(2, 0, 2));
    soup_add_triangle(&soup, VEC3(2, 0, 0), VEC3(2, 0, 1), VEC3(2, 0, 2));
    soup_add_triangle(&soup, VEC3(1, 0, 1), VEC3(1, 0, 1), VEC3(1, 0, 1));
    expect_the_same_bytes(expected);
    expect_floors(8, 12, 1);
}
END_TEST

START_TEST(an_edge_of_three_triangles_is_a_wall) {
    soup_add_rectangle(&soup, 0, 0, 4, 4, 0);
    soup_add_rectangle(&soup, 4, 0, 4, 4, 0);
    soup_add_quad(&soup, VEC3(4, 0, 0), VEC3(4, 0, 4), VEC3(8, 3, 4), VEC3(8, 3, 0));
    expect_floors(48, 16 + 16 + 18, 3);
}
END_TEST

START_TEST(a_floor_that_folds_back_over_itself_ends_there) {
    soup_add_rectangle(&soup, 0, 0, 4, 4, 0);
    soup_add_quad(&soup, VEC3(0, 0, 0), VEC3(0, 0, 4), VEC3(4, 3, 4), VEC3(4, 3, 0));
    expect_floors(32, 16 + 18, 2);
}
END_TEST

START_TEST(floors_that_touch_at_a_vertex_stay_apart) {
    soup_add_rectangle(&soup, 0, 0, 2, 2, 0);
    soup_add_rectangle(&soup, 2, 2, 2, 2, 0);
    expect_floors(8, 16, 2);
    floors* level = floors_of(&soup);
    wend_floor_point found[2] = {{.struct_size = sizeof *found}, {.struct_size = sizeof *found}};
    REQUIRE_STATUS(wend_walk_floor_below(level->baked.level, VEC3(1.9999, 0, 1.9999), 0, &found[0]),
                   WEND_OK);
    REQUIRE_STATUS(wend_walk_floor_below(level->baked.level, VEC3(2.0001, 0, 2.0001), 0, &found[1]),
                   WEND_OK);
    ck_assert_uint_ne(found[0].layer, found[1].layer);
    floors_free(level);
}
END_TEST

// Both sides of the seam have vertices that the other lacks, and they miss it by a little.
START_TEST(t_junctions_join_unless_they_are_kept) {
    soup_add_rectangle(&soup, 0, 0, 4, 1, 0);
    soup_add_rectangle(&soup, 0, 1, 4, 3, 0);
    float miss = 0.0004F * (float)(_i - 1);
    soup_add_rectangle(&soup, 4 + miss, 0, 4, 2, 0);
    soup_add_rectangle(&soup, 4 + miss, 2, 4, 1, 0);
    soup_add_rectangle(&soup, 4 + miss, 3, 4, 1, 0);
    expect_floors(32, 24, 1);
    soup.flags = WEND_GROUND_KEEP_SEAMS;
    expect_floors(32, 32, 2);
    soup.flags = WEND_GROUND_CLOSE_SEAMS;
    expect_floors(32, 24, 1);
    ck_assert_str_eq(last_warning.message, "");
}
END_TEST

START_TEST(a_vertex_above_an_edge_is_no_seam) {
    soup_add_rectangle(&soup, 0, 0, 4, 4, 0);
    soup_add_rectangle(&soup, 4, 1, 2, 2, 0.01F);
    soup.flags = _i ? WEND_GROUND_KEEP_SEAMS : 0;
    expect_floors(20, 24, 2);
    ck_assert_str_eq(last_warning.message, "");
}
END_TEST

START_TEST(each_turn_of_a_spiral_joins_only_the_next) {
    soup_add_spiral(&soup);
    floors* level = floors_of(&soup);
    ck_assert_uint_eq(level->walls.count, 2 * SPIRAL_SEGMENTS + 2);
    ck_assert_uint_eq(level->baked.info.layers, level->connections.count + 1);
    ck_assert_uint_ge(level->connections.count, 1);
    ck_assert_uint_le(level->connections.count, 2);
    floors_free(level);
}
END_TEST

// The shapes must be those of `expected`, less `shift`.
static void expect_the_same_floors(const floors* expected, const double shift[3]) {
    floors* found = floors_of(&soup);
    ck_assert_uint_eq(found->triangles.count, expected->triangles.count);
    ck_assert_uint_eq(found->walls.count, expected->walls.count);
    for (uint32_t i = 0; i < 3 * expected->triangles.count; i++) {
        wend_vec3 corner = expected->triangles.items[i / 3].points[i % 3];
        double place[3] = {corner.x + shift[0], corner.y + shift[1], corner.z + shift[2]};
        wend_floor_point near = {.struct_size = sizeof near};
        REQUIRE_STATUS(wend_walk_nearest_floor(found->baked.level,
                                               wendi_level_point(&found->baked, place), 0.0005F,
                                               &near),
                       WEND_OK);
    }
    ck_assert_double_eq_tol(found->area, expected->area, 0.01);
    floors_free(found);
}

START_TEST(a_level_is_the_same_wherever_it_lies) {
    static const double shifts[][3] = {
        {0, -3.01, 0}, {3000, 0, -2000}, {1e7, -2e6, 3e7}, {-1e10, 1e9, 5}};
    const double* shift = shifts[_i];
    soup_add_landscape(&soup, 1);
    floors* expected = floors_of(&soup);
    const double transform[12] = {1, 0, 0, shift[0], 0, 1, 0, shift[1], 0, 0, 1, shift[2]};
    soup.transform = transform;
    expect_the_same_floors(expected, shift);
    floors_free(expected);
}
END_TEST

START_TEST(stray_geometry_changes_nothing) {
    static const float distances[] = {1e5F, -1e7F, 1e12F};
    soup_add_landscape(&soup, 1);
    floors* expected = floors_of(&soup);
    soup_add_triangle(&soup, VEC3(distances[_i], 0, 0), VEC3(distances[_i], 0, 1),
                      VEC3(distances[_i] + 1, 0, 0));
    expect_the_same_floors(expected, (const double[3]){0});
    floors_free(expected);
}
END_TEST

START_TEST(z_may_be_up) {
    soup_add_landscape(&soup, 2);
    floors* upright = floors_of(&soup);
    soup.transform = (const double[12]){0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    soup.up_axis = 2;
    expect_floors(upright->area, upright->wall_length, upright->baked.info.layers);
    floors* turned = floors_of(&soup);
    wend_floor_point found = {.struct_size = sizeof found};
    REQUIRE_STATUS(wend_walk_floor_below(turned->baked.level, VEC3(0, -3, 3), 2, &found), WEND_OK);
    ck_assert_double_lt(distance_between(found.point, VEC3(0, -3, 1.5)), 0.001);
    floors_free(turned);
    floors_free(upright);
}
END_TEST

START_TEST(a_level_with_no_floor_names_the_up_axis) {
    soup_add_rectangle(&soup, 0, 0, 4, 4, 0);
    wend_baker_def def = {.struct_size = sizeof def, .up_axis = 2};
    wend_baker* baker = NULL;
    wend_error error = {0};
    const void* bytes = NULL;
    size_t size = 0;
    REQUIRE_STATUS(wend_baker_create(&def, &baker, &error), WEND_OK);
    REQUIRE_STATUS(soup_set_ground(&soup, baker, &error), WEND_OK);
    REQUIRE_STATUS(soup_add_to_baker(&soup, baker, &error), WEND_OK);
    REQUIRE_STATUS(wend_baker_bake(baker, &bytes, &size, &error), WEND_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "up axis"));
    wend_baker_destroy(baker);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("surface");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, vertices_weld_within_a_thousandth, 0, 2);
    tcase_add_loop_test(tests, winding_and_order_do_not_matter, 0, 3);
    tcase_add_test(tests, repeated_and_zero_area_triangles_change_nothing);
    tcase_add_test(tests, an_edge_of_three_triangles_is_a_wall);
    tcase_add_test(tests, a_floor_that_folds_back_over_itself_ends_there);
    tcase_add_test(tests, floors_that_touch_at_a_vertex_stay_apart);
    tcase_add_loop_test(tests, t_junctions_join_unless_they_are_kept, 0, 3);
    tcase_add_loop_test(tests, a_vertex_above_an_edge_is_no_seam, 0, 2);
    tcase_add_test(tests, each_turn_of_a_spiral_joins_only_the_next);
    tcase_add_loop_test(tests, a_level_is_the_same_wherever_it_lies, 0, 4);
    tcase_add_loop_test(tests, stray_geometry_changes_nothing, 0, 3);
    tcase_add_test(tests, z_may_be_up);
    tcase_add_test(tests, a_level_with_no_floor_names_the_up_axis);
    return suite;
}
