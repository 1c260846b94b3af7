// The calls that follow a route over pieces, and places to engage from.
#include "tests/runtime/pieces/harbour.h"

#include <math.h>

#define TILE_SIZE 12

#define RADIUS 0.3F

enum { TRACK_POINTS = 4096, DISKS = 512 };

static const wend_vec3 west = {3, 0, 20};
static const wend_walker_def def = {sizeof def, .radius = RADIUS};

static harbour* port;
static tenant* walker;
static wend_handle pieces[ESTATE_POINTS];
static wend_crowd_step step;
static wend_vec3 goal;

// The ferry lies askew. Odd cases are in tiles; the route goes aboard, ashore, or from the quay.
static void find_route(int index) {
    port = harbour_new(index % 2 ? TILE_SIZE : 0);
    walker = tenant_new(false, RADIUS);
    walker->walker.overlay = port->overlay;
    walker->walker.radius = RADIUS;
    walker->path.pieces = pieces;
    step = (wend_crowd_step){sizeof step, 0.05F, .overlay = port->overlay};
    harbour_put(port, FERRY, (wend_vec3){20, 0, 20}, 0.3);
    harbour_dock(port, WEST_QUAY, true);
    wend_vec3 aboard = craft_out(&port->crafts[FERRY], (wend_vec3){2, 0, 0});
    wend_vec3 starts[] = {west, aboard, port->dock_defs[WEST_QUAY].from};
    goal = index / 2 == 1 ? west : aboard;
    REQUIRE_STATUS(tenant_find(walker, port->level, starts[index / 2], goal), WEND_OK);
}

static void close_port(void) {
    tenant_free(walker);
    harbour_free(port);
}

static const craft* craft_under(wend_vec3 point) {
    return &port->crafts[point.x < 16 ? LAND : FERRY];
}

static double room_at(wend_vec3 point) {
    return craft_room(craft_under(point), craft_in(craft_under(point), point));
}

START_TEST(a_corridor_crosses_a_dock) {
    find_route(_i);
    static wend_corridor_disk disks[DISKS];
    wend_corridor corridor = {sizeof corridor, DISKS, .disks = disks};
    REQUIRE_STATUS(wend_walk_corridor(port->level, &walker->path, &walker->walker, &corridor),
                   WEND_OK);
    uint32_t count = corridor.disk_count, links = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_corridor_disk* disk = &disks[i];
        double room = room_at(disk->centre);
        ck_assert_double_le(disk->radius, room + 0.01);
        if (craft_under(disk->centre) != port->crafts)
            ck_assert_double_gt(disk->radius, room - 0.2);
        ck_assert_double_eq_tol(estate_distance(disk->centre, disk->left), disk->radius, 0.01);
        ck_assert_double_eq_tol(estate_distance(disk->centre, disk->right), disk->radius, 0.01);
        bool crosses = i + 1 < count && craft_under(disk->centre) != craft_under(disk[1].centre);
        ck_assert_uint_eq(disk->link, crosses ? WEST_QUAY + 1 : 0);
        links += crosses;
    }
    ck_assert_uint_eq(links, 1);
    ck_assert_double_le(estate_distance(disks[count - 1].centre, goal), disks[count - 1].radius);
    corridor.disk_capacity = 1;
    REQUIRE_STATUS(wend_walk_corridor(port->level, &walker->path, &walker->walker, &corridor),
                   WEND_OUT_OF_POINTS);
    ck_assert_uint_eq(corridor.disk_count, count);
    close_port();
}
END_TEST

START_TEST(a_smooth_path_crosses_a_dock_while_it_is_docked) {
    find_route(_i);
    static wend_vec3 points[TRACK_POINTS];
    static wend_point_detail details[TRACK_POINTS];
    static wend_handle owners[TRACK_POINTS];
    wend_path track = {sizeof track, TRACK_POINTS, points, .details = details, .pieces = owners};
    REQUIRE_STATUS(wend_walk_smooth_path(port->level, &walker->path, &def, &step, &track), WEND_OK);
    double length = 0;
    for (uint32_t i = 0; i + 1 < track.point_count; i++) {
        ck_assert_double_gt(room_at(points[i]), RADIUS - 0.01);
        ck_assert_ptr_eq(&port->crafts[harbour_craft_of(port, owners[i])], craft_under(points[i]));
        bool crosses = craft_under(points[i]) != craft_under(points[i + 1]);
        ck_assert_uint_eq(details[i].link, crosses ? WEST_QUAY + 1 : 0);
        length += estate_distance(points[i], points[i + 1]);
    }
    ck_assert_double_eq_tol(track.length, length, 0.05);
    ck_assert_double_lt(estate_distance(points[track.point_count - 1], goal), 0.01);
    harbour_dock(port, WEST_QUAY, false);
    REQUIRE_STATUS(wend_walk_smooth_path(port->level, &walker->path, &def, &step, &track),
                   WEND_BLOCKED);
    close_port();
}
END_TEST

static wend_status steer(wend_steering* state) {
    wend_status status = wend_walk_steer(port->level, &walker->path, &def, &step, state);
    ck_assert_double_gt(room_at(state->position), RADIUS - 0.01);
    return status;
}

// The game keeps what is on the ferry up to date.
static void sail(wend_steering* state) {
    const craft* ferry = &port->crafts[FERRY];
    const craft before = *ferry;
    wend_vec3 at = ferry->position;
    harbour_put(port, FERRY, (wend_vec3){at.x + 0.05F, 0, at.z + 0.05F}, ferry->angle + 0.01);
    for (uint32_t i = 0; i < walker->path.point_count; i++)
        if (pieces[i].generation)
            walker->path.points[i] = craft_out(ferry, craft_in(&before, walker->path.points[i]));
    state->position = craft_out(ferry, craft_in(&before, state->position));
    goal = craft_out(ferry, craft_in(&before, goal));
}

START_TEST(a_steered_walker_waits_at_a_dock_and_walks_on_under_way) {
    find_route(_i);
    wend_steering state = {sizeof state, .position = walker->path.points[0]};
    const craft* first = craft_under(state.position);
    wend_status status = WEND_PENDING;
    harbour_dock(port, WEST_QUAY, false);
    for (uint32_t i = 0; i < 600; i++) status = steer(&state);
    REQUIRE_STATUS(status, WEND_BLOCKED);
    ck_assert_ptr_eq(craft_under(state.position), first);
    harbour_dock(port, WEST_QUAY, true);
    REQUIRE_STATUS(steer(&state), WEND_PENDING);
    ck_assert_uint_eq(state.link, WEST_QUAY + 1);
    for (uint32_t i = 0; i < 600 && status != WEND_OK; i++) {
        status = steer(&state);
        ck_assert_ptr_ne(craft_under(state.position), first);
        if (first == port->crafts) sail(&state);
    }
    REQUIRE_STATUS(status, WEND_OK);
    ck_assert_double_lt(estate_distance(state.position, goal), 2 * RADIUS);
    close_port();
}
END_TEST

static bool sees(wend_vec3 from, wend_vec3 to) {
    for (uint32_t i = 0; i <= 2000; i++) {
        float share = (float)i / 2000;
        wend_vec3 point = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                           from.z + (to.z - from.z) * share};
        if (harbour_gap(port, point) == 0) return false;
    }
    return true;
}

START_TEST(places_to_engage_from_lie_in_the_station_and_through_its_dock) {
    port = harbour_new(_i ? TILE_SIZE : 0);
    harbour_put(port, STATION, STATION_AT, 0.7);
    tenant* flier = tenant_new(true, 0.5F);
    flier->flier.overlay = port->overlay;
    flier->flier.radius = 0.5F;
    const craft* station = &port->crafts[STATION];
    const wend_vec3 places[] = {{4, 20, 50}, craft_out(station, (wend_vec3){-2, 2, 3})};
    for (uint32_t trial = 0; trial < 64; trial++) {
        bool is_docked = trial & 4, is_hidden = trial & 8 && trial & 2;
        harbour_dock(port, HANGAR, is_docked);
        wend_vec3 start = places[trial & 1], point, mate = craft_out(station, (wend_vec3){1, 0, 3});
        wend_engagement_def wish = {sizeof wish,
                                    is_hidden ? WEND_SIGHT_HIDDEN : WEND_SIGHT_NEEDED,
                                    places[trial >> 1 & 1],
                                    2,
                                    5,
                                    2,
                                    &mate,
                                    .mate_count = 1};
        // From outside, it could hide behind the station's walls.
        if (is_hidden && !is_docked && !(trial & 1)) continue;
        uint64_t seed = trial;
        bool can = is_docked || (trial & 1) == (trial >> 1 & 1);
        REQUIRE_STATUS(wend_fly_find_engagement(port->level, flier->fly_context, start, &wish,
                                                &flier->flier, &seed, &point),
                       can ? WEND_OK : WEND_NOT_FOUND);
        if (!can) continue;
        ck_assert_double_gt(harbour_gap(port, point), 0.499);
        ck_assert_double_eq_tol(estate_distance(point, wish.target), 3.5, 1.501);
        ck_assert_double_gt(estate_distance(point, mate), 1.999);
        ck_assert(sees(point, wish.target) != is_hidden);
        REQUIRE_STATUS(tenant_find(flier, port->level, start, point), WEND_OK);
    }
    tenant_free(flier);
    harbour_free(port);
}
END_TEST

START_TEST(a_fliers_smooth_path_tells_its_pieces) {
    port = harbour_new(0);
    harbour_dock(port, HANGAR, true);
    tenant* flier = tenant_new(true, 0.5F);
    flier->flier.overlay = port->overlay;
    flier->flier.radius = 0.5F;
    REQUIRE_STATUS(tenant_find(flier, port->level, (wend_vec3){4, 20, 50}, (wend_vec3){21, 26, 27}),
                   WEND_OK);
    static wend_vec3 points[TRACK_POINTS];
    static wend_handle owners[TRACK_POINTS];
    wend_path curve = {sizeof curve, TRACK_POINTS, points, .pieces = owners};
    REQUIRE_STATUS(wend_fly_smooth_path(port->level, &flier->path, &flier->flier, &curve), WEND_OK);
    for (uint32_t i = 0; i < curve.point_count; i++) {
        wend_vec3 own = craft_in(&port->crafts[STATION], points[i]);
        bool is_aboard = fmaxf(fabsf(own.x), fmaxf(fabsf(own.y), fabsf(own.z))) < 6.5F;
        ck_assert_uint_eq(harbour_craft_of(port, owners[i]), is_aboard ? STATION : LAND);
    }
    tenant_free(flier);
    harbour_free(port);
}
END_TEST

static void bake(void) {
    harbour_bake(TILE_SIZE);
}

Suite* test_suite(void) {
    Suite* suite = suite_create("routes over pieces");
    TCase* tests = test_add_case(suite);
    tcase_add_unchecked_fixture(tests, bake, NULL);
    tcase_add_loop_test(tests, a_corridor_crosses_a_dock, 0, 6);
    tcase_add_loop_test(tests, a_smooth_path_crosses_a_dock_while_it_is_docked, 0, 6);
    tcase_add_loop_test(tests, a_steered_walker_waits_at_a_dock_and_walks_on_under_way, 0, 6);
    tcase_add_loop_test(tests, places_to_engage_from_lie_in_the_station_and_through_its_dock, 0, 2);
    tcase_add_test(tests, a_fliers_smooth_path_tells_its_pieces);
    return suite;
}
