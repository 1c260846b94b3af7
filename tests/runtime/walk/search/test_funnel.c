// What the funnel proves clear from its own corners must be clear.
#include "tests/runtime/course.h"
#include "tests/runtime/yard.h"

#include <wend/host.h>

// A T-junction leaves a wall of no width along x = 0, from its tip at the origin to z = 4.
static course* bake_thin_wall(void) {
    static const float boxes[5][4] = {
        {-4, 0, 0, 4}, {0, 0, 4, 3.5F}, {0, 3.5F, 4, 4}, {-4, -4, 0, 0}, {0, -4, 4, 0}};
    course* site = course_new();
    for (uint32_t i = 0; i < 5; i++) {
        const float* box = boxes[i];
        course_add_quad(site, VEC3(box[0], 0, box[1]), VEC3(box[0], 0, box[3]),
                        VEC3(box[2], 0, box[3]), VEC3(box[2], 0, box[1]));
    }
    course_bake(site);
    return site;
}

// The course's oracle joins sides that have the same ends, so it may not see this wall.
static void expect_round_the_tip(course* site, wend_vec3 start, wend_vec3 goal) {
    course_length(site, start, goal);
    for (uint32_t i = 1; i < site->path.point_count; i++) {
        wend_vec3 a = site->points[i - 1], b = site->points[i];
        if ((a.x < 0) == (b.x < 0)) continue;
        float z = a.z + (b.z - a.z) * a.x / (a.x - b.x);
        REQUIRE(z < FIT_TOLERANCE - site->options.radius, "the path crosses the wall at %g", z);
    }
}

static float between(uint64_t* seed, float low, float high) {
    return low + (high - low) * wendi_random_unit(seed);
}

// Obstacles mark the wall's faces, and the wide disk of a mark can hide the tip's narrow one.
START_TEST(a_way_with_clearance_goes_round_the_tip_of_a_thin_wall) {
    enum { OBSTACLES = 3 };
    static const polygon shapes[OBSTACLES] = {{{0.65, 0.15, 1, 0, 1, 0.2}, 3},
                                              {{0.03, -0.18, -0.24, -0.22, -0.1, -0.8}, 3},
                                              {{-0.3, 0.24, -0.9, 0.5, -0.9, -0.3}, 3}};
    course* site = bake_thin_wall();
    wend_overlay* overlay = NULL;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, site->level, NULL, &overlay, NULL), WEND_OK);
    site->options.overlay = overlay;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 300; round++) {
        wend_handle handles[OBSTACLES];
        for (uint32_t i = 0; i < OBSTACLES; i++) {
            polygon shape = shapes[i];
            for (uint32_t k = 0; k < 2 * shape.count; k++)
                shape.points[k] += between(&seed, -0.03F, 0.03F);
            wend_obstacle_def def = obstacle_of(&shape, -1, 2);
            REQUIRE_STATUS(wend_overlay_add_obstacle(site->level, overlay, &def, &handles[i], NULL),
                           WEND_OK);
        }
        site->options.radius = 0.05F * (float)(round % 3);
        site->options.clearance = between(&seed, 0.2F, 0.4F);
        wend_vec3 east = VEC3(between(&seed, 0.2F, 0.8F), 0, 3),
                  west = VEC3(-between(&seed, 0.2F, 2), 0, 3);
        expect_round_the_tip(site, east, west);
        expect_round_the_tip(site, west, east);
        for (uint32_t i = 0; i < OBSTACLES; i++)
            REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, handles[i], NULL), WEND_OK);
    }
    wend_host_destroy(overlay);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("funnel");
    tcase_add_test(test_add_case(suite), a_way_with_clearance_goes_round_the_tip_of_a_thin_wall);
    return suite;
}
