// The baker with meshes: one blob for one level, and clean failures.
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "tests/support/model.h"

#include <math.h>
#include <string.h>

static test_model busy_model(float voxel_size) {
    uint64_t seed = 1;
    test_model model = model_new(voxel_size, 0);
    model_jostle(&model, true, &seed);
    model_add_litter(&model, 60, 3, &seed);
    model_add_room(&model, POINT(-9, -6, -6), POINT(9, 6, 6));
    model_add_box(&model, POINT(-8, -2, -2), POINT(-5, 2, 2));
    model_add_box(&model, POINT(-6, 0, 0), POINT(0, 1, 1));
    model.seeds[model.seed_count++] = POINT(6.5, 3, 3);
    model.seeds[model.seed_count++] = POINT(6.5, -3, 3);
    model.radii[0] = 0.4F;
    model.radii[1] = 1;
    return model;
}

static void require_blob(test_blob expected, const test_model* model, const wend_baker_def* def) {
    test_blob blob = model_bake(model, def);
    REQUIRE(test_same_blob(expected, blob), "the blobs differ");
    free(blob.bytes);
}

START_TEST(the_worker_count_does_not_change_the_blob) {
    test_model model = busy_model(0.25F);
    test_blob expected = model_bake(&model, NULL);
    for (uint32_t workers = 2; workers <= 7; workers += 5) {
        wend_baker_def def = {.struct_size = sizeof def};
        wendi_thread_pool_start(workers, &def.jobs);
        require_blob(expected, &model, &def);
        wendi_thread_pool_stop(&def.jobs);
    }
    free(expected.bytes);
}
END_TEST

static void swap(void* a, void* b, size_t bytes) {
    uint8_t held[sizeof(test_triangle)];
    memcpy(held, a, bytes);
    memmove(a, b, bytes);
    memcpy(b, held, bytes);
}

START_TEST(the_order_of_the_input_does_not_change_the_blob) {
    test_model model = busy_model(0.4F);
    test_blob expected = model_bake(&model, NULL);
    uint64_t seed = 2;
    for (int32_t round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < model.triangle_count; i++)
            swap(&model.triangles[i], &model.triangles[wendi_random_below(&seed, i + 1)],
                 sizeof *model.triangles);
        swap(&model.boxes[0], &model.boxes[1], sizeof *model.boxes);
        swap(&model.seeds[0], &model.seeds[1], sizeof *model.seeds);
        swap(&model.radii[0], &model.radii[1], sizeof *model.radii);
        require_blob(expected, &model, NULL);
    }
    free(expected.bytes);
}
END_TEST

static wend_baker* new_baker(const wend_baker_def* def) {
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(def, &baker, NULL), WEND_OK);
    return baker;
}

// Ends the baker.
static void require_bakes(wend_baker* baker, test_blob expected) {
    const void* bytes = NULL;
    size_t size = 0;
    REQUIRE_STATUS(wend_baker_bake(baker, &bytes, &size, NULL), WEND_OK);
    REQUIRE(size == expected.size && memcmp(bytes, expected.bytes, size) == 0, "the blobs differ");
    wend_baker_destroy(baker);
}

// Padded vertices, the second of which is never used.
static const float ramp_vertices[][4] = {
    {0, 0, 0, NAN}, {NAN, NAN, NAN, NAN}, {8, 0, 0, NAN}, {8, 3, 8, NAN}, {0, 3, 8, NAN}};

static wend_mesh_def ramp_mesh(const uint32_t indices[6]) {
    return (wend_mesh_def){.struct_size = sizeof(wend_mesh_def),
                           .vertex_stride = sizeof *ramp_vertices,
                           .vertices = ramp_vertices,
                           .vertex_count = COUNT_OF(ramp_vertices),
                           .indices = indices,
                           .triangle_count = 2};
}

static test_model ramp_model(void) {
    test_model model = model_new(0, 0);
    model_add_quad(&model, POINT(0, 0, 0), POINT(8, 0, 0), POINT(8, 3, 8), POINT(0, 3, 8));
    return model;
}

static void require_refusal(wend_status status, const wend_error* error, const char* cause) {
    REQUIRE((status == WEND_BAD_INPUT || status == WEND_BAD_ARGUMENT) && error->status == status &&
                strstr(error->message, cause),
            "expected a refusal that says \"%s\", not %s: %s", cause, wend_status_name(status),
            error->message);
}

START_TEST(a_refused_mesh_adds_nothing_and_an_indexed_one_bakes_as_a_plain_one) {
    test_model model = ramp_model();
    test_blob expected = model_bake(&model, NULL);
    wend_baker* baker = new_baker(NULL);
    wend_error error = {0};
    static const uint32_t past_the_end[] = {0, 2, 4, 0, 3, 77}, not_finite[] = {0, 2, 4, 0, 3, 1},
                          good[] = {0, 2, 3, 0, 4, 3};
    const double raised[12] = {[0] = 1, [5] = 1, [7] = 9, [10] = 1};
    wend_mesh_def mesh = ramp_mesh(past_the_end);
    mesh.transform = raised;
    require_refusal(wend_baker_add_mesh(baker, &mesh, &error), &error, "77");
    mesh.indices = not_finite;
    require_refusal(wend_baker_add_mesh(baker, &mesh, &error), &error, "finite");
    mesh = ramp_mesh(good);
    mesh.vertex_stride = 8;
    require_refusal(wend_baker_add_mesh(baker, &mesh, &error), &error, "stride");
    mesh = ramp_mesh(NULL);
    require_refusal(wend_baker_add_mesh(baker, &mesh, &error), &error, "vert");
    mesh = ramp_mesh(good);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    require_bakes(baker, expected);
    free(expected.bytes);
}
END_TEST

static void require_refused(test_model* model, const char* cause) {
    test_blob blob;
    wend_error error = {0};
    require_refusal(model_try_bake(model, NULL, &blob, &error), &error, cause);
    *model = ramp_model();
}

START_TEST(bad_geometry_is_refused_with_its_cause) {
    test_model model = model_new(0, 0);
    require_refused(&model, "nothing to bake");
    model.frame[3] = INFINITY;
    require_refused(&model, "finite");
    model_add_box(&model, POINT(0, 0, 0), POINT(1, NAN, 1));
    require_refused(&model, "NaN");
    model_add_box(&model, POINT(0, 2, 0), POINT(1, 1, 1));
    require_refused(&model, "box");
}
END_TEST

START_TEST(bad_settings_are_refused_with_their_cause) {
    static const float bad[] = {-1, NAN, INFINITY};
    test_model model = ramp_model();
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        model.voxel_size = bad[i];
        require_refused(&model, "voxel size");
        model.radii[0] = bad[i];
        require_refused(&model, "radius");
        model.reach = bad[i];
        require_refused(&model, "bounds");
    }
    model.voxel_size = 1e-4F;
    require_refused(&model, "8192");
    model.voxel_size = 1e-38F;
    require_refused(&model, "voxel size");
    model.voxel_size = 0.1F;
    model.radii[0] = 17;
    model.reach = 2;
    require_refused(&model, "quarter");
    for (size_t i = 0; i < WEND_MAX_FLIER_SIZES; i++) model.radii[i] = 0.1F * (float)(i + 1);
    require_refused(&model, "at most 7");
}
END_TEST

START_TEST(voxels_and_meshes_do_not_mix) {
    test_model model = ramp_model();
    wend_grid_def grid = {.struct_size = sizeof grid, .voxel_counts = {8, 8, 8}};
    wend_error error = {0};
    wend_baker *meshed = new_baker(NULL), *gridded = new_baker(NULL);
    REQUIRE_STATUS(model_feed(&model, meshed, NULL), WEND_OK);
    require_refusal(wend_baker_set_grid(meshed, &grid, &error), &error, "mesh");
    REQUIRE_STATUS(wend_baker_set_grid(gridded, &grid, NULL), WEND_OK);
    require_refusal(model_feed(&model, gridded, &error), &error, "voxel");
    wend_baker_destroy(meshed);
    wend_baker_destroy(gridded);
}
END_TEST

typedef struct flaky_heap {
    int32_t calls, failing_call, live_blocks;
} flaky_heap;

static void* flaky_allocate(size_t bytes, void* user) {
    flaky_heap* heap = user;
    if (++heap->calls == heap->failing_call) return NULL;
    heap->live_blocks++;
    return malloc(bytes ? bytes : 1);
}

static void flaky_release(void* block, void* user) {
    ((flaky_heap*)user)->live_blocks -= block != NULL;
    free(block);
}

START_TEST(every_allocation_may_fail) {
    test_model model = busy_model(1.25F);
    flaky_heap heap = {0};
    wend_baker_def def = {.struct_size = sizeof def,
                          .allocator = {flaky_allocate, flaky_release, &heap}};
    test_blob expected = model_bake(&model, &def), blob;
    int32_t calls = heap.calls;
    ck_assert_int_gt(calls, 10);
    for (int32_t call = 1; call <= calls; call++) {
        heap = (flaky_heap){.failing_call = call};
        wend_error error = {0};
        wend_status status = model_try_bake(&model, &def, &blob, &error);
        REQUIRE(status == WEND_OUT_OF_MEMORY && strstr(error.message, "memory") &&
                    heap.live_blocks == 0,
                "allocation %d of %d: %s (%s), with %d blocks left", call, calls,
                wend_status_name(status), error.message, heap.live_blocks);
    }
    heap = (flaky_heap){.failing_call = calls / 2};
    wend_baker* baker = new_baker(&def);
    REQUIRE_STATUS(model_feed(&model, baker, NULL), WEND_OK);
    const void* bytes = NULL;
    REQUIRE_STATUS(wend_baker_bake(baker, &bytes, &blob.size, NULL), WEND_OUT_OF_MEMORY);
    require_bakes(baker, expected);
    free(expected.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh baker");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, the_worker_count_does_not_change_the_blob);
    tcase_add_test(tests, the_order_of_the_input_does_not_change_the_blob);
    tcase_add_test(tests, a_refused_mesh_adds_nothing_and_an_indexed_one_bakes_as_a_plain_one);
    tcase_add_test(tests, bad_geometry_is_refused_with_its_cause);
    tcase_add_test(tests, bad_settings_are_refused_with_their_cause);
    tcase_add_test(tests, voxels_and_meshes_do_not_mix);
    tcase_add_test(tests, every_allocation_may_fail);
    return suite;
}
