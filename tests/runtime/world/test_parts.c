// A world that is given in parts, and whose tiles the host takes, is the one that is baked at once.
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "tests/runtime/estate.h"

#include <string.h>

enum { MOST_FACES = 512, MOST_TILES = 256 };

typedef struct scene {
    wend_vec3 faces[MOST_FACES][3];
    uint32_t owners[MOST_FACES];
    uint32_t face_count, part_count;
    uint32_t calls;

    test_blob tiles[MOST_TILES]; // by place
    tenancy old;
} scene;

static void add_face(scene* site, wend_vec3 a, wend_vec3 b, wend_vec3 c, uint32_t owner) {
    ck_assert_uint_lt(site->face_count, MOST_FACES);
    memcpy(site->faces[site->face_count], (wend_vec3[]){a, b, c}, sizeof *site->faces);
    site->owners[site->face_count++] = owner;
}

// Its faces go to two parts in turn.
static void add_block(scene* site, wend_vec3 low, wend_vec3 high, uint32_t owner, uint32_t other) {
    static const uint8_t corners[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                        2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (uint32_t i = 0; i < 12; i++) {
        wend_vec3 at[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t bits = corners[3 * i + k];
            at[k] = (wend_vec3){(bits & 1 ? high : low).x, (bits & 2 ? high : low).y,
                                (bits & 4 ? high : low).z};
        }
        add_face(site, at[0], at[1], at[2], i % 2 ? owner : other);
    }
}

static scene* new_scene(uint32_t part_count) {
    scene* site = calloc(1, sizeof *site);
    ck_assert_ptr_nonnull(site);
    site->part_count = part_count;
    add_face(site, (wend_vec3){0, 0, 0}, (wend_vec3){0, 0, 40}, (wend_vec3){40, 0, 40}, 0);
    add_face(site, (wend_vec3){0, 0, 0}, (wend_vec3){40, 0, 40}, (wend_vec3){40, 0, 0}, 1);
    return site;
}

static wend_status add_part(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    const scene* site = user;
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < site->face_count && status == WEND_OK; i++) {
        wend_mesh_def mesh = {sizeof mesh, .vertices = site->faces[i], .vertex_count = 3,
                              .triangle_count = 1};
        if (site->owners[i] == part) status = wend_baker_add_mesh(baker, &mesh, error);
    }
    return status;
}

static wend_status take_tile(uint32_t place, const void* blob, size_t blob_bytes, void* user,
                             wend_error* error) {
    (void)error;
    scene* site = user;
    ck_assert(place < MOST_TILES && !site->tiles[place].bytes);
    site->tiles[place] = (test_blob){malloc(blob_bytes), blob_bytes};
    memcpy(site->tiles[place].bytes, blob, blob_bytes);
    return WEND_OK;
}

static wend_status old_tile(uint32_t tile, const void** blob, size_t* blob_bytes, void* user,
                            wend_error* error) {
    (void)error;
    const scene* site = user;
    wend_tile_info info = {.struct_size = sizeof info};
    if (!site->old.level || wend_world_get_tile(site->old.level, tile, &info) != WEND_OK)
        return WEND_OK;
    *blob = site->old.blob.bytes + info.blob_offset;
    *blob_bytes = (size_t)info.blob_bytes;
    return WEND_OK;
}

// With no callback, it is given everything at once. Faces of the part after the last always are.
static wend_baker* new_baker(scene* site, wend_part_fn* add, bool flies, wend_jobs jobs) {
    wend_baker* baker;
    wend_baker_def def = {.struct_size = sizeof def, .jobs = jobs};
    REQUIRE_STATUS(wend_baker_create(&def, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, NULL, NULL), WEND_OK);
    wend_flight_def flight = {sizeof flight, .voxel_size = 2};
    if (flies) REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    wend_world_def world = {sizeof world, .tile_size = flies ? 16 : 4};
    if (add) {
        world.part_count = site->part_count;
        world.add_part = add;
        world.take_tile = take_tile;
        world.old_tile = old_tile;
        world.part_user = world.tile_user = site;
    }
    REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    for (uint32_t part = add ? site->part_count : 0; part <= site->part_count; part++)
        REQUIRE_STATUS(add_part(part, baker, site, NULL), WEND_OK);
    return baker;
}

static test_blob bake_at_once(scene* site, bool flies) {
    return test_finish_bake(new_baker(site, NULL, flies, (wend_jobs){0}));
}

// Returns how many tiles it had to bake.
static uint32_t expect_from_parts(scene* site, bool flies, wend_jobs jobs, test_blob expected) {
    wend_baker* baker = new_baker(site, add_part, flies, jobs);
    const void* index;
    size_t at;
    uint32_t count, baked;
    REQUIRE_STATUS(wend_baker_bake(baker, &index, &at, NULL), WEND_OK);
    ck_assert(at < expected.size && memcmp(index, expected.bytes, at) == 0);
    wend_baker_get_tile_counts(baker, &count, &baked);
    for (test_blob* tile = site->tiles; tile < site->tiles + count; tile++) {
        ck_assert(tile->size <= expected.size - at &&
                  memcmp(tile->bytes, expected.bytes + at, tile->size) == 0);
        at += tile->size;
        free(tile->bytes);
        tile->bytes = NULL;
    }
    ck_assert_uint_eq(at, expected.size);
    wend_baker_destroy(baker);
    return baked;
}

START_TEST(a_solid_in_two_parts_buries_the_floor_unless_it_has_a_hole) {
    scene* site = new_scene(4);
    add_block(site, (wend_vec3){10, -1, 10}, (wend_vec3){30, 30, 30}, 2, 3);
    site->face_count -= (uint32_t)_i;
    tenancy held = tenancy_of(bake_at_once(site, false), 0);
    expect_from_parts(site, false, (wend_jobs){0}, held.blob);
    tenant* agent = tenant_new(false, 0.3F);
    wend_status status =
        tenant_find(agent, held.level, (wend_vec3){19, 0, 19}, (wend_vec3){21, 0, 21});
    ck_assert_int_eq(status == WEND_OK, _i);
    tenant_free(agent);
    tenancy_free(&held);
    free(site);
}
END_TEST

// Blocks on a coarse grid share edges and faces. Some have a face turned or missing.
START_TEST(touching_solids_bake_alike_however_they_are_parted) {
    uint64_t seed = (uint64_t)_i;
    scene* site = new_scene(7);
    for (uint32_t i = 0; i < 24; i++) {
        uint64_t bits = wendi_random(&seed);
        wend_vec3 low = {(float)(bits % 6 * 6 + 2), (float)((bits >> 8) % 2 * 5) - 1,
                         (float)((bits >> 16) % 6 * 6 + 2)};
        add_block(site, low, (wend_vec3){low.x + 6, low.y + 5, low.z + 6}, (bits >> 24) % 8,
                  (bits >> 32) % 8);
        uint32_t flaw = (bits >> 40) % 12;
        if (flaw > 1) continue;
        const wend_vec3* last = site->faces[--site->face_count];
        if (flaw) add_face(site, last[0], last[2], last[1], 0);
    }
    test_blob blob = bake_at_once(site, _i == 0);
    wend_jobs jobs = {0};
    wendi_thread_pool_start(1 + (uint32_t)_i % 3, &jobs);
    expect_from_parts(site, _i == 0, jobs, blob);
    wendi_thread_pool_stop(&jobs);
    free(blob.bytes);
    free(site);
}
END_TEST

START_TEST(old_tiles_are_kept_unless_changed_or_damaged) {
    scene* site = new_scene(3);
    add_block(site, (wend_vec3){1, -1, 1}, (wend_vec3){3, 4, 3}, 2, 2);
    site->old = tenancy_of(bake_at_once(site, false), 0);
    ck_assert_uint_eq(expect_from_parts(site, false, (wend_jobs){0}, site->old.blob), 0);
    add_block(site, (wend_vec3){17.5F, 0, 17.5F}, (wend_vec3){18.5F, 1, 18.5F}, 0, 1);
    test_blob fresh = bake_at_once(site, false);
    ck_assert_uint_eq(expect_from_parts(site, false, (wend_jobs){0}, fresh), 9);
    site->old.blob.bytes[site->old.blob.size - 20] ^= 1;
    ck_assert_uint_eq(expect_from_parts(site, false, (wend_jobs){0}, fresh), 10);
    tenancy_free(&site->old);
    free(fresh.bytes);
    free(site);
}
END_TEST

static wend_status add_fickle(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    scene* site = user;
    if (++site->calls == 4) site->faces[1][0].y = 1;
    return add_part(part, baker, user, error);
}

static wend_status add_failing(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    scene* site = user;
    return ++site->calls == 8 ? WEND_IO_ERROR : add_part(part, baker, user, error);
}

static wend_status add_seed(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    (void)user;
    return wend_baker_add_seed(baker, (double[]){part, 0, 0}, error);
}

static wend_status add_nothing(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    return add_part(part + 2, baker, user, error);
}

START_TEST(a_bad_part_is_named) {
    const struct {
        wend_part_fn* add;
        wend_status status;
        const char* cause;
    } cases[] = {{add_fickle, WEND_BAD_INPUT, "part 1 of the geometry has changed"},
                 {add_failing, WEND_IO_ERROR, "add_part failed for number 1"},
                 {add_seed, WEND_BAD_ARGUMENT, "part 0 holds more than meshes and boxes"},
                 {add_nothing, WEND_BAD_INPUT, "there is nothing to bake"}};
    scene* site = new_scene(2);
    wend_baker* baker = new_baker(site, cases[_i].add, false, (wend_jobs){0});
    wend_error error = {0};
    REQUIRE_STATUS(wend_baker_bake(baker, &(const void*){NULL}, &(size_t){0}, &error),
                   cases[_i].status);
    REQUIRE(strstr(error.message, cases[_i].cause), "%s", error.message);
    wend_baker_destroy(baker);
    free(site);
}
END_TEST

typedef struct meter {
    size_t now, peak;
    uint32_t calls, failing_call;
} meter;

static void* allocate(size_t bytes, void* user) {
    meter* heap = user;
    if (++heap->calls == heap->failing_call) return NULL;
    uint8_t* block = malloc(WEND_ALIGNMENT + bytes);
    memcpy(block, &bytes, sizeof bytes);
    heap->now += bytes;
    if (heap->now > heap->peak) heap->peak = heap->now;
    return block + WEND_ALIGNMENT;
}

static void release(void* block, void* user) {
    size_t bytes;
    memcpy(&bytes, (uint8_t*)block - WEND_ALIGNMENT, sizeof bytes);
    ((meter*)user)->now -= bytes;
    free((uint8_t*)block - WEND_ALIGNMENT);
}

enum { PLOT_SIDE = 16, PLOTS_PER_ROW = 16 };

// A square of flat ground, in quads of one metre.
static wend_status add_plot(uint32_t part, wend_baker* baker, void* user, wend_error* error) {
    (void)user;
    wend_vec3 corners[PLOT_SIDE * PLOT_SIDE][6];
    for (uint32_t i = 0; i < COUNT_OF(corners); i++)
        for (uint32_t k = 0; k < 6; k++) {
            uint32_t x = part % PLOTS_PER_ROW * PLOT_SIDE + i % PLOT_SIDE + (0x34U >> k & 1);
            uint32_t z = part / PLOTS_PER_ROW * PLOT_SIDE + i / PLOT_SIDE + (0x16U >> k & 1);
            corners[i][k] = (wend_vec3){(float)x, 0, (float)z};
        }
    wend_mesh_def mesh = {sizeof mesh, .vertices = corners, .vertex_count = 6 * COUNT_OF(corners),
                          .triangle_count = 2 * COUNT_OF(corners)};
    return wend_baker_add_mesh(baker, &mesh, error);
}

static wend_status drop_tile(uint32_t place, const void* blob, size_t blob_bytes, void* user,
                             wend_error* error) {
    (void)place, (void)blob, (void)blob_bytes, (void)user, (void)error;
    return WEND_OK;
}

static wend_status bake_plots(uint32_t count, meter* heap) {
    wend_baker* baker;
    wend_baker_def def = {.struct_size = sizeof def, .allocator = {allocate, release, heap}};
    wend_world_def world = {sizeof world, .tile_size = PLOT_SIDE, .part_count = count,
                            .add_part = add_plot, .take_tile = drop_tile};
    wend_status status = wend_baker_create(&def, &baker, NULL);
    if (status == WEND_OK) status = wend_baker_set_ground(baker, NULL, NULL);
    if (status == WEND_OK) status = wend_baker_set_world(baker, &world, NULL);
    if (status == WEND_OK)
        status = wend_baker_bake(baker, &(const void*){NULL}, &(size_t){0}, NULL);
    wend_baker_destroy(baker);
    ck_assert_uint_eq(heap->now, 0);
    return status;
}

START_TEST(twice_the_world_takes_little_more_memory) {
    meter small = {0}, large = {0};
    REQUIRE_STATUS(bake_plots(8 * PLOTS_PER_ROW, &small), WEND_OK);
    REQUIRE_STATUS(bake_plots(16 * PLOTS_PER_ROW, &large), WEND_OK);
    REQUIRE(large.peak < small.peak + small.peak / 4, "%zu and %zu bytes", small.peak, large.peak);
}
END_TEST

START_TEST(a_lack_of_memory_is_reported_and_leaks_nothing) {
    for (uint32_t call = 1; call < 160; call++)
        REQUIRE_STATUS(bake_plots(2, &(meter){.failing_call = call}), WEND_OUT_OF_MEMORY);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("worlds in parts");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_solid_in_two_parts_buries_the_floor_unless_it_has_a_hole, 0, 2);
    tcase_add_loop_test(tests, touching_solids_bake_alike_however_they_are_parted, 0, 6);
    tcase_add_test(tests, old_tiles_are_kept_unless_changed_or_damaged);
    tcase_add_loop_test(tests, a_bad_part_is_named, 0, 4);
    tcase_add_test(tests, twice_the_world_takes_little_more_memory);
    tcase_add_test(tests, a_lack_of_memory_is_reported_and_leaks_nothing);
    return suite;
}
