#include "bake/generate/building.h"
#include "bake/generate/terrain.h"
#include "tests/support/scene.h"
#include "tests/support/tool.h"

#include <string.h>
#include <sys/resource.h>
#include <wend/walk.h>

enum { SIDE = 256, RIVER_X = 192 };

static uint32_t digest_of(const char* path) {
    FILE* file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    uint32_t digest = 0;
    for (int byte = getc(file); byte != EOF; byte = getc(file))
        digest = digest * 31 + (uint32_t)byte;
    fclose(file);
    return digest;
}

START_TEST(a_seed_gives_the_same_files_everywhere) {
    run_tool(0, "generate terrain --size 256 --seed 1 -o a.json");
    uint32_t ground = digest_of("a-ground-0-0.glb");
    ck_assert_uint_eq(ground + digest_of("a.json") + digest_of("a-house-6.glb"), 3964450434U);
    run_tool(0, "generate terrain --size 256 --seed 2 -o a.json");
    ck_assert_uint_ne(digest_of("a-ground-0-0.glb"), ground);
}
END_TEST

// More files than the soft limit lets a process hold open at first.
START_TEST(triangles_follow_the_area) {
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
    struct rlimit few = {32, limit.rlim_max};
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &few), 0);
    run_tool(0, "generate terrain --size 2560 -o a.json --json");
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
    ck_assert_double_eq_tol(result_number("triangles") / (2560 * 2560), 800e3 / (2048 * 2048),
                            0.01);
    ck_assert_double_eq(result_number("chunks"), 100);
    ck_assert_double_eq(result_number("bridges"), 5);
}
END_TEST

static wend_vec3 walker_floor(const wendi_baked_level* baked, wend_vec3 place, float drop) {
    wend_floor_point found = {.struct_size = sizeof found};
    REQUIRE_STATUS(wend_walk_floor_below(baked->level, place, drop, &found), WEND_OK);
    return found.point;
}

static bool is_reached(const wendi_baked_level* baked, wend_vec3 goal) {
    wend_walk_options options = {.struct_size = sizeof options, .radius = 0.25F};
    wend_vec3 crossroads =
        walker_floor(baked, (wend_vec3){WENDI_FIRST_ROAD, 100, WENDI_FIRST_ROAD}, 200);
    return wend_walk_reachable(baked->level, NULL, crossroads, goal, &options) == WEND_OK;
}

// A cell's middle, or false if it has no floor there.
static bool find_floor(const wendi_baked_level* baked, const wendi_landscape* land, int32_t x,
                       int32_t z, wend_vec3* floor) {
    wend_vec3 a = wendi_land_point(land, x, z),
              b = wendi_land_point(land, x + WENDI_LAND_CELL, z + WENDI_LAND_CELL);
    wend_vec3 middle = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
    wend_floor_point found = {.struct_size = sizeof found};
    wend_status status = wend_walk_floor_below(baked->level, middle, 1, &found);
    *floor = found.point;
    return status == WEND_OK;
}

static void check_open_land(const wendi_baked_level* baked, const wendi_landscape* land) {
    uint32_t cells = 0, floors = 0, reached = 0;
    for (int32_t x = 0; x < SIDE; x += WENDI_LAND_CELL)
        for (int32_t z = 0; z < SIDE; z += WENDI_LAND_CELL) {
            wend_vec3 floor;
            bool has_floor = find_floor(baked, land, x, z, &floor);
            if (abs(x + WENDI_LAND_CELL / 2 - RIVER_X) < WENDI_RIVER_HALF_WIDTH) {
                REQUIRE(!has_floor, "the river has a floor at %d, %d", x, z);
                continue;
            }
            cells++;
            floors += has_floor;
            reached += has_floor && is_reached(baked, floor);
        }
    REQUIRE(floors > 0.9 * cells && floors < 0.985 * cells, "%u of %u cells have a floor", floors,
            cells);
    REQUIRE(reached > 0.97 * floors, "%u of %u floors are reached", reached, floors);
}

// Goes by the level file alone. The roof is the last floor over a room.
static void check_house(const wendi_baked_level* baked, const json_t* matrix) {
    double m[12];
    for (size_t i = 0; i < 12; i++) m[i] = json_number_value(json_array_get(matrix, i));
    for (uint32_t room = 0; room < 4; room++) {
        double x = (room % 2 + 0.5) * WENDI_ROOM_SIDE,
               z = room < 2 ? 0.75 : 2 * WENDI_CORRIDOR_MIDDLE - 0.75;
        wend_vec3 place = {(float)(m[0] * x + m[2] * z + m[3]), 100,
                           (float)(m[8] * x + m[10] * z + m[11])};
        double roof = walker_floor(baked, place, 200).y;
        ck_assert_double_gt(roof - m[7], 1.9 * WENDI_STOREY_HEIGHT);
        for (uint32_t storey = 0; m[7] + storey * WENDI_STOREY_HEIGHT < roof + 1; storey++) {
            place.y = (float)(m[7] + storey * WENDI_STOREY_HEIGHT);
            REQUIRE(is_reached(baked, walker_floor(baked, place, 0.3F)), "room %u of storey %u",
                    room, storey);
        }
    }
}

START_TEST(the_land_and_every_storey_are_one_piece) {
    char line[128];
    snprintf(line, sizeof line, "generate terrain --size %d --seed %d -o a.json --json", SIDE, _i);
    run_tool(0, line);
    double triangles = result_number("triangles"), houses = result_number("houses");
    run_tool(0, "bake a.json --walk -o a.wend --json");
    ck_assert_double_eq(result_number("triangles"), triangles);
    wendi_baked_level baked;
    REQUIRE_STATUS(wendi_baked_level_read("a.wend", &baked, NULL), WEND_OK);
    check_open_land(&baked, &(wendi_landscape){SIDE, (uint64_t)_i});
    json_t *level = json_load_file("a.json", 0, NULL), *mesh = NULL;
    size_t index = 0, checked = 0;
    json_array_foreach(json_object_get(level, "meshes"), index, mesh) {
        if (!strstr(json_string_value(json_object_get(mesh, "file")), "house")) continue;
        check_house(&baked, json_object_get(mesh, "matrix"));
        checked++;
    }
    ck_assert(checked > 0 && (double)checked == houses);
    json_decref(level);
    double road = walker_floor(&baked, (wend_vec3){64, 100, 64}, 200).y;
    wendi_baked_level_free(&baked);
    snprintf(line, sizeof line,
             "path a.wend --from 64,%g,64 --to 64,%g,100 --area-cost 1=0.5 --json", road, road);
    run_tool(0, line);
    ck_assert_double_eq_tol(result_number("cost") / result_number("length"), 0.5, 0.01);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("terrain");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, a_seed_gives_the_same_files_everywhere);
    tcase_add_test(tests, triangles_follow_the_area);
    tcase_add_loop_test(tests, the_land_and_every_storey_are_one_piece, 0, 2);
    return suite;
}
