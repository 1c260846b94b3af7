// Route graphs through the public API. The floor oracle judges every path.
#include "tests/runtime/course.h"
#include "tests/support/repack.h"

#include <string.h>
#include <wend/draw.h>
#include <wend/overlay.h>

enum { LEVELS = 3 * COURSE_KINDS, PLACES = 12 };

static void add_graph(course* site, uint32_t method, float size) {
    wend_graph_def def = {.struct_size = sizeof def, .method = method, .size = size};
    REQUIRE_STATUS(wend_baker_add_graph(site->baker, &def, NULL), WEND_OK);
}

static void add_all_graphs(course* site) {
    for (uint32_t method = WEND_WALK_VISIBILITY; method <= WEND_WALK_GRID; method++)
        add_graph(site, method, 0);
}

static bool fell_back(const course* site) {
    return site->path.flags & WEND_PATH_FELL_BACK;
}

// With links on the odd levels.
static course* varied_course(int32_t number, uint64_t* seed) {
    course *bare = course_random(number), *site = course_random(number);
    course_bake(bare);
    for (int32_t i = 0; i < number % 2 * 4; i++) {
        wend_vec3 from = course_place(bare, 0.1, seed), to = course_place(bare, 0.1, seed);
        course_add_link(site, from, to, 0.5F + 8 * wendi_random_unit(seed), i % 2);
    }
    course_free(bare);
    return site;
}

START_TEST(visibility_paths_are_the_shortest) {
    uint64_t seed = (uint64_t)_i;
    course* site = varied_course(_i, &seed);
    add_graph(site, WEND_WALK_VISIBILITY, 0);
    course_bake(site);
    site->options.method = WEND_WALK_VISIBILITY;
    wend_vec3 places[PLACES];
    double costs[PLACES];
    for (uint32_t i = 0; i < PLACES; i++) places[i] = course_place(site, 0, &seed);
    oracle_costs(&site->floor, site->links, site->link_count, 0, places, PLACES, costs);
    for (uint32_t i = 0; i < PLACES; i++) {
        wend_status status = course_walk(site, places[0], places[i]);
        REQUIRE(status == WEND_OK ? site->cost <= 1.0001 * costs[i] + 0.001 && !fell_back(site)
                                  : status == WEND_UNREACHABLE && costs[i] == INFINITY,
                "goal %u: %s at cost %g, against %g", i, wend_status_name(status), site->cost,
                costs[i]);
    }
    course_free(site);
}
END_TEST

START_TEST(every_graph_finds_a_valid_path_where_there_is_one) {
    uint64_t seed = (uint64_t)_i;
    course* site = varied_course(_i, &seed);
    if (_i % 3 == 0) course_add_mud(site, VEC3(7, 0, 7), 2, 5);
    add_all_graphs(site);
    course_bake(site);
    uint32_t found = 0, fallen[WEND_WALK_GRID + 1] = {0};
    for (uint32_t i = 0; i < 24; i++) {
        float radius = i % 2 ? 0.6F * wendi_random_unit(&seed) : 0;
        site->options = (wend_walk_options){
            .struct_size = sizeof site->options, .radius = radius, .clearance = i % 3 ? 0 : 0.4F};
        wend_vec3 start = course_place(site, radius, &seed),
                  goal = course_place(site, radius, &seed);
        wend_status status = course_walk(site, start, goal);
        found += status == WEND_OK;
        for (uint32_t method = WEND_WALK_VISIBILITY; method <= WEND_WALK_GRID; method++) {
            site->options.method = method;
            REQUIRE_STATUS(course_walk(site, start, goal), status);
            // A graph of corners gives up a route through mud.
            fallen[method] += fell_back(site) && _i % 3 != 0;
            course_check_pauses(site, start, goal, status);
        }
    }
    for (uint32_t method = WEND_WALK_VISIBILITY; method <= WEND_WALK_WAYPOINT; method++)
        REQUIRE(fallen[method] * 8 <= found, "method %u fell back for %u of %u paths", method,
                fallen[method], found);
    course_free(site);
}
END_TEST

// A ring round a block from (2, 2) to (8, 4), whose way at z = 0 to 2 is the wider.
static course* ring(void) {
    course* site = course_new();
    static const double points[] = {0, 0, 10, 0, 10, 4.8, 0, 4.8, 2, 2, 8, 2, 8, 4, 2, 4};
    wend_footprint_def footprint = {.struct_size = sizeof footprint,
                                    .ring_count = 2,
                                    .ring_sizes = (const uint32_t[]){4, 4},
                                    .points = points};
    REQUIRE_STATUS(wend_baker_set_footprint(site->baker, &footprint, NULL), WEND_OK);
    return site;
}

// Where the last path crosses x = 5.
static double z_at_middle(const course* site) {
    const wend_vec3* at = site->points;
    while (at[1].x < 5) at++;
    return at[0].z + (at[1].z - at[0].z) * (5 - at[0].x) / (at[1].x - at[0].x);
}

START_TEST(voronoi_visibility_keeps_its_clearance_or_the_middle) {
    course* site = ring();
    add_graph(site, WEND_WALK_VORONOI_VISIBILITY, 0.5F);
    course_bake(site);
    site->options.method = WEND_WALK_VORONOI_VISIBILITY;
    course_length(site, VEC3(1, 0, 2.2), VEC3(9, 0, 2.2));
    ck_assert(!fell_back(site));
    ck_assert_double_eq_tol(z_at_middle(site), 1.5, 0.06);
    uint32_t holder = oracle_locate(&site->floor, site->points[0]);
    for (uint32_t i = 1; i < site->path.point_count && holder != NO_TILE; i++)
        holder = oracle_sweep(&site->floor, holder, site->points[i - 1], site->points[i], 0.47);
    ck_assert_uint_ne(holder, NO_TILE);
    course_length(site, VEC3(1, 0, 4), VEC3(9, 0, 4));
    ck_assert_double_eq_tol(z_at_middle(site), 4.4, 0.01);
    site->options.radius = 0.7F;
    course_length(site, VEC3(1, 0, 4), VEC3(9, 0, 4));
    ck_assert(!fell_back(site) && z_at_middle(site) < 2);
    course_free(site);
}
END_TEST

START_TEST(walkers_keep_to_a_designers_network) {
    course* site = ring();
    static const double points[] = {1, 0, 4.4, 9, 0, 4.4};
    wend_graph_def def = {.struct_size = sizeof def,
                          .method = WEND_WALK_WAYPOINT,
                          .size = 3,
                          .points = points,
                          .point_count = 2,
                          .edges = (const uint32_t[]){0, 1},
                          .edge_count = 1};
    REQUIRE_STATUS(wend_baker_add_graph(site->baker, &def, NULL), WEND_OK);
    course_bake(site);
    site->options.method = WEND_WALK_WAYPOINT;
    ck_assert_double_eq_tol(course_length(site, VEC3(1, 0, 1), VEC3(9, 0, 1)), 14.8, 0.001);
    ck_assert_double_eq_tol(course_length(site, VEC3(1, 0, 1), VEC3(3, 0, 1)), 2, 0.001);
    ck_assert(!fell_back(site));
    // The network's way is too narrow for this walker, and the other start sees no waypoint.
    site->options.radius = 0.5F;
    ck_assert_double_eq_tol(course_length(site, VEC3(1, 0, 1), VEC3(9, 0, 1)), 8, 0.001);
    ck_assert(fell_back(site));
    site->options.radius = 0;
    course_length(site, VEC3(5, 0, 1), VEC3(9, 0, 4));
    ck_assert(fell_back(site));
    // Each waypoint sees 2 * 4.8, and a wedge with legs of 2 and 2 / 2.4, of the floor's 36.
    wend_graph_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_walk_get_graph_info(site->level, WEND_WALK_WAYPOINT, &info), WEND_OK);
    ck_assert_double_eq_tol(info.coverage, (2 * (9.6 + 2 / 2.4) + 4.8) / 36, 0.005);
    course_free(site);
}
END_TEST

START_TEST(the_overlay_is_honoured) {
    course* site = ring();
    add_all_graphs(site);
    course_bake(site);
    size_t bytes = wend_overlay_size(site->level, NULL);
    void* block = test_allocate(bytes);
    wend_overlay* overlay;
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_init(site->level, NULL, block, bytes, &overlay, NULL), WEND_OK);
    wend_obstacle_def door = {.struct_size = sizeof door,
                              .point_count = 4,
                              .points = (const double[]){4, -1, 6, -1, 6, 3, 4, 3},
                              .min_height = -1,
                              .max_height = 2};
    REQUIRE_STATUS(wend_overlay_add_obstacle(site->level, overlay, &door, &handle, NULL), WEND_OK);
    site->options.overlay = overlay;
    site->options.method = (uint32_t)_i;
    for (int32_t i = 0; i < 2; i++) {
        site->options.radius = 0.3F * (float)i;
        course_length(site, VEC3(1, 0, 1), VEC3(9, 0, 1));
        ck_assert_double_gt(z_at_middle(site), 3.999);
    }
    wend_link_def link = {
        .struct_size = sizeof link, .id = 7, .from = {3, 0, 1}, .to = {7, 0, 1}, .cost = 1};
    REQUIRE_STATUS(wend_overlay_add_link(site->level, overlay, &link, &handle, NULL), WEND_OK);
    REQUIRE_STATUS(wend_walk_find_path(site->level, site->context, VEC3(1, 0, 1), VEC3(9, 0, 1),
                                       &site->options, &site->path),
                   WEND_OK);
    ck_assert(fell_back(site) && site->details[1].link == 7);
    free(block);
    course_free(site);
}
END_TEST

START_TEST(a_post_in_a_straight_way_is_no_reason_to_visit_corners) {
    course* site = ring();
    add_graph(site, (uint32_t)_i, 0);
    course_bake(site);
    size_t bytes = wend_overlay_size(site->level, NULL);
    void* block = test_allocate(bytes);
    wend_overlay* overlay;
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_init(site->level, NULL, block, bytes, &overlay, NULL), WEND_OK);
    wend_obstacle_def post = {.struct_size = sizeof post,
                              .point_count = 3,
                              .points = (const double[]){4.9, 0.6, 5.1, 0.6, 5, 0.8},
                              .max_height = 2};
    REQUIRE_STATUS(wend_overlay_add_obstacle(site->level, overlay, &post, &handle, NULL), WEND_OK);
    site->options.overlay = overlay;
    site->options.method = (uint32_t)_i;
    ck_assert_double_eq_tol(course_length(site, VEC3(4, 0, 0.7), VEC3(6, 0, 0.7)), 2.01, 0.005);
    ck_assert(fell_back(site));
    free(block);
    course_free(site);
}
END_TEST

// In these levels a corner's spoke lies along a side of the navmesh.
START_TEST(a_clearance_wider_than_the_level_bakes) {
    course* site = course_random((const int32_t[]){11, 56, 73}[_i]);
    add_graph(site, WEND_WALK_VORONOI_VISIBILITY, 100);
    course_bake(site);
    uint64_t seed = 1;
    wend_vec3 start = course_place(site, 0, &seed), goal = course_place(site, 0, &seed);
    wend_status status = course_walk(site, start, goal);
    site->options.method = WEND_WALK_VORONOI_VISIBILITY;
    REQUIRE_STATUS(course_walk(site, start, goal), status);
    course_free(site);
}
END_TEST

START_TEST(limits_give_the_corridors_answer) {
    course* site = course_random(0);
    add_graph(site, WEND_WALK_VISIBILITY, 0);
    course_bake(site);
    uint64_t seed = 1;
    uint32_t fallen = 0;
    for (uint32_t i = 0; i < 200; i++) {
        course_resize(site, i % 2 ? 16 + i / 4 : 0);
        site->options = (wend_walk_options){.struct_size = sizeof site->options,
                                            .method = WEND_WALK_VISIBILITY,
                                            .flags = i % 2 ? 0 : WEND_WALK_ALLOW_PARTIAL,
                                            .work_limit = i % 2 ? 0 : 1 + i / 2};
        wend_vec3 start = course_place(site, 0, &seed), goal = course_place(site, 0, &seed);
        wend_status status = course_walk(site, start, goal);
        fallen += fell_back(site);
        REQUIRE(status == WEND_OK ||
                    (i % 2 ? status == WEND_OUT_OF_NODES || status == WEND_UNREACHABLE
                           : status == WEND_PARTIAL && fell_back(site)),
                "%s", wend_status_name(status));
    }
    ck_assert_uint_gt(fallen, 0);
    site->options.method = WEND_WALK_WAYPOINT;
    REQUIRE_STATUS(course_walk(site, VEC3(1, 0, 1), VEC3(1, 0, 1)), WEND_NOT_BAKED);
    course_free(site);
}
END_TEST

static void count_shape(const wend_shape* shape, void* user) {
    ck_assert_uint_eq(shape->id, WEND_WALK_VISIBILITY);
    ((uint32_t*)user)[shape->type]++;
}

START_TEST(a_block_has_four_corners_and_four_tangents) {
    course* site = ring();
    add_graph(site, WEND_WALK_VISIBILITY, 0);
    course_bake(site);
    uint32_t counts[WEND_SHAPE_BOX + 1] = {0};
    wend_draw_def def = {
        .struct_size = sizeof def, .kinds = WEND_DRAW_GRAPHS, .draw = count_shape, .user = counts};
    REQUIRE_STATUS(wend_level_draw(site->level, &def), WEND_OK);
    ck_assert(counts[WEND_SHAPE_POINT] == 4 && counts[WEND_SHAPE_LINE] == 4);
    course_free(site);
}
END_TEST

static void expect_bad_def(course* site, wend_graph_def def, const char* cause) {
    wend_error error;
    def.struct_size = sizeof def;
    ck_assert_uint_ne(wend_baker_add_graph(site->baker, &def, &error), WEND_OK);
    REQUIRE(strstr(error.message, cause), "\"%s\" lacks \"%s\"", error.message, cause);
}

START_TEST(a_bad_def_is_named_and_adds_nothing) {
    course* site = ring();
    wend_graph_def def = {.method = WEND_WALK_MEDIAL};
    expect_bad_def(site, def, "no route graph");
    expect_bad_def(site, (wend_graph_def){.method = WEND_WALK_VISIBILITY, .size = 1}, "no size");
    expect_bad_def(site, (wend_graph_def){.method = WEND_WALK_NAVIGATOR, .size = -1},
                   "unity is -1");
    def = (wend_graph_def){.method = WEND_WALK_WAYPOINT, .point_count = 1};
    expect_bad_def(site, def, "NULL");
    def.points = (const double[]){0, NAN, 0};
    expect_bad_def(site, def, "point 0 of the waypoint graph must be finite");
    def.method = WEND_WALK_GRID;
    expect_bad_def(site, def, "takes no points");
    course_bake(site);
    wend_graph_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_walk_get_graph_info(site->level, WEND_WALK_WAYPOINT, &info),
                   WEND_NOT_BAKED);
    course_free(site);
}
END_TEST

static void* allocate_some(size_t bytes, void* user) {
    return (*(int64_t*)user)-- == 0 ? NULL : malloc(bytes);
}

static void release(void* block, void* user) {
    (void)user;
    free(block);
}

START_TEST(any_failed_allocation_fails_the_bake_cleanly) {
    static const double points[] = {0, 0, 10, 0, 10, 6, 0, 6, 2, 2, 8, 2, 8, 4, 2, 4};
    int64_t left = -1;
    wend_baker_def def = {.struct_size = sizeof def, .allocator = {allocate_some, release, &left}};
    wend_footprint_def footprint = {.struct_size = sizeof footprint,
                                    .ring_count = 2,
                                    .ring_sizes = (const uint32_t[]){4, 4},
                                    .points = points};
    course site = {0};
    REQUIRE_STATUS(wend_baker_create(&def, &site.baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_footprint(site.baker, &footprint, NULL), WEND_OK);
    course_add_link(&site, VEC3(1, 0, 1), VEC3(9, 0, 5), 1, false);
    for (uint32_t method = WEND_WALK_VISIBILITY; method <= WEND_WALK_WAYPOINT; method++)
        add_graph(&site, method, 0);
    wend_status status = WEND_OUT_OF_MEMORY;
    for (int64_t allowed = 0; status != WEND_OK; allowed++) {
        const void* blob;
        size_t bytes;
        left = allowed;
        status = wend_baker_bake(site.baker, &blob, &bytes, NULL);
        REQUIRE_STATUS(status, left < 0 ? WEND_OUT_OF_MEMORY : WEND_OK);
    }
    wend_baker_destroy(site.baker);
}
END_TEST

// Whatever loads must be safe to query, and must give only valid paths.
START_TEST(a_damaged_graph_is_refused_or_harmless) {
    course *site = ring(), *twin = ring();
    for (uint32_t i = 0; i < 2; i++) {
        course_add_link(i ? site : twin, VEC3(1, 0, 4), VEC3(9, 0, 4), 1, false);
        add_graph(i ? site : twin, (uint32_t)_i, 0);
    }
    course_bake(site);
    test_blob blob = test_finish_bake(twin->baker);
    free(twin);
    blob_parts parts = unpack(blob);
    static const char* const tags[] = {"RGRA", "RNOD", "REDG", "RLAN", "RRES"};
    uint64_t seed = 1;
    uint32_t refused = 0;
    site->options.method = (uint32_t)_i;
    for (uint32_t round = 0; round < 150; round++) {
        uint32_t part = find_part(&parts, tags[round % 5]);
        uint32_t* word = (uint32_t*)parts.payloads[part] +
                         wendi_random_below(&seed, parts.sections[part].decoded_bytes / 4);
        uint32_t before = *word;
        *word ^= 1U << wendi_random_below(&seed, round % 2 ? 32 : 3);
        test_blob damaged = repack(&parts);
        *word = before;
        wendi_baked_level baked;
        wend_status status = wendi_baked_level_load(damaged.bytes, damaged.size, &baked, NULL);
        free(damaged.bytes);
        refused += status == WEND_CORRUPT_BLOB;
        if (status != WEND_OK) continue;
        site->level = baked.level;
        for (uint32_t i = 0; i < 4; i++)
            course_length(site, course_place(site, 0, &seed), course_place(site, 0, &seed));
        wendi_baked_level_free(&baked);
    }
    ck_assert_uint_gt(refused, 10);
    free_parts(&parts);
    free(blob.bytes);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("route graphs");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, visibility_paths_are_the_shortest, 0, LEVELS);
    tcase_add_loop_test(tests, every_graph_finds_a_valid_path_where_there_is_one, 0, LEVELS);
    // In this one a waypoint is in line with a side of the navmesh.
    tcase_add_loop_test(tests, every_graph_finds_a_valid_path_where_there_is_one, 23, 24);
    tcase_add_test(tests, voronoi_visibility_keeps_its_clearance_or_the_middle);
    tcase_add_test(tests, walkers_keep_to_a_designers_network);
    tcase_add_loop_test(tests, the_overlay_is_honoured, WEND_WALK_VISIBILITY, WEND_WALK_GRID + 1);
    tcase_add_loop_test(tests, a_post_in_a_straight_way_is_no_reason_to_visit_corners,
                        WEND_WALK_VISIBILITY, WEND_WALK_VORONOI_VISIBILITY + 1);
    tcase_add_loop_test(tests, a_clearance_wider_than_the_level_bakes, 0, 3);
    tcase_add_test(tests, limits_give_the_corridors_answer);
    tcase_add_test(tests, a_block_has_four_corners_and_four_tangents);
    tcase_add_test(tests, any_failed_allocation_fails_the_bake_cleanly);
    tcase_add_test(tests, a_bad_def_is_named_and_adds_nothing);
    tcase_add_loop_test(tests, a_damaged_graph_is_refused_or_harmless, WEND_WALK_VISIBILITY,
                        WEND_WALK_WAYPOINT + 1);
    return suite;
}
