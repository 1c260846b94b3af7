// Squads in a level of tiles. Every frame is judged against a plain list of boxes.
#include "tests/runtime/estate.h"
#include "tests/support/volume_oracle.h"

#include <math.h>

enum { RATE = 60, MOST_FLIERS = 8, ROOM = 1 << 22 };

#define RADIUS 0.4F
#define SPEED 10.0F

typedef struct patrol {
    estate site;
    tenancy held;
    wend_squad* squad;
    wend_squad_step step;
    wend_volume_def blocker; // if the step has an overlay
    wend_handle handles[MOST_FLIERS];
    wend_flier_state states[MOST_FLIERS];
    uint32_t count;
    bool streams; // it loads what the squad asks for, and unloads the rest
    bool may_be_jolted;
} patrol;

static patrol patrol_in(const estate* site, wend_baker* baker, size_t room) {
    patrol self = {*site, tenancy_of(test_finish_bake(baker), room),
                   .step = {sizeof self.step, 1.0F / RATE}};
    REQUIRE_STATUS(wend_host_create_squad(NULL, self.held.level, NULL, &self.squad, NULL), WEND_OK);
    return self;
}

static patrol patrol_of(const estate* site, double tile_size, size_t room) {
    return patrol_in(site, estate_baker(site, tile_size, NULL), room);
}

static void patrol_free(patrol* self) {
    wend_host_destroy(self->squad);
    tenancy_free(&self->held);
}

static wend_flier_state state_of(const patrol* self, uint32_t index) {
    wend_flier_state state = {.struct_size = sizeof state};
    REQUIRE_STATUS(wend_squad_get_agent(self->squad, self->handles[index], &state), WEND_OK);
    return state;
}

static void add(patrol* self, wend_vec3 start, wend_flier_def def) {
    def.struct_size = sizeof def;
    def.radius = RADIUS;
    def.max_speed = SPEED;
    REQUIRE_STATUS(wend_squad_add_agent(self->held.level, self->squad, &def, start,
                                        &self->handles[self->count], NULL),
                   WEND_OK);
    self->states[self->count] = state_of(self, self->count);
    self->count++;
}

static void send(patrol* self, wend_vec3 start, wend_vec3 goal) {
    add(self, start, (wend_flier_def){.flags = WEND_FLIER_HAS_GOAL, .goal = goal});
}

static void stream(const patrol* self) {
    uint32_t tiles[160], count;
    wend_level* level = self->held.level;
    REQUIRE_STATUS(wend_squad_get_tiles(level, self->squad, tiles, COUNT_OF(tiles), &count),
                   WEND_OK);
    wend_tile_info info = {.struct_size = sizeof info};
    for (uint32_t tile = 0; wend_world_get_tile(level, tile, &info) == WEND_OK; tile++) {
        bool is_wanted = false;
        for (uint32_t i = 0; i < count; i++) is_wanted |= tiles[i] == tile;
        if (!is_wanted) wend_world_unload_tile(level, tile);
    }
    wend_world_reclaim(level);
    tenancy_keep(&self->held, (wend_residency_def){.tiles = tiles, .tile_count = count});
}

static void fly(patrol* self, int32_t frames) {
    for (int32_t frame = 0; frame < frames; frame++) {
        if (self->streams && frame % 4 == 0) stream(self);
        REQUIRE_STATUS(wend_squad_update(self->held.level, self->squad, &self->step, NULL),
                       WEND_OK);
        for (uint32_t i = 0; i < self->count; i++) {
            wend_flier_state old = self->states[i], now = self->states[i] = state_of(self, i);
            REQUIRE(estate_gap(&self->site, true, old.position, now.position) > RADIUS &&
                        (!self->step.overlay ||
                         oracle_volume_gap(&self->blocker, old.position, now.position) > RADIUS),
                    "a touch at " VEC3_FORMAT, VEC3_PARTS(now.position));
            REQUIRE(estate_distance(old.position, now.position) <= SPEED / RATE &&
                        (self->may_be_jolted ||
                         estate_distance(old.velocity, now.velocity) <= 40.0 / RATE),
                    "a jolt at " VEC3_FORMAT, VEC3_PARTS(now.position));
            for (uint32_t k = 0; k < i; k++)
                REQUIRE(estate_distance(now.position, self->states[k].position) > 2 * RADIUS,
                        "%u and %u touch", i, k);
        }
    }
}

// Returns the frames that it took.
static int32_t arrive(patrol* self, int32_t seconds) {
    int32_t frames = 0;
    for (uint32_t i = 0; i < self->count; i++)
        for (; self->states[i].activity != WEND_FLIER_ARRIVED; frames += 4) {
            REQUIRE(frames < seconds * RATE, "%u is at " VEC3_FORMAT ": %s", i,
                    VEC3_PARTS(self->states[i].position), wend_status_name(self->states[i].status));
            fly(self, 4);
        }
    return frames;
}

static double speed_of(const patrol* self) {
    return estate_distance(self->states->velocity, (wend_vec3){0, 0, 0});
}

static uint64_t searches_of(const patrol* self) {
    wend_squad_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_squad_get_info(self->squad, &info), WEND_OK);
    return info.searches;
}

static uint32_t tile_at(const patrol* self, wend_vec3 place) {
    wend_tile_info info = {.struct_size = sizeof info};
    for (uint32_t tile = 0;; tile++) {
        REQUIRE_STATUS(wend_world_get_tile(self->held.level, tile, &info), WEND_OK);
        if (info.walker_height == 0 && place.x <= info.bounds_max.x &&
            place.y <= info.bounds_max.y && place.z <= info.bounds_max.z)
            return tile;
    }
}

// Sends some of those that can get there, from places apart.
static void send_some(patrol* self, const patrol* whole, uint64_t seed) {
    tenant* agent = tenant_new(true, RADIUS + 0.1F);
    agent->flier.overlay = whole->step.overlay;
    while (self->count < 6) {
        wend_vec3 start = estate_place(&self->site, true, RADIUS, &seed);
        wend_vec3 goal = estate_place(&self->site, true, RADIUS, &seed);
        if (tenant_find(agent, whole->held.level, start, goal) == WEND_OK) send(self, start, goal);
    }
    tenant_free(agent);
}

static wend_overlay* block(patrol* self) {
    wend_overlay* overlay;
    self->blocker = (wend_volume_def){sizeof self->blocker, .position = {24, 8, 24}, .radius = 11};
    REQUIRE_STATUS(wend_host_create_overlay(NULL, self->held.level, NULL, &overlay, NULL), WEND_OK);
    REQUIRE_STATUS(
        wend_overlay_add_volume(self->held.level, overlay, &self->blocker, &(wend_handle){0}, NULL),
        WEND_OK);
    self->step.overlay = overlay;
    // It cuts a tile in two, and each leg that proves that takes a flood.
    wend_squad_tactics tactics = {sizeof tactics, .work_budget = 4000};
    REQUIRE_STATUS(wend_squad_set_tactics(self->held.level, self->squad, &tactics, NULL), WEND_OK);
    return overlay;
}

START_TEST(fliers_take_about_as_long_as_in_the_whole_level) {
    estate site = estate_random((uint64_t)_i);
    patrol whole = patrol_of(&site, 0, 0),
           world = patrol_of(&site, _i < 2 ? 8 : 16, _i % 2 ? ROOM : 0);
    world.streams = _i % 2;
    wend_overlay* overlays[2] = {_i >= 2 ? block(&whole) : NULL, _i >= 2 ? block(&world) : NULL};
    send_some(&whole, &whole, 5);
    send_some(&world, &whole, 5);
    int32_t frames = arrive(&whole, 30);
    ck_assert_int_lt(arrive(&world, 30), frames * 5 / 4 + (world.streams ? RATE : 0));
    wend_host_destroy(overlays[0]);
    wend_host_destroy(overlays[1]);
    patrol_free(&whole);
    patrol_free(&world);
}
END_TEST

START_TEST(a_border_is_crossed_at_full_speed) {
    estate site = {0};
    patrol world = patrol_of(&site, 8, _i ? ROOM : 0);
    world.streams = _i;
    send(&world, (wend_vec3){1, 2, 3}, (wend_vec3){47, 14, 44});
    fly(&world, RATE * 3 / 2);
    while (world.states->position.x < 44) {
        ck_assert_double_gt(speed_of(&world), 0.97 * SPEED);
        fly(&world, 1);
    }
    arrive(&world, 2);
    patrol_free(&world);
}
END_TEST

START_TEST(a_flier_waits_for_its_tiles) {
    estate site = {0};
    patrol world = patrol_of(&site, 16, ROOM);
    const wend_vec3 start = {2, 5, 8}, goal = {46, 5, 8};
    send(&world, start, goal);
    fly(&world, RATE);
    REQUIRE_STATUS(world.states->status, WEND_NOT_LOADED);
    ck_assert_double_eq(estate_distance(world.states->position, start), 0);

    tenancy_load(&world.held, tile_at(&world, start), 0);
    fly(&world, 3 * RATE);
    REQUIRE_STATUS(world.states->status, WEND_NOT_LOADED);
    REQUIRE(world.states->position.x > 14 && world.states->position.x < 16.25 &&
                speed_of(&world) == 0,
            "it is at %g", (double)world.states->position.x);
    uint64_t searches = searches_of(&world);
    fly(&world, 2 * RATE);
    ck_assert_uint_eq(searches_of(&world), searches);
    uint32_t tiles[8], count;
    REQUIRE_STATUS(wend_squad_get_tiles(world.held.level, world.squad, tiles, 8, &count), WEND_OK);
    ck_assert_uint_eq(count, 3);
    ck_assert_uint_eq(tiles[0], tile_at(&world, start));
    ck_assert_uint_eq(tiles[2], tile_at(&world, goal));

    tenancy_keep(&world.held, (wend_residency_def){.tiles = tiles, .tile_count = count});
    while (world.states->position.x < 22) fly(&world, 1);
    REQUIRE_STATUS(world.states->status, WEND_OK);
    // The tile under it goes, and then the one ahead.
    for (uint32_t i = 1; i < 3; i++) {
        REQUIRE_STATUS(wend_world_unload_tile(world.held.level, tiles[i]), WEND_OK);
        wend_world_reclaim(world.held.level);
        fly(&world, 2 * RATE);
        wend_vec3 held = world.states->position;
        fly(&world, RATE);
        REQUIRE_STATUS(world.states->status, WEND_NOT_LOADED);
        REQUIRE(estate_distance(held, world.states->position) == 0 &&
                    (i == 1 ? held.x < 24 : held.x > 30 && held.x < 32.25),
                "it is at %g", (double)held.x);
        tenancy_load(&world.held, tiles[i], 0);
        fly(&world, 10);
    }
    arrive(&world, 4);
    patrol_free(&world);
}
END_TEST

static void build(patrol* self, double x, double z, double width, double depth) {
    estate_add(&self->site, x, z, width, depth, 24);
    tenancy_rebake(&self->held, &self->site, (wend_vec3){(float)x, 0, (float)z},
                   (wend_vec3){(float)(x + width), ESTATE_HEIGHT, (float)(z + depth)});
}

START_TEST(only_a_change_on_its_route_makes_a_flier_search) {
    estate site = {0};
    estate_add(&site, 40, 0, 1, 6, 24);
    patrol world = patrol_of(&site, 8, ROOM);
    tenancy_keep(&world.held, (wend_residency_def){
                                  .points = &(wend_vec3){0, 0, 0}, .point_count = 1, .reach = 99});
    send(&world, (wend_vec3){1, 5, 3}, (wend_vec3){46, 5, 3});
    fly(&world, RATE / 2);
    ck_assert_uint_eq(searches_of(&world), 1);
    build(&world, 20, 40, 1, 6);
    fly(&world, RATE);
    ck_assert_uint_eq(searches_of(&world), 1);
    // Then the wall is nearer than it could stop.
    world.may_be_jolted = _i;
    build(&world, world.states->position.x + (_i ? 0.9 : 14), 0, 1, 10);
    arrive(&world, 8);
    ck_assert_uint_gt(searches_of(&world), 1);
    patrol_free(&world);
}
END_TEST

static estate yard(void) {
    estate site = {0};
    for (uint32_t i = 0; i < 4; i++)
        estate_add(&site, 18 + 12 * (i == 1), 18 + 12 * (i == 3), i < 2 ? 0.5 : 12.5,
                   i < 2 ? 12.5 : 0.5, 24);
    return site;
}

START_TEST(hunters_surround_a_target_while_tiles_stream) {
    estate site = yard();
    patrol world = patrol_of(&site, 12, ROOM);
    world.streams = true;
    wend_squad_tactics tactics = {sizeof tactics, .min_range = 3, .max_range = 8};
    REQUIRE_STATUS(wend_squad_set_tactics(world.held.level, world.squad, &tactics, NULL), WEND_OK);
    for (uint32_t i = 0; i < 5; i++)
        add(&world, (wend_vec3){2 + 2 * (float)i, 6, 2}, (wend_flier_def){0});
    for (uint32_t i = 0; i < 200; i++) {
        world.step.target = (wend_vec3){44 - 0.1F * (float)i, 8, 44};
        fly(&world, 4);
    }
    fly(&world, RATE);
    for (uint32_t i = 0; i < world.count; i++) {
        double range = estate_distance(world.states[i].position, world.step.target);
        REQUIRE(range >= 3 && range <= 8, "%u is %g away", i, range);
    }
    patrol_free(&world);
}
END_TEST

START_TEST(a_goal_in_a_sealed_yard_is_unreachable) {
    estate site = yard();
    patrol world = patrol_of(&site, 8, 0);
    send(&world, (wend_vec3){2, 5, 24}, (wend_vec3){21, 5, 24});
    fly(&world, 4 * RATE);
    REQUIRE_STATUS(world.states->status, WEND_UNREACHABLE);
    ck_assert_float_gt(world.states->position.x, 15);
    patrol_free(&world);
}
END_TEST

START_TEST(a_place_to_engage_from_is_all_that_was_asked) {
    estate site = yard();
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 8, NULL)), 0);
    tenant* agent = tenant_new(true, RADIUS);
    agent->flier.radius = RADIUS;
    wend_engagement_def def = {sizeof def, .target = {33, 6, 24}, .min_range = 6, .max_range = 20};
    uint64_t seed = 3;
    wend_vec3 place, start;
    for (uint32_t i = 0; i < 40; i++) {
        start = (wend_vec3){3 + (float)(i % 4), 2 + (float)(i % 11), 4 + (float)i};
        def.sight = i % 2 ? WEND_SIGHT_HIDDEN : WEND_SIGHT_NEEDED;
        REQUIRE_STATUS(wend_fly_find_engagement(held.level, agent->fly_context, start, &def,
                                                &agent->flier, &seed, &place),
                       WEND_OK);
        double range = estate_distance(place, def.target),
               view = estate_gap(&site, true, place, def.target);
        REQUIRE(range > 5.99 && range < 20.01 && (i % 2 ? view <= 0 : view > 0) &&
                    estate_gap(&site, true, place, place) > RADIUS &&
                    fmax(fabs(place.x - 24.25), fabs(place.z - 24.25)) > 6,
                "%u: " VEC3_FORMAT, i, VEC3_PARTS(place));
    }
    for (uint32_t tile = 0; wend_world_unload_tile(held.level, tile) == WEND_OK;) tile++;
    wend_world_reclaim(held.level);
    for (uint32_t i = 0; i < 2; i++) {
        REQUIRE_STATUS(wend_fly_find_engagement(held.level, agent->fly_context, start, &def,
                                                &agent->flier, &seed, &place),
                       WEND_NOT_LOADED);
        tenancy_keep(&held, (wend_residency_def){.points = &start, .point_count = 1});
    }
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

// Floats are a millimetre apart there, which is a quarter of the skin of the finest tile.
START_TEST(fliers_thread_a_fine_tile_16_km_out) {
    enum { FAR = 16000 };
    estate site = {0};
    for (uint32_t i = 0; i < 4; i++) {
        estate_add(&site, FAR + 4 * i, i % 2 ? -1 : 9.1, 0.3, i % 2 ? 5 : 24, 40);
        estate_add(&site, FAR + 4 * i, i % 2 ? 5.1 : -1, 0.3, i % 2 ? 24 : 9, 40);
    }
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    wend_flight_def flight = {sizeof flight, .voxel_size = 1, .bounds_min = {0, 1, 0},
                              .bounds_max = {FAR + 64, 17, 16}};
    wend_detail_def detail = {{FAR + 2, 0, 0}, {FAR + 10, 16, 16}, 0.25};
    wend_world_def tiles = {sizeof tiles, 1, 16, 0.5, .details = &detail};
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_world(baker, &tiles, NULL), WEND_OK);
    for (uint32_t i = 0; i < site.box_count; i++)
        REQUIRE_STATUS(wend_baker_add_box(baker, &site.boxes[i], NULL), WEND_OK);
    patrol world = patrol_in(&site, baker, 0);
    for (uint32_t i = 0; i < 6; i++)
        send(&world, (wend_vec3){FAR - 30, 3 + 2 * (float)i, 2 + (float)i},
             (wend_vec3){FAR + 40, 14 - 2 * (float)i, 8});
    arrive(&world, 40);
    patrol_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("squads in worlds");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, fliers_take_about_as_long_as_in_the_whole_level, 0, 4);
    tcase_add_loop_test(tests, a_border_is_crossed_at_full_speed, 0, 2);
    tcase_add_test(tests, a_flier_waits_for_its_tiles);
    tcase_add_loop_test(tests, only_a_change_on_its_route_makes_a_flier_search, 0, 2);
    tcase_add_test(tests, hunters_surround_a_target_while_tiles_stream);
    tcase_add_test(tests, a_goal_in_a_sealed_yard_is_unreachable);
    tcase_add_test(tests, a_place_to_engage_from_is_all_that_was_asked);
    tcase_add_test(tests, fliers_thread_a_fine_tile_16_km_out);
    return suite;
}
