// Prefabs through the bake library, judged by points and distances in the prefab's own frame.
#include "bake/import/common/transform.h"
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "runtime/format/level.h"
#include "tests/support/model.h"
#include "tests/support/repack.h"

#include <math.h>
#include <string.h>

enum { SIDE = 40 };

static wend_error error;

static double between(uint64_t* seed, double low, double high) {
    return low + (high - low) * wendi_random_unit(seed);
}

// Centred on zero, with a solid corner, stray voxels and sides that no block divides.
static test_grid rubble(uint64_t seed) {
    test_grid grid = test_grid_new(11, 9, 10);
    for (size_t i = 0; i < 3; i++) grid.corner[i] = -5;
    test_grid_fill(&grid, BOX(8, 0, 0, 10, 7, 7), true);
    FOR_EACH_CELL(cell, test_grid_bounds(&grid))
    if (wendi_random_below(&seed, 14) == 0) test_grid_set(&grid, cell, true);
    return grid;
}

// The thinnest seal that there is: its voxels meet only along their edges.
static test_grid diamond(void) {
    test_grid grid = test_grid_new(17, 17, 17);
    for (size_t i = 0; i < 3; i++) grid.corner[i] = -8.5;
    FOR_EACH_CELL(cell, test_grid_bounds(&grid))
    test_grid_set(&grid, cell,
                  abs(cell.at[0] - 8) + abs(cell.at[1] - 8) + abs(cell.at[2] - 8) == 7);
    return grid;
}

// Near the middle of the level. Some turns are about one axis, and some very slight.
static wendi_transform random_placing(uint64_t* seed, double scale) {
    uint32_t kind = wendi_random_below(seed, 6);
    double q[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < 3; i++)
        if (kind > 2 || kind == i) q[i] = between(seed, -2, 2) * (kind == 3 ? 1e-7 : 1);
    wendi_transform placing =
        wendi_transform_then(wendi_transform_scaling(kind == 4 ? -scale : scale, scale, scale).m,
                             wendi_transform_quaternion(q).m);
    for (size_t i = 0; i < 3; i++) placing.m[4 * i + 3] = SIDE / 2.0 + between(seed, -1, 1);
    return placing;
}

static wendi_transform moved(double x, double y, double z) {
    return (wendi_transform){{1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z}};
}

static const wend_flight_def cube = {
    .struct_size = sizeof cube, .voxel_size = 1, .bounds_max = {SIDE, SIDE, SIDE}};

static wend_status add(wend_baker* baker, test_blob blob, uint32_t* id) {
    wend_prefab_def def = {.struct_size = sizeof def, .blob = blob.bytes, .blob_bytes = blob.size};
    return wend_baker_add_prefab(baker, &def, id, &error);
}

static wend_status place(wend_baker* baker, uint32_t id, wendi_transform placing, uint32_t flags) {
    wend_placement_def def = {
        .struct_size = sizeof def, .prefab = id, .flags = flags, .transform = placing.m};
    return wend_baker_place_prefab(baker, &def, &error);
}

// The prefab is number 1.
static wend_baker* baker_with(const wend_baker_def* def, const wend_flight_def* flight,
                              test_blob prefab) {
    wend_baker* baker = NULL;
    uint32_t id = 0;
    REQUIRE_STATUS(wend_baker_create(def, &baker, &error), WEND_OK);
    if (flight) REQUIRE_STATUS(wend_baker_set_flight(baker, flight, &error), WEND_OK);
    REQUIRE_STATUS(add(baker, prefab, &id), WEND_OK);
    ck_assert_uint_eq(id, 1);
    return baker;
}

static test_blob assemble(test_blob prefab, wendi_transform placing, uint32_t flags) {
    wend_baker* baker = baker_with(NULL, &cube, prefab);
    REQUIRE(place(baker, 1, placing, flags) == WEND_OK, "%s", error.message);
    return test_finish_bake(baker);
}

static test_scene load(test_blob blob) {
    return test_scene_from_blob(test_grid_new(SIDE, SIDE, SIDE), blob);
}

static bool is_blocked(const test_scene* scene, test_cell cell) {
    wendi_voxel voxel = {{cell.at[0], cell.at[1], cell.at[2]}};
    return !wendi_is_free(&scene->baked.level->flight.tree, voxel);
}

static test_point carried(const test_grid* prefab, wendi_transform placing, test_point own) {
    test_point point;
    for (size_t row = 0; row < 3; row++) {
        point.at[row] = placing.m[4 * row + 3];
        for (size_t i = 0; i < 3; i++)
            point.at[row] += placing.m[4 * row + i] * (prefab->corner[i] + own.at[i]);
    }
    return point;
}

static test_point carried_back(const test_grid* prefab, wendi_transform placing, test_point point) {
    const double* m = placing.m;
    double square = m[0] * m[0] + m[4] * m[4] + m[8] * m[8];
    test_point own;
    for (size_t i = 0; i < 3; i++) {
        own.at[i] = -prefab->corner[i];
        for (size_t row = 0; row < 3; row++)
            own.at[i] += m[4 * row + i] * (point.at[row] - m[4 * row + 3]) / square;
    }
    return own;
}

static test_point in_cell(test_cell cell, double x, double y, double z) {
    return (test_point){{cell.at[0] + x, cell.at[1] + y, cell.at[2] + z}};
}

// Returns how far the point moved.
static double clamp_to(test_cell cell, test_point* point) {
    double square = 0;
    for (size_t i = 0; i < 3; i++) {
        double inside = fmin(fmax(point->at[i], cell.at[i]), cell.at[i] + 1);
        square += (inside - point->at[i]) * (inside - point->at[i]);
        point->at[i] = inside;
    }
    return sqrt(square);
}

// Projects back and forth between the voxel and each of the prefab's.
static bool is_touched(const test_grid* prefab, wendi_transform placing, test_cell cell) {
    test_point centre = carried_back(prefab, placing, in_cell(cell, 0.5, 0.5, 0.5));
    const int32_t* at = test_cell_of(centre).at;
    test_box near = BOX(at[0] - 3, at[1] - 3, at[2] - 3, at[0] + 3, at[1] + 3, at[2] + 3);
    FOR_EACH_CELL(own, near) {
        test_point point = centre;
        double gap = INFINITY;
        for (int32_t round = 0; round < 400 && test_grid_is_blocked(prefab, own); round++) {
            clamp_to(own, &point);
            point = carried(prefab, placing, point);
            double before = gap;
            gap = clamp_to(cell, &point);
            if (gap < 0.02) return true;
            if (before - gap < 1e-7) break;
            point = carried_back(prefab, placing, point);
        }
    }
    return false;
}

static const double scales[] = {1, 1, 1, 0.4, 1.7};

START_TEST(a_stamp_covers_the_prefab_and_no_more) {
    uint64_t seed = 100 + (uint64_t)_i;
    test_grid prefab = rubble(seed);
    test_blob blob = test_bake(&prefab);
    wendi_transform placing = random_placing(&seed, scales[_i % COUNT_OF(scales)]);
    test_scene scene = load(assemble(blob, placing, 0));
    FOR_EACH_CELL(cell, test_grid_bounds(&scene.grid)) {
        if (!is_blocked(&scene, cell)) continue;
        test_grid_set(&scene.grid, cell, true);
        REQUIRE(is_touched(&prefab, placing, cell), "voxel %d %d %d is blocked by nothing",
                cell.at[0], cell.at[1], cell.at[2]);
    }
    const double steps[] = {0.005, 0.2, 0.4, 0.6, 0.8, 0.995};
    FOR_EACH_CELL(own, test_grid_bounds(&prefab))
    for (int32_t i = 0; i < 216 && test_grid_is_blocked(&prefab, own); i++) {
        test_point point = in_cell(own, steps[i % 6], steps[i / 6 % 6], steps[i / 36]);
        REQUIRE(test_grid_is_blocked(&scene.grid, test_cell_of(carried(&prefab, placing, point))),
                "part of voxel %d %d %d is left free", own.at[0], own.at[1], own.at[2]);
    }
    test_scene_free(&scene);
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

START_TEST(a_turned_seal_holds) {
    test_grid prefab = diamond();
    test_blob blob = test_bake(&prefab);
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t seed = trial;
        wendi_transform placing = random_placing(&seed, trial % 3 ? 1 : between(&seed, 0.8, 2));
        test_scene scene = load(assemble(blob, placing, 0));
        wend_vec3 inside = {(float)placing.m[3], (float)placing.m[7], (float)placing.m[11]};
        REQUIRE_STATUS(wend_fly_reachable(scene.baked.level, NULL, VEC3(1, 1, 1), inside, NULL),
                       WEND_UNREACHABLE);
        test_scene_free(&scene);
    }
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

// A room 15 across with walls of one voxel, and a door 3 wide in one of them.
START_TEST(a_turned_door_keeps_its_width) {
    test_grid prefab = test_grid_new(17, 17, 17);
    for (size_t i = 0; i < 3; i++) prefab.corner[i] = -8.5;
    test_grid_add_room(&prefab, test_grid_bounds(&prefab), 1);
    test_grid_fill(&prefab, BOX(0, 7, 7, 0, 9, 9), false);
    test_blob blob = test_bake(&prefab);
    for (uint64_t trial = 0; trial < 20; trial++) {
        uint64_t seed = trial;
        test_scene scene = load(assemble(blob, random_placing(&seed, 1), 0));
        test_query query = test_query_of(WEND_FLY_FAST, VEC3(2, 2, 2), VEC3(20, 20, 20));
        query.options.radius = 0.75F;
        REQUIRE_STATUS(test_flier_find(&scene.flier, scene.baked.level, &query), WEND_OK);
        query.options.radius = 1.501F;
        REQUIRE_STATUS(test_flier_find(&scene.flier, scene.baked.level, &query), WEND_UNREACHABLE);
        test_scene_free(&scene);
    }
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

static bool is_solid_at(const test_scene* scene, wendi_transform placing, test_point own) {
    test_point point = carried(&(test_grid){0}, placing, own);
    wend_vec3 place = VEC3((float)point.at[0], (float)point.at[1], (float)point.at[2]);
    return wend_fly_raycast(scene->baked.level, place, place, NULL, NULL) == WEND_BLOCKED;
}

// Loop index 1 places it by way of a prefab whose bounds cut off the half where x is positive.
START_TEST(a_prefab_is_solid_where_its_seeds_did_not_reach) {
    test_model model = model_new(1, 9);
    model_add_room(&model, POINT(-4.2, -4.2, -4.2), POINT(4.2, 4.2, 4.2));
    model_add_partition(&model, 1, -20);
    model.seeds[model.seed_count++] = POINT(0, 0, 0);
    test_blob blob = model_bake(&model, NULL);
    if (_i) {
        wend_flight_def half = {
            .struct_size = sizeof half, .bounds_min = {-10, -10, -10}, .bounds_max = {0, 10, 10}};
        wend_baker* baker = baker_with(NULL, &half, blob);
        REQUIRE_STATUS(place(baker, 1, moved(0, 0, 0), WEND_PLACEMENT_CLIP), WEND_OK);
        free(blob.bytes);
        blob = test_finish_bake(baker);
    }
    uint64_t seed = 3;
    wendi_transform placing = random_placing(&seed, 1);
    test_scene scene = load(assemble(blob, placing, 0));
    ck_assert(!is_solid_at(&scene, placing, POINT(-3.9, 0, 0)));
    ck_assert(is_solid_at(&scene, placing, POINT(-8.9, 0, 0)));
    ck_assert(!is_solid_at(&scene, placing, POINT(-9.1, 0, 0)));
    ck_assert(is_solid_at(&scene, placing, POINT(7, 0, 0)) == !_i);
    test_scene_free(&scene);
    free(blob.bytes);
}
END_TEST

static void require_same(test_blob a, test_blob b) {
    REQUIRE(test_same_blob(a, b), "the blobs differ");
    free(a.bytes);
    free(b.bytes);
}

static void copy_into(test_grid* level, const test_grid* prefab, wendi_transform placing) {
    FOR_EACH_CELL(own, test_grid_bounds(prefab))
    if (test_grid_is_blocked(prefab, own))
        test_grid_set(level, test_cell_of(carried(prefab, placing, in_cell(own, 0.5, 0.5, 0.5))),
                      true);
}

// Also with a game's rounding in the matrix, and when part is cut off.
START_TEST(a_square_placement_equals_its_voxels) {
    test_grid prefab = rubble(7);
    test_blob blob = test_bake(&prefab);
    for (int32_t turn = 0; turn < 64; turn += 3) {
        wendi_transform placing = moved(0, 0, 0);
        for (size_t axis = 0; axis < 3; axis++)
            placing = wendi_transform_then(
                placing.m, wendi_transform_turn(axis, 90 * (turn >> 2 * axis & 3) + 1e-5 * _i).m);
        placing = wendi_transform_then(placing.m, moved(turn % 2 ? 1 : 17, 34, 9).m);
        test_grid level = test_grid_new(SIDE, SIDE, SIDE);
        copy_into(&level, &prefab, placing);
        require_same(assemble(blob, placing, turn % 2 ? WEND_PLACEMENT_CLIP : 0),
                     test_bake(&level));
        test_grid_free(&level);
    }
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

START_TEST(prefabs_join_a_grid_of_voxels) {
    test_grid prefab = rubble(3), level = test_grid_new(SIDE, SIDE, SIDE);
    test_grid_fill(&level, BOX(0, 18, 0, 30, 19, 30), true);
    level.listed_are_free = _i;
    test_blob blob = test_bake(&prefab);
    wend_baker* baker = baker_with(NULL, NULL, blob);
    wend_grid_def grid = test_grid_def(&level);
    size_t count = 0;
    wend_voxel* voxels = test_grid_list(&level, &count);
    REQUIRE_STATUS(place(baker, 1, moved(20, 20, 20), 0), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_grid(baker, &grid, &error), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_voxels(baker, voxels, count, &error), WEND_OK);
    copy_into(&level, &prefab, moved(20, 20, 20));
    require_same(test_finish_bake(baker), test_bake(&level));
    free(voxels);
    free(blob.bytes);
    test_grid_free(&prefab);
    test_grid_free(&level);
}
END_TEST

START_TEST(a_wide_flier_keeps_clear_of_prefabs_and_boxes) {
    test_grid prefab = diamond();
    test_blob blob = test_bake(&prefab);
    wend_flight_def flight = cube;
    flight.radii = (const float[]){1.5F};
    flight.radius_count = 1;
    wend_baker* baker = baker_with(NULL, &flight, blob);
    wend_box_def box = {.struct_size = sizeof box, .min = {30, 10, 10}, .max = {33, 30, 30}};
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, &error), WEND_OK);
    REQUIRE_STATUS(place(baker, 1, moved(15.5, 20.5, 20.5), 0), WEND_OK);
    test_scene scene = load(test_finish_bake(baker));
    copy_into(&scene.grid, &prefab, moved(15.5, 20.5, 20.5));
    test_grid_fill(&scene.grid, BOX(30, 10, 10, 32, 29, 29), true);
    test_query query = test_query_of(WEND_FLY_FAST, VEC3(3, 20, 20), VEC3(37, 20, 20));
    query.options.radius = 1.5F;
    ck_assert_uint_gt(test_scene_expect(&scene, &query, WEND_OK)->point_count, 2);
    test_scene_free(&scene);
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

START_TEST(the_defaults_follow_a_far_prefab) {
    test_grid prefab = rubble(5);
    prefab.voxel_size = 2;
    prefab.corner[0] = 4e6;
    prefab.corner[1] = prefab.corner[2] = -10;
    test_scene own = load(test_bake(&prefab));
    wend_baker* baker = baker_with(NULL, NULL, own.blob);
    REQUIRE_STATUS(place(baker, 1, moved(100 - 4e6, 0, 0), 0), WEND_OK);
    test_scene scene = load(test_finish_bake(baker));
    ck_assert_float_eq(scene.baked.info.voxel_size, 2);
    ck_assert_uint_eq(scene.baked.info.blocked_voxels, own.baked.info.blocked_voxels);
    ck_assert_float_eq_tol(scene.baked.info.bounds_min.x, 92, 3);
    test_scene_free(&scene);
    test_scene_free(&own);
    test_grid_free(&prefab);
}
END_TEST

// A host that refuses one allocation or cancels at one report.
static struct {
    size_t allocations, refused_allocation, live_blocks, reports, cancelled_report;
} host;

static void* allocate(size_t bytes, void* user) {
    (void)user;
    if (++host.allocations == host.refused_allocation) return NULL;
    host.live_blocks++;
    return memset(test_allocate(bytes), 0xA5, bytes);
}

static void release(void* block, void* user) {
    (void)user;
    host.live_blocks--;
    free(block);
}

static bool report(const char* stage, float fraction, void* user) {
    (void)fraction, (void)user;
    return strcmp(stage, "prefabs") != 0 || ++host.reports != host.cancelled_report;
}

static uint32_t failures;

// Makes a call, and once more if it gives `failure`.
#define RETRY(call)                                                                                \
    do {                                                                                           \
        wend_status status = (call);                                                               \
        failures += status == failure;                                                             \
        REQUIRE_STATUS(status == failure ? (call) : status, WEND_OK);                              \
    } while (0)

static test_blob assemble_many(const wend_baker_def* def, test_blob prefab, uint64_t order,
                               wend_status failure) {
    wend_baker* baker = NULL;
    uint32_t id = 0;
    const void* bytes = NULL;
    size_t size = 0;
    host.allocations = host.reports = 0;
    RETRY(wend_baker_create(def, &baker, &error));
    RETRY(add(baker, prefab, &id));
    for (uint64_t i = 0; i < 8; i++) {
        uint64_t seed = i ^ order;
        wendi_transform placing = random_placing(&seed, 1);
        RETRY(place(baker, id, placing, 0));
    }
    RETRY(wend_baker_bake(baker, &bytes, &size, &error));
    test_blob blob = test_blob_copy(bytes, size);
    wend_baker_destroy(baker);
    return blob;
}

START_TEST(order_workers_failures_and_cancels_change_no_byte) {
    test_grid prefab = rubble(9);
    test_blob blob = test_bake(&prefab);
    wend_baker_def def = {
        .struct_size = sizeof def, .allocator = {allocate, release, NULL}, .progress = report};
    wend_status failure = _i ? WEND_CANCELLED : WEND_OUT_OF_MEMORY;
    test_blob expected = assemble_many(&def, blob, 0, failure);
    size_t chances = _i ? host.reports : host.allocations;
    ck_assert_uint_gt(chances, 1);
    // The later allocations are the same as in any bake.
    for (size_t chance = 1; chance <= chances && chance <= 40; chance++) {
        *(_i ? &host.cancelled_report : &host.refused_allocation) = chance;
        require_same(assemble_many(&def, blob, 0, failure),
                     test_blob_copy(expected.bytes, expected.size));
        REQUIRE(failures == chance && host.live_blocks == 0, "failure %zu is lost or leaks",
                chance);
    }
    def = (wend_baker_def){.struct_size = sizeof def};
    wendi_thread_pool_start(3, &def.jobs);
    require_same(assemble_many(&def, blob, 5, failure), expected);
    wendi_thread_pool_stop(&def.jobs);
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

static void expect(wend_status status, wend_status expected, const char* cause) {
    REQUIRE(status == expected && strstr(error.message, cause), "wanted \"%s\", and got %s: %s",
            cause, wend_status_name(status), error.message);
}

START_TEST(a_refused_prefab_or_placement_changes_nothing) {
    test_grid prefab = diamond(), nothing = test_grid_new(4, 4, 4);
    test_blob blob = test_bake(&prefab), empty = test_bake(&nothing);
    wend_baker* baker = baker_with(NULL, &cube, blob);
    uint32_t id = 7;
    expect(add(baker, (test_blob){NULL, 0}, &id), WEND_BAD_ARGUMENT, "missing");
    expect(add(baker, (test_blob){blob.bytes, blob.size - 1}, &id), WEND_TRUNCATED_BLOB, "");
    expect(add(baker, empty, &id), WEND_BAD_INPUT, "empty");
    ck_assert_uint_eq(id, 0);
    wendi_transform middle = moved(20, 20, 20), sheared = middle;
    sheared.m[1] = 0.3;
    expect(place(baker, 0, middle, 0), WEND_BAD_ARGUMENT, "prefab 0 is missing");
    expect(place(baker, 2, middle, 0), WEND_BAD_ARGUMENT, "prefab 2 is missing");
    expect(place(baker, 1, middle, 2), WEND_BAD_ARGUMENT, "flag");
    expect(place(baker, 1, sheared, 0), WEND_BAD_INPUT, "shears");
    expect(place(baker, 1, (wendi_transform){{0}}, 0), WEND_BAD_INPUT, "flattens");
    expect(place(baker, 1, moved(20, NAN, 20), 0), WEND_BAD_INPUT, "transform holds");
    expect(place(baker, 1, moved(20, 20, 32.6), 0), WEND_BAD_INPUT,
           "partly outside the bounds: along z it runs from 25.1 to 40.1");
    expect(place(baker, 1, moved(-50, 20, 20), WEND_PLACEMENT_CLIP), WEND_BAD_INPUT,
           "lies outside the bounds: along x");
    // Its grid crosses the bounds, and its voxels do not.
    wendi_transform snug = wendi_transform_then(wendi_transform_turn(2, 45).m, moved(6, 6, 32.5).m);
    REQUIRE_STATUS(place(baker, 1, snug, 0), WEND_OK);

    wend_flight_def smaller = cube;
    smaller.bounds_max[2] = 30;
    const void* bytes = NULL;
    size_t size = 0;
    REQUIRE_STATUS(wend_baker_set_flight(baker, &smaller, &error), WEND_OK);
    expect(wend_baker_bake(baker, &bytes, &size, &error), WEND_BAD_INPUT,
           "placement 0: the prefab");
    REQUIRE_STATUS(wend_baker_set_flight(baker, &cube, &error), WEND_OK);
    require_same(test_finish_bake(baker), assemble(blob, snug, 0));
    free(blob.bytes);
    free(empty.bytes);
    test_grid_free(&prefab);
    test_grid_free(&nothing);
}
END_TEST

// Rooms of 15 voxels, whose only way out is at the back.
static test_grid hull(void) {
    test_grid grid = test_grid_new(113, 81, 81);
    FOR_EACH_CELL(cell, test_grid_bounds(&grid)) {
        bool is_wall = false, is_door = true, is_skin = false;
        for (size_t i = 0; i < 3; i++) {
            int32_t at = cell.at[i];
            is_wall |= at % 16 == 0;
            is_door &= at % 16 == 0 || abs(at % 16 - 8) < 4;
            is_skin |= at == grid.counts[i] - 1 || (at == 0 && i > 0);
        }
        test_grid_set(&grid, cell, is_skin || (is_wall && !is_door));
    }
    return grid;
}

START_TEST(depths_lead_out_of_a_hull) {
    test_grid prefab = hull();
    test_blob blob = test_bake(&prefab);
    wend_flight_def flight = {.struct_size = sizeof flight, .bounds_max = {1024, 640, 640}};
    wend_baker* baker = baker_with(NULL, &flight, blob);
    REQUIRE_STATUS(place(baker, 1, moved(403, 283, 283), 0), WEND_OK);
    test_scene scenes[2] = {load(test_finish_bake(baker))};
    blob_parts parts = unpack(scenes[0].blob);
    uint32_t depths = find_part(&parts, "FDEP");
    memset(parts.payloads[depths], 0, parts.sections[depths].decoded_bytes);
    scenes[1] = load(repack(&parts));
    uint32_t most_work[2] = {0, 0}, all_work[2] = {0, 0};
    for (uint64_t seed = 0, trip = 0; trip < 100; trip++) {
        wend_vec3 start = {491, (float)(291 + 16 * (trip % 5)), (float)(291 + 16 * (trip / 5 % 5))};
        wend_vec3 goal = {.x = (float)between(&seed, 800, 1000)};
        goal.y = (float)between(&seed, 0, 640);
        goal.z = (float)between(&seed, 0, 640);
        test_query query = test_query_of(WEND_FLY_FAST, start, goal);
        for (size_t i = 0; i < 2; i++) {
            test_flier* flier = &scenes[i].flier;
            REQUIRE_STATUS(test_flier_find(flier, scenes[i].baked.level, &query), WEND_OK);
            all_work[i] += flier->path.work;
            if (flier->path.work > most_work[i]) most_work[i] = flier->path.work;
        }
        ck_assert_float_lt(scenes[0].flier.path.length, scenes[1].flier.path.length * 1.1F);
    }
    ck_assert_uint_lt(all_work[0], all_work[1] * 9 / 10); // Landmarks lead out of it too.
    ck_assert_uint_lt(most_work[0], most_work[1]);

    parts.sections[depths].decoded_bytes--;
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "depths");
    free_parts(&parts);
    for (size_t i = 0; i < 2; i++) test_scene_free(&scenes[i]);
    free(blob.bytes);
    test_grid_free(&prefab);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("prefabs");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_stamp_covers_the_prefab_and_no_more, 0, 20);
    tcase_add_test(tests, a_turned_seal_holds);
    tcase_add_test(tests, a_turned_door_keeps_its_width);
    tcase_add_loop_test(tests, a_prefab_is_solid_where_its_seeds_did_not_reach, 0, 2);
    tcase_add_loop_test(tests, a_square_placement_equals_its_voxels, 0, 2);
    tcase_add_loop_test(tests, prefabs_join_a_grid_of_voxels, 0, 2);
    tcase_add_test(tests, a_wide_flier_keeps_clear_of_prefabs_and_boxes);
    tcase_add_test(tests, the_defaults_follow_a_far_prefab);
    tcase_add_loop_test(tests, order_workers_failures_and_cancels_change_no_byte, 0, 2);
    tcase_add_test(tests, a_refused_prefab_or_placement_changes_nothing);
    tcase_add_test(tests, depths_lead_out_of_a_hull);
    return suite;
}
