// Small levels whose floors are known. The agent is the default: 1.8 tall, with a step of 0.4.
#include "tests/bake/surface/site.h"

#include <math.h>

static double height_error(const site* s, test_point point) {
    double height = INFINITY;
    floor_near(s, point, 1, &height);
    return fabs(height - point.at[1]);
}

START_TEST(nothing_is_shrunk_by_a_radius) {
    site* s = new_site();
    add_floor(s, 0, 0, 40, 40, 0);
    add_block(s, AT(10, 0, 10), AT(12, 3, 13), 0);
    bake_site(s);
    // Floors keep 1/1024 of the height from the walls, which are 10 long.
    ck_assert_double_eq_tol(floor_area(s, -1, 1), 40 * 40 - 6 - 10 * 1.8 / 1024, 1e-3);
    ck_assert_double_eq_tol(floor_area(s, 2, 4), 6, 1e-6);
    ck_assert_uint_eq(s->wall_count, 12);
}
END_TEST

START_TEST(a_kerb_joins_up_to_the_step_height) {
    const double heights[] = {0.05, 0.2, 0.4, 0.42, 1};
    site* s = new_site();
    add_floor(s, 0, 0, 30, 10, 0);
    add_block(s, AT(15.03, 0, 0), AT(30, heights[_i], 10), 0);
    bake_site(s);
    ck_assert(are_connected(s, AT(2, 0, 5), AT(28, heights[_i], 5)) == (heights[_i] <= 0.4));
    for (int32_t x = 1; x < 30; x++)
        if (x != 15) ck_assert_double_le(height_error(s, AT(x, x > 15 ? heights[_i] : 0, 5)), 0.1);
}
END_TEST

// As solid steps, and as bare treads.
START_TEST(stairs_join_and_keep_their_heights) {
    site* s = new_site();
    add_floor(s, 0, 0, 5, 3, 0);
    for (int32_t i = 0; i < 15; i++) {
        double from = 5 + 0.28 * i, to = i < 14 ? from + 0.28 : 14, top = 0.2 * (i + 1);
        if (_i)
            add_floor(s, from, 0, to, 3, top);
        else
            add_block(s, AT(from, 0, 0), AT(to, top, 3), 0);
    }
    bake_site(s);
    ck_assert(are_connected(s, AT(1, 0, 1), AT(13, 3, 1)));
    for (int32_t i = 0; i < 15; i++)
        ck_assert_double_le(height_error(s, AT(5.14 + 0.28 * i, 0.2 * (i + 1), 1.5)), 0.3);
    ck_assert_uint_le(s->floor_count, 30);
}
END_TEST

START_TEST(a_ramp_needs_no_step_and_obeys_the_slope_limit) {
    const double degrees[] = {10, 30, 45, 47};
    double top = 4 * tan(degrees[_i] * acos(-1) / 180);
    site* s = new_site();
    s->ground.step_height = 0.01F;
    add_floor(s, 0, 0, 4, 3, 0);
    add_quad(s, AT(4, 0, 0), AT(4, 0, 3), AT(8, top, 3), AT(8, top, 0));
    add_floor(s, 8, 0, 12, 3, top);
    bake_site(s);
    ck_assert(are_connected(s, AT(1, 0, 1), AT(11, top, 1)) == (degrees[_i] <= 45));
    if (degrees[_i] <= 45) ck_assert_double_le(height_error(s, AT(6, top / 2, 1)), 0.1);
}
END_TEST

START_TEST(a_low_beam_is_a_wall) {
    double gap = _i ? 1.8 : 1.75;
    site* s = new_site();
    add_floor(s, 0, 0, 10, 4, 0);
    add_block(s, AT(4, gap, 0), AT(5, 3, 4), 0);
    bake_site(s);
    ck_assert(are_connected(s, AT(1, 0, 2), AT(9, 0, 2)) == _i);
}
END_TEST

START_TEST(a_closed_solid_has_no_floor_inside) {
    site* s = new_site();
    add_floor(s, 0, 0, 20, 20, 0);
    add_block(s, AT(5, _i == 1 ? -1 : 0, 5), AT(12, 5, 12), 0.3);
    if (_i == 2) flip_triangle(s, 6), flip_triangle(s, 9);
    if (_i == 3) add_block(s, AT(7, 0, 7), AT(10, 1, 10), 0);
    bake_site(s);
    ck_assert(has_floor(s, AT(8, 5, 8)) && has_floor(s, AT(1, 0, 1)));
    ck_assert_uint_eq(s->piece_count, 2);
}
END_TEST

START_TEST(a_box_has_no_floor_inside) {
    site* s = new_site();
    add_floor(s, 0, 0, 20, 20, 0);
    wend_box_def box = {.struct_size = sizeof box, .min = {-1, -1, 5}, .max = {12, 5, 12}};
    wend_baker* baker = open_baker(s);
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_OK);
    REQUIRE_STATUS(bake_with(s, baker), WEND_OK);
    ck_assert(has_floor(s, AT(8, 5, 8)) && !has_floor(s, AT(8, 0, 8)));
}
END_TEST

// Of so many triangles that its edges are matched in parts. One that is missing opens it.
START_TEST(a_finely_divided_solid_has_no_floor_inside) {
    enum { STEPS = 76, FACE = 2 * STEPS * STEPS, COUNT = 6 * FACE };
    static const uint32_t square[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static const float low[3] = {5, -1, 5};
    site* s = new_site();
    add_floor(s, 0, 0, 20, 20, 0);
    float(*corners)[3] = test_allocate(3 * (size_t)COUNT * sizeof *corners);
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        uint32_t face = i / (3 * FACE), cell = i / 6 % (STEPS * STEPS), is_high = face % 2;
        const uint32_t steps[3] = {is_high * STEPS, cell / STEPS + square[i % 6][!is_high],
                                   cell % STEPS + square[i % 6][is_high]};
        for (uint32_t k = 0; k < 3; k++)
            corners[i][(face / 2 + k) % 3] = low[(face / 2 + k) % 3] + (float)steps[k] / 16;
    }
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 3 * (size_t)(COUNT - _i),
                          .triangle_count = (size_t)(COUNT - _i)};
    wend_baker* baker = open_baker(s);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    REQUIRE_STATUS(bake_with(s, baker), WEND_OK);
    ck_assert_int_eq(has_floor(s, AT(7, 0, 7)), _i);
    ck_assert(has_floor(s, AT(7, 3.75, 7)) && has_floor(s, AT(2, 0, 2)));
    free(corners);
}
END_TEST

// With faces that point in, as a hollow in a solid, and with faces that point out.
START_TEST(a_closed_room_has_floor_round_its_furniture) {
    site* s = new_site();
    add_block(s, AT(0, 0, 0), AT(10, 6, 10), 0);
    for (size_t i = 0; i < 12 && _i < 2; i++) flip_triangle(s, i);
    if (_i == 1) add_block(s, AT(-1, -1, -1), AT(11, 7, 11), 0);
    add_block(s, AT(4, 0, 4), AT(7, 3, 7), 0);
    bake_site(s);
    ck_assert(are_connected(s, AT(1, 0, 1), AT(9, 0, 9)));
    ck_assert(has_floor(s, AT(5, 3, 5)) && !has_floor(s, AT(5, 0, 5)));
}
END_TEST

START_TEST(a_dirty_floor_is_one_floor) {
    site* s = new_site();
    for (int32_t x = 0; x < 10; x++)
        for (int32_t z = 0; z < 10; z++) {
            add_floor(s, x, z, x + 0.995, z + 1.01, 0.002 * ((x + z) % 3));
            flip_triangle(s, s->level_count - 1 - (size_t)(x % 2));
            add_quad(s, AT(x, 0, z), AT(x, 1, z), AT(x, 2, z), AT(x, 2, z));
        }
    bake_site(s);
    ck_assert_uint_eq(s->piece_count, 1);
    ck_assert_double_ge(floor_area(s, -1, 1), 9.7 * 9.7);
    ck_assert_uint_le(s->wall_count, 8);
}
END_TEST

static test_point on_spiral(double turns, double radius, double height) {
    return AT(radius * cos(turns * 2 * acos(-1)), height, radius * sin(turns * 2 * acos(-1)));
}

// Round a well, and with treads that meet at the axis.
START_TEST(each_turn_of_a_spiral_joins_only_the_next) {
    enum { STEPS = 16 };
    site* s = new_site();
    double inner = _i ? 0 : 1, rise = 0.15;
    for (int32_t i = 0; i < 2 * STEPS; i++) {
        double from = (double)i / STEPS, to = (i + 1.0) / STEPS, y = rise * i;
        add_quad(s, on_spiral(from, inner, y), on_spiral(to, inner, y), on_spiral(to, 3, y),
                 on_spiral(from, 3, y));
    }
    bake_site(s);
    for (int32_t i = 0; i < 2 * STEPS; i++) {
        test_point middle = on_spiral((i + 0.5) / STEPS, 2, rise * i);
        ck_assert(are_connected(s, on_spiral(0.5 / STEPS, 2, 0), middle));
        ck_assert_double_le(height_error(s, middle), 0.25);
    }
    // A triangle that joined two turns would span a turn's height.
    for (size_t i = 0; i < 3 * s->floor_count; i++) {
        const test_point* at = s->floors[i / 3].corners;
        ck_assert_double_lt(fabs(at[i % 3].at[1] - at[(i + 1) % 3].at[1]), rise * STEPS / 2);
    }
}
END_TEST

static void add_slope(site* s, double x, double y, double z) {
    add_quad(s, AT(x, y, z), AT(x, y + 0.5, z + 8), AT(x + 8, y + 3.5, z + 8), AT(x + 8, y + 3, z));
    add_block(s, AT(x + 3, y, z + 3), AT(x + 5, y + 6, z + 4), 0);
}

// Just below zero, across it, and very far from it.
START_TEST(the_surface_moves_with_the_level) {
    const test_point offsets[] = {AT(-8.25, -6.25, -8.25), AT(-4.125, -1.75, -3),
                                  AT(1e6, -5e5, 2e6)};
    site* s = new_site();
    add_slope(s, 0, 0, 0);
    bake_site(s);
    test_triangle expected[64];
    size_t count = s->floor_count;
    ck_assert_uint_le(count, COUNT_OF(expected));
    for (size_t i = 0; i < count; i++) expected[i] = s->floors[i];
    const double* by = offsets[_i].at;
    s = new_site();
    add_slope(s, by[0], by[1], by[2]);
    bake_site(s);
    ck_assert_uint_eq(s->floor_count, count);
    for (size_t i = 0; i < 9 * count; i++)
        ck_assert_double_eq_tol(s->floors[i / 9].corners[i / 3 % 3].at[i % 3] - by[i % 3],
                                expected[i / 9].corners[i / 3 % 3].at[i % 3], 1e-4);
}
END_TEST

START_TEST(stray_geometry_changes_nothing) {
    site* s = new_site();
    add_slope(s, 0, 0, 0);
    bake_site(s);
    uint64_t expected = s->blob_hash;
    add_floor(s, 1e7, 1e7, 1e7 + 8, 1e7 + 8, -1e6);
    bake_site(s);
    ck_assert_uint_eq(s->blob_hash, expected);
}
END_TEST

START_TEST(bounds_cut_the_floor) {
    site* s = new_site();
    s->ground = (wend_ground_def){
        .struct_size = sizeof s->ground, .bounds_min = {0, -1, 0}, .bounds_max = {20, 1, 10}};
    add_floor(s, -1e6, -1e6, 1e6, 1e6, 0);
    add_floor(s, 0, 0, 10, 10, 3);
    add_floor(s, 10, 0, 20, 10, 1.5);
    bake_site(s);
    ck_assert_double_eq_tol(floor_area(s, -9, 9), 100 - 10 * 1.8 / 1024, 1e-3);
}
END_TEST

START_TEST(slanting_walls_have_few_vertices) {
    site* s = new_site();
    add_block(s, AT(0, 0, 0), AT(30, 1, 20), 0.02 + 0.1 * _i);
    bake_site(s);
    ck_assert_uint_le(s->wall_count, 4);
    ck_assert_double_eq_tol(floor_area(s, 0.5, 2), 600, 0.01);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("floor scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, nothing_is_shrunk_by_a_radius);
    tcase_add_loop_test(tests, a_kerb_joins_up_to_the_step_height, 0, 5);
    tcase_add_loop_test(tests, stairs_join_and_keep_their_heights, 0, 2);
    tcase_add_loop_test(tests, a_ramp_needs_no_step_and_obeys_the_slope_limit, 0, 4);
    tcase_add_loop_test(tests, a_low_beam_is_a_wall, 0, 2);
    tcase_add_loop_test(tests, a_closed_solid_has_no_floor_inside, 0, 4);
    tcase_add_loop_test(tests, a_finely_divided_solid_has_no_floor_inside, 0, 2);
    tcase_add_test(tests, a_box_has_no_floor_inside);
    tcase_add_loop_test(tests, a_closed_room_has_floor_round_its_furniture, 0, 3);
    tcase_add_test(tests, a_dirty_floor_is_one_floor);
    tcase_add_loop_test(tests, each_turn_of_a_spiral_joins_only_the_next, 0, 2);
    tcase_add_loop_test(tests, the_surface_moves_with_the_level, 0, 3);
    tcase_add_test(tests, stray_geometry_changes_nothing);
    tcase_add_test(tests, bounds_cut_the_floor);
    tcase_add_loop_test(tests, slanting_walls_have_few_vertices, 0, 16);
    return suite;
}
