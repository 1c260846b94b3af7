// Levels with no floor, huge levels, and too little memory.
#include "tests/bake/surface/site.h"

#include <string.h>

static void require_refusal(site* s, const char* cause, const char* number) {
    REQUIRE_STATUS(bake_with(s, open_baker(s)), WEND_BAD_INPUT);
    REQUIRE(strstr(s->error.message, cause) && strstr(s->error.message, number), "the error is: %s",
            s->error.message);
}

START_TEST(a_level_on_its_side_names_the_up_axis) {
    site* s = new_site();
    add_quad(s, AT(0, 0, 0), AT(10, 0, 0), AT(10, 10, 0), AT(0, 10, 0));
    require_refusal(s, "up axis is probably wrong", "with z up, 100%");
}
END_TEST

START_TEST(a_steep_level_names_the_slope) {
    site* s = new_site();
    s->ground.slope_degrees = 30;
    add_quad(s, AT(0, 0, 0), AT(10, 0, 0), AT(10, 10, 10), AT(0, 10, 10));
    require_refusal(s, "too steep", "45 degrees, and the limit is 30");
}
END_TEST

START_TEST(a_tiny_level_names_the_scale) {
    site* s = new_site();
    add_block(s, AT(0, 0, 0), AT(0.125, 0.03125, 0.25), 0);
    require_refusal(s, "scale", "0.125 by 0.03125 by 0.25");
}
END_TEST

START_TEST(a_low_level_names_the_headroom) {
    site* s = new_site();
    s->ground = (wend_ground_def){.struct_size = sizeof s->ground, .bounds_max = {9, 0.5, 9}};
    add_floor(s, 0, 0, 9, 9, 0);
    add_floor(s, 0, 0, 9, 9, 1);
    require_refusal(s, "scale", "at most 1 of headroom");
}
END_TEST

static struct {
    size_t allocations, refused, bytes;
    bool was_warned;
} host;

static void* allocate(size_t bytes, void* user) {
    (void)user;
    host.bytes += bytes;
    return ++host.allocations == host.refused ? NULL : malloc(bytes);
}

static void release(void* block, void* user) {
    (void)user;
    free(block);
}

static void warn(const char* message, void* user) {
    (void)user;
    host.was_warned |= strstr(message, "check the scale") != NULL;
}

static site* hosted_site(double half_side) {
    site* s = new_site();
    memset(&host, 0, sizeof host);
    s->host.allocator = (wend_allocator){allocate, release, NULL};
    s->host.warning = warn;
    add_floor(s, -half_side, -half_side, half_side, half_side, 0);
    add_block(s, AT(-3, 0, -3), AT(3, 3, 3), 0.5);
    add_block(s, AT(-5, 0, -5), AT(0, 0.3, 0), 0);
    return s;
}

START_TEST(a_huge_outer_floor_costs_little) {
    site* s = hosted_site(_i ? 2600 : 500);
    bake_site(s);
    ck_assert(are_connected(s, AT(-499, 0, 499), AT(5, 0, 5)) && !has_floor(s, AT(1, 0, 1)));
    ck_assert_uint_le(host.bytes, 30000000);
    ck_assert_uint_le(s->floor_count, 200);
    ck_assert(host.was_warned == _i);
}
END_TEST

// From meshes, and from a footprint.
START_TEST(any_allocation_may_fail) {
    const double points[] = {0, 0, 9, 0, 9, 9, 0, 9, 2, 2, 11, 3, 4, 6};
    wend_footprint_def footprint = {sizeof footprint, 2, (const uint32_t[]){4, 3}, points, 0};
    site* s = hosted_site(6);
    for (size_t skipped = 1;; skipped++) {
        host.refused = 0;
        wend_baker* baker = open_baker(s);
        if (_i) REQUIRE_STATUS(wend_baker_set_footprint(baker, &footprint, NULL), WEND_OK);
        host.refused = host.allocations + skipped;
        wend_status status = bake_with(s, baker);
        REQUIRE_STATUS(status, host.allocations < host.refused ? WEND_OK : WEND_OUT_OF_MEMORY);
        if (status == WEND_OK) break;
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("floor failures");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_level_on_its_side_names_the_up_axis);
    tcase_add_test(tests, a_steep_level_names_the_slope);
    tcase_add_test(tests, a_tiny_level_names_the_scale);
    tcase_add_test(tests, a_low_level_names_the_headroom);
    tcase_add_loop_test(tests, a_huge_outer_floor_costs_little, 0, 2);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
    return suite;
}
