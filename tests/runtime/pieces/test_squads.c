#include "tests/runtime/pieces/harbour.h"

#include <math.h>

#define TILE_SIZE 16

#define RADIUS 0.5F
#define ACCELERATION 40 // the default

enum { FLIERS = 6 };

static double seconds;
static harbour* port;
static wend_squad* squad;
static wend_handle handles[FLIERS];
static wend_flier_state states[FLIERS];

static void open_port(int tiled) {
    seconds = 1.0 / 60;
    port = harbour_new(tiled ? TILE_SIZE : 0);
    wend_squad_def def = {sizeof def, .overlay = port->overlay};
    REQUIRE_STATUS(wend_host_create_squad(NULL, port->level, &def, &squad, NULL), WEND_OK);
}

static void close_port(void) {
    wend_host_destroy(squad);
    harbour_free(port);
}

static void send(uint32_t agent, wend_vec3 position, wend_vec3 goal) {
    wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL, RADIUS, .goal = goal};
    REQUIRE_STATUS(wend_squad_add_agent(port->level, squad, &def, position, &handles[agent], NULL),
                   WEND_OK);
}

static void step(wend_vec3 target, uint32_t frame) {
    wend_squad_step def = {sizeof def, (float)seconds, .overlay = port->overlay, .target = target};
    REQUIRE_STATUS(wend_squad_update(port->level, squad, &def, NULL), WEND_OK);
    for (uint32_t i = 0; i < FLIERS; i++) {
        states[i].struct_size = sizeof *states;
        REQUIRE_STATUS(wend_squad_get_agent(squad, handles[i], &states[i]), WEND_OK);
        double gap = harbour_gap(port, states[i].position);
        REQUIRE(gap > RADIUS - 1e-3, "agent %u is %g from a wall at " VEC3_FORMAT " in frame %u", i,
                gap, VEC3_PARTS(states[i].position), frame);
        for (uint32_t k = 0; k < i; k++)
            REQUIRE(estate_distance(states[i].position, states[k].position) > 2 * RADIUS - 1e-3,
                    "agents %u and %u touch in frame %u", i, k, frame);
    }
}

static void tumble(uint32_t frame) {
    double time = frame * seconds;
    harbour_put(port, STATION, (wend_vec3){24 + 30 * (float)time, 24, 24}, 1 + time);
}

START_TEST(fliers_in_a_turning_station_move_with_it_and_get_about) {
    open_port(_i);
    const craft* station = &port->crafts[STATION];
    tumble(0);
    wend_vec3 goals[FLIERS];
    for (uint32_t i = 0; i < FLIERS; i++) {
        float y = 1.6F * (float)i - 4, z = i % 2 ? 3 : -3;
        goals[i] = (wend_vec3){-3, -y, -z};
        send(i, craft_out(station, (wend_vec3){-3, y, z}), craft_out(station, goals[i]));
    }
    for (uint32_t frame = 0; frame < 900; frame++) {
        tumble(frame);
        step(STATION_AT, frame);
    }
    for (uint32_t i = 0; i < FLIERS; i++) {
        ck_assert_uint_eq(states[i].activity, WEND_FLIER_ARRIVED);
        ck_assert_double_lt(estate_distance(states[i].position, craft_out(station, goals[i])), 1);
    }

    // They hunt one that rides in it too.
    wend_squad_tactics tactics = {sizeof tactics, WEND_FORMATION_NONE, .min_range = 2,
                                  .max_range = 5};
    REQUIRE_STATUS(wend_squad_set_tactics(port->level, squad, &tactics, NULL), WEND_OK);
    wend_flier_def hunter = {sizeof hunter, .radius = RADIUS};
    for (uint32_t i = 0; i < FLIERS; i++)
        REQUIRE_STATUS(wend_squad_set_agent(port->level, squad, handles[i], &hunter, NULL),
                       WEND_OK);
    wend_vec3 target;
    for (uint32_t frame = 900; frame < 1500; frame++) {
        tumble(frame);
        step(target = craft_out(station, (wend_vec3){0, 0, 3}), frame);
    }
    for (uint32_t i = 0; i < FLIERS; i++)
        ck_assert_double_lt(estate_distance(states[i].position, target), 5.5);

    // Once it has gone, they are where they were, and fly on in the level.
    harbour_put(port, STATION, STATION_AT, 2);
    step(STATION_AT, 1500);
    wend_vec3 before = states[0].position;
    REQUIRE_STATUS(wend_overlay_remove(port->level, port->overlay, station->handle, NULL), WEND_OK);
    port->crafts[STATION].boxes.box_count = 0;
    step(target = (wend_vec3){5, 30, 45}, 1501);
    ck_assert_double_lt(estate_distance(states[0].position, before), 0.4);
    for (uint32_t frame = 1502; frame < 1900; frame++) step(target, frame);
    for (uint32_t i = 0; i < FLIERS; i++) {
        ck_assert_uint_eq(harbour_craft_of(port, states[i].piece), LAND);
        ck_assert_double_lt(estate_distance(states[i].position, target), 5.5);
    }
    close_port();
}
END_TEST

// The station sweeps to and fro through where they wait, or where they are to cross.
START_TEST(fliers_outside_keep_out_of_where_the_station_will_be) {
    open_port(_i % 2);
    harbour_put(port, STATION, (wend_vec3){2, 24, 24}, 0);
    bool cross = _i / 2 % 2;
    double turn_rate = _i / 4 ? 0.6 : 0;
    wend_vec3 goals[FLIERS];
    for (uint32_t i = 0; i < FLIERS; i++) {
        goals[i] = (wend_vec3){21 + 3 * (float)(i % 3), 22 + 4 * (float)(i % 2), cross ? 46 : 24};
        wend_vec3 start = goals[i];
        if (cross) start.z = 2;
        send(i, start, goals[i]);
    }
    for (uint32_t frame = 0; frame < 1500; frame++) {
        double time = fmin(frame * seconds, 18.85), moves = time < 18.85;
        double phase = time / 2 + (cross ? 1 : 0) * (1 - time / 18.85);
        double rate = 0.5 - (cross ? 1 / 18.85 : 0);
        harbour_move(port, STATION, (wend_vec3){(float)(24 - 22 * cos(phase)), 24, 24},
                     turn_rate * time, (wend_vec3){(float)(moves * 22 * rate * sin(phase)), 0, 0},
                     moves * turn_rate);
        step(STATION_AT, frame);
    }
    for (uint32_t i = 0; i < FLIERS; i++)
        REQUIRE(estate_distance(states[i].position, goals[i]) < 1.5,
                "agent %u ends at " VEC3_FORMAT, i, VEC3_PARTS(states[i].position));
    close_port();
}
END_TEST

static bool is_aboard(uint32_t agent) {
    wend_vec3 own = craft_in(&port->crafts[STATION], states[agent].position);
    return fmaxf(fabsf(own.x), fmaxf(fabsf(own.y), fabsf(own.z))) < 6;
}

static uint32_t count_aboard(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < FLIERS; i++) count += is_aboard(i);
    return count;
}

static double speed_of(const wend_flier_state* state) {
    return estate_distance(state->velocity, (wend_vec3){0, 0, 0});
}

// The station turns about its door. No agent jumps, as the station or as the level sees it.
static void run(double duration, double turn_rate, wend_vec3 own_target) {
    const craft* station = &port->crafts[STATION];
    for (uint32_t frame = 0; frame * seconds < duration; frame++) {
        wend_flier_state before[FLIERS];
        wend_vec3 carried[FLIERS];
        for (uint32_t i = 0; i < FLIERS; i++) {
            before[i].struct_size = sizeof *before;
            REQUIRE_STATUS(wend_squad_get_agent(squad, handles[i], &before[i]), WEND_OK);
            carried[i] = craft_in(station, before[i].position);
        }
        harbour_move(port, STATION, station->position, station->angle + turn_rate * seconds,
                     (wend_vec3){0, 0, 0}, turn_rate);
        step(craft_out(station, own_target), frame);
        for (uint32_t i = 0; i < FLIERS; i++) {
            double moved =
                fmin(estate_distance(states[i].position, before[i].position),
                     estate_distance(states[i].position, craft_out(station, carried[i])));
            REQUIRE(moved < speed_of(&states[i]) * seconds + 1e-3, "agent %u jumps %g", i, moved);
            ck_assert_double_le(fabs(speed_of(&states[i]) - speed_of(&before[i])),
                                ACCELERATION * seconds + 1e-3);
        }
    }
}

// The first `entering` start outside and want the back room, and the rest the other way round.
static void send_through(uint32_t entering, wend_vec3 goals[FLIERS]) {
    for (uint32_t i = 0; i < FLIERS; i++) {
        wend_vec3 inner = {-3, 1.6F * (float)i - 4, 3}, outer = {8 + 6 * (float)i, 20, 45};
        goals[i] = i < entering ? inner : outer;
        inner = craft_out(&port->crafts[STATION], inner);
        send(i, i < entering ? outer : inner, i < entering ? inner : outer);
    }
}

static void require_arrivals(uint32_t entering, const wend_vec3 goals[FLIERS]) {
    for (uint32_t i = 0; i < FLIERS; i++) {
        wend_vec3 goal = i < entering ? craft_out(&port->crafts[STATION], goals[i]) : goals[i];
        REQUIRE(estate_distance(states[i].position, goal) < 1, "agent %u ends at " VEC3_FORMAT, i,
                VEC3_PARTS(states[i].position));
        ck_assert_uint_eq(states[i].activity, WEND_FLIER_ARRIVED);
        ck_assert_uint_eq(harbour_craft_of(port, states[i].piece), i < entering ? STATION : LAND);
        ck_assert_uint_eq(states[i].dock.generation, 0);
    }
}

START_TEST(fliers_wait_for_the_hangar_and_then_pass_each_other_in_it) {
    open_port(_i % 2);
    double turn_rate = _i / 2 % 2 ? 0.4 : 0;
    uint32_t entering = (uint32_t)_i / 4 % 3 * 3;
    if (_i >= 12) seconds = 0.1;
    wend_vec3 goals[FLIERS], middle = {0, 0, 0};
    send_through(entering, goals);
    run(8, turn_rate, middle);
    for (uint32_t i = 0; i < FLIERS; i++) {
        ck_assert(is_aboard(i) == (i >= entering));
        ck_assert_mem_eq(&states[i].dock, &port->docks[HANGAR], sizeof(wend_handle));
        ck_assert_double_lt(estate_distance(states[i].position, port->dock_defs[HANGAR].from), 15);
    }
    harbour_dock(port, HANGAR, true);
    run(30, turn_rate, middle);
    require_arrivals(entering, goals);
    close_port();
}
END_TEST

START_TEST(hunters_follow_a_target_into_the_hangar_and_out) {
    open_port(_i);
    harbour_dock(port, HANGAR, true);
    wend_squad_tactics tactics = {sizeof tactics, .min_range = 2, .max_range = 5};
    REQUIRE_STATUS(wend_squad_set_tactics(port->level, squad, &tactics, NULL), WEND_OK);
    wend_flier_def def = {sizeof def, .radius = RADIUS};
    for (uint32_t i = 0; i < FLIERS; i++)
        REQUIRE_STATUS(wend_squad_add_agent(port->level, squad, &def,
                                            (wend_vec3){4 + 2 * (float)i, 30, 50}, &handles[i],
                                            NULL),
                       WEND_OK);
    const wend_vec3 targets[] = {{0, 0, 3}, {0, 0, 22}};
    for (uint32_t leg = 0; leg < 2; leg++) {
        run(30, 0.2, targets[leg]);
        wend_vec3 target = craft_out(&port->crafts[STATION], targets[leg]);
        ck_assert_uint_eq(count_aboard(), leg ? 0 : FLIERS);
        for (uint32_t i = 0; i < FLIERS; i++)
            ck_assert_double_lt(estate_distance(states[i].position, target), 5.5);
    }
    close_port();
}
END_TEST

START_TEST(fliers_pass_between_two_stations_under_way) {
    open_port(0);
    harbour_couple(port, _i % 2);
    if (_i / 2) seconds = 0.1;
    wend_vec3 places[FLIERS];
    for (uint32_t i = 0; i < FLIERS; i++) {
        places[i] = (wend_vec3){-3, 1.6F * (float)i - 4, 3};
        send(i, craft_out(&port->crafts[i % 2 ? STATION : ANNEX], places[i]),
             craft_out(&port->crafts[i % 2 ? ANNEX : STATION], places[i]));
    }
    for (uint32_t frame = 0; frame * seconds < 30; frame++) {
        harbour_sail_coupled(port, frame * seconds);
        step(STATION_AT, frame);
    }
    for (uint32_t i = 0; i < FLIERS; i++) {
        uint32_t index = harbour_craft_of(port, states[i].piece);
        wend_vec3 own = craft_in(&port->crafts[index], states[i].position);
        REQUIRE(index == (i % 2 ? ANNEX : STATION) && estate_distance(own, places[i]) < 1,
                "agent %u ends in craft %u at " VEC3_FORMAT, i, index, VEC3_PARTS(own));
    }
    close_port();
}
END_TEST

// Runs until one is under way between the dock's outer end and the door.
static uint32_t run_until_crossing(void) {
    for (uint32_t frame = 0; frame < 1000; frame++) {
        run(seconds, 0, (wend_vec3){0, 0, 0});
        for (uint32_t i = 0; i < FLIERS; i++)
            if (states[i].piece.generation && !is_aboard(i) && speed_of(&states[i]) > 0) return i;
    }
    ck_abort_msg("none crosses");
    return 0;
}

START_TEST(one_that_is_crossing_lands_though_the_station_leaves) {
    open_port(_i);
    wend_vec3 goals[FLIERS];
    send_through(FLIERS, goals);
    harbour_dock(port, HANGAR, true);
    uint32_t first = run_until_crossing();
    for (uint32_t frame = 0; frame < 240; frame++) {
        float way = frame < 120 ? (float)frame / 10 : (float)(239 - frame) / 10;
        harbour_move(port, STATION, (wend_vec3){24, 24, 24 + way}, 0,
                     (wend_vec3){0, 0, frame < 120 ? 6 : -6}, 0);
        step(STATION_AT, frame);
    }
    ck_assert(is_aboard(first));
    ck_assert_uint_eq(count_aboard(), 1);
    harbour_dock(port, HANGAR, true);
    run(30, 0, (wend_vec3){0, 0, 0});
    require_arrivals(FLIERS, goals);
    close_port();
}
END_TEST

START_TEST(a_door_that_shuts_turns_one_back_and_another_dock_serves) {
    open_port(_i);
    wend_vec3 goals[FLIERS];
    send_through(FLIERS, goals);
    harbour_dock(port, HANGAR, true);
    run_until_crossing();
    // The door is 4 wide and 11 high, and this shuts all but the top.
    wend_volume_def door = {sizeof door, WEND_VOLUME_BOX, .position = {24, 22, 18.25F},
                            .half_extents = {2, 4, 0.25F}};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_volume(port->level, port->overlay, &door, &handle, NULL),
                   WEND_OK);
    estate* land = &port->crafts[LAND].boxes;
    land->boxes[land->box_count++] = (wend_box_def){.min = {22, 18, 18}, .max = {26, 26, 18.5}};
    run(12, 0, (wend_vec3){0, 0, 0});
    ck_assert_uint_eq(count_aboard(), 0);
    wend_dock_def upper = port->dock_defs[HANGAR];
    upper.from.y += 4;
    upper.to.y += 4;
    REQUIRE_STATUS(wend_overlay_add_dock(port->level, port->overlay, &upper, &handle, NULL),
                   WEND_OK);
    REQUIRE_STATUS(wend_overlay_set_docked(port->level, port->overlay, handle, true, NULL),
                   WEND_OK);
    run(30, 0, (wend_vec3){0, 0, 0});
    require_arrivals(FLIERS, goals);
    close_port();
}
END_TEST

START_TEST(a_dock_a_piece_or_an_agent_may_go_during_a_crossing) {
    open_port(0);
    wend_vec3 goals[FLIERS];
    send_through(FLIERS, goals);
    harbour_dock(port, HANGAR, true);
    uint32_t first = run_until_crossing();
    craft* station = &port->crafts[STATION];
    wend_vec3 away = {5, 30, 5}, still = {0, 0, 0};
    if (_i < 2)
        REQUIRE_STATUS(wend_overlay_remove(port->level, port->overlay,
                                           _i ? station->handle : port->docks[HANGAR], NULL),
                       WEND_OK);
    if (_i == 1) station->boxes.box_count = 0;
    if (_i == 2)
        REQUIRE_STATUS(
            wend_squad_place_agent(port->level, squad, handles[first], away, still, NULL), WEND_OK);
    if (_i == 3) {
        REQUIRE_STATUS(wend_squad_remove_agent(squad, handles[first]), WEND_OK);
        send(first, away, craft_out(station, goals[first]));
    }
    for (uint32_t frame = 0; frame < 1800; frame++) step(STATION_AT, frame);
    if (_i == 0) ck_assert(is_aboard(first) && count_aboard() == 1);
    for (uint32_t i = 0; _i == 1 && i < FLIERS; i++)
        ck_assert_double_lt(estate_distance(states[i].position, craft_out(station, goals[i])), 1);
    if (_i >= 2) require_arrivals(FLIERS, goals);
    close_port();
}
END_TEST

START_TEST(fliers_that_the_game_moves_cross_too) {
    open_port(0);
    wend_vec3 goals[FLIERS];
    send_through(3, goals);
    harbour_dock(port, HANGAR, true);
    for (uint32_t i = 0; i < FLIERS; i++) {
        wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL | WEND_FLIER_HOST_MOVES, RADIUS,
                              .goal =
                                  i < 3 ? craft_out(&port->crafts[STATION], goals[i]) : goals[i]};
        REQUIRE_STATUS(wend_squad_set_agent(port->level, squad, handles[i], &def, NULL), WEND_OK);
    }
    for (uint32_t frame = 0; frame < 1800; frame++) {
        step(STATION_AT, frame);
        for (uint32_t i = 0; i < FLIERS; i++) {
            wend_vec3 at = states[i].position, pace = states[i].velocity;
            float time = (float)seconds;
            at = (wend_vec3){at.x + pace.x * time, at.y + pace.y * time, at.z + pace.z * time};
            REQUIRE_STATUS(wend_squad_place_agent(port->level, squad, handles[i], at, pace, NULL),
                           WEND_OK);
        }
    }
    require_arrivals(3, goals);
    close_port();
}
END_TEST

static uint32_t roll(uint64_t* seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

// Each has a place of its own in the back room, and one outside.
static wend_vec3 place_of(uint32_t agent, bool is_inside) {
    uint32_t row = agent / 5;
    float x = 2 * (float)(agent % 5) - 4, y = 2 * (float)row - 4;
    return is_inside ? craft_out(&port->crafts[STATION], (wend_vec3){x, y, 3})
                     : (wend_vec3){24 + 3 * x, 26 + 3 * y, 4};
}

START_TEST(fliers_that_change_their_minds_at_a_fickle_dock_all_arrive) {
    open_port(_i % 2);
    seconds = _i / 2 % 2 ? 0.05 : 1.0 / 60;
    uint64_t seed = (uint64_t)_i;
    bool is_inside[FLIERS] = {false};
    for (uint32_t i = 0; i < FLIERS; i++) send(i, place_of(i, false), place_of(i, false));
    for (uint32_t round = 0; round < 100; round++) {
        uint32_t i = roll(&seed, FLIERS);
        is_inside[i] = !is_inside[i];
        wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL, RADIUS,
                              .goal = place_of(i, is_inside[i])};
        REQUIRE_STATUS(wend_squad_set_agent(port->level, squad, handles[i], &def, NULL), WEND_OK);
        harbour_dock(port, HANGAR, roll(&seed, 4) > 0);
        run(0.1 * (1 + roll(&seed, 9)), 0.3, (wend_vec3){0, 0, 0});
    }
    harbour_dock(port, HANGAR, true);
    run(4 * FLIERS, 0.3, (wend_vec3){0, 0, 0});
    for (uint32_t i = 0; i < FLIERS; i++)
        REQUIRE(estate_distance(states[i].position, place_of(i, is_inside[i])) < 1,
                "agent %u ends at " VEC3_FORMAT, i, VEC3_PARTS(states[i].position));
    close_port();
}
END_TEST

static void bake(void) {
    harbour_bake(TILE_SIZE);
}

Suite* test_suite(void) {
    Suite* suite = suite_create("squads and pieces");
    TCase* tests = test_add_case(suite);
    tcase_add_unchecked_fixture(tests, bake, NULL);
    tcase_add_loop_test(tests, fliers_in_a_turning_station_move_with_it_and_get_about, 0, 2);
    tcase_add_loop_test(tests, fliers_outside_keep_out_of_where_the_station_will_be, 0, 8);
    tcase_add_loop_test(tests, fliers_wait_for_the_hangar_and_then_pass_each_other_in_it, 0, 24);
    tcase_add_loop_test(tests, hunters_follow_a_target_into_the_hangar_and_out, 0, 2);
    tcase_add_loop_test(tests, fliers_pass_between_two_stations_under_way, 0, 4);
    tcase_add_loop_test(tests, one_that_is_crossing_lands_though_the_station_leaves, 0, 2);
    tcase_add_loop_test(tests, a_door_that_shuts_turns_one_back_and_another_dock_serves, 0, 2);
    tcase_add_loop_test(tests, a_dock_a_piece_or_an_agent_may_go_during_a_crossing, 0, 4);
    tcase_add_test(tests, fliers_that_the_game_moves_cross_too);
    tcase_add_loop_test(tests, fliers_that_change_their_minds_at_a_fickle_dock_all_arrive, 0, 4);
    return suite;
}
