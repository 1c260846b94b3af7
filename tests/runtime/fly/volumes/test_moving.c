// Sliced searches while the volumes change between the slices.
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"

#include <math.h>

enum { SLICE = 20, MOST_FRAMES = 3000 };

typedef void mover(test_sky* sky, int32_t frame);

typedef struct flight_log {
    wend_status status;
    int32_t frames;
    uint32_t longest_slice;
} flight_log;

static wend_volume_def ball(wend_vec3 centre, float radius) {
    return (wend_volume_def){sizeof(wend_volume_def), .position = centre, .radius = radius};
}

static void check_result(const test_sky* sky, const test_query* query, wend_status status) {
    const wend_path* path = &sky->scene.flier.path;
    test_check_path(&sky->scene.grid, query, status, path);
    for (uint32_t i = 1; (status == WEND_OK || status == WEND_PARTIAL) && i < path->point_count;
         i++)
        REQUIRE_OF(query, test_sky_gap(sky, path->points[i - 1], path->points[i]) > sky->radius,
                   "segment %u touches a volume", i);
}

static wend_status resume(test_sky* sky, uint32_t slice) {
    return wend_fly_resume(sky->scene.baked.level, sky->scene.flier.context, slice,
                           &sky->scene.flier.path);
}

static flight_log fly_among(test_sky* sky, test_query* query, uint32_t slice, mover* move) {
    const wend_path* path = &sky->scene.flier.path;
    query->options.work_slice = slice;
    move(sky, 0);
    flight_log log = {test_flier_find(&sky->scene.flier, sky->scene.baked.level, query), 1, 0};
    for (; log.status == WEND_PENDING; log.frames++) {
        ck_assert_int_lt(log.frames, MOST_FRAMES);
        uint32_t before = path->work;
        move(sky, log.frames);
        log.status = resume(sky, slice);
        if (path->work - before > log.longest_slice) log.longest_slice = path->work - before;
    }
    check_result(sky, query, log.status);
    return log;
}

// Nine walls, with their gaps at alternate sides. Beyond z = 30 is a space of its own.
static test_sky slalom(float radius) {
    test_grid grid = test_grid_new(200, 20, 64);
    for (int32_t i = 1; i < 10; i++)
        test_grid_fill(&grid, BOX(20 * i, 0, i % 2 ? 0 : 10, 20 * i, 19, i % 2 ? 19 : 29), true);
    test_grid_fill(&grid, BOX(0, 0, 30, 199, 19, 30), true);
    test_sky sky = test_sky_new(grid, radius);
    test_scene_resize(&sky.scene, 0, TEST_AMPLE_POINTS);
    return sky;
}

static test_query through_slalom(const test_sky* sky) {
    return test_sky_query(sky, VEC3(4, 10, 4), VEC3(196, 10, 4));
}

static void jiggle_far_off(test_sky* sky, int32_t frame) {
    test_sky_set(sky, 0, ball(VEC3(100, 10, 55 + (float)(frame % 2)), 2));
}

START_TEST(a_far_mover_changes_nothing) {
    test_sky sky = slalom((float)_i);
    test_query query = through_slalom(&sky);
    jiggle_far_off(&sky, 0);
    uint64_t still = test_path_digest(test_sky_fly(&sky, &query), &sky.scene.flier.path);
    uint32_t work = sky.scene.flier.path.work;
    flight_log log = fly_among(&sky, &query, SLICE, jiggle_far_off);
    ck_assert_int_gt(log.frames, 3);
    ck_assert_uint_le(sky.scene.flier.path.work, work + SLICE);
    sky.scene.flier.path.work = work;
    ck_assert_uint_eq(test_path_digest(log.status, &sky.scene.flier.path), still);
    test_sky_free(&sky);
}
END_TEST

static float speed;

// A ball in each bay goes up and down, across the route.
static void sweep_bays(test_sky* sky, int32_t frame) {
    for (int32_t i = 0; i < 8; i++) {
        float y = 10 + 7 * sinf(speed / 7 * (float)frame + (float)i);
        test_sky_set(sky, i, ball(VEC3(30 + 20 * (float)i, y, 15), 3));
    }
}

// With no ball, the way is up to 245 long.
START_TEST(a_search_ends_among_volumes_that_keep_crossing_its_route) {
    test_sky sky = slalom((float)(_i % 2));
    for (int32_t i = 0; i < 11; i++) {
        speed = 0.02F * powf(1.5F, (float)i);
        test_query query = through_slalom(&sky);
        query.options.margin = _i == 2 ? 1 : 0;
        flight_log log = fly_among(&sky, &query, SLICE, sweep_bays);
        REQUIRE_STATUS(log.status, WEND_OK);
        ck_assert_uint_lt(log.longest_slice, SLICE + 100);
        ck_assert_float_lt(sky.scene.flier.path.length, 1.35F * 245);
    }
    test_sky_free(&sky);
}
END_TEST

static wend_volume_def plug(float x) {
    return (wend_volume_def){
        .shape = WEND_VOLUME_BOX, .position = {x, 10, 15}, .half_extents = {1, 20, 20}};
}

static int32_t change_frame;

static void open_once(test_sky* sky, int32_t frame) {
    if (frame == 0) test_sky_set(sky, 0, plug(110));
    if (frame == change_frame) test_sky_remove(sky, 0);
}

static void shut_once(test_sky* sky, int32_t frame) {
    jiggle_far_off(sky, frame);
    if (frame >= change_frame) test_sky_set(sky, 1, plug(110));
}

START_TEST(a_verdict_is_true_when_it_is_given) {
    int32_t changes = 0;
    for (change_frame = 1;; change_frame += 1 + change_frame / 4, changes++) {
        test_sky sky = slalom(0);
        test_query query = through_slalom(&sky);
        query.options.flags = _i / 2 ? WEND_FLY_ALLOW_PARTIAL : 0;
        flight_log log = fly_among(&sky, &query, SLICE, _i % 2 ? shut_once : open_once);
        bool is_shut = sky.count > _i % 2;
        test_sky_free(&sky);
        REQUIRE_STATUS(log.status, !is_shut ? WEND_OK : _i / 2 ? WEND_PARTIAL : WEND_UNREACHABLE);
        if (log.frames <= change_frame) break;
    }
    ck_assert_int_gt(changes, 2);
}
END_TEST

static void shake_plug(test_sky* sky, int32_t frame) {
    test_sky_set(sky, 0, plug(110 + 0.1F * (float)(frame % 3)));
}

START_TEST(a_mover_that_keeps_the_way_shut_ends_the_search) {
    test_sky sky = slalom(0);
    test_query query = through_slalom(&sky);
    query.options.flags = _i ? WEND_FLY_ALLOW_PARTIAL : 0;
    REQUIRE_STATUS(fly_among(&sky, &query, SLICE, shake_plug).status,
                   _i ? WEND_PARTIAL : WEND_BLOCKED);
    const wend_path* path = &sky.scene.flier.path;
    if (_i) ck_assert_float_gt(path->points[path->point_count - 1].x, 100);
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_result_that_is_fetched_again_is_still_clear) {
    test_sky sky = slalom(1);
    test_query query = through_slalom(&sky);
    query.options.method = _i ? WEND_FLY_THETA : WEND_FLY_FAST;
    if (_i) test_scene_resize(&sky.scene, TEST_AMPLE_NODES, TEST_AMPLE_POINTS);
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    const wend_path* path = &sky.scene.flier.path;
    uint32_t work = path->work;
    wend_vec3 second = path->points[1];
    test_sky_set(&sky, 0, ball(VEC3(150, 10, 15), 4));
    REQUIRE_STATUS(resume(&sky, 0), WEND_OK);
    query.options.method = WEND_FLY_FAST;
    sky.scene.flier.path.flags &= ~(uint32_t)WEND_PATH_FELL_BACK;
    check_result(&sky, &query, WEND_OK);
    ck_assert(test_same_place(path->points[1], second));
    ck_assert_uint_lt(path->work, 2 * work);
    test_sky_set(&sky, 0, ball(query.goal, 2));
    REQUIRE_STATUS(resume(&sky, 0), WEND_BAD_GOAL);
    ck_assert_uint_eq(path->point_count, 0);
    test_sky_free(&sky);
}
END_TEST

static uint64_t chaos_seed;

// Volumes of every kind drift, jump, come and go.
static void stir(test_sky* sky, int32_t frame) {
    const test_grid* grid = &sky->scene.grid;
    for (int32_t i = 0; i < sky->count; i += 2) {
        wend_volume_def def = sky->volumes[i];
        def.position.x += 0.3F * grid->voxel_size * (frame / 9 % 2 ? 1.0F : -1.0F);
        test_sky_set(sky, i, def);
    }
    int32_t index = test_random_int(&chaos_seed, 0, 24);
    wend_volume_def def = test_random_volume(test_random_place(grid, 0, &chaos_seed),
                                             6 * grid->voxel_size, &chaos_seed);
    def.effect = (uint32_t)index % 3;
    def.cost = 3;
    if (index <= sky->count && index < 7) test_sky_set(sky, index, def);
    if (index == 24 && sky->count > 0) test_sky_remove(sky, 0);
}

START_TEST(any_changes_leave_a_true_answer) {
    chaos_seed = (uint64_t)_i;
    test_grid grid = test_random_grid(_i, 70);
    test_sky sky = test_sky_new(grid, _i % 3 ? 0 : 0.7F * grid.voxel_size);
    test_scene_resize(&sky.scene, _i % 4 ? 0 : 200, TEST_AMPLE_POINTS);
    for (int32_t i = 0; i < 25; i++) {
        test_query query = test_sky_query(&sky, test_random_free_place(&grid, &chaos_seed),
                                          test_random_free_place(&grid, &chaos_seed));
        query.options.flags = i % 3 ? 0 : WEND_FLY_ALLOW_PARTIAL;
        query.options.snap = i % 2 ? 4 * grid.voxel_size : 0;
        query.options.margin = i % 5 ? 0 : grid.voxel_size;
        wend_status status = fly_among(&sky, &query, i % 4 ? 8 : 60, stir).status;
        ck_assert_int_ne(status, WEND_CORRUPT_BLOB);
        query.options.work_slice = 0;
        query.options.flags = 0;
        if (status == WEND_UNREACHABLE && query.options.snap == 0)
            ck_assert_int_ne(test_sky_fly(&sky, &query), WEND_OK);
        // The next query abandons this one, wherever it has got to.
        if (status != WEND_OK) continue;
        stir(&sky, 0);
        resume(&sky, 1);
    }
    test_sky_free(&sky);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("moving volumes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_far_mover_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, a_search_ends_among_volumes_that_keep_crossing_its_route, 0, 3);
    tcase_add_loop_test(tests, a_verdict_is_true_when_it_is_given, 0, 4);
    tcase_add_loop_test(tests, a_mover_that_keeps_the_way_shut_ends_the_search, 0, 2);
    tcase_add_loop_test(tests, a_result_that_is_fetched_again_is_still_clear, 0, 2);
    tcase_add_loop_test(tests, any_changes_leave_a_true_answer, 0, test_sample(60));
    return suite;
}
