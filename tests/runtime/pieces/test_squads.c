#include "tests/runtime/pieces/harbour.h"

#include <math.h>

#define SECONDS (1.0 / 60)
#define RADIUS 0.5F

enum { FLIERS = 6 };

static harbour* port;
static wend_squad* squad;
static wend_handle handles[FLIERS];
static wend_flier_state states[FLIERS];

static void open_port(int tiled, bool is_inside) {
    port = harbour_new(tiled ? 16 : 0);
    wend_squad_def def = {sizeof def, .overlay = port->overlay};
    if (is_inside) def.piece = port->crafts[STATION].handle;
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
    wend_squad_step def = {sizeof def, (float)SECONDS, .overlay = port->overlay, .target = target};
    REQUIRE_STATUS(wend_squad_update(port->level, squad, &def, NULL), WEND_OK);
    for (uint32_t i = 0; i < FLIERS; i++) {
        states[i].struct_size = sizeof *states;
        REQUIRE_STATUS(wend_squad_get_agent(squad, handles[i], &states[i]), WEND_OK);
        double gap = harbour_gap(port, states[i].position);
        REQUIRE(gap > RADIUS - 1e-3, "agent %u is %g from a wall at " VEC3_FORMAT " in frame %u", i,
                gap, VEC3_PARTS(states[i].position), frame);
    }
}

static void tumble(uint32_t frame) {
    double time = frame * SECONDS;
    harbour_put(port, STATION, (wend_vec3){24 + 30 * (float)time, 24, 24}, 1 + time);
}

START_TEST(fliers_in_a_turning_station_move_with_it_and_get_about) {
    open_port(_i, true);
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

    REQUIRE_STATUS(wend_overlay_remove(port->level, port->overlay, station->handle, NULL), WEND_OK);
    wend_squad_step def = {sizeof def, .seconds = 0.1F};
    REQUIRE_STATUS(wend_squad_update(port->level, squad, &def, NULL), WEND_STALE_LEVEL);
    close_port();
}
END_TEST

// The station sweeps to and fro through where they wait, or where they are to cross.
START_TEST(fliers_outside_keep_out_of_where_the_station_will_be) {
    open_port(_i % 2, false);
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
        double time = fmin(frame * SECONDS, 18.85), moves = time < 18.85;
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

Suite* test_suite(void) {
    Suite* suite = suite_create("squads and pieces");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, fliers_in_a_turning_station_move_with_it_and_get_about, 0, 2);
    tcase_add_loop_test(tests, fliers_outside_keep_out_of_where_the_station_will_be, 0, 8);
    return suite;
}
