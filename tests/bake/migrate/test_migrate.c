// Release 1 baked building_sizes.wend from its building.obj, for fliers of radius 0.4 and 1.6, with
// voxels of 0.5.
#include "platform/os/file.h"
#include "platform/random.h"
#include "tests/support/geometry_oracle.h"
#include "tests/support/repack.h"
#include "tests/support/tool.h"
#include "tests/support/triangle_oracle.h"

#include <math.h>

#define LEVELS TESTS "/releases/v1/levels/"
#define SIZES TESTS "/bake/migrate/building_sizes.wend"

static test_blob read_blob(const char* path) {
    wendi_file file;
    REQUIRE_STATUS(wendi_file_read(path, &file, NULL), WEND_OK);
    return (test_blob){(uint8_t*)file.bytes, file.size};
}

static wend_status migrate(test_blob old, test_blob* migrated, wend_error* error) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    const void* blob;
    size_t bytes;
    wend_status status = wend_baker_migrate(baker, old.bytes, old.size, &blob, &bytes, error);
    REQUIRE((status == WEND_OK) == (blob != NULL), "%s", wend_status_name(status));
    if (blob) *migrated = test_blob_copy(blob, bytes);
    wend_baker_destroy(baker);
    return status;
}

START_TEST(the_runtime_names_the_step_and_the_tool_takes_it) {
    test_blob old = read_blob(LEVELS "field.wend");
    wend_level_needs needs = {.struct_size = sizeof needs};
    wend_error error;
    REQUIRE_STATUS(wend_level_measure(old.bytes, old.size, &needs, &error), WEND_UNSUPPORTED_BLOB);
    ASSERT_CONTAINS(error.message, "wend migrate");
    save_bytes("old.wend", old.bytes, old.size);
    run_tool(0, "migrate old.wend -o new.wend --json");
    ck_assert(json_is_true(result("changed")));
    run_tool(0, "migrate new.wend -o again.wend --json");
    ck_assert(json_is_false(result("changed")) && files_are_equal("new.wend", "again.wend"));

    // A level of voxels loses nothing.
    test_blob map = read_blob(LEVELS "field.3dmap");
    save_bytes("field.3dmap", map.bytes, map.size);
    run_tool(0, "bake field.3dmap --radius 1 -o fresh.wend");
    ck_assert(files_are_equal("new.wend", "fresh.wend"));

    save_bytes("cut.wend", old.bytes, old.size - 1);
    run_tool(1, "migrate cut.wend -o new.wend");
    ASSERT_CONTAINS(tool_errors, "cut.wend");
    ck_assert(files_are_equal("new.wend", "fresh.wend"));
    run_tool(2, "migrate old.wend -o old.wend");
    free(map.bytes);
    free(old.bytes);
}
END_TEST

START_TEST(the_ground_is_kept_to_the_byte) {
    test_blob old = read_blob(LEVELS "building.wend"), migrated;
    REQUIRE_STATUS(migrate(old, &migrated, NULL), WEND_OK);
    blob_parts before = unpack(old), after = unpack(migrated);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < before.header.section_count; i++) {
        const wendi_section* section = &before.sections[i];
        if ((char)section->tag == 'F') continue;
        uint32_t same = find_part(&after, wendi_spell_tag(section->tag).letters);
        REQUIRE(after.sections[same].decoded_bytes == section->decoded_bytes &&
                    memcmp(after.payloads[same], before.payloads[i], section->decoded_bytes) == 0,
                "section %u differs", i);
        kept++;
    }
    ck_assert_uint_gt(kept, 10);
    free_parts(&before);
    free_parts(&after);
    free(migrated.bytes);
    free(old.bytes);
}
END_TEST

// What migrates must load and be safe to query.
START_TEST(damage_is_refused_or_harmless) {
    static const char* const tags[] = {"FGRD", "FSIZ", "FBRA", "FLEA", "FFAC"};
    test_blob old = read_blob(SIZES);
    blob_parts parts = unpack(old);
    uint64_t seed = (uint64_t)_i, digest = 0;
    uint32_t index;
    do index = wendi_random_below(&seed, parts.header.section_count);
    while (memcmp(&parts.sections[index].tag, tags[_i % COUNT_OF(tags)], 4) != 0);
    wendi_section* section = &parts.sections[index];
    if (_i % 3 == 0)
        section->index ^= 4;
    else if (_i % 3 == 1)
        section->decoded_bytes--;
    else
        parts.payloads[index][wendi_random_below(&seed, section->decoded_bytes)] ^= 0x41;
    test_blob damaged = repack_stored(&parts), migrated;
    wend_error error = {0};
    wend_status status = migrate(damaged, &migrated, &error);
    if (status == WEND_OK) {
        REQUIRE(_i % 3 != 1, "a cut section passed");
        REQUIRE_STATUS(load_and_query(migrated, &digest, &error), WEND_OK);
        free(migrated.bytes);
    } else {
        REQUIRE(status == WEND_CORRUPT_BLOB && error.message[0], "%s", wend_status_name(status));
    }
    free_parts(&parts);
    free(damaged.bytes);
    free(old.bytes);
}
END_TEST

enum { MOST_TRIANGLES = 2048 };

typedef struct building {
    wendi_baked_level baked;
    test_triangle triangles[MOST_TRIANGLES];
    size_t count;
} building;

static building* open_building(void) {
    static test_point vertices[MOST_TRIANGLES];
    building* level = test_allocate(sizeof *level);
    REQUIRE_STATUS(wendi_baked_level_read(SIZES, &level->baked, NULL), WEND_OK);
    size_t vertex_count = 0;
    for (char* at = (char*)contents(LEVELS "building.obj"); *at; at = strchr(at, '\n') + 1) {
        char kind = *at;
        for (int32_t i = 0; i < 3 && (kind == 'v' || kind == 'f'); i++) {
            double value = strtod(at + 1, &at);
            if (kind == 'v') vertices[vertex_count].at[i] = value;
            if (kind == 'f')
                level->triangles[level->count].corners[i] = vertices[(size_t)value - 1];
        }
        vertex_count += kind == 'v';
        level->count += kind == 'f';
    }
    ck_assert_uint_gt(level->count, 500);
    return level;
}

static void close_building(building* level) {
    wendi_baked_level_free(&level->baked);
    free(level);
}

static double clearance(const building* level, wend_vec3 a, wend_vec3 b, double limit) {
    return oracle_segment_to_triangles((test_point){{a.x, a.y, a.z}}, (test_point){{b.x, b.y, b.z}},
                                       level->triangles, level->count, limit);
}

static wend_vec3 place_with_room(const building* level, double room, uint64_t* seed) {
    wend_vec3 low = level->baked.info.bounds_min, high = level->baked.info.bounds_max, place;
    do {
        place.x = low.x + (high.x - low.x) * wendi_random_unit(seed);
        place.y = low.y + (high.y - low.y) * wendi_random_unit(seed);
        place.z = low.z + (high.z - low.z) * wendi_random_unit(seed);
    } while (clearance(level, place, place, room) < room);
    return place;
}

START_TEST(fliers_of_any_radius_keep_clear_of_the_lost_triangles) {
    static const float radii[] = {0, 0.1F, 0.3F, 0.4F, 0.7F, 0.95F, 1.2F, 1.6F, 2};
    building* level = open_building();
    test_flier flier = test_flier_new(TEST_AMPLE_NODES, TEST_AMPLE_POINTS);
    uint64_t seed = (uint64_t)_i;
    int32_t solved = 0;
    for (int32_t i = 0; i < 24; i++) {
        wend_vec3 start = place_with_room(level, radii[_i] + 0.9, &seed);
        test_query query = test_query_of(i % 2 ? i / 2 % TEST_METHODS : WEND_FLY_FAST, start,
                                         place_with_room(level, radii[_i] + 0.9, &seed));
        query.options.radius = radii[_i];
        wend_status status = test_flier_find(&flier, level->baked.level, &query);
        REQUIRE_OF(&query,
                   status == wend_fly_reachable(level->baked.level, NULL, start, query.goal,
                                                &query.options),
                   "only the path is %s", wend_status_name(status));
        solved += status == WEND_OK;
        for (uint32_t k = 1; status == WEND_OK && k < flier.path.point_count; k++) {
            const wend_vec3* leg = &flier.path.points[k - 1];
            REQUIRE_OF(&query,
                       clearance(level, leg[0], leg[1], 9) > radii[_i] &&
                           wend_fly_raycast(level->baked.level, leg[0], leg[1], &query.options,
                                            NULL) == WEND_OK,
                       "leg %u is not clear", k);
        }
    }
    ck_assert_int_gt(solved, 0);
    test_flier_free(&flier);
    close_building(level);
}
END_TEST

// These points lie in a floor's own voxels, where only its facet tells the sides apart. A
// stair's treads are too small for that, and are left out.
START_TEST(a_point_over_a_floor_stays_over_it) {
    building* level = open_building();
    int32_t tried = 0;
    for (size_t k = 0; k < 4 * level->count; k++) {
        const test_triangle* floor = &level->triangles[k / 4];
        test_point middle =
            oracle_between(oracle_between(floor->corners[0], floor->corners[1], 0.5),
                           floor->corners[2], 0.2 + 0.15 * (double)(k % 4));
        wend_vec3 over = {(float)middle.at[0], (float)middle.at[1] + 0.01F, (float)middle.at[2]};
        wend_vec3 head = {over.x, over.y + 1.2F, over.z}, moved;
        if (fabs(floor->corners[0].at[1] - middle.at[1]) +
                    fabs(floor->corners[1].at[1] - middle.at[1]) >
                1e-6 ||
            oracle_distance(floor->corners[0], floor->corners[1]) < 3 ||
            clearance(level, head, head, 1) < 1 || clearance(level, over, head, 1) < 0.005 ||
            wend_fly_nearest_free(level->baked.level, over, 2, NULL, &moved) != WEND_OK)
            continue;
        REQUIRE(clearance(level, over, moved, 1) > 0, VEC3_FORMAT " went through a surface",
                VEC3_PARTS(over));
        tried++;
    }
    ck_assert_int_gt(tried, 10);
    close_building(level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("migration");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, the_runtime_names_the_step_and_the_tool_takes_it);
    tcase_add_test(tests, the_ground_is_kept_to_the_byte);
    tcase_add_loop_test(tests, damage_is_refused_or_harmless, 0, 30);
    tcase_add_loop_test(tests, fliers_of_any_radius_keep_clear_of_the_lost_triangles, 0, 9);
    tcase_add_test(tests, a_point_over_a_floor_stays_over_it);
    return suite;
}
