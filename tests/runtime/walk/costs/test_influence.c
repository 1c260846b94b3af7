// Influence regions: their prices, their pool, and what they do to paths and crowds.
#include "tests/runtime/course.h"
#include "tests/support/scratch.h"

#include <wend/wend.h>

enum { AGENTS = 24 };

static course* site;
static wend_overlay* overlay;
static void *overlay_block, *crowd_block;
static wend_crowd* crowd;
static wend_handle agents[AGENTS];

// A square of 20 with a hole of 12 in the middle: a ring corridor that is 4 wide.
static const char ring[] = "...../.###./.###./.###./.....";

static void bake(const char* tiles, uint32_t method) {
    site = course_new();
    course_add_tiles(site, tiles, 4, 0);
    wend_graph_def graph = {.struct_size = sizeof graph, .method = method, .size = 1};
    REQUIRE_STATUS(wend_baker_add_graph(site->baker, &graph, NULL), WEND_OK);
    course_bake(site);
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_influences = 8};
    size_t bytes = wend_overlay_size(site->level, &pools);
    overlay_block = test_allocate(bytes);
    REQUIRE_STATUS(wend_overlay_init(site->level, &pools, overlay_block, bytes, &overlay, NULL),
                   WEND_OK);
    site->options.method = method;
    site->options.overlay = overlay;
    site->options.radius = 0.25F;
}

static void tear_down(void) {
    course_free(site);
    free(overlay_block);
    free(crowd_block);
    crowd_block = NULL;
}

// Its points last until the next call.
static wend_influence_def box(double x0, double z0, double x1, double z1) {
    static double points[8];
    memcpy(points, (double[]){x0, z0, x1, z0, x1, z1, x0, z1}, sizeof points);
    return (wend_influence_def){
        .struct_size = sizeof(wend_influence_def), .point_count = 4, .points = points};
}

static wend_handle add(wend_influence_def def) {
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_influence(site->level, overlay, &def, &handle, NULL), WEND_OK);
    return handle;
}

static void add_flow(wend_influence_def def, float x, float z) {
    def.flow[0] = x;
    def.flow[1] = z;
    add(def);
}

// From the middle of the ring's west side to near that of its east; the way by low z is 2 shorter.
static bool goes_by_low_z(void) {
    course_length(site, VEC3(2, 0, 10), VEC3(18, 0, 9));
    ck_assert(!(site->path.flags & WEND_PATH_FELL_BACK));
    return site->points[1].z < 10;
}

START_TEST(each_kind_of_influence_has_its_price) {
    bake(ring, (uint32_t)_i);
    // Four units of the shorter way.
    wend_influence_def def = box(8, 0, 12, 4);
    wend_handle handle = add(def);
    const struct {
        float cost, density, flow_x, flow_z, height;
        bool stays;
    } cases[] = {{1.1F, 0, 0, 0, 0, true},  {3, 0, 0, 0, 0, false},  {0, 0.1F, 0, 0, 0, true},
                 {0, 0.7F, 0, 0, 0, false}, {0, 0, 5, 0, 0, true},   {0, 0, -0.1F, 0, 0, false},
                 {0, 0, 0, 1, 0, true},     {100, 1, -1, 0, 2, true}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        def.cost = cases[i].cost;
        def.density = cases[i].density;
        def.flow[0] = cases[i].flow_x;
        def.flow[1] = cases[i].flow_z;
        def.min_height = def.max_height = cases[i].height;
        REQUIRE_STATUS(wend_overlay_move_influence(site->level, overlay, handle, &def, NULL),
                       WEND_OK);
        ck_assert_msg(goes_by_low_z() == cases[i].stays, "case %d", i);
    }
    def = box(8, 0, 12, 4);
    def.area = 2;
    handle = add(def);
    site->options.filter = &(wend_filter){.struct_size = sizeof(wend_filter), .costs[2] = 9};
    ck_assert(!goes_by_low_z());
    REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, handle, NULL), WEND_OK);
    ck_assert(goes_by_low_z());
}
END_TEST

START_TEST(a_path_goes_round_danger_in_the_open) {
    bake("...../...../.....", WEND_WALK_GRID);
    wend_influence_def def = box(7.3, 3.2, 12.6, 8.9);
    def.cost = 50;
    add(def);
    ck_assert_double_lt(course_length(site, VEC3(1, 0, 6), VEC3(19, 0, 6)), 21);
    for (uint32_t i = 1; i < site->path.point_count; i++)
        for (int32_t step = 0; step < 100; step++) {
            wend_vec3 a = site->points[i - 1], b = site->points[i];
            double x = a.x + (b.x - a.x) * (step / 100.0), z = a.z + (b.z - a.z) * (step / 100.0);
            ck_assert(x < 7.4 || x > 12.5 || z < 3.3 || z > 8.8);
        }
}
END_TEST

static void expect_refusal(wend_influence_def def, wend_status status, const char* message) {
    wend_error error;
    wend_handle handle;
    uint32_t revision = wend_overlay_revision(overlay);
    REQUIRE_STATUS(wend_overlay_add_influence(site->level, overlay, &def, &handle, &error), status);
    ASSERT_CONTAINS(error.message, message);
    ck_assert_uint_eq(wend_overlay_revision(overlay), revision);
}

START_TEST(bad_regions_stale_handles_and_a_full_pool_are_refused) {
    bake(ring, WEND_WALK_GRID);
    wend_influence_def good = box(0, 0, 4, 4), bad[6] = {good, good, good, good, good, good};
    bad[0].cost = -1;
    bad[1].density = NAN;
    bad[2].flow_cost = 3;
    bad[3].min_height = 1;
    bad[4].point_count = 2;
    bad[5].points = (const double[]){0, 0, 1, 1, 2, 2, 4, 4};
    const char* messages[] = {"a cost from", "from 0 to 1",      "finite direction",
                              "min_height",  "3 to 4096 points", "has no area"};
    for (int32_t i = 0; i < COUNT_OF(bad); i++)
        expect_refusal(bad[i], WEND_BAD_ARGUMENT, messages[i]);
    wend_handle handle = add(good);
    REQUIRE_STATUS(wend_overlay_set_open(site->level, overlay, handle, true, NULL), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, handle, NULL), WEND_OK);
    for (int32_t i = 0; i < 8; i++) add(good);
    REQUIRE_STATUS(wend_overlay_move_influence(site->level, overlay, handle, &good, NULL),
                   WEND_NOT_FOUND);
    expect_refusal(good, WEND_OUT_OF_MEMORY, "max_influences, 8");
}
END_TEST

static void new_crowd(void) {
    size_t bytes = wend_crowd_size(NULL);
    free(crowd_block);
    crowd_block = test_allocate(bytes);
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics, .method = WEND_WALK_GRID};
    REQUIRE_STATUS(wend_crowd_init(site->level, NULL, crowd_block, bytes, &crowd, NULL), WEND_OK);
    REQUIRE_STATUS(wend_crowd_set_tactics(site->level, crowd, &tactics, NULL), WEND_OK);
}

static void add_agent(int32_t index, wend_vec3 start, wend_vec3 goal) {
    wend_walker_def def = {.struct_size = sizeof def,
                           .flags = WEND_WALKER_HAS_GOAL,
                           .goal = goal,
                           .goal_radius = 0.5F};
    REQUIRE_STATUS(wend_crowd_add_agent(site->level, crowd, &def, start, &agents[index], NULL),
                   WEND_OK);
}

// Walks until all have arrived. Gives the z at which each last crossed the ring's middle, x = 10.
static void walk_crowd(float crossed_at[AGENTS]) {
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F, .overlay = overlay};
    bool has_arrived[AGENTS] = {0};
    for (int32_t i = 0; i < AGENTS; i++) crossed_at[i] = NAN;
    for (int32_t steps = 0, left = AGENTS; left > 0; steps++) {
        REQUIRE(steps < 900, "%d agents never arrived", left);
        REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &step, NULL), WEND_OK);
        for (int32_t i = 0; i < AGENTS; i++) {
            wend_walker_state state = {.struct_size = sizeof state};
            if (has_arrived[i]) continue;
            REQUIRE_STATUS(wend_crowd_get_agent(crowd, agents[i], &state), WEND_OK);
            if (fabsf(state.position.x - 10) < 0.5F) crossed_at[i] = state.position.z;
            if (state.activity != WEND_WALKER_ARRIVED) continue;
            has_arrived[i] = true;
            left--;
            REQUIRE_STATUS(wend_crowd_remove_agent(crowd, agents[i]), WEND_OK);
        }
    }
}

// On the west side of the ring, evenly about its middle.
static wend_vec3 west_place(int32_t index) {
    int32_t row = index / 4;
    return VEC3(0.8 + 0.8 * (index % 4), 0, 8 + 0.8 * row);
}

static wend_vec3 mirrored(wend_vec3 place) {
    return VEC3(20 - place.x, 0, place.z);
}

static int32_t count_by_low_z(void) {
    float crossed_at[AGENTS];
    int32_t count = 0;
    new_crowd();
    for (int32_t i = 0; i < AGENTS; i++) add_agent(i, west_place(i), mirrored(west_place(i)));
    walk_crowd(crossed_at);
    for (int32_t i = 0; i < AGENTS; i++) count += crossed_at[i] < 10;
    return count;
}

START_TEST(danger_moves_a_crowd_to_the_other_of_two_equal_routes) {
    bake(ring, WEND_WALK_GRID);
    ck_assert_int_le(abs(count_by_low_z() - AGENTS / 2), 4);
    wend_influence_def def = box(8, 0, 12, 4);
    def.cost = 5;
    wend_handle handle = add(def);
    ck_assert_int_eq(count_by_low_z(), 0);
    def.points = box(8, 16, 12, 20).points;
    REQUIRE_STATUS(wend_overlay_move_influence(site->level, overlay, handle, &def, NULL), WEND_OK);
    ck_assert_int_eq(count_by_low_z(), AGENTS);
}
END_TEST

START_TEST(a_crowd_on_its_way_turns_back_from_new_danger) {
    bake(ring, WEND_WALK_GRID);
    new_crowd();
    for (int32_t i = 0; i < AGENTS; i++) add_agent(i, west_place(i), VEC3(18, 0, 6));
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F, .overlay = overlay};
    for (int32_t i = 0; i < 25; i++)
        REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &step, NULL), WEND_OK);
    wend_influence_def def = box(8, 0, 12, 4);
    def.cost = 20;
    add(def);
    float crossed_at[AGENTS];
    walk_crowd(crossed_at);
    for (int32_t i = 0; i < AGENTS; i++) ck_assert_float_gt(crossed_at[i], 16);
}
END_TEST

// Sends half of the agents each way along the ring's low side. Returns how far the lowest of those
// who go west passes from the highest of those who go east: negative if the flows mix.
static float gap_between_flows(void) {
    float crossed_at[AGENTS], east = -INFINITY, west = INFINITY;
    new_crowd();
    for (int32_t i = 0; i < AGENTS; i++) {
        wend_vec3 place = west_place(i / 2);
        place.z -= 3;
        add_agent(i, i % 2 ? mirrored(place) : place, i % 2 ? place : mirrored(place));
    }
    walk_crowd(crossed_at);
    for (int32_t i = 0; i < AGENTS; i += 2) {
        ck_assert(crossed_at[i] < 4 && crossed_at[i + 1] < 4);
        east = fmaxf(east, crossed_at[i]);
        west = fminf(west, crossed_at[i + 1]);
    }
    return west - east;
}

START_TEST(opposite_flows_in_a_ring_corridor_keep_to_their_own_lanes) {
    bake(ring, WEND_WALK_GRID);
    ck_assert_float_lt(gap_between_flows(), 0);
    // The outer lane goes round one way, and the inner lane the other.
    add_flow(box(0, 0, 20, 2), 1, 0);
    add_flow(box(18, 0, 20, 20), 0, 1);
    add_flow(box(0, 18, 20, 20), -1, 0);
    add_flow(box(0, 0, 2, 20), 0, -1);
    add_flow(box(2, 2, 18, 4), -1, 0);
    add_flow(box(16, 2, 18, 18), 0, -1);
    add_flow(box(2, 16, 18, 18), 1, 0);
    add_flow(box(2, 2, 4, 18), 0, 1);
    ck_assert_float_gt(gap_between_flows(), 0.5F);
}
END_TEST

START_TEST(opposite_flows_take_the_two_halves_of_a_one_way_ring) {
    bake(ring, WEND_WALK_GRID);
    add_flow(box(4, 0, 16, 4), 1, 0);
    add_flow(box(4, 16, 16, 20), -1, 0);
    new_crowd();
    for (int32_t i = 0; i < AGENTS; i++) {
        wend_vec3 place = west_place(i / 2);
        add_agent(i, i % 2 ? mirrored(place) : place, i % 2 ? place : mirrored(place));
    }
    float crossed_at[AGENTS];
    walk_crowd(crossed_at);
    for (int32_t i = 0; i < AGENTS; i++) ck_assert(i % 2 ? crossed_at[i] > 16 : crossed_at[i] < 4);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("influence");
    TCase* tests = tcase_create("influence");
    tcase_set_timeout(tests, 60);
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, each_kind_of_influence_has_its_price, WEND_WALK_NAVIGATOR,
                        WEND_WALK_GRID + 1);
    tcase_add_test(tests, a_path_goes_round_danger_in_the_open);
    tcase_add_test(tests, bad_regions_stale_handles_and_a_full_pool_are_refused);
    tcase_add_test(tests, danger_moves_a_crowd_to_the_other_of_two_equal_routes);
    tcase_add_test(tests, a_crowd_on_its_way_turns_back_from_new_danger);
    tcase_add_test(tests, opposite_flows_in_a_ring_corridor_keep_to_their_own_lanes);
    tcase_add_test(tests, opposite_flows_take_the_two_halves_of_a_one_way_ring);
    suite_add_tcase(suite, tests);
    return suite;
}
