// A world's drawing has all that the whole level's has, and has it once.
#include "tests/runtime/estate.h"

#include <math.h>

// Length, area seen from above, or volume.
typedef struct measure {
    double amount;
    uint32_t counts[3]; // by id
} measure;

static void add_shape(const wend_shape* shape, void* user) {
    measure* sum = user;
    wend_vec3 a = shape->points[0], b = shape->points[1], c = shape->points[2];
    if (shape->id < 3) sum->counts[shape->id]++;
    if (shape->type == WEND_SHAPE_LINE) sum->amount += estate_distance(a, b);
    if (shape->type == WEND_SHAPE_TRIANGLE)
        sum->amount += fabsf((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2;
    if (shape->type == WEND_SHAPE_QUAD)
        sum->amount += estate_distance(a, b) * estate_distance(b, c);
    if (shape->type == WEND_SHAPE_BOX) sum->amount += (b.x - a.x) * (b.y - a.y) * (b.z - a.z);
}

static measure draw_with(const tenancy* held, const wend_overlay* overlay, uint32_t kind) {
    measure sum = {0};
    wend_draw_def def = {.struct_size = sizeof def,
                         .kinds = kind,
                         .draw = add_shape,
                         .user = &sum,
                         .overlay = overlay};
    REQUIRE_STATUS(wend_level_draw(held->level, &def), WEND_OK);
    return sum;
}

static measure draw(const tenancy* held, uint32_t kind) {
    return draw_with(held, NULL, kind);
}

static tenancy bake(const estate* site, double tile_size) {
    wend_baker* baker = estate_baker(site, tile_size, NULL);
    wend_link_def far = {sizeof far, 1, {1, 0, 1}, {40, 0, 1}, .is_one_way = 1},
                  near = {sizeof near, 2, {2, 0, 46}, {3, 0, 46}, .is_one_way = 1};
    REQUIRE_STATUS(wend_baker_add_link(baker, &far, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_link(baker, &near, NULL), WEND_OK);
    return tenancy_of(test_finish_bake(baker), 0);
}

START_TEST(shapes_add_up_to_those_of_the_whole_level) {
    static const uint32_t kinds[] = {WEND_DRAW_FLOORS, WEND_DRAW_WALLS, WEND_DRAW_LINKS,
                                     WEND_DRAW_BLOCKED};
    estate site = {0};
    for (uint32_t i = 0; i < 8; i++)
        estate_add(&site, 3.3 + 5 * i, 37.1 - 4.4 * i, 4.1, 3.2, 3 + i);
    tenancy world = bake(&site, _i ? 16 : 5), whole = bake(&site, 0);
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        double expected = draw(&whole, kinds[i]).amount, found = draw(&world, kinds[i]).amount;
        REQUIRE(fabs(found - expected) < expected / 1000, "kind %u has %g, not %g", kinds[i], found,
                expected);
    }
    ck_assert_double_eq(draw(&whole, WEND_DRAW_TILES | WEND_DRAW_GATES).amount, 0);
    tenancy_free(&world);
    tenancy_free(&whole);
}
END_TEST

START_TEST(an_overlay_is_drawn_once_across_borders) {
    tenancy world = bake(&(estate){0}, 8);
    wend_overlay* overlay;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, world.level, NULL, &overlay, NULL), WEND_OK);
    const double corners[] = {10, 10, 22, 10, 22, 26};
    wend_obstacle_def door = {sizeof door, 3, corners, 0, 2, _i ? WEND_OBSTACLE_OPEN : 0, 0};
    wend_region_def mud = {sizeof mud, 3, (const double[]){30, 30, 39, 30, 39, 42}, -1, 1, 4, 1};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(world.level, overlay, &door, &handle, NULL), WEND_OK);
    REQUIRE_STATUS(wend_overlay_add_region(world.level, overlay, &mud, &handle, NULL), WEND_OK);
    measure edges = draw_with(&world, overlay, WEND_DRAW_OBSTACLES);
    ck_assert_double_eq_tol(edges.amount, 2 * (12 + 16 + 20) + 3 * 2, 0.1);
    ck_assert_uint_eq(edges.counts[!_i], 0);
    ck_assert_double_eq_tol(draw_with(&world, overlay, WEND_DRAW_INFLUENCES).amount, 9 + 12 + 15,
                            0.1);
    wend_host_destroy(overlay);
    tenancy_free(&world);
}
END_TEST

START_TEST(a_tile_that_is_not_loaded_leaves_its_box_and_its_gates) {
    tenancy world = bake(&(estate){0}, 16);
    measure tiles = draw(&world, WEND_DRAW_TILES), gates = draw(&world, WEND_DRAW_GATES);
    ck_assert(tiles.counts[WEND_TILE_UNLOADED] == 0 && gates.counts[0] > 0 && gates.counts[1] > 0);
    uint32_t tile, count;
    const wend_vec3 middle = {24, 0, 24};
    REQUIRE_STATUS(wend_world_find_tiles(world.level, middle, middle, &tile, 1, &count), WEND_OK);
    REQUIRE_STATUS(wend_world_unload_tile(world.level, tile), WEND_OK);
    measure now = draw(&world, WEND_DRAW_TILES);
    ck_assert(now.counts[WEND_TILE_UNLOADED] == 1 && now.amount == tiles.amount);
    ck_assert_double_eq(draw(&world, WEND_DRAW_GATES).amount, gates.amount);
    ck_assert_double_eq_tol(draw(&world, WEND_DRAW_FLOORS).amount, 48 * 48 - 16 * 16, 0.5);
    tenancy_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("worlds");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, shapes_add_up_to_those_of_the_whole_level, 0, 2);
    tcase_add_test(tests, a_tile_that_is_not_loaded_leaves_its_box_and_its_gates);
    tcase_add_loop_test(tests, an_overlay_is_drawn_once_across_borders, 0, 2);
    return suite;
}
