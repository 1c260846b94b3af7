// Batches give just what single calls do, on any jobs, and refuse bad arguments.
#include "platform/os/thread_pool.h"
#include "tests/runtime/estate.h"

#include <math.h>
#include <string.h>

enum { WORKERS = 3, QUERIES = 37, POINTS = 64, SHORT_PATH_EVERY = 9, TILES = 4 };
#define REACH 6.0F

// All that queries write. The results point into it, so each run uses the same one.
typedef struct answers {
    wend_status statuses[QUERIES];
    wend_path paths[QUERIES];
    wend_vec3 corners[QUERIES][POINTS], points[QUERIES];
    wend_fly_hit fly_hits[QUERIES];
    wend_walk_hit walk_hits[QUERIES];
    wend_floor_point floors[QUERIES];
    uint64_t seeds[QUERIES];
    uint32_t blocked[QUERIES];
} answers;

typedef struct trial {
    tenancy held;
    wend_overlay* overlay;
    wend_fly_context* fliers[WORKERS];
    wend_walk_context* walkers[WORKERS];
    wend_fly_options fly[QUERIES];
    wend_walk_options walk[QUERIES];
    wend_vec3 starts[QUERIES], goals[QUERIES];
    uint32_t firsts[QUERIES];
    wend_jobs jobs;
    wend_batch batch;
    answers out, before, expected;
} trial;

static void clear_answers(answers* out) {
    memset(out, 0, sizeof *out);
    for (uint32_t i = 0; i < QUERIES; i++) {
        out->paths[i].struct_size = sizeof *out->paths;
        out->paths[i].point_capacity = i % SHORT_PATH_EVERY == 1 ? 1 : POINTS;
        out->paths[i].points = out->corners[i];
        out->fly_hits[i].struct_size = sizeof *out->fly_hits;
        out->walk_hits[i].struct_size = sizeof *out->walk_hits;
        out->floors[i].struct_size = sizeof *out->floors;
        out->seeds[i] = i;
    }
}

static trial* trial_new(double tile_size, bool flies) {
    trial* t = test_allocate(sizeof *t);
    estate site = estate_random(4);
    site.has_no_fliers = !flies;
    t->held = tenancy_of(test_finish_bake(estate_baker(&site, tile_size, NULL)), 0);
    REQUIRE_STATUS(wend_host_create_overlay(NULL, t->held.level, NULL, &t->overlay, NULL), WEND_OK);
    for (uint32_t i = 0; i < WORKERS; i++) {
        REQUIRE_STATUS(wend_host_create_fly_context(NULL, NULL, &t->fliers[i], NULL), WEND_OK);
        REQUIRE_STATUS(wend_host_create_walk_context(NULL, NULL, &t->walkers[i], NULL), WEND_OK);
    }
    uint64_t seed = 1;
    for (uint32_t i = 0; i < QUERIES; i++) {
        float radius = 0.1F * (float)((i + 1) % 5);
        t->fly[i] = (wend_fly_options){sizeof *t->fly, .radius = radius, .overlay = t->overlay};
        t->walk[i] = (wend_walk_options){sizeof *t->walk, .radius = radius, .overlay = t->overlay};
        t->starts[i] = estate_place(&site, flies, radius, &seed);
        t->goals[i] = estate_place(&site, flies, radius, &seed);
        t->firsts[i] = i % 2;
    }
    t->starts[QUERIES / 2].x = NAN;
    wendi_thread_pool_start(WORKERS, &t->jobs);
    t->batch = (wend_batch){.struct_size = sizeof t->batch,
                            .count = QUERIES,
                            .flags = WEND_BATCH_OWN_OPTIONS,
                            .max_distance = REACH,
                            .starts = t->starts,
                            .goals = t->goals,
                            .statuses = t->out.statuses,
                            .jobs = &t->jobs};
    clear_answers(&t->out);
    return t;
}

static void trial_free(trial* t) {
    wendi_thread_pool_stop(&t->jobs);
    for (uint32_t i = 0; i < WORKERS; i++) {
        wend_host_destroy(t->fliers[i]);
        wend_host_destroy(t->walkers[i]);
    }
    wend_host_destroy(t->overlay);
    tenancy_free(&t->held);
    free(t);
}

static void begin_singles(trial* t) {
    memset(t->out.statuses, 0xFF, sizeof t->out.statuses);
    memcpy(&t->before, &t->out, sizeof t->out);
}

static void begin_batch(trial* t) {
    memcpy(&t->expected, &t->out, sizeof t->out);
    memcpy(&t->out, &t->before, sizeof t->out);
}

static void compare(const trial* t, wend_status status, const char* call) {
    REQUIRE_STATUS(status, WEND_OK);
    const uint8_t *found = (const uint8_t*)&t->out, *expected = (const uint8_t*)&t->expected;
    REQUIRE(memcmp(found, expected, sizeof t->out) == 0, "%s differs from single calls", call);
    uint32_t answered = 0;
    for (uint32_t i = 0; i < QUERIES; i++)
        answered += t->out.statuses[i] == WEND_OK || t->out.statuses[i] == WEND_BLOCKED;
    REQUIRE(answered > QUERIES / 3, "%s answered only %u", call, answered);
}

// `single` is query i's call.
#define EXPECT_SAME(t, single, batched)                                                            \
    do {                                                                                           \
        begin_singles(t);                                                                          \
        for (uint32_t i = 0; i < QUERIES; i++) (t)->out.statuses[i] = (single);                    \
        begin_batch(t);                                                                            \
        compare(t, batched, #batched);                                                             \
    } while (0)

static uint32_t count_of(const trial* t, wend_status status) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < QUERIES; i++) count += t->out.statuses[i] == status;
    return count;
}

START_TEST(flight_batches_equal_single_calls) {
    trial* t = trial_new(_i ? ESTATE_SIDE / 2 : 0, true);
    const wend_level* level = t->held.level;
    const wend_batch* batch = &t->batch;
    const wend_vec3 *from = t->starts, *to = t->goals;
    answers* out = &t->out;
    EXPECT_SAME(t,
                wend_fly_find_path(level, *t->fliers, from[i], to[i], t->fly + i, out->paths + i),
                wend_fly_find_path_batch(level, t->fliers, batch, t->fly, out->paths, NULL));
    ck_assert(count_of(t, WEND_OUT_OF_POINTS) > 0 && count_of(t, WEND_BAD_START) > 0);
    wend_volume_def ball = {.struct_size = sizeof ball, .position = {24, 8, 24}, .radius = 7};
    REQUIRE_STATUS(wend_overlay_add_volume(level, t->overlay, &ball, &(wend_handle){0}, NULL),
                   WEND_OK);
    EXPECT_SAME(
        t, wend_fly_check_path(level, out->paths + i, t->firsts[i], t->fly + i, out->blocked + i),
        wend_fly_check_path_batch(level, batch, out->paths, t->firsts, t->fly, out->blocked, NULL));
    ck_assert_uint_gt(count_of(t, WEND_BLOCKED), 0);
    REQUIRE_STATUS(out->statuses[1], WEND_BAD_ARGUMENT); // Its count is past its buffer.
    EXPECT_SAME(t, wend_fly_reachable(level, *t->fliers, from[i], to[i], t->fly + i),
                wend_fly_reachable_batch(level, t->fliers, batch, t->fly, NULL));
    EXPECT_SAME(t, wend_fly_raycast(level, from[i], to[i], t->fly + i, out->fly_hits + i),
                wend_fly_raycast_batch(level, batch, t->fly, out->fly_hits, NULL));
    EXPECT_SAME(t, wend_fly_nearest_free(level, from[i], REACH, t->fly + i, out->points + i),
                wend_fly_nearest_free_batch(level, batch, t->fly, out->points, NULL));
    EXPECT_SAME(
        t,
        wend_fly_random_point(level, from[i], REACH, t->fly + i, out->seeds + i, out->points + i),
        wend_fly_random_point_batch(level, batch, t->fly, out->seeds, out->points, NULL));
    EXPECT_SAME(t, wend_fly_raycast(level, from[i], to[i], NULL, NULL),
                wend_fly_raycast_batch(level, batch, NULL, NULL, NULL));
    EXPECT_SAME(t, wend_fly_reachable(level, NULL, from[i], to[i], NULL),
                wend_fly_reachable_batch(level, NULL, batch, NULL, NULL));

    // With one set of options, whose slices a batch does not stop for.
    wend_fly_options sliced = *t->fly;
    sliced.work_slice = 1;
    t->batch.flags = 0;
    EXPECT_SAME(t, wend_fly_find_path(level, *t->fliers, from[i], to[i], t->fly, out->paths + i),
                wend_fly_find_path_batch(level, t->fliers, batch, &sliced, out->paths, NULL));
    trial_free(t);
}
END_TEST

START_TEST(ground_batches_equal_single_calls) {
    trial* t = trial_new(_i ? ESTATE_SIDE / TILES : 0, false);
    const wend_level* level = t->held.level;
    const wend_batch* batch = &t->batch;
    const wend_vec3 *from = t->starts, *to = t->goals;
    const wend_walk_options* walk = t->walk;
    answers* out = &t->out;
    EXPECT_SAME(t,
                wend_walk_find_path(level, *t->walkers, from[i], to[i], walk + i, out->paths + i),
                wend_walk_find_path_batch(level, t->walkers, batch, walk, out->paths, NULL));
    ck_assert(count_of(t, WEND_OUT_OF_POINTS) > 0 && count_of(t, WEND_BAD_START) > 0);
    wend_obstacle_def wall = {.struct_size = sizeof wall,
                              .point_count = 4,
                              .points = (const double[]){23, 8, 25, 8, 25, 40, 23, 40},
                              .max_height = 2};
    REQUIRE_STATUS(wend_overlay_add_obstacle(level, t->overlay, &wall, &(wend_handle){0}, NULL),
                   WEND_OK);
    EXPECT_SAME(
        t, wend_walk_check_path(level, out->paths + i, t->firsts[i], walk + i, out->blocked + i),
        wend_walk_check_path_batch(level, batch, out->paths, t->firsts, walk, out->blocked, NULL));
    ck_assert_uint_gt(count_of(t, WEND_BLOCKED), 0);
    REQUIRE_STATUS(out->statuses[1], WEND_BAD_ARGUMENT); // Its count is past its buffer.
    EXPECT_SAME(t, wend_walk_reachable(level, *t->walkers, from[i], to[i], walk + i),
                wend_walk_reachable_batch(level, t->walkers, batch, walk, NULL));
    EXPECT_SAME(t, wend_walk_raycast(level, from[i], to[i], walk + i, out->walk_hits + i),
                wend_walk_raycast_batch(level, batch, walk, out->walk_hits, NULL));
    EXPECT_SAME(t, wend_walk_move(level, from[i], to[i], walk + i, out->walk_hits + i),
                wend_walk_move_batch(level, batch, walk, out->walk_hits, NULL));
    EXPECT_SAME(t, wend_walk_clearance(level, from[i], REACH, walk + i, out->walk_hits + i),
                wend_walk_clearance_batch(level, batch, walk, out->walk_hits, NULL));
    EXPECT_SAME(
        t, wend_walk_random_point(level, from[i], REACH, walk + i, out->seeds + i, out->floors + i),
        wend_walk_random_point_batch(level, batch, walk, out->seeds, out->floors, NULL));

    wend_walk_options sliced = *walk;
    sliced.work_slice = 1;
    t->batch.flags = 0;
    EXPECT_SAME(t, wend_walk_find_path(level, *t->walkers, from[i], to[i], walk, out->paths + i),
                wend_walk_find_path_batch(level, t->walkers, batch, &sliced, out->paths, NULL));

    // In the air and anywhere, the three ways to the floor differ.
    uint64_t seed = 2;
    for (uint32_t i = 0; i < QUERIES; i++)
        t->starts[i] = (wend_vec3){(ESTATE_SIDE + 4) * wendi_random_unit(&seed), 2, to[i].z};
    EXPECT_SAME(t, wend_walk_nearest_free(level, from[i], REACH, walk, out->floors + i),
                wend_walk_nearest_free_batch(level, batch, walk, out->floors, NULL));
    EXPECT_SAME(t, wend_walk_nearest_floor(level, from[i], REACH, out->floors + i),
                wend_walk_nearest_floor_batch(level, batch, out->floors, NULL));
    t->batch.jobs = NULL;
    EXPECT_SAME(t, wend_walk_floor_below(level, from[i], REACH, out->floors + i),
                wend_walk_floor_below_batch(level, batch, out->floors, NULL));
    trial_free(t);
}
END_TEST

// Runs only the job that `user` names, and gives back how many there were.
static void run_one_job(wend_task_fn* run, void* task, uint32_t count, void* user) {
    uint32_t* job = user;
    run(*job, 0, task);
    *job = count;
}

// With no level each query is refused at once, which shows in its status.
START_TEST(jobs_take_whole_cache_lines_and_each_query_once) {
    enum { MOST = 3001, LINE = 16 };
    static wend_vec3 ends[MOST];
    static wend_status statuses[MOST + 1];
    const uint32_t counts[] = {LINE + 1, 4 * LINE, MOST};
    uint32_t job_count = 1, done = 0;
    wend_jobs jobs = {run_one_job, &job_count, 2};
    wend_batch batch = {sizeof batch,  counts[_i],           .starts = ends,
                        .goals = ends, .statuses = statuses, .jobs = &jobs};
    for (uint32_t job = 0; job < job_count; job++) {
        ck_assert_uint_eq(done % LINE, 0);
        memset(statuses, 0, sizeof statuses);
        job_count = job;
        REQUIRE_STATUS(wend_fly_raycast_batch(NULL, &batch, NULL, NULL, NULL), WEND_OK);
        for (uint32_t i = 0; i < done; i++) REQUIRE_STATUS(statuses[i], WEND_OK);
        while (statuses[done] != WEND_OK) done++;
    }
    ck_assert(done == batch.count && job_count > 1);
}
END_TEST

static void expect_refusal(trial* t, wend_walk_context* const* contexts, wend_batch batch,
                           const char* words) {
    wend_error error;
    begin_singles(t);
    REQUIRE_STATUS(
        wend_walk_find_path_batch(t->held.level, contexts, &batch, t->walk, t->out.paths, &error),
        WEND_BAD_ARGUMENT);
    REQUIRE(strstr(error.message, words), "'%s' lacks '%s'", error.message, words);
    ck_assert_mem_eq(t->out.statuses, t->before.statuses, sizeof t->out.statuses);
}

#define EXPECT_REFUSAL_WITH(t, field, value, words)                                                \
    do {                                                                                           \
        wend_batch changed = (t)->batch;                                                           \
        changed.field = (value);                                                                   \
        expect_refusal(t, (t)->walkers, changed, words);                                           \
    } while (0)

START_TEST(bad_arguments_are_named_before_any_query_runs) {
    trial* t = trial_new(0, false);
    const wend_level* level = t->held.level;
    EXPECT_REFUSAL_WITH(t, struct_size, 0, "struct_size");
    EXPECT_REFUSAL_WITH(t, flags, 2, "unknown flag");
    EXPECT_REFUSAL_WITH(t, starts, NULL, "starts");
    EXPECT_REFUSAL_WITH(t, goals, NULL, "goals");
    EXPECT_REFUSAL_WITH(t, statuses, NULL, "statuses");
    wend_jobs idle = {.parallel_for = run_one_job};
    EXPECT_REFUSAL_WITH(t, jobs, &idle, "worker_count");

    wend_walk_context *small, *a = t->walkers[0], *b = t->walkers[1];
    wend_walk_context_def def = {sizeof def, 100};
    REQUIRE_STATUS(wend_host_create_walk_context(NULL, &def, &small, NULL), WEND_OK);
    expect_refusal(t, NULL, t->batch, "contexts");
    expect_refusal(t, (wend_walk_context*[]){a, b, NULL}, t->batch, "context 2 is NULL");
    expect_refusal(t, (wend_walk_context*[]){a, (void*)*t->fliers, b}, t->batch, "context 1 is");
    expect_refusal(t, (wend_walk_context*[]){a, b, b}, t->batch, "1 and 2 are the same");
    expect_refusal(t, (wend_walk_context*[]){a, b, small}, t->batch, "0 and 2 differ in size");
    wend_host_destroy(small);

    const wend_status refusals[] = {
        wend_walk_find_path_batch(level, t->walkers, &t->batch, NULL, NULL, NULL),
        wend_walk_clearance_batch(level, &t->batch, NULL, NULL, NULL),
        wend_walk_random_point_batch(level, &t->batch, NULL, NULL, t->out.floors, NULL),
        wend_fly_nearest_free_batch(level, &t->batch, NULL, NULL, NULL),
        wend_fly_raycast_batch(level, NULL, NULL, NULL, NULL)};
    for (int32_t i = 0; i < COUNT_OF(refusals); i++) REQUIRE_STATUS(refusals[i], WEND_BAD_ARGUMENT);
    wend_batch empty = {.struct_size = sizeof empty};
    REQUIRE_STATUS(wend_walk_find_path_batch(level, NULL, &empty, NULL, NULL, NULL), WEND_OK);

    t->walk[0].struct_size++;
    expect_refusal(t, t->walkers, t->batch, "options");
    t->walk[0].struct_size--;
    t->out.paths[0].struct_size = 0;
    expect_refusal(t, t->walkers, t->batch, "paths");
    trial_free(t);
}
END_TEST

// As a program that was built against a release with shorter structs passes them.
START_TEST(arrays_step_by_the_callers_struct_size) {
    trial* t = trial_new(0, false);
    struct {
        uint32_t struct_size;
        float distance;
    } hits[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) hits[i].struct_size = i == 1 ? 12 : sizeof *hits;
    t->batch.max_distance = INFINITY;
    REQUIRE_STATUS(wend_walk_clearance_batch(t->held.level, &t->batch, NULL, (void*)hits, NULL),
                   WEND_OK);
    REQUIRE_STATUS(t->out.statuses[1], WEND_BAD_ARGUMENT);
    for (uint32_t i = 2; i < QUERIES / 2; i++) {
        wend_walk_hit hit = {.struct_size = sizeof hit};
        REQUIRE_STATUS(wend_walk_clearance(t->held.level, t->starts[i], INFINITY, NULL, &hit),
                       WEND_OK);
        ck_assert_float_eq(hits[i].distance, hit.distance);
    }
    trial_free(t);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("batches");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, flight_batches_equal_single_calls, 0, 2);
    tcase_add_loop_test(tests, ground_batches_equal_single_calls, 0, 2);
    tcase_add_loop_test(tests, jobs_take_whole_cache_lines_and_each_query_once, 0, 3);
    tcase_add_test(tests, bad_arguments_are_named_before_any_query_runs);
    tcase_add_test(tests, arrays_step_by_the_callers_struct_size);
    return suite;
}
