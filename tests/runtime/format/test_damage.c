// Damaged blobs, and blobs from later releases.
#include "platform/random.h"
#include "runtime/format/flight/flight.h"
#include "runtime/format/section_types.h"
#include "runtime/format/world/tiling.h"
#include "tests/runtime/estate.h"
#include "tests/support/repack.h"

#include <string.h>

// The sections of the two samples.
enum { VOXEL_SECTIONS = 11, MESH_SECTIONS = 17 };

static test_scene scene;
static blob_parts parts;
static uint64_t sound_digest;
static wend_error error;

static void set_up(void) {
    scene = sample_scene();
    parts = unpack(scene.blob);
    REQUIRE_STATUS(load_and_query(scene.blob, &sound_digest, &error), WEND_OK);
}

static void tear_down(void) {
    free_parts(&parts);
    test_scene_free(&scene);
}

static wend_status load_parts(uint64_t* digest) {
    test_blob blob = repack(&parts);
    wend_status status = load_and_query(blob, digest, &error);
    free(blob.bytes);
    return status;
}

static void expect_the_same_answers(void) {
    uint64_t digest = 0;
    REQUIRE_STATUS(load_parts(&digest), WEND_OK);
    ck_assert_uint_eq(digest, sound_digest);
}

static void* payload(const char* tag) {
    return parts.payloads[find_part(&parts, tag)];
}

static wendi_section* add_part(uint32_t tag, uint32_t bytes) {
    uint32_t index = parts.header.section_count++;
    parts.payloads[index] = test_allocate(bytes);
    parts.sections[index] = (wendi_section){.tag = tag, .version = 1, .decoded_bytes = bytes};
    return &parts.sections[index];
}

START_TEST(every_truncation_is_refused) {
    uint64_t digest = 0;
    for (size_t size = 0; size < scene.blob.size; size++)
        REQUIRE_STATUS(load_and_query((test_blob){scene.blob.bytes, size}, &digest, &error),
                       WEND_TRUNCATED_BLOB);
}
END_TEST

// zstd ignores a few bits, so a flip may also leave the level as it was.
START_TEST(a_flipped_byte_is_refused_or_changes_nothing) {
    for (size_t at = 0; at < scene.blob.size; at++) {
        uint8_t flip = _i ? 0xFF : (uint8_t)(1U << at % 8);
        uint64_t digest = 0;
        scene.blob.bytes[at] ^= flip;
        wend_status status = load_and_query(scene.blob, &digest, &error);
        scene.blob.bytes[at] ^= flip;
        bool is_harmless =
            status == WEND_OK && at >= parts.sections[0].offset && digest == sound_digest;
        REQUIRE(is_harmless || (status >= WEND_TRUNCATED_BLOB && status <= WEND_UNSUPPORTED_BLOB),
                "a flip of byte %zu gives %s", at, wend_status_name(status));
    }
}
END_TEST

static void mutate(uint8_t* bytes, uint32_t size, uint64_t* seed) {
    static const uint32_t words[] = {0, 1, 0xFFFF, UINT32_MAX, 0x7F800000, 0x7FC00000, 1U << 31};
    uint32_t at = wendi_random_below(seed, size), other = wendi_random_below(seed, size);
    switch (wendi_random_below(seed, 5)) {
    case 0: bytes[at] ^= (uint8_t)(1U << other % 8); break;
    case 1: bytes[at] = (uint8_t)wendi_random(seed); break;
    case 2: bytes[at] += other % 2 ? 1 : 255; break;
    case 3: bytes[at] = bytes[other]; break;
    default:
        if ((at | 3) < size) memcpy(bytes + (at & ~3U), &words[other % COUNT_OF(words)], 4);
    }
}

// Much of the judging is the sanitizers'.
static void check_mutations(uint8_t* bytes, size_t size, uint32_t rounds) {
    test_blob original = test_blob_copy(bytes, size);
    uint64_t seed = size, digest = 0;
    uint32_t changes = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i <= round % 3; i++) mutate(bytes, (uint32_t)size, &seed);
        wend_status status = load_parts(&digest);
        bool is_too_wide = status == WEND_BAD_ARGUMENT && strstr(error.message, "floats");
        REQUIRE(status == WEND_OK || status == WEND_CORRUPT_BLOB || is_too_wide, "round %u: %s",
                round, error.message);
        changes += memcmp(bytes, original.bytes, size) != 0;
        memcpy(bytes, original.bytes, size);
    }
    ck_assert_uint_gt(changes, rounds / 2);
    free(original.bytes);
}

START_TEST(whatever_loads_with_a_mutated_header_is_safe_to_query) {
    size_t skipped = offsetof(wendi_header, bounds_min);
    check_mutations((uint8_t*)&parts.header + skipped, sizeof parts.header - skipped, 150);
}
END_TEST

START_TEST(whatever_loads_from_mutated_voxels_is_safe_to_query) {
    ck_assert_uint_eq(parts.header.section_count, VOXEL_SECTIONS);
    check_mutations(parts.payloads[_i], parts.sections[_i].decoded_bytes, 150);
}
END_TEST

static void use_mesh(void) {
    test_blob blob = sample_mesh_blob();
    free_parts(&parts);
    parts = unpack(blob);
    free(blob.bytes);
}

START_TEST(whatever_loads_from_a_mutated_mesh_is_safe_to_query) {
    use_mesh();
    ck_assert_uint_eq(parts.header.section_count, MESH_SECTIONS);
    check_mutations(parts.payloads[_i], parts.sections[_i].decoded_bytes, 40);
}
END_TEST

START_TEST(malformed_solids_are_refused) {
    use_mesh();
    wendi_bvh_node* nodes = payload("FSNO");
    static const char* const causes[] = {"node",   "node",     "node", "shape",
                                         "vertex", "triangle", "box",  "instance"};
    switch (_i) {
    case 0: nodes[2].children[0] = wendi_child(WENDI_CHILD_NODE, 2); break;
    case 1: nodes[2].children[0] = wendi_child(WENDI_CHILD_TRIANGLES, 4 * 15 + 1); break;
    case 2: nodes[2].children[0] = wendi_child(WENDI_CHILD_INSTANCE, 1); break;
    case 3: ((wendi_solid_shape*)payload("FSSH"))->steps_per_voxel = 3; break;
    case 4: ((wendi_solid_vertex*)payload("FSVE"))->at[1] = NAN; break;
    case 5: ((wendi_solid_triangle*)payload("FSTR"))->others[1] = -1; break;
    case 6: ((wendi_solid_box*)payload("FSBO"))->low[2] = -INFINITY; break;
    default: ((wendi_instance*)payload("FSIN"))->shape = 0;
    }
    expect_refusal(&parts, WEND_CORRUPT_BLOB, causes[_i]);
}
END_TEST

// Each node leaves three more on a walk's stack, in the level and then in its prefab.
START_TEST(solids_may_be_only_as_deep_as_a_walk_can_go) {
    use_mesh();
    uint32_t count = 2 * (WENDI_MAX_BVH_DEPTH + (uint32_t)_i), part = find_part(&parts, "FSNO");
    wendi_bvh_node* nodes = calloc(count, sizeof *nodes);
    ck_assert_ptr_nonnull(nodes);
    for (uint32_t i = 0; i < 4 * count; i++) {
        uint32_t node = i / 4, slot = i % 4,
                 last = node + 2 < count ? wendi_child(WENDI_CHILD_NODE, node + 2)
                                         : WENDI_CHILD_INSTANCE;
        nodes[node].children[slot] = slot == 3 ? last : WENDI_CHILD_TRIANGLES;
        for (uint32_t axis = 0; axis < 3; axis++) nodes[node].bounds[1][axis][slot] = INT16_MAX;
    }
    free(parts.payloads[part]);
    parts.payloads[part] = (uint8_t*)nodes;
    parts.sections[part].decoded_bytes = count * (uint32_t)sizeof *nodes;
    uint64_t digest = 0;
    if (_i)
        expect_refusal(&parts, WEND_CORRUPT_BLOB, "node");
    else
        REQUIRE_STATUS(load_parts(&digest), WEND_OK);
}
END_TEST

START_TEST(an_index_past_its_array_is_refused) {
    uint32_t cluster_count = scene.baked.info.clusters;
    wendi_cluster* clusters = payload("FCLU");
    wendi_cluster_place* places = payload("FHUB");
    wendi_portal* portals = payload("FGAT");
    static const char* const causes[] = {"portal", "cluster", "cluster", "cluster", "octree"};
    switch (_i) {
    case 0: portals[0].target_and_axis[0] = (uint8_t)cluster_count; break;
    case 1: clusters[cluster_count].first_portal++; break;
    case 2: places[0].parent = cluster_count; break;
    case 3: places[0].hub[1] = WENDI_MAX_CLUSTER_SIDE; break;
    default: parts.sections[find_part(&parts, "FLEA")].decoded_bytes -= sizeof(uint64_t);
    }
    ck_assert_uint_lt(cluster_count, 256);
    expect_refusal(&parts, WEND_CORRUPT_BLOB, causes[_i]);
}
END_TEST

START_TEST(a_section_of_the_wrong_size_is_refused) {
    wendi_section* section = &parts.sections[_i];
    uint32_t whole = section->decoded_bytes;
    const wendi_section_type* type = wendi_section_types;
    while (type->tag != section->tag) type++;
    const uint32_t sizes[] = {0, whole - 1, whole - type->item_bytes};
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        section->decoded_bytes = sizes[i];
        expect_refusal(&parts, WEND_CORRUPT_BLOB, "");
    }
}
END_TEST

START_TEST(a_missing_or_repeated_section_is_refused) {
    wendi_section* leaves = &parts.sections[find_part(&parts, "FLEA")];
    wendi_section* twin = add_part(leaves->tag, leaves->decoded_bytes);
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "FLEA repeats");
    twin->tag = leaves->tag = WENDI_TAG('G', 'O', 'N', 'E');
    leaves->flags = 0;
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "incomplete");
}
END_TEST

START_TEST(a_unit_must_be_one_sane_number) {
    const double units[] = {0.01, 0, -1, NAN, 1e9, 1};
    add_part(WENDI_TAG('U', 'N', 'I', 'T'), _i == 5 ? 16 : 8);
    memcpy(payload("UNIT"), &units[_i], sizeof *units);
    REQUIRE_STATUS(load_parts(&(uint64_t){0}), _i == 0 ? WEND_OK : WEND_CORRUPT_BLOB);
}
END_TEST

START_TEST(an_unknown_section_is_skipped_unless_it_is_required) {
    expect_the_same_answers();
    wendi_section* added = add_part(WENDI_TAG('N', 'E', 'X', 'T'), 3 * WENDI_FRAME_BYTES + 5);
    expect_the_same_answers();
    added->flags = WENDI_SECTION_REQUIRED;
    expect_refusal(&parts, WEND_UNSUPPORTED_BLOB, "NEXT");
    added->tag = parts.sections[find_part(&parts, "FCLU")].tag;
    added->version = 2;
    expect_refusal(&parts, WEND_UNSUPPORTED_BLOB, "FCLU, version 2");
    added->flags = 0;
    expect_the_same_answers();
}
END_TEST

START_TEST(a_later_format_or_another_kind_of_file_is_named) {
    parts.header.format_version = 3;
    expect_refusal(&parts, WEND_UNSUPPORTED_BLOB, "format 3");
    parts.header.magic = WENDI_TAG('v', 'o', 'x', 'e');
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "not a Wend blob");
}
END_TEST

START_TEST(a_level_without_flight_data_says_so) {
    parts.header.section_count = 0;
    test_scene bare = test_scene_from_blob(test_grid_new(1, 1, 1), repack(&parts));
    ck_assert_uint_eq(bare.baked.info.flier_size_count, 0);
    test_query query = test_query_of(WEND_FLY_FAST, VEC3(1, 1, 1), VEC3(2, 2, 2));
    test_scene_expect(&bare, &query, WEND_NOT_BAKED);
    REQUIRE_STATUS(wend_fly_raycast(bare.baked.level, query.start, query.goal, NULL, NULL),
                   WEND_NOT_BAKED);
    test_scene_free(&bare);
}
END_TEST

static wend_status load_index(const blob_parts* index) {
    static _Alignas(WEND_ALIGNMENT) uint8_t block[1 << 20], scratch[1 << 20];
    test_blob blob = repack(index);
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob.bytes,
                         .blob_bytes = blob.size,
                         .level_block = block,
                         .level_bytes = sizeof block,
                         .scratch_block = scratch,
                         .scratch_bytes = sizeof scratch,
                         .flags = WEND_LOAD_NO_TILES};
    wend_level* level;
    wend_status status = wend_level_load(&def, &level, &error);
    if (status == WEND_OK) wend_level_unload(level);
    free(blob.bytes);
    return status;
}

// Of the walkers' tiling, and of the fliers'.
START_TEST(an_apron_far_wider_than_any_bake_is_refused) {
    test_blob world = test_finish_bake(estate_baker(&(estate){0}, 24, NULL));
    blob_parts index = unpack(world);
    REQUIRE_STATUS(load_index(&index), WEND_OK);
    wendi_tiling* tilings = (void*)index.payloads[find_part(&index, "WGRI")];
    ck_assert((tilings[_i].height == 0) == _i);
    tilings[_i].apron = 1000;
    REQUIRE_STATUS(load_index(&index), WEND_CORRUPT_BLOB);
    REQUIRE(strstr(error.message, "index is malformed"), "%s", error.message);
    free_parts(&index);
    free(world.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("damage");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_loop_test(tests, a_flipped_byte_is_refused_or_changes_nothing, 0, 2);
    tcase_add_test(tests, whatever_loads_with_a_mutated_header_is_safe_to_query);
    tcase_add_loop_test(tests, whatever_loads_from_mutated_voxels_is_safe_to_query, 0,
                        VOXEL_SECTIONS);
    tcase_add_loop_test(tests, whatever_loads_from_a_mutated_mesh_is_safe_to_query, 0,
                        MESH_SECTIONS);
    tcase_add_loop_test(tests, a_unit_must_be_one_sane_number, 0, 6);
    tcase_add_loop_test(tests, malformed_solids_are_refused, 0, 8);
    tcase_add_loop_test(tests, solids_may_be_only_as_deep_as_a_walk_can_go, 0, 2);
    tcase_add_loop_test(tests, an_index_past_its_array_is_refused, 0, 5);
    tcase_add_loop_test(tests, a_section_of_the_wrong_size_is_refused, 0, VOXEL_SECTIONS);
    tcase_add_test(tests, a_missing_or_repeated_section_is_refused);
    tcase_add_test(tests, an_unknown_section_is_skipped_unless_it_is_required);
    tcase_add_test(tests, a_later_format_or_another_kind_of_file_is_named);
    tcase_add_test(tests, a_level_without_flight_data_says_so);
    tcase_add_loop_test(tests, an_apron_far_wider_than_any_bake_is_refused, 0, 2);
    return suite;
}
