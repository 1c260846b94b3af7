// Loads that pause, and several levels at once. The oracle is a load that never pauses.
#include "platform/random.h"
#include "runtime/format/flight/clusters.h"
#include "runtime/format/level.h"
#include "tests/support/repack.h"

#include <string.h>

enum { VOXELS, BUILDING, MESH, FIELD, SAMPLES };

typedef struct test_load {
    wend_load_def def;
    wend_level* level;
    wend_status status;
    wend_error error;
    uint32_t slices;
} test_load;

static test_blob blobs[SAMPLES];

// Has sections of several frames, and a wide branch in each of three layers.
static test_blob bake_field(void) {
    test_grid grid = test_grid_new(130, 100, 100);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 3000; i++) {
        int32_t x = (int32_t)wendi_random_below(&seed, 129);
        int32_t y = (int32_t)wendi_random_below(&seed, 99);
        int32_t z = (int32_t)wendi_random_below(&seed, 99);
        test_grid_fill(&grid, BOX(x, y, z, x + 1, y + 1, z + 1), true);
    }
    test_blob blob = test_bake(&grid);
    test_grid_free(&grid);
    return blob;
}

// Two storeys of tiles with holes, a link and a cost region, baked for walking and flight.
static test_blob bake_building(void) {
    enum { SIDE = 9, CORNERS = 2 * SIDE * SIDE };
    float vertices[CORNERS][3];
    uint32_t indices[6 * CORNERS], count = 0;
    for (uint32_t i = 0; i < CORNERS; i++) {
        uint32_t x = i % SIDE, z = i / SIDE % SIDE, storey = i / (SIDE * SIDE);
        memcpy(vertices[i], (float[]){(float)(2 * x), (float)(4 * storey), (float)(2 * z)}, 12);
        if (x + 1 == SIDE || z + 1 == SIDE || (x % 3 == 2 && z % 3 == 2)) continue;
        memcpy(&indices[count], (uint32_t[]){i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1},
               24);
        count += 6;
    }
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = &vertices[0][0],
                          .vertex_count = CORNERS,
                          .indices = indices,
                          .triangle_count = count / 3};
    wend_flight_def flight = {.struct_size = sizeof flight, .voxel_size = 1};
    wend_ground_def ground = {.struct_size = sizeof ground};
    wend_link_def link = {.struct_size = sizeof link, .id = 1, .from = {2, 0, 2}, .to = {2, 4, 2}};
    wend_region_def mud = {.struct_size = sizeof mud,
                           .point_count = 3,
                           .points = (const double[]){1, 1, 9, 2, 3, 9},
                           .min_height = -1,
                           .max_height = 1,
                           .cost = 4};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_region(baker, &mud, NULL), WEND_OK);
    return test_finish_bake(baker);
}

static void bake_samples(void) {
    test_scene scene = sample_scene();
    blobs[VOXELS] = test_blob_copy(scene.blob.bytes, scene.blob.size);
    test_scene_free(&scene);
    blobs[MESH] = sample_mesh_blob();
    blobs[FIELD] = bake_field();
    blobs[BUILDING] = bake_building();
}

static void free_samples(void) {
    for (uint32_t i = 0; i < SAMPLES; i++) free(blobs[i].bytes);
}

static test_load prepare(test_blob blob) {
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE_STATUS(wend_level_measure(blob.bytes, blob.size, &needs, NULL), WEND_OK);
    return (test_load){.def = {.struct_size = sizeof(wend_load_def),
                               .blob = blob.bytes,
                               .blob_bytes = blob.size,
                               .level_block = test_allocate(needs.level_bytes),
                               .level_bytes = needs.level_bytes,
                               .scratch_block = test_allocate(needs.scratch_bytes),
                               .scratch_bytes = needs.scratch_bytes}};
}

static void release(test_load* load) {
    free(load->def.level_block);
    free(load->def.scratch_block);
}

static wend_status note(test_load* load, wend_status status) {
    REQUIRE((load->level != NULL) == (status == WEND_OK), "a level goes with WEND_OK alone");
    load->slices++;
    return load->status = status;
}

static wend_status start(test_load* load, uint32_t work) {
    load->def.work_slice = work;
    load->slices = 0;
    return note(load, wend_level_load(&load->def, &load->level, &load->error));
}

static wend_status resume(test_load* load, uint32_t work) {
    return note(load, wend_level_resume(load->def.scratch_block, work, &load->level, &load->error));
}

static wend_status finish(test_load* load, uint32_t work) {
    while (load->status == WEND_PENDING) resume(load, work);
    return load->status;
}

static wend_status run(test_load* load, uint32_t work) {
    memset(load->def.level_block, 0xA5, load->def.level_bytes);
    memset(load->def.scratch_block, 0xA5, load->def.scratch_bytes);
    start(load, work);
    return finish(load, work);
}

// Of paths between fixed shares of the bounds.
static uint64_t answers(const wend_level* level) {
    wend_level_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_level_get_info(level, &info), WEND_OK);
    test_flier flier = test_flier_new(4096, 256);
    uint64_t digest = 0;
    uint32_t solved = 0;
    for (uint32_t i = 1; i < 8; i++) {
        wend_vec3 low = info.bounds_min, high = info.bounds_max;
        float x = low.x + (high.x - low.x) * (float)i / 8;
        test_query query = test_query_of(WEND_FLY_FAST, VEC3(x, low.y + 0.5F, low.z + 0.5F),
                                         VEC3(high.x - 0.5F, high.y - 0.5F, high.z - 0.5F));
        wend_status status = test_flier_find(&flier, level, &query);
        solved += status == WEND_OK;
        digest = digest * 31 + test_path_digest(status, &flier.path);
    }
    ck_assert_uint_gt(solved, 0);
    test_flier_free(&flier);
    return digest;
}

static uint64_t answers_alone(test_blob blob) {
    test_load load = prepare(blob);
    REQUIRE_STATUS(run(&load, 0), WEND_OK);
    uint64_t digest = answers(load.level);
    release(&load);
    return digest;
}

START_TEST(slices_of_any_size_give_the_bytes_of_a_whole_load) {
    test_load load = prepare(blobs[_i]);
    REQUIRE_STATUS(run(&load, 0), WEND_OK);
    ck_assert_uint_eq(load.slices, 1);
    test_blob whole = test_blob_copy(load.def.level_block, load.def.level_bytes);
    // The level's own struct has padding, so its answers judge it.
    size_t skipped = (size_t)((uint8_t*)(load.level + 1) - (uint8_t*)load.def.level_block);
    uint64_t digest = answers(load.level);
    static const uint32_t works[] = {UINT32_MAX, 1000, 90, 7, 2, 1};
    for (int32_t i = 0; i < COUNT_OF(works); i++) {
        uint32_t fewer = load.slices;
        REQUIRE_STATUS(run(&load, works[i]), WEND_OK);
        ck_assert_uint_ge(load.slices, fewer + (works[i] < 1000));
        ck_assert(!memcmp((uint8_t*)load.def.level_block + skipped, whole.bytes + skipped,
                          whole.size - skipped));
        ck_assert_uint_eq(answers(load.level), digest);
    }
    free(whole.bytes);
    release(&load);
}
END_TEST

static wend_status two_passes(wendi_slice* slice, uint32_t visits[2][50]) {
    for (uint32_t pass = 0; pass < 2; pass++) {
        WENDI_PASS(slice, item, 50, (pass ? 5 : 1) * WENDI_CYCLES_PER_UNIT) {
            REQUIRE(slice->carried[0]++ == item, "a carried value is lost");
            visits[pass][item]++;
        }
    }
    return WEND_OK;
}

START_TEST(a_slice_keeps_to_its_work_and_each_item_is_done_once) {
    for (uint32_t work = 1; work < 310; work++) {
        wendi_slice slice = {0};
        uint32_t visits[2][50] = {{0}}, done = 0;
        for (wend_status status = WEND_PENDING; status == WEND_PENDING;) {
            wendi_slice_begin(&slice, work);
            status = two_passes(&slice, visits);
            uint32_t before = done;
            done = 0;
            for (uint32_t i = 0; i < 50; i++) done += visits[0][i] + 5 * visits[1][i];
            REQUIRE(done > before && done - before <= wendi_max_u32(work, 5),
                    "a slice of %u did %u", work, done - before);
        }
        for (uint32_t i = 0; i < 50; i++)
            REQUIRE(visits[0][i] == 1 && visits[1][i] == 1, "item %u is not done once", i);
    }
}
END_TEST

START_TEST(a_cluster_with_very_many_portals_takes_many_slices) {
    enum { PORTALS = 10000 };
    static wendi_portal portals[PORTALS];
    for (uint32_t i = 0; i < PORTALS; i++) portals[i].plane = WENDI_BLOCK_SIDE;
    portals[PORTALS - 1].plane = 9;
    wendi_cluster_graph graph = {.clusters = (wendi_cluster[2]){[1].first_portal = PORTALS},
                                 .places = &(wendi_cluster_place){.district = WENDI_NONE},
                                 .portals = portals,
                                 .cluster_count = 1,
                                 .portal_count = PORTALS,
                                 .component_count = 1,
                                 .landmark_unit = 1};
    wendi_slice slice = {0};
    wend_error error;
    uint32_t slices = 0;
    for (wend_status status = WEND_PENDING; status == WEND_PENDING; slices++) {
        wendi_slice_begin(&slice, 1);
        status = wendi_graph_check(&graph, (int32_t[]){16, 16, 16}, &slice, &error);
        REQUIRE(status != WEND_OK, "the last portal is not checked");
    }
    ck_assert_uint_gt(slices, 100);
    ck_assert_ptr_nonnull(strstr(error.message, "portal 9999"));
}
END_TEST

// Returns the slice that found the damage, or 0 if the blob loads.
static uint32_t expect_the_same_verdict(test_load* load, test_blob blob) {
    load->def.blob = blob.bytes;
    load->def.blob_bytes = blob.size;
    wend_status whole = run(load, 0);
    wend_error cause = load->error;
    REQUIRE_STATUS(run(load, 1), whole);
    if (whole == WEND_OK) return 0;
    REQUIRE(!strcmp(load->error.message, cause.message), "\"%s\" is not \"%s\"",
            load->error.message, cause.message);
    uint32_t slice = load->slices;
    REQUIRE_STATUS(resume(load, 1), WEND_BAD_ARGUMENT);
    return slice;
}

// Damages each section's stored bytes, and then words all through it under a true checksum.
START_TEST(damage_is_found_in_any_slice) {
    enum { MOST_SLICES = 4096, WORDS_PER_SECTION = 120 };
    // In frames, as the damaged ones will be, so that their slices match.
    blob_parts baked = unpack(blobs[_i]);
    test_blob blob = repack(&baked);
    free_parts(&baked);
    test_load load = prepare(blob);
    REQUIRE_STATUS(run(&load, 1), WEND_OK);
    uint32_t slices = load.slices, finding = 0;
    wend_level_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_level_get_info(load.level, &info), WEND_OK);
    ck_assert_uint_lt(slices, MOST_SLICES);
    // Indexing the links comes last: a slice for each, and one to clear the index.
    uint32_t links = load.level->ground.mesh.link_count;
    slices -= links + (links > 0);
    bool has_found[MOST_SLICES] = {false};
    blob_parts parts = unpack(blob);
    for (uint32_t i = 0; i < parts.header.section_count; i++) {
        const wendi_section* section = &parts.sections[i];
        if (section->stored_bytes == 0) continue;
        blob.bytes[section->offset + section->stored_bytes - 1] ^= 0x55;
        uint32_t slice = expect_the_same_verdict(&load, blob);
        blob.bytes[section->offset + section->stored_bytes - 1] ^= 0x55;
        ck_assert_uint_gt(slice, 0);
        has_found[slice] = true;
        uint32_t step = 4 * ((section->decoded_bytes / 4 / WORDS_PER_SECTION) | 1);
        for (uint32_t back = 0; back < section->decoded_bytes; back += step) {
            uint32_t at = section->decoded_bytes - 1 - back;
            parts.payloads[i][at] ^= 0x48;
            test_blob damaged = repack(&parts);
            parts.payloads[i][at] ^= 0x48;
            has_found[expect_the_same_verdict(&load, damaged)] = true;
            free(damaged.bytes);
        }
    }
    for (uint32_t slice = 1; slice <= slices; slice++) finding += has_found[slice];
    // Linking the octree takes at most a slice for each node, and has nothing to refuse.
    REQUIRE(finding + info.octree_nodes >= slices && has_found[slices],
            "%u of %u slices found damage", finding, slices);
    free_parts(&parts);
    free(blob.bytes);
    release(&load);
}
END_TEST

START_TEST(damage_is_found_in_any_frame) {
    test_blob blob = test_blob_copy(blobs[FIELD].bytes, blobs[FIELD].size);
    test_load load = prepare(blob);
    blob_parts parts = unpack(blob);
    const wendi_section* section = &parts.sections[find_part(&parts, "FCLU")];
    ck_assert_uint_gt(section->decoded_bytes, WENDI_FRAME_BYTES);
    for (uint32_t i = 0; i <= 8; i++) {
        uint8_t* byte = &blob.bytes[section->offset + (section->stored_bytes - 1) * i / 8];
        *byte ^= 0x55;
        ck_assert_uint_gt(expect_the_same_verdict(&load, blob), 0);
        *byte ^= 0x55;
    }
    free_parts(&parts);
    free(blob.bytes);
    release(&load);
}
END_TEST

START_TEST(a_load_abandoned_after_any_slice_leaves_its_blocks_reusable) {
    test_load load = prepare(blobs[FIELD]);
    load.def.blob = blobs[BUILDING].bytes;
    load.def.blob_bytes = blobs[BUILDING].size;
    REQUIRE_STATUS(run(&load, 5), WEND_OK);
    uint64_t digest = answers_alone(blobs[VOXELS]);
    for (uint32_t pauses = 1, slices = load.slices; pauses < slices; pauses++) {
        test_load next = {.def = load.def};
        const wend_level* former = load.level;
        start(&load, 5);
        while (load.slices < pauses) REQUIRE_STATUS(resume(&load, 5), WEND_PENDING);
        wend_level_info info = {.struct_size = sizeof info};
        REQUIRE_STATUS(wend_level_get_info(former, &info), WEND_STALE_LEVEL);
        next.def.blob = blobs[VOXELS].bytes;
        next.def.blob_bytes = blobs[VOXELS].size;
        start(&next, 5);
        REQUIRE_STATUS(finish(&next, 5), WEND_OK);
        REQUIRE(answers(next.level) == digest, "after %u slices the answers differ", pauses);
        load.level = next.level;
    }
    release(&load);
}
END_TEST

START_TEST(only_a_paused_load_resumes) {
    test_load load = prepare(blobs[MESH]), moved = prepare(blobs[MESH]);
    REQUIRE_STATUS(resume(&load, 1), WEND_BAD_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(load.error.message, "no load is paused"));
    REQUIRE_STATUS(start(&load, 1), WEND_PENDING);
    memcpy(moved.def.scratch_block, load.def.scratch_block, load.def.scratch_bytes);
    REQUIRE_STATUS(resume(&moved, 1), WEND_BAD_ARGUMENT);

    // None of these refusals harms the load.
    test_load refused = load;
    refused.def.level_bytes--;
    REQUIRE_STATUS(start(&refused, 1), WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(wend_level_resume(NULL, 1, &load.level, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_level_resume((char*)load.def.scratch_block + 1, 1, &load.level, NULL),
                   WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_level_resume(load.def.scratch_block, 1, NULL, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(resume(&load, 0), WEND_OK);
    REQUIRE_STATUS(resume(&load, 0), WEND_BAD_ARGUMENT);

    REQUIRE_STATUS(start(&load, 1), WEND_PENDING);
    wend_fly_context_def small = {.struct_size = sizeof small, .max_nodes = 256};
    wend_fly_context* context = NULL;
    REQUIRE_STATUS(wend_fly_context_init(&small, load.def.scratch_block, load.def.scratch_bytes,
                                         &context, NULL),
                   WEND_OK);
    REQUIRE_STATUS(resume(&load, 1), WEND_BAD_ARGUMENT);
    release(&load);
    release(&moved);
}
END_TEST

START_TEST(a_load_whose_block_was_taken_is_stale_and_harms_nothing) {
    test_load first = prepare(blobs[FIELD]), second = prepare(blobs[VOXELS]);
    free(second.def.level_block);
    second.def.level_block = first.def.level_block;
    REQUIRE_STATUS(start(&first, 1), WEND_PENDING);
    REQUIRE_STATUS(start(&second, 1), WEND_PENDING);
    REQUIRE_STATUS(resume(&first, 0), WEND_STALE_LEVEL);
    REQUIRE_STATUS(finish(&second, 1), WEND_OK);
    REQUIRE_STATUS(resume(&first, 0), WEND_STALE_LEVEL);
    ck_assert_uint_eq(answers(second.level), answers_alone(blobs[VOXELS]));
    free(second.def.scratch_block);
    release(&first);
}
END_TEST

START_TEST(a_blob_replaced_under_a_paused_load_is_refused) {
    test_blob blob = test_blob_copy(blobs[FIELD].bytes, blobs[FIELD].size);
    test_load load = prepare(blob);
    REQUIRE_STATUS(start(&load, 1), WEND_PENDING);
    memcpy(blob.bytes, blobs[MESH].bytes, blobs[MESH].size);
    REQUIRE_STATUS(resume(&load, 1), WEND_CORRUPT_BLOB);
    ck_assert_ptr_nonnull(strstr(load.error.message, "changed"));
    free(blob.bytes);
    release(&load);
}
END_TEST

// Each blob twice. Those that are loaded answer while the others load, and after those unload.
START_TEST(several_levels_load_and_answer_at_once) {
    enum { LOADS = 2 * SAMPLES };
    test_load loads[LOADS];
    uint64_t digests[LOADS], seed = 1;
    for (uint32_t i = 0; i < LOADS; i++) {
        digests[i] = answers_alone(blobs[i % SAMPLES]);
        loads[i] = prepare(blobs[i % SAMPLES]);
        REQUIRE_STATUS(start(&loads[i], 1), WEND_PENDING);
    }
    for (uint32_t left = LOADS; left > 0;) {
        test_load* load = &loads[wendi_random_below(&seed, LOADS)];
        if (load->level || resume(load, 1 + wendi_random_below(&seed, 40)) == WEND_PENDING)
            continue;
        REQUIRE_STATUS(load->status, WEND_OK);
        left--;
        for (uint32_t i = 0; i < LOADS; i++)
            if (loads[i].level) ck_assert_uint_eq(answers(loads[i].level), digests[i]);
    }
    for (uint32_t i = 0; i < LOADS; i++) {
        ck_assert_uint_eq(answers(loads[i].level), digests[i]);
        wend_level_unload(loads[i].level);
        release(&loads[i]);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("slices");
    TCase* tests = test_add_case(suite);
    tcase_add_unchecked_fixture(tests, bake_samples, free_samples);
    tcase_add_loop_test(tests, slices_of_any_size_give_the_bytes_of_a_whole_load, 0, SAMPLES);
    tcase_add_test(tests, a_slice_keeps_to_its_work_and_each_item_is_done_once);
    tcase_add_test(tests, a_cluster_with_very_many_portals_takes_many_slices);
    tcase_add_loop_test(tests, damage_is_found_in_any_slice, VOXELS, BUILDING + 1);
    tcase_add_test(tests, damage_is_found_in_any_frame);
    tcase_add_test(tests, a_load_abandoned_after_any_slice_leaves_its_blocks_reusable);
    tcase_add_test(tests, only_a_paused_load_resumes);
    tcase_add_test(tests, a_load_whose_block_was_taken_is_stale_and_harms_nothing);
    tcase_add_test(tests, a_blob_replaced_under_a_paused_load_is_refused);
    tcase_add_test(tests, several_levels_load_and_answer_at_once);
    return suite;
}
