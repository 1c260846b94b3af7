// Paths on seeded levels, against a visibility graph. A valid path proves that the disk fits, and
// the graph proves that none was missed.
#include "bake/generate/building.h"
#include "tests/runtime/course.h"

enum { LEVELS = 6 * COURSE_KINDS, PLACES = 16 };

static const float radii[] = {0, 0.2F, 0.5F, 0.8F};

// Routes are chosen by their length for a point, and the radius adds this much at the bends.
static double length_of_bends(const course* site) {
    double angle = 0;
    for (const wend_vec3* at = site->points; at + 2 < site->points + site->path.point_count; at++) {
        double in = atan2f(at[1].z - at[0].z, at[1].x - at[0].x);
        double out = atan2f(at[2].z - at[1].z, at[2].x - at[1].x);
        angle += fabs(remainder(out - in, 2 * M_PI));
    }
    return site->options.radius * angle;
}

static void compare_with_graph(course* site, double most_ratio, uint64_t* seed) {
    wend_vec3 places[PLACES];
    double costs[PLACES];
    for (uint32_t i = 0; i < PLACES; i++)
        places[i] = course_place(site, site->options.radius, seed);
    oracle_costs(&site->floor, site->links, site->link_count, site->options.radius, places, PLACES,
                 costs);
    for (uint32_t i = 0; i < PLACES; i++) {
        wend_status status = course_walk(site, places[0], places[i]);
        REQUIRE(status == WEND_OK
                    ? site->cost <= most_ratio * costs[i] + length_of_bends(site) + 0.01
                    : status == WEND_UNREACHABLE && costs[i] == INFINITY,
                "radius %g, goal %u: %s at cost %g, against %g", site->options.radius, i,
                wend_status_name(status), site->cost, costs[i]);
        REQUIRE_STATUS(
            wend_walk_reachable(site->level, site->context, places[0], places[i], &site->options),
            status);
    }
}

START_TEST(paths_are_valid_short_and_found_when_the_disk_fits) {
    course* site = course_random(_i);
    course_bake(site);
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < COUNT_OF(radii); i++) {
        site->options.radius = radii[i];
        compare_with_graph(site, 1.12, &seed);
    }
    course_free(site);
}
END_TEST

START_TEST(links_are_taken_where_they_save) {
    course *bare = course_random(_i), *site = course_random(_i);
    course_bake(bare);
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < 1 + _i % 4 * 4; i++) {
        wend_vec3 from = course_place(bare, 0.1, &seed), to = course_place(bare, 0.1, &seed);
        course_add_link(site, from, to, 0.5F + 8 * wendi_random_unit(&seed), i % 3 == _i % 2 + 1);
    }
    course_bake(site);
    for (int32_t i = 0; i < 3; i++) {
        site->options.radius = radii[i];
        compare_with_graph(site, 1.15, &seed);
    }
    course_free(bare);
    course_free(site);
}
END_TEST

// Neither extra clearance, nor mud, nor a pause changes whether there is a way.
static void vary_options(course* site, uint32_t rounds, float most_radius, uint64_t seed) {
    for (uint32_t i = 0; i < rounds; i++) {
        float radius = i % 4 ? most_radius * wendi_random_unit(&seed) : 0.5F * (float)(i / 4 % 2);
        site->options = (wend_walk_options){.struct_size = sizeof site->options, .radius = radius};
        wend_vec3 start = course_place(site, radius, &seed),
                  goal = course_place(site, radius, &seed);
        wend_status status = course_walk(site, start, goal);
        REQUIRE(status == WEND_OK || status == WEND_UNREACHABLE, "%s", wend_status_name(status));
        REQUIRE_STATUS(wend_walk_reachable(site->level, NULL, start, goal, &site->options), status);
        site->options.clearance = i % 3 ? 3 * wendi_random_unit(&seed) : 0;
        site->options.flags = WEND_WALK_ALLOW_PARTIAL;
        status = status == WEND_OK ? WEND_OK : WEND_PARTIAL;
        REQUIRE_STATUS(course_walk(site, start, goal), status);
        course_check_pauses(site, start, goal, status);
        site->options.work_limit = 1 + i % 16;
        status = course_walk(site, start, goal);
        REQUIRE(status == WEND_OK || status == WEND_PARTIAL, "%s", wend_status_name(status));
    }
}

START_TEST(every_option_keeps_paths_valid) {
    course* site = course_random(_i);
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < _i % 2 * 4; i++) {
        float x = 15 * wendi_random_unit(&seed), z = 15 * wendi_random_unit(&seed);
        course_add_mud(site, VEC3(x, 0, z), 0.5 + 2 * wendi_random_unit(&seed), 5);
    }
    course_bake(site);
    vary_options(site, 100, 0.97F, seed);
    course_free(site);
}
END_TEST

START_TEST(a_building_is_walked_from_the_ground_to_the_top) {
    wendi_building building;
    REQUIRE_STATUS(wendi_building_generate((wendi_building_def){2, 2, 3}, &building, NULL),
                   WEND_OK);
    wend_mesh_def mesh = wendi_building_mesh(&building);
    course* site = course_new();
    REQUIRE_STATUS(wend_baker_set_ground(site->baker, NULL, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_mesh(site->baker, &mesh, NULL), WEND_OK);
    wendi_building_free(&building);
    course_bake(site);
    site->options.radius = 0.3F;
    course_length(site, VEC3(3, 0, WENDI_CORRIDOR_MIDDLE),
                  VEC3(3, 2 * WENDI_STOREY_HEIGHT, WENDI_CORRIDOR_MIDDLE));
    ck_assert_uint_ne(site->details[0].layer, site->details[site->path.point_count - 1].layer);
    vary_options(site, 200, 0.6F, 1);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random ground paths");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, paths_are_valid_short_and_found_when_the_disk_fits, 0, LEVELS);
    tcase_add_loop_test(tests, links_are_taken_where_they_save, 0, LEVELS);
    tcase_add_loop_test(tests, every_option_keeps_paths_valid, 0, LEVELS);
    // In these a corner that the channel hides stands in the way just after a bend.
    const int32_t hard[] = {105, 172, 205};
    for (int32_t i = 0; i < COUNT_OF(hard); i++)
        tcase_add_loop_test(tests, every_option_keeps_paths_valid, hard[i], hard[i] + 1);
    tcase_add_test(tests, a_building_is_walked_from_the_ground_to_the_top);
    return suite;
}
