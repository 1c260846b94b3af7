// Paths among priced and closed floor, against right answers and the cost oracle.
#include "tests/runtime/course.h"
#include "tests/support/cost_world.h"
#include "tests/support/scratch.h"

#include <wend/overlay.h>

static course* site;
static wend_filter filter;
static void* overlay_block;
static wend_overlay* overlay;

static void set_up(void) {
    site = course_new();
    filter = (wend_filter){.struct_size = sizeof filter};
    site->options.filter = &filter;
    site->options.radius = 0.4F;
    overlay_block = overlay = NULL;
}

static void tear_down(void) {
    free(overlay_block);
    course_free(site);
}

static void begin_play(uint32_t max_triangles) {
    course_bake(site);
    wend_overlay_def def = {sizeof def, .max_influences = 64,
                            .max_region_triangles = max_triangles};
    size_t bytes = wend_overlay_size(site->level, &def);
    overlay_block = malloc(bytes);
    REQUIRE_STATUS(wend_overlay_init(site->level, &def, overlay_block, bytes, &overlay, NULL),
                   WEND_OK);
    site->options.overlay = overlay;
}

// To the overlay if there is one, and else to the baker.
static wend_handle add(wend_region_def def) {
    wend_handle handle = {0};
    def.struct_size = sizeof def;
    REQUIRE_STATUS(overlay ? wend_overlay_add_region(site->level, overlay, &def, &handle, NULL)
                           : wend_baker_add_region(site->baker, &def, NULL),
                   WEND_OK);
    return handle;
}

static wend_handle add_box(double x0, double z0, double x1, double z1, float cost, uint32_t area) {
    return add((wend_region_def){0, 4, (const double[]){x0, z0, x1, z0, x1, z1, x0, z1}, -1, 1,
                                 cost, area});
}

// A field of 100 by 100. Loop tests run with their regions baked, and then added in play.
static void begin_field(bool in_play) {
    course_add_tiles(site, ".", 100, 0);
    if (in_play) begin_play(0);
}

static double cost_between(wend_vec3 start, wend_vec3 goal) {
    if (!site->level) course_bake(site);
    course_length(site, start, goal);
    return site->path.cost;
}

START_TEST(a_river_in_pieces_has_no_seams) {
    begin_field(_i % 2);
    for (int32_t i = 0; i < 40; i++) add_box(45, i * 2.3 - 2, 55, (i + 1) * 2.3 - 2, 1e6F, 3);
    filter.closed_areas = _i / 2 ? 1U << 3 : 0;
    ck_assert_double_eq_tol(cost_between(VEC3(10, 0, 44), VEC3(90, 0, 44)), 10 + 2 * hypot(35, 46),
                            0.02);
}
END_TEST

START_TEST(a_lake_in_tiles_is_one_lake) {
    begin_field(_i);
    for (int32_t x = 24; x < 36; x += 2)
        for (int32_t z = 24; z < 36; z += 2) add_box(x, z, x + 2, z + 2, 10, 0);
    // Round either shore, as the two differ by less than the search promises.
    double cost = cost_between(VEC3(15, 0, 29), VEC3(45, 0, 29));
    ck_assert(fabs(cost - 12 - 2 * hypot(9, 5)) < 0.02 || fabs(cost - 12 - 2 * hypot(9, 7)) < 0.02);
}
END_TEST

// At the critical angle, each way between the swamp and its edge.
START_TEST(a_walker_leaves_a_swamp_and_comes_back) {
    begin_field(_i);
    add_box(20, 40, 60, 60, 120, 1);
    double wade = 4 * sqrt(120 * 120 - 1);
    ck_assert_double_eq_tol(cost_between(VEC3(30, 0, 44), VEC3(65, 0, 44)), wade + 30 + hypot(5, 4),
                            0.5);
    ck_assert_double_eq_tol(cost_between(VEC3(30, 0, 44), VEC3(50, 0, 44)), 2 * wade + 20, 0.5);
}
END_TEST

START_TEST(a_cheap_road_is_worth_a_detour) {
    begin_field(_i);
    add_box(0, 60, 100, 62, 1, 2);
    ck_assert_double_eq_tol(cost_between(VEC3(5, 0, 50), VEC3(95, 0, 50)), 90, 0.01);
    filter.costs[2] = 0.5F;
    ck_assert_double_eq_tol(cost_between(VEC3(5, 0, 50), VEC3(95, 0, 50)), 45 + 20 * sqrt(0.75),
                            0.1);
}
END_TEST

START_TEST(the_last_region_wins_and_area_0_adds) {
    begin_field(_i);
    add_box(40, -1, 60, 101, 1, 3);
    add_box(30, 70, 70, 74, 1, 4); // a ford
    add_box(45, 0, 55, 100, 3, 0);
    filter.closed_areas = 1U << 3;
    ck_assert_double_eq_tol(cost_between(VEC3(10, 0, 72), VEC3(90, 0, 72)), 100, 0.01);
    filter.closed_areas |= 1U << 4;
    REQUIRE_STATUS(course_walk(site, VEC3(10, 0, 72), VEC3(90, 0, 72)), WEND_UNREACHABLE);
}
END_TEST

START_TEST(every_query_keeps_off_closed_floor) {
    begin_field(_i);
    add_box(40, -1, 60, 101, 1, 3);
    const wend_vec3 west = {10, 0, 50}, east = {90, 0, 50};
    cost_between(west, east);
    const wend_walk_options* options = &site->options;
    filter.closed_areas = 1U << 3;
    REQUIRE_STATUS(wend_walk_check_path(site->level, &site->path, 0, options, NULL), WEND_BLOCKED);
    REQUIRE_STATUS(wend_walk_reachable(site->level, site->context, west, east, options),
                   WEND_UNREACHABLE);
    wend_walk_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(wend_walk_raycast(site->level, west, east, options, &hit), WEND_BLOCKED);
    ck_assert(hit.point.x < 40 && hit.point.x > 39.99 && hit.normal.x < -0.99);
    REQUIRE_STATUS(wend_walk_move(site->level, west, VEC3(50, 0, 70), options, &hit), WEND_BLOCKED);
    ck_assert(hit.point.x < 40 && fabs(hit.point.z - 70.0) < 0.01);
    REQUIRE_STATUS(course_walk(site, VEC3(42, 0, 50), west), WEND_BAD_START);
    site->options.snap = 3;
    ck_assert_double_eq_tol(cost_between(VEC3(42, 0, 50), west), 30, 0.01);
    site->options.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(course_walk(site, west, east), WEND_PARTIAL);
    wend_vec3 end = site->points[site->path.point_count - 1];
    ck_assert(end.x < 40 && end.x > 39.5);
}
END_TEST

// The way between the corner of a wall and a pond is open only if the centre has room.
START_TEST(a_wall_does_not_press_a_walker_into_closed_floor) {
    course_add_tiles(site, "..../.. ./....", 10, 0);
    double gap = _i ? 0.5 : 0.3;
    add_box(-1, 12, 20 - gap, 18, 1, 3);
    add_box(29, 12, 41, 18, 1, 3);
    course_bake(site);
    filter.closed_areas = 1U << 3;
    REQUIRE_STATUS(course_walk(site, VEC3(25, 0, 5), VEC3(25, 0, 25)),
                   _i ? WEND_OK : WEND_UNREACHABLE);
}
END_TEST

START_TEST(a_region_ends_where_a_slope_leaves_its_heights) {
    course_add_quad(site, VEC3(0, 0, 0), VEC3(0, 0, 10), VEC3(40, 4, 10), VEC3(40, 4, 0));
    course_add_tiles(site, "....", 10, 9);
    if (_i) begin_play(0);
    add((wend_region_def){0, 4, (const double[]){-5, -5, 45, -5, 45, 15, -5, 15}, 1, 2.5, 3, 1});
    ck_assert_double_eq_tol(cost_between(VEC3(1, 0.1, 5), VEC3(39, 3.9, 5)), 38 + 2 * 15, 0.05);
    ck_assert_double_eq_tol(cost_between(VEC3(1, 9, 5), VEC3(39, 9, 5)), 38, 0.01);
}
END_TEST

START_TEST(a_mesh_gives_its_floor_an_area) {
    course_add_tiles(site, ". .", 10, 0);
    const wend_vec3 corners[] = {{10, 0, 0}, {10, 0, 10}, {20, 0, 10},
                                 {10, 0, 0}, {20, 0, 10}, {20, 0, 0}};
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 6,
                          .triangle_count = 2,
                          .area = 7};
    REQUIRE_STATUS(wend_baker_add_mesh(site->baker, &mesh, NULL), WEND_OK);
    filter.costs[7] = 4;
    ck_assert_double_eq_tol(cost_between(VEC3(5, 0, 5), VEC3(25, 0, 5)), 50, 0.01);
}
END_TEST

START_TEST(a_region_that_finds_no_room_changes_nothing) {
    course_add_tiles(site, ".", 100, 0);
    begin_play(24);
    wend_handle handle = add_box(40, -1, 60, 101, 2, 1);
    double ring[128];
    for (size_t i = 0; i < 64; i++) {
        ring[2 * i] = 50 + 30 * cos((double)i / 10.2);
        ring[2 * i + 1] = 50 + 30 * sin((double)i / 10.2);
    }
    wend_region_def def = {sizeof def, 64, ring, -1, 1, 9, 1};
    wend_error error;
    REQUIRE_STATUS(wend_overlay_move_region(site->level, overlay, handle, &def, &error),
                   WEND_OUT_OF_MEMORY);
    ASSERT_CONTAINS(error.message, "max_region_triangles");
    ck_assert_double_eq_tol(cost_between(VEC3(10, 0, 50), VEC3(90, 0, 50)), 100, 0.01);
    REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, handle, NULL), WEND_OK);
    ck_assert_double_eq_tol(cost_between(VEC3(10, 0, 50), VEC3(90, 0, 50)), 80, 0.01);
}
END_TEST

// In slices, with the caller's buffer overwritten between them.
static void check_slices(const cost_world* world, wend_vec3 start, wend_vec3 goal) {
    wend_path whole = site->path;
    wend_vec3 middle = site->points[whole.point_count / 2];
    wend_walk_options options = site->options;
    options.work_slice = 100;
    wend_status status =
        wend_walk_find_path(world->level, site->context, start, goal, &options, &site->path);
    for (uint32_t before = 0; status == WEND_PENDING;) {
        ck_assert_uint_le(site->path.work - before, 125);
        before = site->path.work;
        site->points[0].x = -1;
        status = wend_walk_resume(world->level, site->context, 100, &site->path);
    }
    ck_assert(status == WEND_OK && site->path.cost == whole.cost && site->points[0].x == start.x &&
              site->path.point_count == whole.point_count &&
              site->points[whole.point_count / 2].z == middle.z);
}

START_TEST(random_worlds_cost_little_more_than_the_oracle) {
    uint64_t seed = (uint64_t)_i;
    cost_world* world =
        cost_world_new((cost_world_kind)(_i % COST_WORLD_KINDS), 60, (uint32_t)_i / 3 % 4, seed);
    site->options = (wend_walk_options){.struct_size = sizeof site->options,
                                        .radius = _i % 5 ? 0.3F : 0,
                                        .filter = &world->filter,
                                        .overlay = world->overlay};
    cost_oracle* oracle =
        cost_oracle_new(world->side, world->shapes, world->count, site->options.radius, 80);
    course_add_tiles(site, ".", 1, 0);
    course_bake(site);
    // The smallest pools evict at once, and find a way but no cheap one.
    bool is_small = _i % 7 == 6;
    if (is_small) course_resize(site, _i / 3 & COST_WORLD_WALLS ? 256 : 64);
    cost_point from = cost_world_place(world, oracle, &seed);
    for (uint32_t i = 0; i < 8; i++) {
        cost_point to = cost_world_place(world, oracle, &seed);
        wend_vec3 start = VEC3(from.x, 0, from.z), goal = VEC3(to.x, 0, to.z);
        double best = cost_oracle_best(oracle, from, to);
        wend_status status = wend_walk_find_path(world->level, site->context, start, goal,
                                                 &site->options, &site->path);
        REQUIRE(status == WEND_OK || (status == WEND_UNREACHABLE && best == INFINITY),
                "goal %u is %s, and the oracle pays %g", i, wend_status_name(status), best);
        if (status != WEND_OK) continue;
        double cost = cost_world_price(oracle, &site->path);
        REQUIRE(fabs(cost - site->path.cost) <= 0.01 * site->path.cost + 0.1 &&
                    (is_small || cost <= 1.15 * best),
                "goal %u costs %g, is said to cost %g, and the oracle pays %g", i, cost,
                site->path.cost, best);
        REQUIRE_STATUS(wend_walk_check_path(world->level, &site->path, 0, &site->options, NULL),
                       WEND_OK);
        check_slices(world, start, goal);
    }
    cost_oracle_free(oracle);
    cost_world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("areas");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_river_in_pieces_has_no_seams, 0, 4);
    tcase_add_loop_test(tests, a_lake_in_tiles_is_one_lake, 0, 2);
    tcase_add_loop_test(tests, a_walker_leaves_a_swamp_and_comes_back, 0, 2);
    tcase_add_loop_test(tests, a_cheap_road_is_worth_a_detour, 0, 2);
    tcase_add_loop_test(tests, the_last_region_wins_and_area_0_adds, 0, 2);
    tcase_add_loop_test(tests, every_query_keeps_off_closed_floor, 0, 2);
    tcase_add_loop_test(tests, a_wall_does_not_press_a_walker_into_closed_floor, 0, 2);
    tcase_add_loop_test(tests, a_region_ends_where_a_slope_leaves_its_heights, 0, 2);
    tcase_add_test(tests, a_mesh_gives_its_floor_an_area);
    tcase_add_test(tests, a_region_that_finds_no_room_changes_nothing);
    tcase_add_loop_test(tests, random_worlds_cost_little_more_than_the_oracle, 0, test_sample(36));
    return suite;
}
