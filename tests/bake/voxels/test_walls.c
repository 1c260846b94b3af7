// Nothing leaks through a wall, however thin it is and wherever it lies.
#include "tests/support/geometry_oracle.h"
#include "tests/support/world.h"

#include <math.h>

// The two places are both free, and apart.
static void require_sealed(const test_model* model, test_point one, test_point other) {
    test_world* world = world_new(model);
    world_expect(world, one, other, 0, WEND_UNREACHABLE);
    test_query query = world_query(world, one, other, 0);
    REQUIRE_STATUS(wend_fly_raycast(world->baked.level, query.start, query.goal, NULL, NULL),
                   WEND_BLOCKED);
    world_free(world);
}

static test_model small_room(void) {
    test_model model = model_new(0.3F, 4.8);
    model_add_room(&model, POINT(-1.5, -1, -2), POINT(1.5, 1, 2));
    return model;
}

START_TEST(a_room_is_sealed_at_any_angle) {
    for (uint64_t number = 0; number < 40; number++) {
        uint64_t seed = number;
        test_model model = small_room();
        model_jostle(&model, number % 4 != 0, &seed);
        require_sealed(&model, POINT(0, 0, 0), POINT(0, 3, 0));
    }
}
END_TEST

START_TEST(a_room_is_sealed_far_from_the_origin) {
    static const double distances[] = {1e3, -3e4, 1e6, -1e8, 1e10};
    uint64_t seed = 1;
    for (int32_t i = 0; i < 2 * COUNT_OF(distances); i++) {
        test_model model = small_room();
        model.reach *= i % 2;
        double far = distances[i / 2];
        model_jostle(&model, true, &seed);
        model_move(&model, POINT(far, -far / 3, far / 7));
        require_sealed(&model, POINT(0, 0, 0), POINT(0, 1.6, 0));
    }
}
END_TEST

START_TEST(a_wall_on_or_beside_a_lattice_plane_holds) {
    static const float sizes[] = {1, 0.1F};
    static const double offsets[] = {0, 1e-30, -1e-7, 1, 4, -3.9999995, 0.5};
    for (int32_t i = 0; i < 3 * COUNT_OF(sizes) * COUNT_OF(offsets); i++) {
        int32_t axis = i % 3;
        float size = sizes[i / 3 % 2];
        test_model model = model_new(size, 8.0 * size);
        model_add_partition(&model, axis, offsets[i / 6] * size);
        test_point one = {{0}}, other = {{0}};
        one.at[axis] = -6.5 * size;
        other.at[axis] = 6.5 * size;
        require_sealed(&model, one, other);
    }
}
END_TEST

// The plane x + slope_y y + slope_z z = 0, which runs through lattice edges or corners.
START_TEST(a_wall_through_lattice_edges_and_corners_holds) {
    for (int32_t slope_y = -2; slope_y <= 2; slope_y++) {
        for (int32_t slope_z = -1; slope_z <= 2; slope_z++) {
            test_model model = model_new(1, 8);
            double sum = 16.0 * (slope_y + slope_z), difference = 16.0 * (slope_y - slope_z);
            model_add_quad(&model, POINT(sum, -16, -16), POINT(difference, -16, 16),
                           POINT(-sum, 16, 16), POINT(-difference, 16, -16));
            require_sealed(&model, POINT(3.5, 3.0 * slope_y, 3.0 * slope_z),
                           POINT(-3.5, -3.0 * slope_y, -3.0 * slope_z));
        }
    }
}
END_TEST

START_TEST(a_wall_of_slivers_holds) {
    for (uint64_t number = 0; number < 8; number++) {
        uint64_t seed = number;
        test_model model = model_new(1, 8);
        model_jostle(&model, number > 0, &seed);
        for (double y = -16; y < 16;) {
            double next = y + (model.triangle_count % 4 ? 1e-5 : random_between(&seed, 0.2, 0.6));
            model_add_quad(&model, POINT(0, y, -900), POINT(0, next, -900), POINT(0, next, 900),
                           POINT(0, y, 900));
            y = next;
        }
        require_sealed(&model, POINT(-4, 0, 0), POINT(4, 0, 0));
    }
}
END_TEST

START_TEST(a_wall_far_larger_than_the_bounds_holds) {
    for (uint64_t number = 0; number < 6; number++) {
        uint64_t seed = number;
        test_model model = model_new(1, 8);
        model_jostle(&model, number > 0, &seed);
        double far = pow(10, 4.0 + (double)number);
        model_add_triangle(&model, POINT(0, -far, -far), POINT(0, far, -far), POINT(0, 0, far));
        require_sealed(&model, POINT(-4, 0, 0), POINT(4, 0, 0));
    }
}
END_TEST

START_TEST(every_point_of_every_triangle_is_blocked) {
    for (uint64_t number = 0; number < 8; number++) {
        uint64_t seed = number;
        test_model model = model_new(0.25F, 0);
        model_jostle(&model, number % 2, &seed);
        model_add_litter(&model, 36, 4, &seed);
        test_world* world = world_new(&model);
        for (size_t i = 0; i < 100 * model.triangle_count; i++) {
            const test_point* corners = model.triangles[i / 100].corners;
            double u = (double)(i % 10) / 9, v = (double)(i % 100 - i % 10) / 90;
            test_point on =
                oracle_between(oracle_between(corners[0], corners[1], u), corners[2], v);
            wend_vec3 place = world_place(world, on);
            // The radius makes up for rounding the point to floats.
            wend_fly_options options = {.struct_size = sizeof options, .radius = 1e-5F};
            REQUIRE(wend_fly_raycast(world->baked.level, place, place, &options, NULL) ==
                        WEND_BLOCKED,
                    "scene %d, triangle %zu is free at " VEC3_FORMAT, (int32_t)number, i / 100,
                    VEC3_PARTS(place));
        }
        world_free(world);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh walls");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_room_is_sealed_at_any_angle);
    tcase_add_test(tests, a_room_is_sealed_far_from_the_origin);
    tcase_add_test(tests, a_wall_on_or_beside_a_lattice_plane_holds);
    tcase_add_test(tests, a_wall_through_lattice_edges_and_corners_holds);
    tcase_add_test(tests, a_wall_of_slivers_holds);
    tcase_add_test(tests, a_wall_far_larger_than_the_bounds_holds);
    tcase_add_test(tests, every_point_of_every_triangle_is_blocked);
    return suite;
}
