// Paths among many links, against the cheapest that there are.
#include "tests/runtime/yard.h"
#include "tests/support/link_world.h"
#include "tests/support/require.h"
#include "tests/support/suite.h"

#include <math.h>

enum { MANY = 1000, GOALS = 20, WORLDS = LINK_FLOORS * LINK_KINDS };

static const double plain[LINK_AREAS] = {1, 1, 1, 1};

// The links past the first `baked` go in the overlay.
static yard* yard_of_world(const link_world* world, uint32_t baked) {
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(link_world_build(world, baked, baker), WEND_OK);
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_links = MANY};
    yard* place = yard_of_blob(test_finish_bake(baker), &pools);
    for (uint32_t i = baked; i < world->link_count; i++)
        REQUIRE_STATUS(wend_overlay_add_link(place->baked.level, place->overlay, &world->links[i],
                                             &(wend_handle){0}, NULL),
                       WEND_OK);
    if (baked == world->link_count) place->options.overlay = NULL;
    return place;
}

static link_world* world_number(int number, uint32_t link_count) {
    return link_world_new((link_floor)(number / LINK_KINDS), (link_kind)(number % LINK_KINDS),
                          link_count, (uint64_t)number + 7);
}

// From one random start to several goals.
static void judge(link_world* world, yard* place, const double* prices, double most_ratio) {
    wend_vec3 start = link_world_place(world);
    link_world_solve(world, start, prices);
    for (uint32_t i = 0; i < GOALS; i++) {
        wend_vec3 goal = link_world_place(world);
        double optimum = link_world_optimum(world, goal);
        REQUIRE_STATUS(yard_walk(place, start, goal, LINK_WALKER_RADIUS),
                       optimum < INFINITY ? WEND_OK : WEND_UNREACHABLE);
        if (optimum == INFINITY) continue;
        double cost = link_world_path_cost(world, &place->path, prices);
        REQUIRE(cost >= optimum - 0.1 && cost <= most_ratio * optimum + 0.1,
                "from " VEC3_FORMAT " to " VEC3_FORMAT " costs %g, and the best %g",
                VEC3_PARTS(start), VEC3_PARTS(goal), cost, optimum);
    }
}

START_TEST(paths_among_a_thousand_links_are_near_the_cheapest) {
    link_world* world = world_number(_i, MANY);
    yard* place = yard_of_world(world, (uint32_t)(_i + _i / LINK_KINDS) % 3 * MANY / 2);
    judge(world, place, plain, 1.05);
    wend_filter filter = {.struct_size = sizeof filter, .closed_areas = 8, .costs = {1, 0.25F, 3}};
    place->options.filter = &filter;
    judge(world, place, (const double[]){1, 0.25, 3, INFINITY}, 1.05);
    yard_free(place);
    link_world_free(world);
}
END_TEST

START_TEST(links_are_weighed_against_priced_floor) {
    link_world* world = world_number(_i, MANY);
    link_world_price(world, _i % 2);
    yard* place = yard_of_world(world, MANY / 2);
    judge(world, place, plain, 1.15);
    yard_free(place);
    link_world_free(world);
}
END_TEST

// A walk that no link shortens may be as far out as in a level without any.
START_TEST(paths_among_a_few_links_are_near_the_cheapest) {
    for (uint32_t count = 3; count < 200; count *= 6) {
        link_world* world = world_number(_i, count);
        yard* place = yard_of_world(world, count / 2);
        for (uint32_t i = 0; i < 3; i++) judge(world, place, plain, 1.08);
        yard_free(place);
        link_world_free(world);
    }
}
END_TEST

START_TEST(a_context_too_small_for_the_guide_still_finds_every_goal) {
    link_world* world = world_number(_i, 300);
    yard* place = yard_of_world(world, 150);
    wend_walk_context_def def = {.struct_size = sizeof def, .max_nodes = 256};
    REQUIRE_STATUS(wend_walk_context_init(&def, place->context_block, wend_walk_context_size(&def),
                                          &place->context, NULL),
                   WEND_OK);
    place->options.work_limit = UINT32_MAX;
    judge(world, place, plain, INFINITY);
    yard_free(place);
    link_world_free(world);
}
END_TEST

START_TEST(slices_keep_their_budget_and_change_nothing) {
    enum { SLICE = 100 };
    link_world* world = world_number(_i, MANY);
    yard* place = yard_of_world(world, MANY);
    for (uint32_t i = 0; i < GOALS; i++) {
        wend_vec3 start = link_world_place(world), goal = link_world_place(world);
        place->options.work_slice = 0;
        wend_status whole = yard_walk(place, start, goal, LINK_WALKER_RADIUS);
        wend_path expected = place->path;
        place->options.work_slice = SLICE;
        wend_status status = yard_walk(place, start, goal, LINK_WALKER_RADIUS);
        for (uint32_t before = 0;;) {
            ck_assert_uint_le(place->path.work - before, SLICE + SLICE / 4);
            if (status != WEND_PENDING) break;
            before = place->path.work;
            status = wend_walk_resume(place->baked.level, place->context, SLICE, &place->path);
        }
        REQUIRE_STATUS(status, whole);
        ck_assert_uint_eq(place->path.work, expected.work);
        ck_assert(place->path.length == expected.length);
    }
    yard_free(place);
    link_world_free(world);
}
END_TEST

static uint32_t work_of_short_walks(link_world* world, yard* place) {
    uint32_t work = 0;
    world->seed = 1;
    for (uint32_t i = 0; i < 100; i++) {
        wend_vec3 start = link_world_place(world), goal = {start.x + 1, start.y, start.z};
        if (yard_walk(place, start, goal, LINK_WALKER_RADIUS) == WEND_OK &&
            place->path.length < 1.1)
            work += place->path.work;
    }
    return work;
}

START_TEST(a_short_walk_does_not_pay_for_the_links) {
    link_world *world = world_number(_i, MANY), *bare = world_number(_i, 0);
    yard *place = yard_of_world(world, MANY), *bare_place = yard_of_world(bare, 0);
    ck_assert_uint_le(work_of_short_walks(world, place), 2 * work_of_short_walks(bare, bare_place));
    yard_free(place);
    yard_free(bare_place);
    link_world_free(world);
    link_world_free(bare);
}
END_TEST

START_TEST(a_far_teleporter_leaves_a_walk_over_a_long_side_alone) {
    polygon field = rectangle(0, 0, 200, 200);
    wend_link_def link = {
        .struct_size = sizeof link, .id = 1, .from = {140, 0, 30}, .to = {110, 0, 190}, .cost = 1};
    yard* place = yard_of_rings(&field, 1, &link, NULL);
    for (uint32_t crates = 0; crates < 2; crates++) {
        for (uint32_t i = 0; i < 19 * 19; i++) {
            uint32_t column = i % 19, row = i / 19;
            wend_vec3 start = VEC3(5 + 10 * column, 0, 10 + 10 * row);
            REQUIRE_STATUS(yard_walk(place, start, VEC3(start.x + 9, 0, start.z), 0.4F), WEND_OK);
            ck_assert_float_eq_tol(place->path.length, 9, 0.01F);
        }
        yard_add(place, rectangle(100, 103, 2, 2));
    }
    yard_free(place);
}
END_TEST

START_TEST(a_removed_link_leaves_the_others_in_use) {
    link_world* world = world_number(_i, 200);
    yard* place = yard_of_world(world, 100);
    wend_link_def extra = world->links[0];
    extra.id = MANY;
    extra.cost = 0.01F;
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_link(place->baked.level, place->overlay, &extra, &handle, NULL),
                   WEND_OK);
    REQUIRE_STATUS(yard_remove(place, handle), WEND_OK);
    judge(world, place, plain, 1.05);
    yard_free(place);
    link_world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("many links");
    TCase* tests = test_add_case(suite);
    int worlds = test_sample(WORLDS);
    tcase_add_loop_test(tests, paths_among_a_thousand_links_are_near_the_cheapest, 0, worlds);
    tcase_add_loop_test(tests, links_are_weighed_against_priced_floor, 0, worlds);
    tcase_add_loop_test(tests, paths_among_a_few_links_are_near_the_cheapest, 0, worlds);
    tcase_add_loop_test(tests, a_context_too_small_for_the_guide_still_finds_every_goal, 0, worlds);
    tcase_add_loop_test(tests, slices_keep_their_budget_and_change_nothing, 0, worlds);
    tcase_add_loop_test(tests, a_short_walk_does_not_pay_for_the_links, 0, 2 * LINK_KINDS);
    tcase_add_test(tests, a_far_teleporter_leaves_a_walk_over_a_long_side_alone);
    tcase_add_loop_test(tests, a_removed_link_leaves_the_others_in_use, 0, 1);
    return suite;
}
