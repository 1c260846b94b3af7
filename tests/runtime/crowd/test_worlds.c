#include "platform/bits.h"
#include "tests/runtime/crowd/caravan.h"

#include <math.h>

static const estate open_ground;

static caravan* caravan_on(const estate* site, double tile_size, size_t tile_room) {
    return caravan_new(site, caravan_baker(site, tile_size), tile_room);
}

static void require_state(const wayfarer* agent, uint32_t activity, wend_status status) {
    REQUIRE(agent->state.activity == activity && agent->state.status == status,
            "agent %u is doing %u with status %s at " VEC3_FORMAT, agent->handle.slot,
            agent->state.activity, wend_status_name(agent->state.status),
            VEC3_PARTS(agent->state.position));
}

static double speed_of(const wayfarer* agent) {
    return estate_distance(agent->state.velocity, (wend_vec3){0});
}

START_TEST(a_crowd_gets_about_as_in_the_whole_level) {
    static const double tile_sizes[] = {3, 7, 16};
    estate site = estate_random(11 + (uint64_t)_i);
    caravan *whole = caravan_on(&site, 0, 0), *tiled = caravan_on(&site, tile_sizes[_i], 0);
    caravan_scatter(whole, 60, 5);
    caravan_scatter(tiled, 60, 5);
    // Plans take longer among tiles, and here the walks are compared.
    wend_crowd_tactics tactics = {sizeof tactics, .work_budget = UINT32_MAX};
    wend_crowd_set_tactics(whole->held.level, whole->crowd, &tactics, NULL);
    wend_crowd_set_tactics(tiled->held.level, tiled->crowd, &tactics, NULL);
    caravan_run(whole, 100);
    caravan_run(tiled, 130); // One may meet a jam that its model missed. The sum judges that.
    double whole_seconds = 0, tiled_seconds = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const wayfarer* model = &whole->members[i];
        if (model->arrived_at == 0) continue;
        require_state(&tiled->members[i], WEND_WALKER_ARRIVED, WEND_OK);
        whole_seconds += model->arrived_at;
        tiled_seconds += tiled->members[i].arrived_at;
    }
    ck_assert_double_gt(whole_seconds, 500);
    ck_assert_double_lt(tiled_seconds, 1.05 * whole_seconds);
    caravan_free(whole);
    caravan_free(tiled);
}
END_TEST

// The runner needs several tiles to stop in, and at the longer step it leaps whole tiles.
START_TEST(a_border_does_not_slow_a_walker_or_a_runner) {
    estate site = {0};
    estate_add(&site, 44.2, 0, 0.1, ESTATE_SIDE, 3);
    caravan *whole = caravan_on(&site, 0, 0), *tiled = caravan_on(&site, 4, 0);
    wend_walker_def def = {.flags = WEND_WALKER_HAS_GOAL,
                           .max_speed = _i ? 9 : 1.4F,
                           .noise = -1,
                           .goal = {43.8F, 0, 39}};
    whole->step.seconds = tiled->step.seconds = _i == 2 ? 0.8F : 0.1F;
    const wayfarer* model = caravan_add(whole, (wend_vec3){2, 0, 5}, def);
    const wayfarer* agent = caravan_add(tiled, (wend_vec3){2, 0, 5}, def);
    while (tiled->now < 60 && agent->arrived_at == 0) {
        caravan_step(whole);
        caravan_step(tiled);
        if (agent->state.distance_left > 20)
            ck_assert_double_eq_tol(speed_of(agent), speed_of(model), 0.01 * def.max_speed);
    }
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    caravan_free(whole);
    caravan_free(tiled);
}
END_TEST

START_TEST(a_walker_stops_short_of_a_missing_tile_and_says_so) {
    caravan* self = caravan_on(&open_ground, 16, CARAVAN_ROOM);
    const wend_vec3 start = {4, 0, 24}, middle = {24, 0, 24}, goal = {44, 0, 24};
    const wayfarer* agent = caravan_send(self, start, goal);
    caravan_run(self, 1);
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert_double_lt(estate_distance(agent->state.position, start), 1e-4);

    ck_assert_uint_eq(caravan_stream(self, 60), 1);
    caravan_run(self, 2);
    require_state(agent, WEND_WALKER_TRAVELLING, WEND_NOT_LOADED);
    caravan_run(self, 30);
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert_uint_eq(caravan_tile_at(self, agent->state.position), caravan_tile_at(self, start));
    ck_assert_double_gt(agent->state.position.x, 13);
    ck_assert_uint_eq(caravan_plans(self), 1);
    uint32_t tiles[4], count;
    wend_crowd_get_tiles(self->held.level, self->crowd, 0, tiles, 4, &count);
    ck_assert(count == 2 && tiles[0] == caravan_tile_at(self, start) &&
              tiles[1] == caravan_tile_at(self, middle));
    wend_crowd_get_tiles(self->held.level, self->crowd, 0, tiles, 1, &count);
    ck_assert_uint_eq(count, 1);

    while (self->now < 60) {
        caravan_stream(self, 10);
        caravan_step(self);
        if (agent->state.position.x > 20 && agent->state.position.x < 40)
            ck_assert_double_gt(speed_of(agent), 1.35);
    }
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    caravan_free(self);
}
END_TEST

START_TEST(tiles_go_from_under_a_walker_and_from_its_way) {
    caravan* self = caravan_on(&open_ground, 16, 0);
    const wayfarer* agent = caravan_send(self, (wend_vec3){4, 0, 24}, (wend_vec3){44, 0, 24});
    caravan_run(self, 3);
    wend_vec3 held_at = agent->state.position;
    uint32_t under = caravan_tile_at(self, held_at),
             ahead = caravan_tile_at(self, (wend_vec3){24, 0, 24});
    wend_world_unload_tile(self->held.level, under);
    wend_world_unload_tile(self->held.level, ahead);
    wend_world_reclaim(self->held.level);
    self->may_jolt = true;
    caravan_run(self, 5);
    self->may_jolt = false;
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert_double_eq(estate_distance(agent->state.position, held_at), 0);

    tenancy_load(&self->held, under, 0);
    caravan_run(self, 30);
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert(agent->state.position.x > 13 &&
              caravan_tile_at(self, agent->state.position) == under);
    tenancy_load(&self->held, ahead, 0);
    caravan_run(self, 25);
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    ck_assert_uint_eq(caravan_plans(self), 1);
    caravan_free(self);
}
END_TEST

START_TEST(walkers_cross_in_the_room_of_a_few_tiles) {
    estate site = estate_random(3);
    caravan* whole = caravan_on(&site, 6, 0);
    wend_world_info info = {.struct_size = sizeof info};
    wend_world_get_info(whole->held.level, &info);
    caravan* self = caravan_on(&site, 6, info.used_tile_room / 3);
    caravan_scatter(whole, 4, 9);
    caravan_scatter(self, 4, 9);
    caravan_run(whole, 100);
    while (self->now < 100) {
        caravan_stream(self, 4);
        caravan_step(self);
    }
    for (uint32_t i = 0; i < self->count; i++)
        require_state(&self->members[i], whole->members[i].state.activity,
                      whole->members[i].state.status);
    caravan_free(whole);
    caravan_free(self);
}
END_TEST

START_TEST(only_those_whom_a_rebake_touches_plan_again) {
    caravan* self = caravan_on(&open_ground, 8, 0);
    const wayfarer* touched = caravan_send(self, (wend_vec3){4, 0, 12}, (wend_vec3){44, 0, 12});
    const wayfarer* past = caravan_send(self, (wend_vec3){31, 0, 11}, (wend_vec3){46, 0, 30});
    const wayfarer* far = caravan_send(self, (wend_vec3){4, 0, 40}, (wend_vec3){44, 0, 40});
    const wayfarer* buried = caravan_add(self, (wend_vec3){28, 0, 13.2F}, (wend_walker_def){0});
    caravan_run(self, 5);
    estate built = {0};
    estate_add(&built, 27, 10.5, 2, 3.5, 3);
    const wend_vec3 min = {27, 0, 10.5F}, max = {29, 3, 14};
    caravan_rebake(self, &built, 8, min, max);
    caravan_run(self, 40);
    ck_assert_uint_eq(caravan_plans(self), 4);
    require_state(touched, WEND_WALKER_ARRIVED, WEND_OK);
    require_state(past, WEND_WALKER_ARRIVED, WEND_OK);
    require_state(far, WEND_WALKER_ARRIVED, WEND_OK);
    require_state(buried, WEND_WALKER_IDLE, WEND_BAD_START);
    caravan_rebake(self, &open_ground, 8, min, max);
    caravan_step(self);
    require_state(buried, WEND_WALKER_IDLE, WEND_OK);
    caravan_free(self);
}
END_TEST

START_TEST(a_walker_goes_through_a_wall_once_it_is_blown_open) {
    estate site = {0}, breached = {0};
    estate_add(&site, 23.5, 0, 1, ESTATE_SIDE, 3);
    estate_add(&breached, 23.5, 0, 1, 39, 3);
    estate_add(&breached, 23.5, 41, 1, ESTATE_SIDE - 41, 3);
    caravan* self = caravan_on(&site, 8, 0);
    const wayfarer* agent = caravan_send(self, (wend_vec3){14, 0, 12}, (wend_vec3){34, 0, 12});
    caravan_run(self, 20);
    require_state(agent, WEND_WALKER_WAITING, WEND_PARTIAL);
    caravan_rebake(self, &breached, 8, (wend_vec3){23.5F, 0, 39}, (wend_vec3){24.5F, 3, 41});
    caravan_run(self, 50);
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    caravan_free(self);
}
END_TEST

// Every tile changes and is unloaded in a full room, and then one comes that is larger than any.
START_TEST(the_gates_of_changed_tiles_leave_room_for_others) {
    estate site = {0};
    estate_add(&site, 28, 0, 1, ESTATE_SIDE, 3);
    for (uint32_t row = 0; row < 4; row++)
        for (uint32_t column = 0; column < 4; column++)
            estate_add(&site, 12 * column + 9, 12 * row + 9, 1, 1, 3);
    caravan* ample = caravan_on(&site, 12, 0);
    wend_world_info info = {.struct_size = sizeof info};
    wend_world_get_info(ample->held.level, &info);
    caravan* self = caravan_on(&open_ground, 12, info.used_tile_room);
    caravan_rebake(self, &site, 12, (wend_vec3){0}, (wend_vec3){ESTATE_SIDE, 3, ESTATE_SIDE});
    for (uint32_t tile = 0; tile < info.tile_count; tile++)
        wend_world_unload_tile(self->held.level, tile);
    for (uint32_t frame = 0; frame < 60; frame++) wend_world_reclaim(self->held.level);

    for (uint32_t row = 0; row < 4; row++)
        for (uint32_t column = 0; column < 4; column++)
            estate_add(&site, 1.5 * column + 2, 1.5 * row + 2, 0.5, 0.5, 3);
    const wend_vec3 start = {1, 0, 1}, goal = {44, 0, 5};
    caravan_rebake(self, &site, 12, start, start);
    caravan_rebake(self, &site, 12, goal, goal);
    REQUIRE_STATUS(wend_walk_reachable(self->held.level, NULL, start, goal, NULL),
                   WEND_UNREACHABLE);
    caravan_free(ample);
    caravan_free(self);
}
END_TEST

// The first link ends in a far tile, and the second lies in one tile, just over a border.
static caravan* caravan_with_links(void) {
    estate site = {0};
    estate_add(&site, 10, 0, 8, ESTATE_SIDE, 5);
    estate_add(&site, 32, 0, 1, ESTATE_SIDE, 5);
    wend_baker* baker = caravan_baker(&site, 6);
    caravan* bare = caravan_on(&open_ground, 6, 1);
    wend_tile_info info = {.struct_size = sizeof info};
    wend_world_get_tile(bare->held.level, caravan_tile_at(bare, (wend_vec3){33, 0, 21}), &info);
    caravan_free(bare);
    const wend_link_def links[] = {
        {sizeof links[0], 9, {8, 0.3, 21}, {21, 0.3, 21}, .is_one_way = 1},
        {sizeof links[0], 4, {info.bounds_min.x + 0.01, 0, 21}, {34, 0, 21}, .is_one_way = 1}};
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(wend_baker_add_link(baker, &links[i], NULL), WEND_OK);
    return caravan_new(&site, baker, 0);
}

static wend_handle put_wall(caravan* self, wend_overlay* overlay, double x, double z,
                            double depth) {
    const double points[] = {x, z, x + 1, z, x + 1, z + depth, x, z + depth};
    wend_obstacle_def def = {sizeof def, 4, points, .min_height = -1, .max_height = 2};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(self->held.level, overlay, &def, &handle, NULL),
                   WEND_OK);
    estate_add(&self->site, x, z, 1, depth, 2);
    return handle;
}

// The wall lies on a border, and is put there before its tiles are loaded.
START_TEST(walkers_wait_at_an_overlays_door_or_take_its_link) {
    caravan* self = caravan_on(&open_ground, 8, CARAVAN_ROOM);
    const wend_level* level = self->held.level;
    wend_overlay* overlay;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL), WEND_OK);
    self->step.overlay = overlay;
    put_wall(self, overlay, 23.6, -1, 31);
    put_wall(self, overlay, 23.6, 34, 15);
    wend_handle door = put_wall(self, overlay, 23.6, 29, 6);
    for (uint32_t i = 0; i < 8; i++)
        caravan_send(self, (wend_vec3){4, 0, 3 + 5 * (float)i},
                     (wend_vec3){44, 0, 40 - 5 * (float)i});
    for (uint32_t step = 0; step < 1600; step++) {
        caravan_stream(self, 10);
        // Until then, the walkers take the tiles as not loaded.
        if (step % 7 == 0) REQUIRE_STATUS(wend_overlay_update(level, overlay, NULL), WEND_OK);
        caravan_step(self);
        if (step != 600) continue;
        for (uint32_t i = 0; i < self->count; i++)
            ck_assert(self->members[i].state.position.x > 12 &&
                      self->members[i].state.position.x < 23.6F);
        wend_link_def link = {sizeof link, 5, {18, 0, 20}, {35, 0, 12}, .is_one_way = true};
        REQUIRE_STATUS(_i ? wend_overlay_add_link(level, overlay, &link, &(wend_handle){0}, NULL)
                          : wend_overlay_set_open(level, overlay, door, true, NULL),
                       WEND_OK);
        self->site.box_count -= !_i;
    }
    for (uint32_t i = 0; i < self->count; i++)
        require_state(&self->members[i], WEND_WALKER_ARRIVED, WEND_OK);
    ck_assert_uint_eq(self->last_link, _i ? 5 : 0);
    wend_host_destroy(overlay);
    caravan_free(self);
}
END_TEST

START_TEST(a_link_is_taken_once_its_far_tile_is_loaded) {
    caravan* self = caravan_with_links();
    const wayfarer* agent = caravan_send(self, (wend_vec3){3, 0, 14}, (wend_vec3){40, 0, 21});
    uint32_t landing = caravan_tile_at(self, (wend_vec3){21, 0, 21});
    caravan_step(self);
    wend_world_unload_tile(self->held.level, landing);
    caravan_run(self, 15);
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert_uint_eq(self->last_link, 0);
    caravan_stream(self, 1);
    caravan_run(self, 2);
    ck_assert_uint_eq(agent->state.link, 9);
    wend_world_unload_tile(self->held.level, landing);
    wend_world_reclaim(self->held.level);
    caravan_run(self, 15);
    require_state(agent, WEND_WALKER_WAITING, WEND_NOT_LOADED);
    ck_assert_double_lt(estate_distance(agent->state.position, (wend_vec3){21, 0, 21}), 0.01);
    caravan_stream(self, 1);
    caravan_run(self, 25);
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    ck_assert_uint_eq(self->last_link, 4);
    caravan_free(self);
}
END_TEST

START_TEST(groups_wanderers_and_the_games_own_cross_borders) {
    estate site = {0};
    estate_add(&site, 20, 10, 2, 24, 3);
    caravan* self = caravan_on(&site, 12, 0);
    const wend_vec3 goal = {44, 0, 20};
    const wayfarer* leader = caravan_send(self, (wend_vec3){4, 0, 20}, goal);
    const wayfarer* follower =
        caravan_add(self, (wend_vec3){3, 0, 21}, (wend_walker_def){.leader = leader->handle});
    const wayfarer* wanderer =
        caravan_add(self, (wend_vec3){30, 0, 30}, (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    const wayfarer* driven =
        caravan_add(self, (wend_vec3){4, 0, 4},
                    (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL | WEND_WALKER_HOST_MOVES,
                                      .goal = {44, 0, 8}});
    uint64_t visited = 0;
    while (self->now < 200) {
        caravan_step(self);
        wend_vec3 at = driven->state.position, velocity = driven->state.velocity;
        at = (wend_vec3){at.x + 0.1F * velocity.x, 0, at.z + 0.1F * velocity.z};
        REQUIRE_STATUS(wend_crowd_place_agent(self->held.level, self->crowd, driven->handle, at,
                                              velocity, NULL),
                       WEND_OK);
        visited |= 1ULL << caravan_tile_at(self, wanderer->state.position);
    }
    require_state(leader, WEND_WALKER_ARRIVED, WEND_OK);
    require_state(follower, WEND_WALKER_IN_GROUP, WEND_OK);
    ck_assert(driven->arrived_at > 0 && driven->arrived_at < 32);
    ck_assert_uint_ge(wendi_count_bits(visited), 6);
    caravan_free(self);
}
END_TEST

START_TEST(a_walker_asks_for_the_tiles_that_it_grazes) {
    caravan* self = caravan_on(&open_ground, 16, CARAVAN_ROOM);
    wend_tile_info info = {.struct_size = sizeof info};
    wend_world_get_tile(self->held.level, caravan_tile_at(self, (wend_vec3){24, 0, 24}), &info);
    float x = info.bounds_max.x - 0.01F;
    const wayfarer* agent =
        caravan_send(self, (wend_vec3){x, 0, info.bounds_min.z + 0.5F}, (wend_vec3){x, 0, 3});
    ck_assert_uint_eq(caravan_stream(self, 0), 4);
    while (self->now < 25) {
        caravan_stream(self, 5);
        caravan_step(self);
    }
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    caravan_free(self);
}
END_TEST

START_TEST(a_wanderer_asks_for_the_tiles_round_it) {
    caravan* self = caravan_on(&open_ground, 12, CARAVAN_ROOM);
    const wayfarer* wanderer =
        caravan_add(self, (wend_vec3){30, 0, 30}, (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    uint64_t visited = 0;
    while (self->now < 200) {
        caravan_stream(self, 10);
        caravan_step(self);
        visited |= 1ULL << caravan_tile_at(self, wanderer->state.position);
    }
    ck_assert_uint_ge(wendi_count_bits(visited), 6);
    caravan_free(self);
}
END_TEST

START_TEST(a_runner_keeps_off_closed_floor_in_the_next_tile) {
    wend_baker* baker = caravan_baker(&open_ground, 8);
    wend_region_def pond = {sizeof pond, 4, (const double[]){27, 10, 30, 10, 30, 38, 27, 38},
                            -1,          1, .area = 3};
    REQUIRE_STATUS(wend_baker_add_region(baker, &pond, NULL), WEND_OK);
    caravan* self = caravan_new(&open_ground, baker, 0);
    self->step.filter = &(wend_filter){sizeof(wend_filter), .closed_areas = 1 << 3};
    const wayfarer* agent = caravan_add(
        self, (wend_vec3){3, 0, 24},
        (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL, .max_speed = 8, .goal = {34, 0, 24}});
    while (self->now < 30) {
        caravan_step(self);
        wend_vec3 at = agent->state.position;
        ck_assert(at.x < 27.001 || at.x > 29.999 || at.z < 10.001 || at.z > 37.999);
    }
    require_state(agent, WEND_WALKER_ARRIVED, WEND_OK);
    caravan_free(self);
}
END_TEST

START_TEST(a_walker_alone_is_steered_and_traced_across_tiles) {
    caravan* self = caravan_with_links();
    const wend_level* level = self->held.level;
    const wend_vec3 start = {3, 0, 4}, goal = {44, 0, 40};
    tenant *route = tenant_new(false, 0.3F), *track = tenant_new(false, 0.25F);
    REQUIRE_STATUS(tenant_find(route, level, start, goal), WEND_OK);
    REQUIRE_STATUS(wend_walk_smooth_path(level, &route->path, NULL, &self->step, &track->path),
                   WEND_OK);
    ck_assert_double_eq_tol(tenant_judge(track, &self->site), route->path.length, 1);
    ck_assert_double_lt(estate_distance(track->points[track->path.point_count - 1], goal), 0.01);

    uint32_t last = caravan_tile_at(self, goal), waits = 0;
    wend_world_unload_tile(self->held.level, last);
    REQUIRE_STATUS(wend_walk_smooth_path(level, &route->path, NULL, &self->step, &track->path),
                   WEND_NOT_LOADED);
    wend_steering walker = {.struct_size = sizeof walker, .position = start};
    for (wend_status status = WEND_PENDING; status != WEND_OK;) {
        wend_steering was = walker;
        status = wend_walk_steer(level, &route->path, NULL, &self->step, &walker);
        ck_assert(walker.seconds < 70 && status != WEND_BLOCKED && status != WEND_BAD_START);
        ck_assert(was.link || estate_gap(&self->site, false, was.position, walker.position) > 0.25);
        ck_assert(waits >= 50 || caravan_tile_at(self, walker.position) != last);
        if (status == WEND_NOT_LOADED && ++waits == 50) tenancy_load(&self->held, last, 0);
    }
    ck_assert_uint_eq(waits, 50);
    tenant_free(route);
    tenant_free(track);
    caravan_free(self);
}
END_TEST

START_TEST(a_world_refuses_what_it_was_not_baked_for) {
    caravan* self = caravan_on(&open_ground, 16, 1);
    const wend_level* level = self->held.level;
    wend_handle handle;
    wend_walker_def def = {sizeof def, .radius = 5};
    const wend_vec3 start = {9, 0, 9};
    REQUIRE_STATUS(wend_crowd_add_agent(level, self->crowd, &def, start, &handle, NULL),
                   WEND_BAD_RADIUS);
    def = (wend_walker_def){sizeof def, .height = 5};
    REQUIRE_STATUS(wend_crowd_add_agent(level, self->crowd, &def, start, &handle, NULL),
                   WEND_BAD_HEIGHT);
    REQUIRE_STATUS(
        wend_crowd_add_agent(level, self->crowd, NULL, (wend_vec3){NAN, 0, 0}, &handle, NULL),
        WEND_BAD_START);
    uint32_t count;
    REQUIRE_STATUS(wend_crowd_get_tiles(level, self->crowd, -1, NULL, 0, &count),
                   WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_crowd_get_tiles(level, self->crowd, 1, NULL, 1, &count), WEND_BAD_ARGUMENT);
    caravan_free(self);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("crowd worlds");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_crowd_gets_about_as_in_the_whole_level, 0, 3);
    tcase_add_loop_test(tests, a_border_does_not_slow_a_walker_or_a_runner, 0, 3);
    tcase_add_test(tests, a_walker_stops_short_of_a_missing_tile_and_says_so);
    tcase_add_test(tests, tiles_go_from_under_a_walker_and_from_its_way);
    tcase_add_test(tests, walkers_cross_in_the_room_of_a_few_tiles);
    tcase_add_test(tests, only_those_whom_a_rebake_touches_plan_again);
    tcase_add_test(tests, a_walker_goes_through_a_wall_once_it_is_blown_open);
    tcase_add_test(tests, the_gates_of_changed_tiles_leave_room_for_others);
    tcase_add_loop_test(tests, walkers_wait_at_an_overlays_door_or_take_its_link, 0, 2);
    tcase_add_test(tests, a_link_is_taken_once_its_far_tile_is_loaded);
    tcase_add_test(tests, groups_wanderers_and_the_games_own_cross_borders);
    tcase_add_test(tests, a_walker_asks_for_the_tiles_that_it_grazes);
    tcase_add_test(tests, a_wanderer_asks_for_the_tiles_round_it);
    tcase_add_test(tests, a_runner_keeps_off_closed_floor_in_the_next_tile);
    tcase_add_test(tests, a_walker_alone_is_steered_and_traced_across_tiles);
    tcase_add_test(tests, a_world_refuses_what_it_was_not_baked_for);
    return suite;
}
