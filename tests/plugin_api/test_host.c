// The host's hooks, the function table, and calls that are wrong in every way.
#include "tests/support/scene.h"

#include <string.h>
#include <wend/plugin.h>

typedef struct hook_counts {
    int32_t live, allowed, logged;
    wend_status last;
} hook_counts;

static void* allocate(size_t bytes, void* user) {
    hook_counts* counts = user;
    if (counts->allowed-- <= 0) return NULL;
    counts->live++;
    return malloc(bytes);
}

static void release(void* block, void* user) {
    ((hook_counts*)user)->live--;
    free(block);
}

static void note(wend_status status, const char* message, void* user) {
    hook_counts* counts = user;
    counts->logged += strlen(message) > 10;
    counts->last = status;
}

// A `tile_size` of 0 bakes it whole.
static test_blob bake_yard(double tile_size) {
    wend_baker* baker = NULL;
    wend_box_def floor = {sizeof floor, 0, {0, -1, 0}, {9, 0, 9}, NULL};
    wend_flight_def flight = {sizeof flight, .voxel_size = 1};
    wend_ground_def ground = {sizeof ground, .cell_size = 0.5F};
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_box(baker, &floor, NULL), WEND_OK);
    wend_world_def world = {sizeof world, .tile_size = tile_size};
    if (tile_size > 0) REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    return test_finish_bake(baker);
}

typedef struct objects {
    wend_level* level;
    wend_fly_context* flier;
    wend_walk_context* walker;
    wend_overlay* overlay;
    wend_squad* squad;
    wend_crowd* crowd;
} objects;

static wend_status make_all(const wend_host* host, test_blob blob, objects* made) {
    *made = (objects){0};
    wend_status status =
        wend_host_load_level(host, blob.bytes, blob.size, NULL, &made->level, NULL);
    if (!status) status = wend_host_create_fly_context(host, NULL, &made->flier, NULL);
    if (!status) status = wend_host_create_walk_context(host, NULL, &made->walker, NULL);
    if (!status) status = wend_host_create_overlay(host, made->level, NULL, &made->overlay, NULL);
    if (!status) status = wend_host_create_squad(host, made->level, NULL, &made->squad, NULL);
    if (!status) status = wend_host_create_crowd(host, made->level, NULL, &made->crowd, NULL);
    return status;
}

static void destroy_all(const objects* made) {
    void* all[] = {made->crowd, made->squad, made->overlay, made->walker, made->flier, made->level};
    for (int32_t i = 0; i < COUNT_OF(all); i++) wend_host_destroy(all[i]);
}

START_TEST(each_failed_allocation_is_logged_and_leaks_nothing) {
    test_blob blob = bake_yard(4 * _i);
    for (int32_t allowed = 0; allowed <= 7; allowed++) {
        hook_counts counts = {.allowed = allowed};
        wend_host host = {sizeof host, 0, {allocate, release, &counts}, note, &counts};
        objects made;
        REQUIRE_STATUS(make_all(&host, blob, &made), allowed < 7 ? WEND_OUT_OF_MEMORY : WEND_OK);
        destroy_all(&made);
        ck_assert_int_eq(counts.live, 0);
        ck_assert_int_eq(counts.logged, allowed < 7);
    }
    hook_counts counts = {.allowed = 9};
    wend_host host = {sizeof host, 0, {allocate, release, &counts}, note, &counts};
    objects made;
    blob.size--;
    REQUIRE_STATUS(make_all(&host, blob, &made), WEND_TRUNCATED_BLOB);
    ck_assert(counts.live == 0 && counts.last == WEND_TRUNCATED_BLOB && !made.level);
    host.allocator.release = NULL;
    REQUIRE_STATUS(make_all(&host, blob, &made), WEND_BAD_ARGUMENT);
    free(blob.bytes);
}
END_TEST

START_TEST(a_world_gets_room_and_its_tiles_take_no_more) {
    test_blob blob = bake_yard(4);
    hook_counts counts = {.allowed = 9};
    wend_host host = {sizeof host, 0, {allocate, release, &counts}, note, &counts};
    uint64_t bytes;
    wend_level* level;
    REQUIRE_STATUS(wend_world_index_size(blob.bytes, blob.size, &bytes, NULL), WEND_OK);
    REQUIRE_STATUS(wend_host_load_level(&host, blob.bytes, bytes, NULL, &level, NULL),
                   WEND_TRUNCATED_BLOB);
    REQUIRE_STATUS(wend_host_load_world(&host, blob.bytes, bytes, NULL, SIZE_MAX, &level, NULL),
                   WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(wend_host_load_world(&host, blob.bytes, bytes, NULL, 1 << 16, &level, NULL),
                   WEND_OK);
    wend_tile_info tile = {.struct_size = sizeof tile};
    for (uint32_t i = 0; tile.state != WEND_TILE_UNLOADED; i++)
        REQUIRE_STATUS(wend_world_get_tile(level, i, &tile), WEND_OK);
    const uint8_t* part = blob.bytes + tile.blob_offset;
    REQUIRE_STATUS(wend_host_load_tile(&host, level, part, tile.blob_bytes - 1, NULL),
                   WEND_TRUNCATED_BLOB);
    REQUIRE_STATUS(wend_host_load_tile(&host, level, part, tile.blob_bytes, NULL), WEND_OK);
    wend_world_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_world_get_info(level, &info), WEND_OK);
    ck_assert(info.loaded_tiles == 1 && info.tile_room == 1 << 16);
    ck_assert(counts.live == 1 && counts.logged == 3);
    wend_host_destroy(level);
    free(blob.bytes);
}
END_TEST

static void begin_zone(const char* name, void* user) {
    ck_assert(strncmp(name, "wend ", 5) == 0 && ((hook_counts*)user)->live++ == 0);
}

static void end_zone(void* user) {
    hook_counts* counts = user;
    ck_assert_int_eq(--counts->live, 0);
    counts->logged++;
}

START_TEST(updates_tell_the_profiler_of_their_phases) {
    test_blob blob = bake_yard(0);
    wend_host host = {.struct_size = sizeof host};
    REQUIRE_STATUS(wend_get_fast_allocator(&host.allocator), WEND_OK);
    objects made;
    REQUIRE_STATUS(make_all(&host, blob, &made), WEND_OK);
    hook_counts counts = {0};
    wend_profiler profiler = {begin_zone, end_zone, &counts};
    wend_handle handle;
    REQUIRE_STATUS(wend_crowd_add_agent(made.level, made.crowd, NULL, VEC3(4, 0, 4), &handle, NULL),
                   WEND_OK);
    wend_squad_step flight = {sizeof flight, 0.1F, .profiler = &profiler};
    wend_crowd_step walk = {sizeof walk, 0.1F, .profiler = &profiler};
    REQUIRE_STATUS(wend_squad_update(made.level, made.squad, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_crowd_update(made.level, made.crowd, &walk, NULL), WEND_OK);
    ck_assert(counts.live == 0 && counts.logged == 4);
    destroy_all(&made);
    free(blob.bytes);
}
END_TEST

static wend_status init_kind(int32_t kind, const objects* made, uint8_t* block, size_t short_by) {
    objects out;
    const wend_level* level = made->level;
    switch (kind) {
    case 0:
        return wend_fly_context_init(NULL, block, wend_fly_context_size(NULL) - short_by,
                                     &out.flier, NULL);
    case 1:
        return wend_walk_context_init(NULL, block, wend_walk_context_size(NULL) - short_by,
                                      &out.walker, NULL);
    case 2:
        return wend_overlay_init(level, NULL, block, wend_overlay_size(level, NULL) - short_by,
                                 &out.overlay, NULL);
    case 3:
        return wend_squad_init(level, NULL, block, wend_squad_size(NULL) - short_by, &out.squad,
                               NULL);
    default:
        return wend_crowd_init(level, NULL, block, wend_crowd_size(NULL) - short_by, &out.crowd,
                               NULL);
    }
}

START_TEST(a_null_short_or_misaligned_block_gives_a_status) {
    test_blob blob = bake_yard(0);
    objects made;
    REQUIRE_STATUS(make_all(NULL, blob, &made), WEND_OK);
    uint8_t* block = test_allocate(1 << 23);
    for (int32_t kind = 0; kind < 5; kind++) {
        REQUIRE_STATUS(init_kind(kind, &made, NULL, 0), WEND_BAD_ARGUMENT);
        REQUIRE_STATUS(init_kind(kind, &made, block + 4, 0), WEND_BAD_ARGUMENT);
        REQUIRE_STATUS(init_kind(kind, &made, block, 1), WEND_OUT_OF_MEMORY);
        REQUIRE_STATUS(init_kind(kind, &made, block, 0), WEND_OK);
    }
    free(block);
    destroy_all(&made);
    free(blob.bytes);
}
END_TEST

START_TEST(the_table_serves_its_version_and_refuses_others) {
    const wend_api* api = NULL;
    wend_error error;
    REQUIRE_STATUS(wend_get_api(WEND_API_VERSION, &api, &error), WEND_OK);
    ck_assert_uint_eq(api->struct_size, sizeof *api);
#define IS_OWN_FUNCTION(name) ck_assert(api->name == wend_##name);
    WEND_API_FUNCTIONS(IS_OWN_FUNCTION)
    for (uint32_t version = 1; version < WEND_API_VERSION; version++) {
        const wend_api* earlier = NULL;
        REQUIRE_STATUS(wend_get_api(version, &earlier, NULL), WEND_OK);
        ck_assert_ptr_eq(earlier, api);
    }
    REQUIRE_STATUS(wend_get_api(0, &api, NULL), WEND_UNSUPPORTED_VERSION);
    REQUIRE_STATUS(wend_get_api(WEND_API_VERSION + 1, &api, NULL), WEND_UNSUPPORTED_VERSION);
    REQUIRE_STATUS(wend_get_api(999, &api, &error), WEND_UNSUPPORTED_VERSION);
    ck_assert(!api && strstr(error.message, "version 999"));
    REQUIRE_STATUS(wend_get_api(WEND_API_VERSION, NULL, NULL), WEND_BAD_ARGUMENT);
}
END_TEST

// On the 64-bit ABIs that the tests run on, this passes zero for every parameter of any function.
typedef wend_status any_fn(void*, void*, void*, void*, void*, void*, void*, void*, void*, void*,
                           double, double, double, double, double, double, double, double);

static const struct {
    void (*function)(void);
    const char* name;
} functions[] = {
#define FUNCTION_ROW(name) {(void (*)(void))wend_##name, #name},
    WEND_API_FUNCTIONS(FUNCTION_ROW)};

// Each gets nothing at all, and then a good level and nothing else.
START_TEST(no_function_crashes_on_nulls) {
    test_blob blob = bake_yard(4 * _i);
    objects made;
    REQUIRE_STATUS(make_all(NULL, blob, &made), WEND_OK);
    int32_t refused = 0;
    for (int32_t i = 0; i < COUNT_OF(functions); i++) {
        const char* name = functions[i].name;
        any_fn* call = (any_fn*)functions[i].function;
        refused += call(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) == WEND_BAD_ARGUMENT;
        if ((strstr(name, "fly_") == name || strstr(name, "walk_") == name) &&
            !strstr(name, "context"))
            call(made.level, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    ck_assert_int_ge(refused, COUNT_OF(functions) * 4 / 5);
    destroy_all(&made);
    free(blob.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("host");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, each_failed_allocation_is_logged_and_leaks_nothing, 0, 2);
    tcase_add_test(tests, a_world_gets_room_and_its_tiles_take_no_more);
    tcase_add_test(tests, updates_tell_the_profiler_of_their_phases);
    tcase_add_test(tests, a_null_short_or_misaligned_block_gives_a_status);
    tcase_add_test(tests, the_table_serves_its_version_and_refuses_others);
    tcase_add_loop_test(tests, no_function_crashes_on_nulls, 0, 2);
    return suite;
}
