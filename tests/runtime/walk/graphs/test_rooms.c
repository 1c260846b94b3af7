// The rooms of the navigator, quadtree and grid methods, and the paths through them.
#include "runtime/format/level.h"
#include "tests/runtime/course.h"
#include "tests/support/tool.h"

typedef struct shape {
    double corners[WENDI_MAX_ROOM_CORNERS][2]; // z and x, so counter-clockwise
    uint32_t count, layer;
} shape;

static double turn(const double a[2], const double b[2], const double c[2]) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static double area_of(const shape* room) {
    double twice = 0;
    for (uint32_t i = 2; i < room->count; i++)
        twice += turn(room->corners[0], room->corners[i - 1], room->corners[i]);
    return twice / 2;
}

static bool has_side_between(const shape* a, const shape* b, double slack) {
    for (uint32_t i = 0; i < a->count; i++) {
        const double *from = a->corners[i], *to = a->corners[(i + 1) % a->count];
        double most = slack * sqrt(pow(to[0] - from[0], 2) + pow(to[1] - from[1], 2));
        uint32_t outside = 0;
        while (outside < b->count && turn(from, to, b->corners[outside]) <= most) outside++;
        if (outside == b->count) return true;
    }
    return false;
}

static bool overlap(const shape* a, const shape* b, double slack) {
    return a->layer == b->layer && !has_side_between(a, b, slack) && !has_side_between(b, a, slack);
}

static shape baked_shape(const wendi_ground* ground, const wendi_rooms* rooms, uint32_t index) {
    const wendi_room* room = &rooms->items[index];
    shape found = {.count = wendi_room_corner_count(rooms, index),
                   .layer = wendi_floor_layer(&ground->floor, room->triangle)};
    for (uint32_t k = 0; k < found.count; k++) {
        wendi_room_corner corner = rooms->corners[room->first_corner + k];
        found.corners[k][0] = ground->lattice.corner[2] + corner.x * ground->lattice.unit / 128;
        found.corners[k][1] = ground->lattice.corner[0] + corner.y * ground->lattice.unit / 128;
    }
    return found;
}

// Returns the floor's area.
static double expect_no_wall_within(const floor_oracle* floor, const shape* rooms, uint32_t count) {
    double area = 0;
    for (const tile* at = floor->tiles; at < floor->tiles + floor->count; at++) {
        shape whole = {.count = 3};
        for (uint32_t k = 0; k < 3; k++) {
            wend_vec3 a = at->corners[k], b = at->corners[(k + 1) % 3];
            shape wall = {{{a.z, a.x}, {b.z, b.x}}, 2, at->layer};
            memcpy(whole.corners[k], wall.corners[0], sizeof wall.corners[0]);
            for (uint32_t i = 0; at->beyond[k] == NO_TILE && i < count; i++)
                REQUIRE(!overlap(&rooms[i], &wall, 1e-4), "a wall enters room %u", i);
        }
        area += fabs(area_of(&whole));
    }
    return area;
}

static void expect_partition(const wend_level* level, const floor_oracle* floor, uint32_t method) {
    const wendi_rooms* baked = &level->ground.rooms[method];
    shape* rooms = test_allocate(baked->count * sizeof *rooms);
    double area = 0;
    for (uint32_t i = 0; i < baked->count; i++) {
        const shape* room = &rooms[i];
        rooms[i] = baked_shape(&level->ground, baked, i);
        area += area_of(room);
        for (uint32_t k = 0; k < room->count; k++)
            REQUIRE(turn(room->corners[k], room->corners[(k + 1) % room->count],
                         room->corners[(k + 2) % room->count]) > 0,
                    "room %u is not convex", i);
        for (uint32_t other = 0; other < i; other++)
            REQUIRE(!overlap(room, &rooms[other], 1e-5), "rooms %u and %u overlap", i, other);
        const float* centre = baked->items[i].centre;
        const wendi_lattice* lattice = &level->ground.lattice;
        shape middle = {{{lattice->corner[2] + centre[0] * lattice->unit,
                          lattice->corner[0] + centre[1] * lattice->unit}},
                        1,
                        room->layer};
        REQUIRE(!has_side_between(room, &middle, -1e-4), "room %u lacks its centre", i);
    }
    double share = area / expect_no_wall_within(floor, rooms, baked->count);
    wend_graph_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_walk_get_graph_info(level, method, &info), WEND_OK);
    ck_assert_double_ge(share, 0.999);
    ck_assert_double_eq_tol(info.coverage, share, 1e-4);
    free(rooms);
}

static void add_graph(course* site, uint32_t method, float size) {
    wend_graph_def graph = {.struct_size = sizeof graph, .method = method, .size = size};
    REQUIRE_STATUS(wend_baker_add_graph(site->baker, &graph, NULL), WEND_OK);
}

START_TEST(random_levels_are_covered_and_crossed_as_the_corridor_crosses_them) {
    course* site = course_random(_i);
    for (uint32_t method = WEND_WALK_NAVIGATOR; method <= WEND_WALK_GRID; method++)
        add_graph(site, method, _i % 2 ? 1.3F : 2);
    course_bake(site);
    uint64_t seed = (uint64_t)_i;
    uint32_t fallen = 0;
    for (uint32_t method = WEND_WALK_NAVIGATOR; method <= WEND_WALK_GRID; method++) {
        expect_partition(site->level, &site->floor, method);
        for (uint32_t row = 0; row < 20; row++) {
            site->options.radius = row % 2 ? 0.25F : 0;
            wend_vec3 start = course_place(site, site->options.radius, &seed);
            wend_vec3 goal = course_place(site, site->options.radius, &seed);
            site->options.method = WEND_WALK_CORRIDOR;
            wend_status expected = course_walk(site, start, goal);
            site->options.method = method;
            REQUIRE_STATUS(course_walk(site, start, goal), expected);
            fallen += expected == WEND_OK && site->path.flags & WEND_PATH_FELL_BACK;
        }
    }
    ck_assert_uint_le(fallen, 1);
    course_free(site);
}
END_TEST

START_TEST(real_levels_are_covered_at_any_angle) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"meshes\": [{\"file\": \"%s/data/walk/%s.obj\", \"rotation\": [0, %d, 0]}]}",
             WEND_SHARED_DIR, _i / 2 ? "City" : "University", _i % 2 * 30);
    save("a.json", text);
    run_tool(0, "bake a.json --surface --keep-seams --graph navigator -o a.wend");
    wendi_baked_level baked;
    REQUIRE_STATUS(wendi_baked_level_read("a.wend", &baked, NULL), WEND_OK);
    floor_oracle floor = oracle_of(baked.level, baked.info.floor_triangles);
    expect_partition(baked.level, &floor, WEND_WALK_NAVIGATOR);
    oracle_free(&floor);
    wendi_baked_level_free(&baked);
}
END_TEST

START_TEST(a_quadtree_merges_the_open_cells_that_a_grid_keeps) {
    course* site = course_new();
    course_add_tiles(site, "#.../..../..../....", 2, 0);
    add_graph(site, WEND_WALK_QUADTREE, 1);
    add_graph(site, WEND_WALK_GRID, 1);
    course_bake(site);
    // Three squares of side 4, and three of side 2.
    ck_assert_uint_eq(site->level->ground.rooms[WEND_WALK_QUADTREE].count, 6);
    ck_assert_uint_eq(site->level->ground.rooms[WEND_WALK_GRID].count, 60);
    course_free(site);
}
END_TEST

START_TEST(a_link_beside_the_start_is_taken) {
    course* site = course_new();
    course_add_tiles(site, "....../#####./......", 8, 0);
    course_add_link(site, VEC3(2, 0, 7), VEC3(2, 0, 17), 60, true);
    add_graph(site, (uint32_t)_i, 4);
    course_bake(site);
    site->options.method = (uint32_t)_i;
    course_length(site, VEC3(2, 0, 6), VEC3(2, 0, 18));
    ck_assert_double_eq_tol(site->cost, 62, 0.01);
    ck_assert(!(site->path.flags & WEND_PATH_FELL_BACK));
    ck_assert_double_gt(course_length(site, VEC3(2, 0, 18), VEC3(2, 0, 6)), 80);
    course_free(site);
}
END_TEST

static double number_at(const json_t* object, const char* key, size_t point, size_t axis) {
    return json_number_value(
        json_array_get(json_array_get(json_object_get(object, key), point), axis));
}

// Bakes a floor of 20 by 10 from (-5, 1), with z up, and returns the exported rooms.
static json_t* export_rooms(const char* obstacles, const char* navigator) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footprint\": {\"outline\": {\"origin\": [-5, 1], \"width\": 20, \"height\": 10},"
             "\"obstacles\": [%s], \"elevation\": 3}, \"graphs\": {\"navigator\": {%s}}}",
             obstacles, navigator);
    save("a.json", text);
    run_tool(0, "bake a.json --up z -o a.wend");
    run_tool(0, "export a.wend --rooms rooms.json --json");
    ck_assert_double_ge(result_number("coverage"), 0.9999);
    json_t* exported = json_load_file("rooms.json", 0, NULL);
    ck_assert_uint_eq(json_array_size(json_object_get(exported, "rooms")),
                      (size_t)result_number("rooms"));
    return exported;
}

static double exported_area(const json_t* exported, size_t index) {
    const json_t* room = json_array_get(json_object_get(exported, "rooms"), index);
    shape outline = {.count = (uint32_t)json_array_size(json_object_get(room, "corners"))};
    for (uint32_t k = 0; k < outline.count; k++) {
        for (uint32_t axis = 0; axis < 2; axis++)
            outline.corners[k][axis] = number_at(room, "corners", k, axis);
        ck_assert_double_eq(number_at(room, "corners", k, 2), 3);
    }
    return area_of(&outline);
}

START_TEST(seeds_grow_together_and_meet_halfway) {
    json_t* exported = export_rooms("", "\"unity\": 0.5, \"rooms\": [[-1, 6], [7, 6, 3]]");
    ck_assert_double_eq(result_number("rooms"), 2);
    ck_assert_double_eq_tol(exported_area(exported, 0), 80, 5);
    ck_assert_double_eq_tol(exported_area(exported, 1), 120, 5);
    ck_assert_double_eq(result_number("crossings"), 1);
    json_decref(exported);
}
END_TEST

START_TEST(a_side_slants_along_a_wall_and_its_door_is_a_crossing) {
    // A wall along y = x + 1, with a door from x = 4 to 6.
    json_t* exported =
        export_rooms("[[-1, 0], [4, 5], [5, 5], [0, 0]], [[6, 7], [11, 12], [12, 12], [7, 7]]",
                     "\"unity\": 0.25, \"rooms\": [[-3, 9], [13, 3]]");
    ck_assert_double_eq_tol(exported_area(exported, 0), 100, 0.01);
    const json_t* crossings = json_object_get(exported, "crossings");
    double oblique = 0;
    for (size_t i = 0; i < json_array_size(crossings); i++) {
        const json_t* door = json_array_get(crossings, i);
        if (json_integer_value(json_array_get(json_object_get(door, "rooms"), 1)) != 0) continue;
        for (size_t end = 0; end < 2; end++)
            ck_assert_double_eq_tol(number_at(door, "ends", end, 1),
                                    number_at(door, "ends", end, 0) + 1, 0.001);
        oblique += fabs(number_at(door, "ends", 0, 0) - number_at(door, "ends", 1, 0));
    }
    ck_assert_double_eq_tol(oblique, 2, 0.01);
    json_decref(exported);
}
END_TEST

START_TEST(a_room_fills_the_hollow_of_a_concave_obstacle) {
    json_t* exported =
        export_rooms("[[0, 3], [8, 3], [8, 11], [7, 11], [7, 4], [1, 4], [1, 11], [0, 11]]",
                     "\"unity\": 0.001, \"rooms\": [[2, 5]]");
    ck_assert_double_eq_tol(exported_area(exported, 0), 42, 0.001);
    json_decref(exported);
}
END_TEST

static const struct {
    const char *sizes, *graphs, *message;
} mistakes[] = {
    {"9, \"height\": 9", "\"navigator\": {\"rooms\": [[1, 1], [5, 5]]}",
     "room 1, at (5, 0, 5), is inside an obstacle"},
    {"9, \"height\": 9", "\"navigator\": {\"rooms\": [[4, 5]]}", "is on a wall"},
    {"9, \"height\": 9", "\"navigator\": {\"rooms\": [[1, 1], [1, 1]]}",
     "on another seed; move it"},
    {"9, \"height\": 9", "\"navigator\": {\"rooms\": [[1]]}", "rooms[0]"},
    {"9, \"height\": 9", "\"navigator\": {\"unity\": 0}", "unity: expected a number above 0"},
    {"-9, \"height\": 9", "\"navigator\": {}", "width: expected a number above 0"},
    {"9, \"height\": 0", "\"navigator\": {}", "height: expected a number above 0"},
    {"90, \"height\": 90", "\"grid\": {\"cell\": 0.02}", "make it at least 0.12"}};

START_TEST(a_mistake_in_a_level_file_says_what_to_change) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footprint\": {\"outline\": {\"width\": %s}, \"obstacles\": [{\"min\": [4, 4], "
             "\"max\": [6, 6]}]}, \"graphs\": {%s}}",
             mistakes[_i].sizes, mistakes[_i].graphs);
    save("a.json", text);
    run_tool(1, "bake a.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, mistakes[_i].message);
}
END_TEST

START_TEST(a_graph_that_was_not_baked_says_how_to_bake_it) {
    save("a.json", "{\"footprint\": {\"outline\": {\"width\": 9, \"height\": 9}}}");
    run_tool(0, "bake a.json -o a.wend --graph grid");
    run_tool(1, "export a.wend --rooms rooms.json");
    ASSERT_CONTAINS(tool_errors, "--graph navigator");
    run_tool(1, "path a.wend --from 1,0,1 --to 8,0,8 --method quadtree");
    ASSERT_CONTAINS(tool_errors, "--graph quadtree");
    run_tool(2, "export a.wend");
    run_tool(2, "export a.wend --rooms out --layers out");
    ck_assert_int_ne(access("rooms.json", F_OK), 0);
}
END_TEST

START_TEST(the_library_takes_the_six_inputs) {
    course* site = course_new();
    wend_error error;
    wend_navigator_def def = {.struct_size = sizeof def,
                              .origin = {10, -4},
                              .width = 12,
                              .obstacle_count = 1,
                              .obstacle_sizes = (const uint32_t[]){3},
                              .obstacle_points = (const double[]){15, -5, 17, -5, 16, 0},
                              .room_count = 1,
                              .rooms = (const double[]){20, -3}};
    REQUIRE_STATUS(wend_baker_set_navigator(site->baker, &def, &error), WEND_BAD_INPUT);
    ASSERT_CONTAINS(error.message, "12 and 0; make both above 0");
    def.height = 6;
    REQUIRE_STATUS(wend_baker_set_navigator(site->baker, &def, &error), WEND_BAD_INPUT);
    ASSERT_CONTAINS(error.message, "unity is 0; make it a length above 0");
    def.unity = 0.5F;
    REQUIRE_STATUS(wend_baker_set_navigator(site->baker, &def, &error), WEND_OK);
    course_bake(site);
    const wendi_ground* ground = &site->level->ground;
    shape first = baked_shape(ground, &ground->rooms[WEND_WALK_NAVIGATOR], 0);
    ck_assert(!has_side_between(&first, &(shape){{{-3, 20}}, 1, 0}, 0));
    site->options.method = WEND_WALK_NAVIGATOR;
    ck_assert_double_eq_tol(course_length(site, VEC3(12, 0, -3), VEC3(20, 0, -3)), 10, 0.01);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("rooms");
    TCase* tests = scratch_case(suite);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, random_levels_are_covered_and_crossed_as_the_corridor_crosses_them,
                        0, 2 * COURSE_KINDS);
    if (test_has_shared("rooms of real levels"))
        tcase_add_loop_test(tests, real_levels_are_covered_at_any_angle, 0, 4);
    tcase_add_test(tests, a_quadtree_merges_the_open_cells_that_a_grid_keeps);
    tcase_add_loop_test(tests, a_link_beside_the_start_is_taken, WEND_WALK_NAVIGATOR,
                        WEND_WALK_GRID + 1);
    tcase_add_test(tests, seeds_grow_together_and_meet_halfway);
    tcase_add_test(tests, a_side_slants_along_a_wall_and_its_door_is_a_crossing);
    tcase_add_test(tests, a_room_fills_the_hollow_of_a_concave_obstacle);
    tcase_add_loop_test(tests, a_mistake_in_a_level_file_says_what_to_change, 0,
                        COUNT_OF(mistakes));
    tcase_add_test(tests, a_graph_that_was_not_baked_says_how_to_bake_it);
    tcase_add_test(tests, the_library_takes_the_six_inputs);
    return suite;
}
