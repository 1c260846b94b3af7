#include "tests/runtime/pieces/harbour.h"

#include <math.h>

#define TILE_SIZE 12

#define RADIUS 0.3F

static const wend_vec3 west = {3, 0, 20}, east = {44, 0, 18}, terrace = {8, TERRACE, 2};
static const wend_vec3 outside = {4, 20, 50}, back_room = {-3, 2, 3};

static harbour* port;
static tenant *walker, *flier;
static wend_handle pieces[ESTATE_POINTS];

// Each test runs on a whole level and on a world.
static void open_port(int tiled) {
    port = harbour_new(tiled ? TILE_SIZE : 0);
    walker = tenant_new(false, RADIUS);
    flier = tenant_new(true, 0.5F);
    walker->walker.overlay = flier->flier.overlay = port->overlay;
    walker->walker.radius = RADIUS;
    flier->flier.radius = 0.5F;
    walker->path.pieces = flier->path.pieces = pieces;
    flier->path.details = flier->details;
}

static void close_port(void) {
    tenant_free(walker);
    tenant_free(flier);
    harbour_free(port);
}

static wend_vec3 between(wend_vec3 a, wend_vec3 b, double share) {
    return (wend_vec3){(float)(a.x + (b.x - a.x) * share), (float)(a.y + (b.y - a.y) * share),
                       (float)(a.z + (b.z - a.z) * share)};
}

static wend_vec3 on(uint32_t index, wend_vec3 own) {
    return craft_out(&port->crafts[index], own);
}

static void require_near(wend_vec3 a, wend_vec3 b) {
    REQUIRE(estate_distance(a, b) < 5e-3, VEC3_FORMAT " is not " VEC3_FORMAT, VEC3_PARTS(a),
            VEC3_PARTS(b));
}

// Returns the ids of the docks that the path takes, as decimal digits.
static uint32_t judge(const tenant* agent, wend_vec3 start, wend_vec3 goal) {
    const wend_path* path = &agent->path;
    require_near(path->points[0], start);
    require_near(path->points[path->point_count - 1], goal);
    uint32_t docks = 0;
    double length = 0;
    for (uint32_t i = 0; i + 1 < path->point_count; i++) {
        wend_vec3 from = path->points[i], to = path->points[i + 1];
        uint32_t index = harbour_craft_of(port, pieces[i]), link = path->details[i].link;
        const craft* under = &port->crafts[index];
        length += estate_distance(from, to);
        REQUIRE((link != 0) == (harbour_craft_of(port, pieces[i + 1]) != index), "point %u", i);
        if (link) {
            docks = 10 * docks + link;
            const wend_dock_def* dock = &port->dock_defs[link - 1];
            uint32_t first = harbour_craft_of(port, dock->from_piece);
            require_near(index == first ? from : to, on(first, dock->from));
            require_near(index == first ? to : from,
                         on(harbour_craft_of(port, dock->to_piece), dock->to));
        }
        for (uint32_t k = 0; k <= 200 && (agent->flies || !link); k++) {
            wend_vec3 point = between(from, to, k / 200.0);
            double gap =
                agent->flies ? harbour_gap(port, point) : craft_room(under, craft_in(under, point));
            REQUIRE(gap > agent->radius - 5e-3, "%g from a wall at " VEC3_FORMAT, gap,
                    VEC3_PARTS(point));
        }
    }
    if (!(agent->walker.flags & WEND_WALK_WAIT_FOR_DOCKS)) {
        ck_assert_double_eq_tol(path->length, length, 0.01);
        ck_assert_double_eq_tol(path->cost, length, 0.01);
    }
    return docks;
}

static uint32_t docks_between(tenant* agent, wend_vec3 start, wend_vec3 goal) {
    REQUIRE_STATUS(tenant_reaches(agent, port->level, start, goal), WEND_OK);
    REQUIRE_STATUS(tenant_find(agent, port->level, start, goal), WEND_OK);
    REQUIRE_STATUS(agent->flies
                       ? wend_fly_check_path(port->level, &agent->path, 0, &agent->flier, NULL)
                       : wend_walk_check_path(port->level, &agent->path, 0, &agent->walker, NULL),
                   WEND_OK);
    return judge(agent, start, goal);
}

static void require_no_way(tenant* agent, wend_vec3 start, wend_vec3 goal, wend_status status) {
    REQUIRE_STATUS(tenant_reaches(agent, port->level, start, goal), status);
    REQUIRE_STATUS(tenant_find(agent, port->level, start, goal), status);
    ck_assert_uint_eq(agent->path.point_count, 0);
}

// With long gangways at both ends.
static void make_bridge(void) {
    harbour_put(port, FERRY, FERRY_AT(24), 0);
    harbour_dock(port, WEST_QUAY, true);
    harbour_dock(port, EAST_QUAY, true);
}

START_TEST(a_path_on_a_deck_turns_with_it) {
    open_port(_i);
    const wend_vec3 bow = {2, 0, 0.2F}, stern = {-2, 0, 0.2F};
    REQUIRE_STATUS(tenant_find(walker, port->level, on(FERRY, bow), on(FERRY, stern)), WEND_OK);
    float length = walker->path.length;
    ck_assert_double_gt(length, 4.5);
    for (uint32_t i = 0; i < 24; i++) {
        // Half of these lean, as a deck does.
        port->crafts[FERRY].axis = i % 2 ? (wend_vec3){0.6F, 0.8F, 0} : (wend_vec3){0, 1, 0};
        harbour_put(port, FERRY, (wend_vec3){24, 0.3F * (float)i, 14}, 0.7 * i);
        ck_assert_uint_eq(docks_between(walker, on(FERRY, bow), on(FERRY, stern)), 0);
        ck_assert_double_eq_tol(walker->path.length, length, 1e-3);
    }
    close_port();
}
END_TEST

START_TEST(a_ferry_is_a_bridge_only_while_it_is_docked) {
    open_port(_i);
    require_no_way(walker, west, east, WEND_UNREACHABLE);
    require_no_way(walker, west, on(FERRY, (wend_vec3){2, 0, 2}), WEND_UNREACHABLE);
    harbour_dock(port, WEST_QUAY, true);
    ck_assert_uint_eq(docks_between(walker, west, on(FERRY, (wend_vec3){2, 0, 2})), 3);
    require_no_way(walker, west, east, WEND_UNREACHABLE);
    make_bridge();
    ck_assert_uint_eq(docks_between(walker, east, west), 43);
    ck_assert_uint_eq(docks_between(walker, west, east), 34);

    uint32_t revision = wend_overlay_revision(port->overlay), blocked;
    harbour_dock(port, EAST_QUAY, false);
    ck_assert_uint_ne(wend_overlay_revision(port->overlay), revision);
    REQUIRE_STATUS(wend_walk_check_path(port->level, &walker->path, 0, &walker->walker, &blocked),
                   WEND_BLOCKED);
    ck_assert_uint_eq(walker->details[blocked].link, 4);
    require_no_way(walker, west, east, WEND_UNREACHABLE);
    require_no_way(walker, (wend_vec3){24, 0, 30}, east, WEND_BAD_START);
    require_no_way(walker, west, on(FERRY, (wend_vec3){2.9F, 0, 0}), WEND_BAD_GOAL);
    require_no_way(walker, west, (wend_vec3){NAN, 0, 0}, WEND_BAD_GOAL);

    // Nor does it serve one that is too wide for its ends, whatever the snap, or that shuns it.
    make_bridge();
    walker->radius = 0.6F;
    walker->walker.snap = 1;
    require_no_way(walker, west, east, WEND_UNREACHABLE);
    walker->radius = RADIUS;
    walker->walker.filter = &(wend_filter){sizeof(wend_filter), .closed_areas = 2};
    require_no_way(walker, west, east, WEND_UNREACHABLE);
    close_port();
}
END_TEST

START_TEST(a_piece_that_leaves_undocks_by_itself) {
    open_port(_i);
    harbour_dock(port, LIFT_FOOT, true);
    harbour_put(port, LIFT, LIFT_AT(0.3F), 0);
    REQUIRE_STATUS(tenant_find(walker, port->level, west, LIFT_AT(0.3F)), WEND_OK);
    harbour_put(port, LIFT, LIFT_AT(0.6F), 0);
    require_no_way(walker, west, LIFT_AT(0.6F), WEND_UNREACHABLE);
    harbour_put(port, LIFT, LIFT_AT(TERRACE), 0);
    harbour_dock(port, LIFT_HEAD, true);
    ck_assert_uint_eq(docks_between(walker, LIFT_AT(TERRACE), terrace), 2);
    require_no_way(walker, LIFT_AT(TERRACE), west, WEND_UNREACHABLE);
    close_port();
}
END_TEST

START_TEST(paths_pass_between_two_pieces_that_move_together) {
    open_port(_i % 2);
    harbour_couple(port, _i / 2);
    const wend_vec3 deck = {2, 0, -2}, platform = {0.8F, 0, 0.8F};
    for (uint32_t frame = 1; frame <= 100; frame++) {
        harbour_sail_coupled(port, 0.1 * frame);
        if (frame % 20) continue;
        ck_assert_uint_eq(docks_between(walker, on(FERRY, deck), on(LIFT, platform)), 6);
        ck_assert_uint_eq(docks_between(walker, on(LIFT, platform), on(FERRY, deck)), 6);
        ck_assert_uint_eq(docks_between(flier, on(STATION, back_room), on(ANNEX, back_room)), 7);
        ck_assert_uint_eq(docks_between(flier, on(ANNEX, back_room), on(STATION, back_room)), 7);
    }
    harbour_dock(port, WEST_QUAY, true);
    ck_assert_uint_eq(docks_between(walker, west, on(LIFT, platform)), 36);

    // Whichever of the two leaves.
    harbour_put(port, LIFT, on(LIFT, (wend_vec3){0, 0, 1}), 2);
    require_no_way(walker, on(FERRY, deck), on(LIFT, platform), WEND_UNREACHABLE);
    harbour_put(port, STATION, on(STATION, (wend_vec3){0, 0, 1}), 3);
    require_no_way(flier, on(STATION, back_room), on(ANNEX, back_room), WEND_UNREACHABLE);
    close_port();
}
END_TEST

START_TEST(one_that_may_wait_or_stop_short_gets_a_path) {
    open_port(_i);
    walker->walker.flags = WEND_WALK_WAIT_FOR_DOCKS;
    ck_assert_uint_eq(docks_between(walker, east, terrace), 4312);
    ck_assert_double_eq_tol(walker->path.cost, walker->path.length + 4 * 20, 0.01);
    walker->walker.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(tenant_find(walker, port->level, west, on(FERRY, (wend_vec3){-1, 0, 2})),
                   WEND_PARTIAL);
    ck_assert_double_lt(estate_distance(walker->points[walker->path.point_count - 1],
                                        (wend_vec3){16 - RADIUS, 0, 22}),
                        0.05);
    close_port();
}
END_TEST

// Against the land alone, on which the way is the sum of its legs.
START_TEST(the_cheapest_docks_are_taken) {
    open_port(_i);
    make_bridge();
    wend_dock_def def = port->dock_defs[WEST_QUAY];
    const wend_vec3 quays[] = {def.from, {15.5F, 0, 30}, {15.5F, 0, 9}, {2, 0, 12}};
    for (uint32_t i = 1; i < 4; i++) {
        wend_handle dock;
        def.from = quays[i];
        REQUIRE_STATUS(wend_overlay_add_dock(port->level, port->overlay, &def, &dock, NULL),
                       WEND_OK);
        REQUIRE_STATUS(wend_overlay_set_docked(port->level, port->overlay, dock, true, NULL),
                       WEND_OK);
    }
    tenant* plain = tenant_new(false, RADIUS);
    wend_vec3 landing = on(FERRY, def.to);
    REQUIRE_STATUS(tenant_find(walker, port->level, landing, east), WEND_OK);
    double rest = walker->path.length;
    uint64_t seed = 5;
    for (uint32_t i = 0; i < 60; i++) {
        wend_vec3 start = {1 + 6 * wendi_random_unit(&seed), 0, 1 + 30 * wendi_random_unit(&seed)};
        double best = INFINITY;
        for (uint32_t k = 0; k < 4; k++) {
            REQUIRE_STATUS(tenant_find(plain, port->level, start, quays[k]), WEND_OK);
            best = fmin(best, plain->path.length + estate_distance(quays[k], landing) + rest);
        }
        REQUIRE_STATUS(tenant_find(walker, port->level, start, east), WEND_OK);
        ck_assert_double_eq_tol(walker->path.length, best, 0.01);
    }
    tenant_free(plain);
    close_port();
}
END_TEST

START_TEST(slices_and_small_buffers_give_the_same_path) {
    open_port(_i % 2);
    make_bridge();
    harbour_dock(port, HANGAR, true);
    tenant* agent = _i < 2 ? walker : flier;
    wend_vec3 start = _i < 2 ? west : outside, goal = _i < 2 ? east : on(STATION, back_room);
    uint32_t docks = docks_between(agent, start, goal), count = agent->path.point_count, slices = 0;
    float length = agent->path.length;
    agent->walker.work_slice = agent->flier.work_slice = 1;
    wend_status status = tenant_find(agent, port->level, start, goal);
    for (; status == WEND_PENDING; slices++) {
        memset(agent->points, 0, sizeof agent->points);
        status = tenant_resume(agent, port->level, 1);
    }
    REQUIRE_STATUS(status, WEND_OK);
    ck_assert_uint_gt(slices, 2);
    ck_assert_uint_eq(judge(agent, start, goal), docks);
    ck_assert_float_eq(agent->path.length, length);

    agent->walker.work_slice = agent->flier.work_slice = 0;
    for (uint32_t capacity = 0; capacity < count; capacity++) {
        agent->path.point_capacity = capacity;
        REQUIRE_STATUS(tenant_find(agent, port->level, start, goal), WEND_OUT_OF_POINTS);
        ck_assert_uint_eq(agent->path.point_count, count);
        agent->path.point_capacity = count;
        REQUIRE_STATUS(tenant_resume(agent, port->level, 0), WEND_OK);
        ck_assert_uint_eq(judge(agent, start, goal), docks);
    }
    close_port();
}
END_TEST

START_TEST(a_piece_may_move_or_go_under_a_paused_search) {
    open_port(_i % 2);
    harbour_dock(port, HANGAR, true);
    tenant* agent = _i < 2 ? walker : flier;
    uint32_t index = _i < 2 ? FERRY : STATION, slices = 0;
    wend_vec3 own = _i < 2 ? (wend_vec3){2, 0, 0} : back_room, start = _i < 2 ? west : outside;
    agent->walker.flags = WEND_WALK_WAIT_FOR_DOCKS;
    agent->walker.work_slice = agent->flier.work_slice = _i < 2 ? 1 : 20;
    wend_status status = tenant_find(agent, port->level, start, on(index, own));
    while (status == WEND_PENDING) {
        harbour_put(port, index, port->crafts[index].position, 0.002 * ++slices);
        status = tenant_resume(agent, port->level, agent->flier.work_slice);
    }
    REQUIRE_STATUS(status, WEND_OK);
    ck_assert_uint_gt(slices, 1);
    judge(agent, start, on(index, own));

    REQUIRE_STATUS(tenant_find(agent, port->level, start, on(index, own)), WEND_PENDING);
    REQUIRE_STATUS(
        wend_overlay_remove(port->level, port->overlay, port->crafts[index].handle, NULL), WEND_OK);
    REQUIRE_STATUS(tenant_resume(agent, port->level, 0), WEND_STALE_LEVEL);
    REQUIRE_STATUS(wend_overlay_set_docked(port->level, port->overlay,
                                           port->docks[_i < 2 ? WEST_QUAY : HANGAR], true, NULL),
                   WEND_NOT_FOUND);
    close_port();
}
END_TEST

START_TEST(a_way_over_a_ferry_names_the_tiles_that_it_lacks) {
    open_port(1);
    make_bridge();
    uint32_t tiles[256], count;
    const tenancy* held = &port->crafts[LAND].held;
    REQUIRE_STATUS(wend_world_find_tiles(port->level, east, east, tiles, COUNT_OF(tiles), &count),
                   WEND_OK);
    for (uint32_t i = 0; i < count; i++) wend_world_unload_tile(held->level, tiles[i]);
    wend_world_reclaim(held->level);
    wend_status status = tenant_find(walker, port->level, west, east);
    REQUIRE_STATUS(status, WEND_NOT_LOADED);
    ck_assert_double_gt(walker->points[walker->path.point_count - 1].x, 32);
    for (uint32_t i = 0; status == WEND_NOT_LOADED && i < count; i++) {
        ck_assert_uint_gt(walker->path.tile_count, 0);
        tenancy_load(held, walker->tiles[0], 0);
        status = tenant_resume(walker, port->level, 0);
    }
    REQUIRE_STATUS(status, WEND_OK);
    ck_assert_uint_eq(judge(walker, west, east), 34);
    close_port();
}
END_TEST

START_TEST(fliers_go_round_a_station_within_it_and_through_its_door) {
    open_port(_i);
    const wend_vec3 front_room = {-3, -3, -3}, beyond = {44, 28, -2};
    for (uint32_t i = 0; i < 12; i++) {
        harbour_put(port, STATION, STATION_AT, 0.55 * i);
        harbour_dock(port, HANGAR, false);
        ck_assert_uint_eq(docks_between(flier, outside, beyond), 0);
        ck_assert_uint_eq(docks_between(flier, on(STATION, front_room), on(STATION, back_room)), 0);
        require_no_way(flier, outside, on(STATION, back_room), WEND_UNREACHABLE);
        harbour_dock(port, HANGAR, true);
        ck_assert_uint_eq(docks_between(flier, on(STATION, back_room), outside), 5);

        wend_vec3 points[ESTATE_POINTS];
        wend_path smooth = {sizeof smooth, ESTATE_POINTS, points, .details = NULL};
        REQUIRE_STATUS(wend_fly_smooth_path(port->level, &flier->path, &flier->flier, &smooth),
                       WEND_OK);
        ck_assert_uint_gt(smooth.point_count, flier->path.point_count);
        for (uint32_t k = 1; k < smooth.point_count; k++)
            REQUIRE(harbour_gap(port, between(points[k - 1], points[k], 0.5)) > 0.495, "%u", k);
    }
    // A dock that leads through a wall is none, and neither is a way through the land's.
    port->crafts[STATION].axis = (wend_vec3){0, 1, 0};
    harbour_put(port, STATION, STATION_AT, 1.5);
    harbour_dock(port, HANGAR, true);
    require_no_way(flier, outside, on(STATION, back_room), WEND_UNREACHABLE);
    harbour_put(port, STATION, (wend_vec3){8, 0, 16}, 0);
    REQUIRE_STATUS(tenant_find(flier, port->level, on(STATION, (wend_vec3){4, 3, -3}),
                               on(STATION, (wend_vec3){4, -3, -3})),
                   WEND_BLOCKED);
    close_port();
}
END_TEST

START_TEST(a_piece_for_walkers_is_solid_below_its_deck) {
    open_port(0);
    harbour_put(port, FERRY, (wend_vec3){24, 8, 20}, 0);
    REQUIRE_STATUS(wend_fly_raycast(port->level, (wend_vec3){24, 7.2F, 10},
                                    (wend_vec3){24, 7.2F, 30}, &flier->flier, NULL),
                   WEND_BLOCKED);
    close_port();
}
END_TEST

START_TEST(rays_stop_at_the_walls_of_a_turned_station) {
    open_port(_i);
    port->crafts[STATION].axis = (wend_vec3){0.48F, 0.6F, 0.64F};
    harbour_put(port, STATION, STATION_AT, 1);
    uint64_t seed = 9;
    uint32_t hits = 0, clear = 0;
    for (uint32_t i = 0; i < 600; i++) {
        wend_vec3 ends[2];
        for (uint32_t k = 0; k < 2; k++) {
            float at[3], reach = i % 3 == k ? 5 : 12;
            for (uint32_t axis = 0; axis < 3; axis++)
                at[axis] = 24 + reach * (2 * wendi_random_unit(&seed) - 1);
            ends[k] = (wend_vec3){at[0], at[1], at[2]};
        }
        if (harbour_gap(port, ends[0]) < 0.6) continue;
        wend_fly_hit hit = {.struct_size = sizeof hit};
        wend_status status = wend_fly_raycast(port->level, ends[0], ends[1], &flier->flier, &hit);
        REQUIRE_STATUS(wend_fly_raycast(port->level, ends[0], ends[1], &flier->flier, NULL),
                       status);
        require_near(hit.point, between(ends[0], ends[1], hit.fraction));
        for (uint32_t k = 0; k <= 100; k++)
            REQUIRE(harbour_gap(port, between(ends[0], hit.point, k / 100.0)) > 0.495, "ray %u", i);
        *(status == WEND_OK ? &clear : &hits) += 1;
        if (status == WEND_OK) continue;
        wend_vec3 off = {hit.point.x + hit.normal.x / 64, hit.point.y + hit.normal.y / 64,
                         hit.point.z + hit.normal.z / 64};
        ck_assert_double_eq_tol(harbour_gap(port, hit.point), 0.5, 0.02);
        REQUIRE(harbour_gap(port, off) >= harbour_gap(port, hit.point) - 1e-4, "ray %u", i);
    }
    ck_assert(hits > 100 && clear > 50);

    // The lift has no flight data.
    wend_fly_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(wend_fly_raycast(port->level, LIFT_AT(4), LIFT_AT(-1), &flier->flier, &hit),
                   WEND_BLOCKED);
    ck_assert(hit.point.y >= 0.499F && hit.normal.y > 0.99F);
    close_port();
}
END_TEST

START_TEST(points_and_sweeps_find_a_turned_deck) {
    open_port(_i);
    const wend_level* level = port->level;
    const wend_walk_options* options = &walker->walker;
    const craft* ferry = &port->crafts[FERRY];
    harbour_put(port, FERRY, FERRY_AT(24), 0.8);
    wend_vec3 bow = on(FERRY, (wend_vec3){2, 0, 0}), own;
    wend_handle piece;
    const wend_vec3 places[] = {west, LIFT_AT(0.5F), bow, {24, 0, 30}, STATION_AT};
    const uint32_t walked[] = {LAND, LIFT, FERRY, LAND, LAND};
    for (uint32_t i = 0; i < 5; i++) {
        REQUIRE_STATUS(wend_walk_find_piece(level, places[i], options, &piece), WEND_OK);
        ck_assert_uint_eq(harbour_craft_of(port, piece), walked[i]);
        REQUIRE_STATUS(wend_fly_find_piece(level, places[i], &flier->flier, &piece), WEND_OK);
        ck_assert_uint_eq(harbour_craft_of(port, piece), i == 4 ? STATION : LAND);
    }
    REQUIRE_STATUS(wend_overlay_to_piece(port->overlay, ferry->handle, bow, &own), WEND_OK);
    require_near(own, (wend_vec3){2, 0, 0});
    REQUIRE_STATUS(wend_overlay_from_piece(port->overlay, ferry->handle, own, &own), WEND_OK);
    require_near(own, bow);

    wend_walk_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(wend_walk_raycast(level, bow, FERRY_AT(24), options, &hit), WEND_BLOCKED);
    require_near(hit.point, on(FERRY, (wend_vec3){0.5F + RADIUS, 0, 0}));
    require_near(hit.normal, (wend_vec3){cosf(0.8F), 0, -sinf(0.8F)});
    REQUIRE_STATUS(wend_walk_move(level, bow, on(FERRY, (wend_vec3){9, 0, 1}), options, &hit),
                   WEND_BLOCKED);
    require_near(hit.point, on(FERRY, (wend_vec3){3 - RADIUS, 0, 1}));
    REQUIRE_STATUS(wend_walk_clearance(level, bow, INFINITY, options, &hit), WEND_OK);
    require_near(hit.wall, on(FERRY, (wend_vec3){3, 0, 0}));

    wend_floor_point floor = {.struct_size = sizeof floor};
    REQUIRE_STATUS(
        wend_walk_nearest_free(level, on(FERRY, (wend_vec3){4, 0, 0}), INFINITY, options, &floor),
        WEND_OK);
    ck_assert_double_lt(estate_distance(floor.point, on(FERRY, (wend_vec3){3 - RADIUS, 0, 0})),
                        0.02);
    REQUIRE_STATUS(wend_walk_nearest_free(level, (wend_vec3){17, 0, 28}, INFINITY, options, &floor),
                   WEND_OK);
    ck_assert_double_eq_tol(floor.point.x, 16 - RADIUS, 0.02);
    harbour_put(port, STATION, STATION_AT, 0.8);
    for (uint64_t seed = 1, i = 0; i < 50; i++) {
        REQUIRE_STATUS(wend_walk_random_point(level, bow, INFINITY, options, &seed, &floor),
                       WEND_OK);
        ck_assert_double_gt(craft_room(ferry, craft_in(ferry, floor.point)), RADIUS - 5e-3);
        REQUIRE_STATUS(
            wend_fly_random_point(level, on(STATION, back_room), 6, &flier->flier, &seed, &own),
            WEND_OK);
        ck_assert_double_gt(harbour_gap(port, own), 0.495);
    }
    REQUIRE_STATUS(
        wend_fly_nearest_free(level, on(STATION, (wend_vec3){-3, 0, 0.7F}), 2, &flier->flier, &own),
        WEND_OK);
    ck_assert_double_eq_tol(harbour_gap(port, own), 0.75, 0.255);

    // A deck that lies on the land is what is walked on.
    harbour_put(port, LIFT, west, 0);
    REQUIRE_STATUS(wend_walk_find_piece(level, west, options, &piece), WEND_OK);
    ck_assert_uint_eq(harbour_craft_of(port, piece), LIFT);
    harbour_put(port, LIFT, (wend_vec3){west.x, -0.5F, west.z}, 0);
    REQUIRE_STATUS(wend_walk_find_piece(level, west, options, &piece), WEND_OK);
    ck_assert_uint_eq(harbour_craft_of(port, piece), LAND);
    close_port();
}
END_TEST

START_TEST(a_piece_has_doors_of_its_own) {
    open_port(0);
    const wend_level* deck = port->crafts[FERRY].held.level;
    wend_overlay* fittings;
    wend_handle door, ship;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, deck, NULL, &fittings, NULL), WEND_OK);
    const double corners[] = {-0.2, -4, 0.2, -4, 0.2, 4, -0.2, 4};
    wend_obstacle_def across = {sizeof across, 4, corners, -1, 2, .flags = 0};
    REQUIRE_STATUS(wend_overlay_add_obstacle(deck, fittings, &across, &door, NULL), WEND_OK);
    wend_piece_def def = {sizeof def, .level = deck, .overlay = fittings};
    wend_pose pose = {sizeof pose, .position = {100, 5, 0}};
    REQUIRE_STATUS(wend_overlay_add_piece(port->level, port->overlay, &def, &pose, &ship, NULL),
                   WEND_OK);
    const wend_vec3 bow = {102, 5, 0}, stern = {98, 5, 0};
    require_no_way(walker, bow, stern, WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_overlay_set_open(deck, fittings, door, true, NULL), WEND_OK);
    REQUIRE_STATUS(tenant_find(walker, port->level, bow, stern), WEND_OK);
    wend_host_destroy(fittings);
    close_port();
}
END_TEST

static uint32_t shape_counts[CRAFTS], dock_lines;

// A corner of a floor lies on a box of one craft.
static void count_shape(const wend_shape* shape, void* user) {
    (void)user;
    dock_lines += shape->kind == WEND_DRAW_DOCKS && shape->type == WEND_SHAPE_LINE;
    for (uint32_t k = 0; shape->kind == WEND_DRAW_FLOORS && k < shape->point_count; k++) {
        REQUIRE(harbour_gap(port, shape->points[k]) < 0.01, "a floor is out of place");
        for (uint32_t i = 0; i < CRAFTS; i++)
            shape_counts[i] +=
                craft_gap(&port->crafts[i], craft_in(&port->crafts[i], shape->points[k])) < 0.01;
    }
    const craft* station = &port->crafts[STATION];
    if (shape->kind != WEND_DRAW_BLOCKED || shape->points[0].y < 60) return;
    REQUIRE(craft_gap(station, craft_in(station, shape->points[0])) < 1, "a voxel is out of place");
    shape_counts[STATION]++;
}

START_TEST(pieces_are_drawn_in_place) {
    open_port(_i);
    harbour_put(port, FERRY, (wend_vec3){24, 2, 20}, 0.8);
    harbour_put(port, STATION, (wend_vec3){0, 100, 0}, 0.8);
    harbour_dock(port, LIFT_FOOT, true);
    memset(shape_counts, 0, sizeof shape_counts);
    dock_lines = 0;
    wend_draw_def def = {sizeof def, .draw = count_shape, .overlay = port->overlay};
    REQUIRE_STATUS(wend_level_draw(port->level, &def), WEND_OK);
    for (uint32_t i = 0; i < ANNEX; i++) ck_assert_uint_ge(shape_counts[i], 6);
    ck_assert_uint_eq(dock_lines, 1);

    uint32_t all = shape_counts[STATION];
    memset(shape_counts, 0, sizeof shape_counts);
    def.view_min = (wend_vec3){-20, 80, -20};
    def.view_max = (wend_vec3){20, 120, 20};
    REQUIRE_STATUS(wend_level_draw(port->level, &def), WEND_OK);
    ck_assert(shape_counts[STATION] == all && shape_counts[FERRY] == 0);
    close_port();
}
END_TEST

static wend_error error;

static void require_refusal(wend_status status, wend_status expected, const char* words) {
    REQUIRE_STATUS(status, expected);
    REQUIRE(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
}

START_TEST(bad_pieces_and_docks_are_refused_with_their_cause) {
    open_port(1);
    const wend_level* level = port->level;
    wend_overlay* overlay = port->overlay;
    wend_handle handle, lift = port->crafts[LIFT].handle;
    wend_piece_def piece = {sizeof piece, .level = level};
    require_refusal(wend_overlay_add_piece(level, overlay, NULL, NULL, &handle, &error),
                    WEND_BAD_ARGUMENT, "NULL");
    require_refusal(wend_overlay_add_piece(level, overlay, &piece, NULL, &handle, &error),
                    WEND_BAD_ARGUMENT, "baked whole");
    piece.level = port->crafts[LIFT].held.level;
    piece.overlay = overlay;
    require_refusal(wend_overlay_add_piece(level, overlay, &piece, NULL, &handle, &error),
                    WEND_BAD_ARGUMENT, "overlay");
    piece.overlay = NULL;
    REQUIRE_STATUS(wend_overlay_add_piece(level, overlay, &piece, NULL, &handle, NULL), WEND_OK);
    require_refusal(wend_overlay_add_piece(level, overlay, &piece, NULL, &handle, &error),
                    WEND_OUT_OF_MEMORY, "max_pieces");
    wend_pose pose = {sizeof pose, .rotation = {NAN}};
    require_refusal(wend_overlay_move_piece(level, overlay, lift, &pose, &error), WEND_BAD_ARGUMENT,
                    "finite");
    require_refusal(wend_overlay_move_piece(level, overlay, port->docks[0], NULL, &error),
                    WEND_NOT_FOUND, "piece");
    wend_dock_def dock = port->dock_defs[LIFT_FOOT];
    dock.to = LIFT_AT(0);
    require_refusal(wend_overlay_add_dock(level, overlay, &dock, &handle, &error),
                    WEND_BAD_ARGUMENT, "`to`");
    dock.to = west;
    dock.to_piece = (wend_handle){0};
    require_refusal(wend_overlay_add_dock(level, overlay, &dock, &handle, &error),
                    WEND_BAD_ARGUMENT, "link");
    dock.id = 0;
    require_refusal(wend_overlay_add_dock(level, overlay, &dock, &handle, &error),
                    WEND_BAD_ARGUMENT, "id");
    close_port();
}
END_TEST

static void bake(void) {
    harbour_bake(TILE_SIZE);
}

Suite* test_suite(void) {
    Suite* suite = suite_create("pieces");
    TCase* tests = test_add_case(suite);
    tcase_add_unchecked_fixture(tests, bake, NULL);
    tcase_add_loop_test(tests, a_path_on_a_deck_turns_with_it, 0, 2);
    tcase_add_loop_test(tests, a_ferry_is_a_bridge_only_while_it_is_docked, 0, 2);
    tcase_add_loop_test(tests, a_piece_that_leaves_undocks_by_itself, 0, 1);
    tcase_add_loop_test(tests, paths_pass_between_two_pieces_that_move_together, 0, 4);
    tcase_add_loop_test(tests, one_that_may_wait_or_stop_short_gets_a_path, 0, 2);
    tcase_add_loop_test(tests, the_cheapest_docks_are_taken, 0, 2);
    tcase_add_loop_test(tests, slices_and_small_buffers_give_the_same_path, 0, 4);
    tcase_add_loop_test(tests, a_piece_may_move_or_go_under_a_paused_search, 0, 4);
    tcase_add_test(tests, a_way_over_a_ferry_names_the_tiles_that_it_lacks);
    tcase_add_loop_test(tests, fliers_go_round_a_station_within_it_and_through_its_door, 0, 2);
    tcase_add_test(tests, a_piece_for_walkers_is_solid_below_its_deck);
    tcase_add_loop_test(tests, rays_stop_at_the_walls_of_a_turned_station, 0, 2);
    tcase_add_loop_test(tests, points_and_sweeps_find_a_turned_deck, 0, 2);
    tcase_add_test(tests, a_piece_has_doors_of_its_own);
    tcase_add_loop_test(tests, pieces_are_drawn_in_place, 0, 2);
    tcase_add_test(tests, bad_pieces_and_docks_are_refused_with_their_cause);
    return suite;
}
