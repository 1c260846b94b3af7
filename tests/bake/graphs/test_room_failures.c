// Rooms under a host with too little memory, and in a damaged blob.
#include "tests/support/repack.h"
#include "tests/support/suite.h"

#include <wend/wend.h>

// It refuses one request.
static int64_t countdown, live_blocks;

static void* take(size_t bytes, void* user) {
    (void)user;
    if (countdown-- == 0) return NULL;
    live_blocks++;
    return test_allocate(bytes);
}

static void give_back(void* block, void* user) {
    (void)user;
    live_blocks--;
    free(block);
}

static wend_baker* navigator_baker(void) {
    wend_baker_def def = {.struct_size = sizeof def, .allocator = {take, give_back, NULL}};
    wend_navigator_def navigator = {.struct_size = sizeof navigator,
                                    .unity = 1,
                                    .width = 8,
                                    .height = 6,
                                    .obstacle_count = 1,
                                    .obstacle_sizes = (const uint32_t[]){3},
                                    .obstacle_points = (const double[]){3, 1, 5, 2, 4, 5},
                                    .room_count = 1,
                                    .rooms = (const double[]){1, 1}};
    wend_graph_def grid = {.struct_size = sizeof grid, .method = WEND_WALK_GRID, .size = 4};
    wend_baker* baker;
    countdown = -1;
    REQUIRE_STATUS(wend_baker_create(&def, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_navigator(baker, &navigator, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_graph(baker, &grid, NULL), WEND_OK);
    return baker;
}

START_TEST(each_refused_allocation_is_reported_and_survived) {
    test_blob expected = test_finish_bake(navigator_baker());
    wend_baker* baker = navigator_baker();
    const void* bytes;
    size_t size;
    for (int64_t refused = 0;; refused++) {
        countdown = refused;
        wend_status status = wend_baker_bake(baker, &bytes, &size, NULL);
        REQUIRE_STATUS(status, countdown < 0 ? WEND_OUT_OF_MEMORY : WEND_OK);
        if (status == WEND_OK) break;
    }
    ck_assert(test_same_blob(expected, (test_blob){(uint8_t*)bytes, size}));
    wend_baker_destroy(baker);
    ck_assert_int_eq(live_blocks, 0);
    free(expected.bytes);
}
END_TEST

static void count_shape(const wend_shape* shape, void* user) {
    *(uint64_t*)user += shape->point_count;
}

// Returns whether the blob loads.
static bool load_and_walk(test_blob blob, wend_walk_context* context) {
    wendi_baked_level baked;
    wend_status status = wendi_baked_level_load(blob.bytes, blob.size, &baked, NULL);
    free(blob.bytes);
    if (status != WEND_OK) {
        REQUIRE_STATUS(status, WEND_CORRUPT_BLOB);
        return false;
    }
    wend_vec3 points[64];
    wend_path path = {.struct_size = sizeof path, .points = points, .point_capacity = 64};
    wend_walk_options options = {.struct_size = sizeof options, .method = WEND_WALK_NAVIGATOR};
    REQUIRE_STATUS(
        wend_walk_find_path(baked.level, context, VEC3(1, 0, 3), VEC3(7, 0, 3), &options, &path),
        WEND_OK);
    REQUIRE(path.length > 7, "the path goes through the obstacle");
    uint64_t drawn = 0;
    wend_draw_def draw = {
        .struct_size = sizeof draw, .kinds = WEND_DRAW_ROOMS, .draw = count_shape, .user = &drawn};
    REQUIRE(wend_level_draw(baked.level, &draw) == WEND_OK && drawn > 0, "no rooms were drawn");
    wendi_baked_level_free(&baked);
    return true;
}

START_TEST(damaged_rooms_are_refused_or_harmless) {
    static const char* const tags[] = {"ROOM", "RCOR", "RCRO", "RWOR"};
    test_blob blob = test_finish_bake(navigator_baker());
    blob_parts parts = unpack(blob);
    uint32_t part = find_part(&parts, tags[_i]), refusals = 0;
    uint32_t* words = (uint32_t*)parts.payloads[part];
    size_t bytes = wend_walk_context_size(NULL);
    void* block = test_allocate(bytes);
    wend_walk_context* context;
    REQUIRE_STATUS(wend_walk_context_init(NULL, block, bytes, &context, NULL), WEND_OK);
    for (uint32_t i = 0; i < parts.sections[part].decoded_bytes / 4 && i < 24; i++) {
        uint32_t sound = words[i];
        const uint32_t wrong[] = {0, sound + 1, UINT32_MAX};
        for (size_t k = 0; k < 3; k++) {
            words[i] = wrong[k];
            refusals += !load_and_walk(repack(&parts), context);
        }
        words[i] = sound;
    }
    // Any corner is a place, and words are checked as they are read.
    ck_assert((refusals > 0) == (_i % 2 == 0));
    free(block);
    free_parts(&parts);
    free(blob.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("failures of rooms");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, each_refused_allocation_is_reported_and_survived);
    tcase_add_loop_test(tests, damaged_rooms_are_refused_or_harmless, 0, 4);
    return suite;
}
