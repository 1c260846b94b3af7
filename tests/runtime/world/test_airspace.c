// Bands above the ground in worlds of several storeys, against a plain list of heights.
#include "tests/runtime/estate.h"

#include <math.h>

enum { SIDE = 96, HEIGHT = 96, TILE = 24, PLOT = 2, ROOM = 1 << 24, RATE = 60 };
enum { VOXELS, BOXES, FINER_BOXES, KINDS };

#define LOW 4.0F
#define HIGH 14.0F

// Hills that pass through three tiles, in steps of at most two voxels.
static int32_t hill_at(int32_t x, int32_t z) {
    int32_t u = x / PLOT, v = z / PLOT;
    return (int32_t)(40 + 16 * sin(u / 9.0) + 12 * cos(v / 7.0));
}

static wend_baker* hills_baker(int32_t kind, double tile_size) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    wend_grid_def grid = {sizeof grid, .voxel_counts = {SIDE, HEIGHT, SIDE}, .voxel_size = 1};
    wend_flight_def flight = {sizeof flight, .voxel_size = 1, .bounds_max = {SIDE, HEIGHT, SIDE}};
    REQUIRE_STATUS(kind == VOXELS ? wend_baker_set_grid(baker, &grid, NULL)
                                  : wend_baker_set_flight(baker, &flight, NULL),
                   WEND_OK);
    int32_t step = kind == VOXELS ? 1 : PLOT;
    for (int32_t x = 0; x < SIDE; x += step) {
        for (int32_t z = 0; z < SIDE; z += step) {
            int32_t top = hill_at(x, z);
            wend_voxel voxels[3];
            for (int32_t i = 0; i < 3; i++)
                voxels[i] = (wend_voxel){(uint32_t)x, (uint32_t)(top - 1 - i), (uint32_t)z};
            wend_box_def box = {sizeof box, .min = {x + 0.1, top - 2.9, z + 0.1},
                                .max = {x + PLOT - 0.1, top - 0.1, z + PLOT - 0.1}};
            REQUIRE_STATUS(kind == VOXELS ? wend_baker_add_voxels(baker, voxels, 3, NULL)
                                          : wend_baker_add_box(baker, &box, NULL),
                           WEND_OK);
        }
    }
    wend_detail_def detail = {{30, 30, 30}, {60, 40, 40}, 0.5};
    wend_world_def world = {sizeof world, kind == FINER_BOXES, tile_size, 2, .details = &detail};
    if (tile_size > 0) REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    return baker;
}

static double ground_at(wend_vec3 place) {
    return hill_at((int32_t)fminf(place.x, SIDE - 1), (int32_t)fminf(place.z, SIDE - 1));
}

static wend_vec3 place_over_hills(double altitude, uint64_t* seed) {
    wend_vec3 place = {(float)wendi_random_below(seed, SIDE - 4) + 2.5F, 0,
                       (float)wendi_random_below(seed, SIDE - 4) + 2.5F};
    place.y = (float)(ground_at(place) + altitude);
    return place;
}

static void judge_way(wend_vec3 from, wend_vec3 to) {
    int32_t steps = 1 + (int32_t)(8 * estate_distance(from, to));
    for (int32_t i = 0; i <= steps; i++) {
        float share = (float)i / (float)steps;
        wend_vec3 place = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                           from.z + (to.z - from.z) * share};
        double altitude = place.y - ground_at(place);
        REQUIRE(altitude > LOW - 0.001 && altitude < HIGH + 0.001, VEC3_FORMAT " is %g high",
                VEC3_PARTS(place), altitude);
    }
}

static tenant* low_flier(void) {
    tenant* agent = tenant_new(true, 0.5F);
    agent->flier.flags = WEND_FLY_ABOVE_GROUND;
    agent->flier.min_altitude = LOW;
    agent->flier.max_altitude = HIGH;
    return agent;
}

START_TEST(a_ray_finds_the_ground_in_the_tiles_below) {
    tenancy held = tenancy_of(test_finish_bake(hills_baker(_i, TILE)), 0);
    wend_fly_options options = {.struct_size = sizeof options, .flags = WEND_FLY_ABOVE_GROUND};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 4000; i++) {
        options.min_altitude = (float)(3 + wendi_random_below(&seed, 30));
        options.max_altitude = i % 3 ? options.min_altitude + 6 : INFINITY;
        double altitude = options.min_altitude - 2.25 + wendi_random_below(&seed, 13);
        wend_vec3 place = place_over_hills(altitude, &seed);
        // Among surfaces, the top voxel of a band may be lost.
        if (place.y > HEIGHT || (_i != VOXELS && ceil(altitude) == options.max_altitude)) continue;
        bool is_within = altitude > options.min_altitude && altitude < options.max_altitude;
        REQUIRE(wend_fly_raycast(held.level, place, place, &options, NULL) ==
                    (is_within ? WEND_OK : WEND_BLOCKED),
                VEC3_FORMAT " is %g high, from %g", VEC3_PARTS(place), altitude,
                (double)options.min_altitude);
    }
    tenancy_free(&held);
}
END_TEST

START_TEST(a_path_follows_hills_through_the_storeys) {
    tenancy whole = tenancy_of(test_finish_bake(hills_baker(_i, 0)), 0);
    tenancy held = tenancy_of(test_finish_bake(hills_baker(_i, TILE)), ROOM);
    tenant* agent = low_flier();
    uint64_t seed = 2;
    double lengths[2] = {0, 0};
    for (uint32_t i = 0; i < 30; i++) {
        wend_vec3 start = place_over_hills(8, &seed), goal = place_over_hills(8, &seed);
        REQUIRE_STATUS(tenant_find(agent, whole.level, start, goal), WEND_OK);
        lengths[0] += agent->path.length;
        wend_status status = tenant_find(agent, held.level, start, goal);
        for (uint32_t round = 0; status == WEND_NOT_LOADED && round < 64; round++) {
            tenancy_keep(&held, (wend_residency_def){.tiles = agent->tiles,
                                                     .tile_count = agent->path.tile_count});
            status = tenant_find(agent, held.level, start, goal);
        }
        REQUIRE_STATUS(status, WEND_OK);
        lengths[1] += agent->path.length;
        for (uint32_t k = 1; k < agent->path.point_count; k++)
            judge_way(agent->points[k - 1], agent->points[k]);
    }
    ck_assert_double_lt(lengths[1], 1.01 * lengths[0]);
    tenant_free(agent);
    tenancy_free(&held);
    tenancy_free(&whole);
}
END_TEST

START_TEST(a_squad_follows_hills_while_tiles_stream) {
    enum { FLIERS = 4 };
    tenancy held = tenancy_of(test_finish_bake(hills_baker(_i, TILE)), ROOM);
    wend_squad* squad;
    REQUIRE_STATUS(wend_host_create_squad(NULL, held.level, NULL, &squad, NULL), WEND_OK);
    wend_handle handles[FLIERS];
    wend_vec3 places[FLIERS];
    uint64_t seed = 3;
    for (uint32_t i = 0; i < FLIERS; i++) {
        wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL | WEND_FLIER_ABOVE_GROUND, 0.5F,
                              .min_altitude = LOW, .max_altitude = HIGH};
        def.goal = place_over_hills(8, &seed);
        places[i] = place_over_hills(8, &seed);
        REQUIRE_STATUS(wend_squad_add_agent(held.level, squad, &def, places[i], &handles[i], NULL),
                       WEND_OK);
    }
    wend_squad_step step = {sizeof step, .seconds = 1.0F / RATE};
    for (uint32_t frame = 0, arrived = 0; arrived < FLIERS; frame++) {
        REQUIRE(frame < 30 * RATE, "only %u have arrived", arrived);
        uint32_t tiles[80], count;
        REQUIRE_STATUS(wend_squad_get_tiles(held.level, squad, tiles, 80, &count), WEND_OK);
        tenancy_keep(&held, (wend_residency_def){.tiles = tiles, .tile_count = count});
        REQUIRE_STATUS(wend_squad_update(held.level, squad, &step, NULL), WEND_OK);
        arrived = 0;
        for (uint32_t i = 0; i < FLIERS; i++) {
            wend_flier_state state = {.struct_size = sizeof state};
            REQUIRE_STATUS(wend_squad_get_agent(squad, handles[i], &state), WEND_OK);
            judge_way(places[i], state.position);
            places[i] = state.position;
            arrived += state.activity == WEND_FLIER_ARRIVED;
        }
    }
    wend_host_destroy(squad);
    tenancy_free(&held);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("airspace in worlds");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_ray_finds_the_ground_in_the_tiles_below, 0, KINDS);
    tcase_add_loop_test(tests, a_path_follows_hills_through_the_storeys, 0, KINDS);
    tcase_add_loop_test(tests, a_squad_follows_hills_while_tiles_stream, 0, FINER_BOXES);
    return suite;
}
