#include "tests/runtime/pieces/harbour.h"

#include <math.h>

#define TILE_SIZE 12
#define SECONDS 0.1
#define RADIUS 0.25

enum { MOST = 24 };

static const wend_vec3 terrace = {9, TERRACE, 4};

static harbour* port;
static wend_crowd* crowd;
static wend_handle handles[MOST];
static wend_walker_state states[MOST];
static wend_vec3 places[MOST]; // in the coordinates of what each is on
static uint32_t count, crossings;
static double now;

static void open_port(int tiled) {
    port = harbour_new(tiled ? TILE_SIZE : 0);
    wend_crowd_def def = {sizeof def, .max_agents = MOST, .overlay = port->overlay};
    REQUIRE_STATUS(wend_host_create_crowd(NULL, port->level, &def, &crowd, NULL), WEND_OK);
    count = crossings = 0;
    now = 0;
}

static void close_port(void) {
    wend_host_destroy(crowd);
    harbour_free(port);
}

static uint32_t craft_under(uint32_t agent) {
    return harbour_craft_of(port, states[agent].piece);
}

static void look_at(uint32_t agent) {
    states[agent].struct_size = sizeof *states;
    REQUIRE_STATUS(wend_crowd_get_agent(crowd, handles[agent], &states[agent]), WEND_OK);
    places[agent] = craft_in(&port->crafts[craft_under(agent)], states[agent].position);
}

static void add(wend_vec3 position, wend_walker_def def) {
    def.struct_size = sizeof def;
    wend_error error;
    REQUIRE(wend_crowd_add_agent(port->level, crowd, &def, position, &handles[count], &error) ==
                WEND_OK,
            "%s", error.message);
    look_at(count++);
}

static void send(wend_vec3 position, wend_vec3 goal) {
    add(position, (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL, .goal = goal});
}

// None leaves its floor but by a dock that is docked, jumps, or comes too near a wall or another.
static void step(void) {
    wend_vec3 before[MOST] = {{0}};
    uint32_t crafts[MOST] = {0};
    for (uint32_t i = 0; i < count; i++) {
        wend_vec3 own = places[i];
        look_at(i);
        REQUIRE(estate_distance(own, places[i]) < 1e-4, "agent %u does not move with its piece", i);
        before[i] = states[i].position;
        crafts[i] = craft_under(i);
    }
    wend_crowd_step def = {sizeof def, .seconds = (float)SECONDS};
    REQUIRE_STATUS(wend_crowd_update(port->level, crowd, &def, NULL), WEND_OK);
    now += SECONDS;
    for (uint32_t i = 0; i < count; i++) {
        look_at(i);
        const wend_walker_state* state = &states[i];
        REQUIRE(estate_distance(before[i], state->position) < 1.41 * SECONDS,
                "agent %u jumps at %g s", i, now);
        if (craft_under(i) != crafts[i]) {
            REQUIRE(state->link && port->is_docked[state->link - 1], "agent %u steps off at %g s",
                    i, now);
            crossings++;
        }
        double room = craft_room(&port->crafts[craft_under(i)], places[i]);
        REQUIRE(state->link || room > RADIUS - 1e-3,
                "agent %u has %g round " VEC3_FORMAT " at %g s", i, room,
                VEC3_PARTS(state->position), now);
        for (uint32_t k = 0; k < i; k++) {
            double gap = estate_distance(state->position, states[k].position);
            REQUIRE(gap > 2 * RADIUS - 1e-3,
                    "agents %u (link %u) and %u (link %u) are %g apart at %g s", i, state->link, k,
                    states[k].link, gap, now);
        }
    }
}

static void run(double seconds) {
    for (double end = now + seconds; now < end;) step();
}

// Rests at one end for `stay` and then goes to the other in 5 s, round and round. Returns how far
// it is toward the second.
static float shuttle(uint32_t first_dock, double stay) {
    double time = fmod(now, 2 * stay + 10), back = time - stay - 5;
    harbour_dock(port, first_dock, time < stay - 1.5);
    harbour_dock(port, first_dock + 1, back >= 0 && back < stay - 1.5);
    return (float)(back < 0 ? fmax(time - stay, 0) / 5 : 1 - fmax(back - stay, 0) / 5);
}

static void run_services(double stay) {
    harbour_put(port, LIFT, LIFT_AT(TERRACE * shuttle(LIFT_FOOT, stay)), 0);
    float share = shuttle(WEST_QUAY, stay);
    // The ferry yaws on its way.
    harbour_put(port, FERRY, FERRY_AT(FERRY_WEST + (FERRY_EAST - FERRY_WEST) * share),
                0.5 * share * (1 - share));
    step();
}

static bool have_arrived(uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (states[i].activity != WEND_WALKER_ARRIVED) return false;
    return true;
}

static void require_arrival(double stay, double seconds) {
    while (now < seconds && !have_arrived(0, count)) run_services(stay);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(have_arrived(i, i + 1), "agent %u is doing %u with %s at " VEC3_FORMAT, i,
                states[i].activity, wend_status_name(states[i].status),
                VEC3_PARTS(states[i].position));
}

START_TEST(a_walker_waits_for_the_lift_and_rides_it) {
    open_port(_i);
    harbour_put(port, LIFT, LIFT_AT(3), 0);
    send((wend_vec3){4, 0, 10}, terrace);
    run(20);
    ck_assert(states[0].activity == WEND_WALKER_WAITING && states[0].status == WEND_OK);
    ck_assert_mem_eq(&states[0].dock, &port->docks[LIFT_FOOT], sizeof(wend_handle));
    ck_assert_double_lt(estate_distance(states[0].position, port->dock_defs[LIFT_FOOT].from), 2.5);
    harbour_put(port, LIFT, LIFT_AT(0), 0);
    harbour_dock(port, LIFT_FOOT, true);
    run(6);
    ck_assert_uint_eq(craft_under(0), LIFT);
    ck_assert_mem_eq(&states[0].dock, &port->docks[LIFT_HEAD], sizeof(wend_handle));
    harbour_dock(port, LIFT_FOOT, false);
    wend_crowd_info before = {.struct_size = sizeof before}, after = before;
    step();
    wend_crowd_get_info(crowd, &before);
    for (uint32_t i = 1; i <= 60; i++) {
        harbour_put(port, LIFT, LIFT_AT(TERRACE * (float)i / 60), 0);
        step();
    }
    run(5);
    wend_crowd_get_info(crowd, &after);
    ck_assert_uint_eq(after.replans, before.replans);
    ck_assert_uint_eq(craft_under(0), LIFT);
    ck_assert_double_eq_tol(states[0].position.y, TERRACE, 1e-3);
    harbour_dock(port, LIFT_HEAD, true);
    run(10);
    ck_assert(have_arrived(0, 1) && estate_distance(states[0].position, terrace) < 0.3);
    close_port();
}
END_TEST

// More want the lift than it holds, and some need the ferry as well.
START_TEST(crowds_cross_both_ways_by_ferry_and_lift) {
    open_port(_i % 2);
    uint32_t needed = 0;
    for (uint32_t i = 0; i < MOST; i++) {
        float z = 1 + (float)(i % 6) * 1.1F, x = (float)(i / 6 % 2);
        const wend_vec3 ends[3] = {{11 + x, 0, 14 + z}, {42 + x, 0, 16 + z}, {9 + x, TERRACE, z}};
        uint32_t from = (i + (uint32_t)_i / 2) % 3, to = (from + 1 + i / 12) % 3;
        wend_vec3 start = ends[from];
        start.x += i < 12 ? 0 : 2;
        send(start, ends[to]);
        needed += from + to == 3 ? 4 : 2;
    }
    require_arrival(_i < 2 ? 14 : 8, 400);
    ck_assert_uint_eq(crossings, needed);
    close_port();
}
END_TEST

START_TEST(walkers_get_about_a_deck_that_turns_and_sails) {
    open_port(0);
    harbour_put(port, FERRY, FERRY_AT(24), 1);
    const craft* ferry = &port->crafts[FERRY];
    for (uint32_t i = 0; i < 6; i++) {
        float x = i % 2 ? 2.2F : -2.2F, z = (float)(i >> 1) * 1.5F - 1.5F;
        send(craft_out(ferry, (wend_vec3){x, 0, z}), craft_out(ferry, (wend_vec3){-x, 0, -z}));
    }
    add(craft_out(ferry, (wend_vec3){0, 0, 2.4F}), (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    harbour_dock(port, WEST_QUAY, true);
    double wandered = 0;
    while (now < 30) {
        harbour_put(port, FERRY, (wend_vec3){24, (float)sin(now), 20 + 3 * (float)now}, 1 + now);
        wend_vec3 last = places[6];
        step();
        wandered += estate_distance(last, places[6]);
    }
    ck_assert(have_arrived(0, 6) && crossings == 0 && wandered > 10);
    // A velocity is over the deck, in the level's axes.
    wend_vec3 last, velocity;
    do {
        last = states[6].position;
        step();
        velocity = states[6].velocity;
    } while (estate_distance(last, states[6].position) < 0.05 && now < 60);
    ck_assert_double_eq_tol((states[6].position.x - last.x) / SECONDS, velocity.x, 0.01);
    ck_assert_double_eq_tol((states[6].position.z - last.z) / SECONDS, velocity.z, 0.01);
    close_port();
}
END_TEST

START_TEST(walkers_pass_between_two_decks_under_way) {
    open_port(0);
    harbour_couple(port, _i % 2);
    const craft *ferry = &port->crafts[FERRY], *lift = &port->crafts[LIFT];
    // The lift is full, or nearly empty.
    uint32_t pairs = _i / 2 ? 6 : 2;
    wend_vec3 goals[MOST];
    bool has_reached[MOST] = {0}; // Those who come later may nudge it off again.
    for (uint32_t i = 0; i < 2 * pairs; i++) {
        uint32_t row = i / 6;
        float x = (float)(i / 2 % 3) - 1, z = 1 - (float)row;
        wend_vec3 deck = {2 * x, 0, -1.5F - z}, platform = {x, 0, z};
        wend_vec3 ends[2] = {craft_out(ferry, deck), craft_out(lift, platform)};
        goals[i] = i % 2 ? deck : platform;
        send(ends[i % 2], ends[1 - i % 2]);
    }
    while (now < 120 && !have_arrived(0, count)) {
        harbour_sail_coupled(port, now);
        step();
        for (uint32_t i = 0; i < count; i++)
            has_reached[i] |= craft_under(i) == (i % 2 ? FERRY : LIFT) &&
                              estate_distance(places[i], goals[i]) < 1;
    }
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(has_reached[i] && states[i].activity == WEND_WALKER_ARRIVED,
                "agent %u is doing %u at " VEC3_FORMAT, i, states[i].activity,
                VEC3_PARTS(places[i]));
    ck_assert_uint_eq(crossings, count);
    close_port();
}
END_TEST

START_TEST(one_that_is_crossing_as_the_lift_leaves_still_lands) {
    open_port(0);
    harbour_dock(port, LIFT_FOOT, true);
    if (_i)
        send(LIFT_AT(0), (wend_vec3){10, 0, 4});
    else
        send((wend_vec3){13, 0, 4}, LIFT_AT(0));
    while (now < 10 && !states[0].link) step();
    for (uint32_t i = 1; i < 100; i++) {
        harbour_put(port, LIFT, LIFT_AT(0.05F * (float)i), 0);
        step();
    }
    ck_assert(have_arrived(0, 1));
    ck_assert_uint_eq(craft_under(0), _i ? LAND : LIFT);
    close_port();
}
END_TEST

START_TEST(a_group_follows_its_leader_over_the_ferry) {
    open_port(_i);
    send((wend_vec3){12, 0, 20}, (wend_vec3){44, 0, 20});
    for (uint32_t i = 0; i < 3; i++)
        add((wend_vec3){11, 0, 19 + (float)i}, (wend_walker_def){.leader = handles[0]});
    while (now < 150) run_services(12);
    ck_assert(have_arrived(0, 1));
    for (uint32_t i = 1; i < count; i++)
        ck_assert_double_lt(estate_distance(states[i].position, states[0].position), 4);
    close_port();
}
END_TEST

START_TEST(a_piece_that_is_removed_leaves_its_riders_where_they_were) {
    open_port(_i);
    const wend_vec3 yard = {4, 0, 10}, goal = {12, 0, 10};
    harbour_put(port, LIFT, yard, 0.4);
    harbour_put(port, FERRY, FERRY_AT(24), 0);
    send(yard, goal);
    send(FERRY_AT(26), goal);
    run(3);
    ck_assert(craft_under(0) == LIFT && craft_under(1) == FERRY);
    wend_vec3 afloat = states[1].position;
    for (uint32_t i = LIFT; i <= FERRY; i++) {
        REQUIRE_STATUS(
            wend_overlay_remove(port->level, port->overlay, port->crafts[i].handle, NULL), WEND_OK);
        tenancy_free(&port->crafts[i].held);
        memset(&port->crafts[i].held, 0, sizeof(tenancy));
    }
    look_at(1);
    ck_assert_double_lt(estate_distance(states[1].position, afloat), 1e-4);
    for (uint32_t i = 0; i < 100; i++)
        REQUIRE_STATUS(
            wend_crowd_update(port->level, crowd,
                              &(wend_crowd_step){sizeof(wend_crowd_step), .seconds = 0.1F}, NULL),
            WEND_OK);
    look_at(0);
    look_at(1);
    ck_assert(have_arrived(0, 1) && craft_under(0) == LAND && craft_under(1) == LAND);
    REQUIRE_STATUS(states[1].status, WEND_BAD_START);
    ck_assert_double_lt(estate_distance(states[1].position, afloat), 1e-3);
    REQUIRE_STATUS(
        wend_crowd_place_agent(port->level, crowd, handles[1], yard, (wend_vec3){0, 0, 0}, NULL),
        WEND_OK);
    look_at(1);
    run(10);
    ck_assert_double_lt(estate_distance(states[1].position, goal), 1);
    close_port();
}
END_TEST

START_TEST(a_game_places_routes_and_scares_those_on_a_deck) {
    open_port(0);
    const craft* ferry = &port->crafts[FERRY];
    harbour_put(port, FERRY, FERRY_AT(24), 2);
    add((wend_vec3){4, 0, 10}, (wend_walker_def){0});
    wend_vec3 points[] = {craft_out(ferry, (wend_vec3){2, 0, 2}),
                          craft_out(ferry, (wend_vec3){-2, 0, 2})};
    REQUIRE_STATUS(wend_crowd_place_agent(port->level, crowd, handles[0], points[0],
                                          (wend_vec3){0, 0, 0}, NULL),
                   WEND_OK);
    look_at(0);
    wend_path route = {sizeof route, 2, points, .point_count = 2};
    REQUIRE_STATUS(wend_crowd_set_route(port->level, crowd, handles[0], &route, NULL), WEND_OK);
    harbour_put(port, FERRY, FERRY_AT(24), 3);
    run(6);
    ck_assert(have_arrived(0, 1) && estate_distance(places[0], (wend_vec3){-2, 0, 2}) < 0.3);

    wend_vec3 stood = states[0].position;
    wend_hazard car = {{stood.x - 3, 0, stood.z + 0.1F}, {2, 0, 0}, .radius = 0.5F};
    wend_crowd_step def = {sizeof def, .seconds = 0.1F, .hazards = &car, .hazard_count = 1};
    for (uint32_t i = 0; i < 12; i++) {
        REQUIRE_STATUS(wend_crowd_update(port->level, crowd, &def, NULL), WEND_OK);
        car.position.x += 0.2F;
    }
    look_at(0);
    ck_assert_double_gt(estate_distance(states[0].position, stood), 0.3);

    // A route ashore gives its goal.
    points[1] = (wend_vec3){44, 0, 20};
    REQUIRE_STATUS(wend_crowd_set_route(port->level, crowd, handles[0], &route, NULL), WEND_OK);
    step();
    require_arrival(10, 80);
    ck_assert_double_lt(estate_distance(states[0].position, points[1]), 0.3);

    wend_crowd* unaware;
    wend_error error;
    def.overlay = port->overlay;
    REQUIRE_STATUS(wend_host_create_crowd(NULL, port->level, NULL, &unaware, NULL), WEND_OK);
    REQUIRE_STATUS(wend_crowd_update(port->level, unaware, &def, &error), WEND_BAD_ARGUMENT);
    ck_assert(strstr(error.message, "wend_crowd_def.overlay"));
    wend_host_destroy(unaware);
    close_port();
}
END_TEST

static void bake(void) {
    harbour_bake(TILE_SIZE);
}

Suite* test_suite(void) {
    Suite* suite = suite_create("crowds on pieces");
    TCase* tests = test_add_case(suite);
    tcase_add_unchecked_fixture(tests, bake, NULL);
    tcase_add_loop_test(tests, a_walker_waits_for_the_lift_and_rides_it, 0, 2);
    tcase_add_loop_test(tests, crowds_cross_both_ways_by_ferry_and_lift, 0, 4);
    tcase_add_test(tests, walkers_get_about_a_deck_that_turns_and_sails);
    tcase_add_loop_test(tests, walkers_pass_between_two_decks_under_way, 0, 4);
    tcase_add_loop_test(tests, one_that_is_crossing_as_the_lift_leaves_still_lands, 0, 2);
    tcase_add_loop_test(tests, a_group_follows_its_leader_over_the_ferry, 0, 2);
    tcase_add_loop_test(tests, a_piece_that_is_removed_leaves_its_riders_where_they_were, 0, 2);
    tcase_add_test(tests, a_game_places_routes_and_scares_those_on_a_deck);
    return suite;
}
