#include "tests/support/require.h"
#include "tests/support/suite.h"

#include <wend/bake.h>
#include <wend/draw.h>
#include <wend/overlay.h>

#include <math.h>
#include <stdlib.h>

typedef struct tally {
    uint32_t points, lines, id;
    wend_vec3 last_point;
    double length;
} tally;

static void count(const wend_shape* shape, void* user) {
    tally* sum = user;
    wend_vec3 a = shape->points[0], b = shape->points[1];
    sum->id = shape->id;
    if (shape->type == WEND_SHAPE_POINT) {
        sum->points++;
        sum->last_point = a;
        return;
    }
    sum->lines++;
    sum->length += hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static tally draw_yard(uint32_t kind) {
    wend_footprint_def yard = {.struct_size = sizeof yard,
                               .ring_count = 1,
                               .ring_sizes = (const uint32_t[]){4},
                               .points = (const double[]){0, 0, 20, 0, 20, 10, 0, 10}};
    wend_link_def link = {sizeof link, 7, {1, 0, 2}, {4, 0, 6}, .area = 2, .is_one_way = 1};
    wend_region_def mud = {sizeof mud, 3, (const double[]){5, 5, 8, 5, 8, 9}, 0, 1, 4, 3};
    wend_baker* baker = NULL;
    const void* blob = NULL;
    size_t bytes = 0;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_footprint(baker, &yard, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_region(baker, &mud, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_bake(baker, &blob, &bytes, NULL), WEND_OK);
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE_STATUS(wend_level_measure(blob, bytes, &needs, NULL), WEND_OK);
    wend_load_def load = {.struct_size = sizeof load,
                          .blob = blob,
                          .blob_bytes = bytes,
                          .level_block = malloc(needs.level_bytes),
                          .level_bytes = needs.level_bytes,
                          .scratch_block = malloc(needs.scratch_bytes),
                          .scratch_bytes = needs.scratch_bytes};
    wend_level* level = NULL;
    REQUIRE_STATUS(wend_level_load(&load, &level, NULL), WEND_OK);
    wend_overlay* overlay = NULL;
    size_t overlay_bytes = wend_overlay_size(level, NULL);
    void* overlay_block = test_allocate(overlay_bytes);
    wend_overlay_init(level, NULL, overlay_block, overlay_bytes, &overlay, NULL);
    wend_obstacle_def door = {sizeof door, 3, mud.points, 0, 1, WEND_OBSTACLE_OPEN, 0};
    REQUIRE_STATUS(wend_overlay_add_obstacle(level, overlay, &door, &(wend_handle){0}, NULL),
                   WEND_OK);
    tally sum = {0};
    wend_draw_def def = {sizeof def, kind, count, &sum, .overlay = overlay};
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_OK);
    free(overlay_block);
    free(load.level_block);
    free(load.scratch_block);
    wend_baker_destroy(baker);
    return sum;
}

START_TEST(a_one_way_link_is_a_line_with_a_dot_at_its_start) {
    tally sum = draw_yard(WEND_DRAW_LINKS);
    ck_assert(sum.lines == 1 && sum.points == 1 && sum.id == 2);
    ck_assert_double_eq_tol(sum.length, 5, 1e-3);
    ck_assert_float_eq_tol(sum.last_point.z, 2, 1e-3F);
}
END_TEST

START_TEST(a_region_is_its_border_on_the_floor) {
    tally sum = draw_yard(WEND_DRAW_REGIONS);
    ck_assert(sum.lines >= 3 && sum.points == 0 && sum.id == 3);
    ck_assert_double_eq_tol(sum.length, 3 + 4 + 5, 1e-2);
}
END_TEST

START_TEST(an_open_door_is_the_edges_of_its_prism) {
    tally sum = draw_yard(WEND_DRAW_OBSTACLES);
    ck_assert(sum.lines == 9 && sum.id == 1);
    ck_assert_double_ge(sum.length, 2 * (3 + 4 + 5));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("features");
    TCase* tests = tcase_create("features");
    suite_add_tcase(suite, tests);
    tcase_add_test(tests, a_one_way_link_is_a_line_with_a_dot_at_its_start);
    tcase_add_test(tests, a_region_is_its_border_on_the_floor);
    tcase_add_test(tests, an_open_door_is_the_edges_of_its_prism);
    return suite;
}
