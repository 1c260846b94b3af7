// Whatever loads from mutated ground sections is safe to query. Much of the judging is the
// sanitizers'.
#include "platform/random.h"
#include "runtime/format/ground/ground.h"
#include "runtime/format/section_types.h"
#include "tests/support/repack.h"
#include "tests/support/source_triangles.h"

static const char* const tags[] = {"GRND", "GVER", "GTRI", "GCEL", "GCTR", "GPTR",
                                   "GPLA", "GPHO", "GPPA", "GMPA", "GMEN", "GMAR",
                                   "GLCO", "GLST", "GLEA", "GMSU", "GLNK"};

// The last ones may have any number of items.
enum { OPTIONAL_TAGS = 2 };

static blob_parts parts;

static void set_up(void) {
    static triangle_soup soup;
    soup.count = 0;
    soup_add_spiral(&soup);
    soup_add_rectangle(&soup, -6, -6, 12, 12, -2);
    wend_link_def link = {
        .struct_size = sizeof link, .id = 1, .from = {-5, -2, 0}, .to = {3, 0, 0.2}};
    wend_region_def mud = {.struct_size = sizeof mud,
                           .point_count = 3,
                           .points = (const double[]){-3, -3, 3, -2, 0, 3},
                           .min_height = -3,
                           .max_height = 1,
                           .cost = 4};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_set_ground(&soup, baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_add_to_baker(&soup, baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_region(baker, &mud, NULL), WEND_OK);
    test_blob blob = test_finish_bake(baker);
    parts = unpack(blob);
    free(blob.bytes);
}

static void tear_down(void) {
    free_parts(&parts);
}

static void query_ways(const wend_level* level, wend_vec3 from, wend_vec3 to, uint64_t seed) {
    wend_walk_context_def def = {.struct_size = sizeof def, .max_nodes = 256};
    size_t bytes = wend_walk_context_size(&def);
    void* block = test_allocate(bytes);
    wend_walk_context* context = NULL;
    REQUIRE_STATUS(wend_walk_context_init(&def, block, bytes, &context, NULL), WEND_OK);
    wend_walk_options options = {.struct_size = sizeof options,
                                 .method = wendi_random_below(&seed, 2),
                                 .flags = wendi_random_below(&seed, 2),
                                 .radius = 0.4F * (float)wendi_random_below(&seed, 3),
                                 .clearance = (float)wendi_random_below(&seed, 2),
                                 .snap = 1};
    wend_vec3 points[64];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 64, .points = points};
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_floor_point found = {.struct_size = sizeof found};
    const wend_status statuses[] = {
        wend_walk_find_path(level, context, from, to, &options, &path),
        wend_walk_reachable(level, context, from, to, &options),
        wend_walk_clearance(level, from, INFINITY, &options, &hit),
        wend_walk_raycast(level, from, to, &options, &hit),
        wend_walk_move(level, from, to, &options, &hit),
        wend_walk_random_point(level, from, 5, &options, &seed, &found)};
    for (int32_t i = 0; i < COUNT_OF(statuses); i++)
        REQUIRE(statuses[i] != WEND_PENDING && statuses[i] <= WEND_OUT_OF_POINTS,
                "query %d gives %s", i, wend_status_name(statuses[i]));
    free(block);
}

static void query_floors(test_blob blob, uint64_t seed) {
    floors* level = test_allocate(sizeof *level);
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &level->baked, NULL), WEND_OK);
    wend_vec3 last = {0, -2, 0};
    for (uint32_t i = 0; i < 24; i++) {
        float x = 16 * wendi_random_unit(&seed) - 8, z = 16 * wendi_random_unit(&seed) - 8;
        wend_floor_point found = {.struct_size = sizeof found};
        wend_status status = (i % 2 ? wend_walk_floor_below : wend_walk_nearest_floor)(
            level->baked.level, VEC3(x, (float)(i % 9), z), i % 3 ? INFINITY : 1, &found);
        REQUIRE(status == WEND_NOT_FOUND ||
                    (status == WEND_OK && found.layer < level->baked.info.layers),
                "a query gives %s", wend_status_name(status));
        if (status != WEND_OK || i % 3 == 0) continue;
        query_ways(level->baked.level, last, found.point, seed);
        last = found.point;
    }
    floors_draw(level);
    floors_free(level);
}

// Ground data is all indices and coordinates, so whole words reach further than flipped bytes.
static uint32_t damaged(uint32_t word, uint32_t other, uint64_t* seed) {
    const uint32_t choices[] = {word + 1,
                                word - 1,
                                other,
                                0,
                                UINT32_MAX,
                                1U << 24,
                                word ^ 1U << wendi_random_below(seed, 32)};
    return choices[wendi_random_below(seed, COUNT_OF(choices))];
}

START_TEST(whatever_loads_is_safe_to_query) {
    uint32_t part = find_part(&parts, tags[_i]), count = parts.sections[part].decoded_bytes / 4;
    uint32_t* words = (uint32_t*)parts.payloads[part];
    uint32_t loaded = 0, refused = 0;
    for (uint64_t round = 0, seed = count; round < 200; round++) {
        uint32_t at = wendi_random_below(&seed, count), kept = words[at];
        uint32_t other = words[wendi_random_below(&seed, count)];
        words[at] = damaged(kept, other, &seed);
        test_blob blob = repack(&parts);
        words[at] = kept;
        uint64_t digest = 0;
        wend_error error = {0};
        wend_status status = load_and_query(blob, &digest, &error);
        REQUIRE(status == WEND_OK || status == WEND_CORRUPT_BLOB, "word %u: %s", at, error.message);
        ++*(status == WEND_OK ? &loaded : &refused);
        if (status == WEND_OK) query_floors(blob, seed);
        free(blob.bytes);
    }
    // Any landmark distance is valid, and a triangle of one patch has no other entry.
    ck_assert(loaded > 0 || part == find_part(&parts, "GMEN"));
    ck_assert(refused > 0 || part == find_part(&parts, "GPLA"));
}
END_TEST

START_TEST(a_short_or_missing_section_is_refused) {
    wendi_section* section = &parts.sections[find_part(&parts, tags[_i])];
    const wendi_section_type* type = wendi_section_types;
    while (type->tag != section->tag) type++;
    section->decoded_bytes -=
        wendi_item_bytes((uint32_t)(type - wendi_section_types), section->version);
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "");
    // A level can do without those.
    if (_i == 0 || !strcmp(tags[_i], "GPLA") || !strcmp(tags[_i], "GLEA")) return;
    section->tag = WENDI_TAG('G', 'O', 'N', 'E');
    section->flags = 0;
    expect_refusal(&parts, WEND_CORRUPT_BLOB, "");
}
END_TEST

START_TEST(an_index_past_its_array_is_refused) {
    uint16_t* first = (uint16_t*)parts.payloads[find_part(&parts, "GTRI")];
    uint16_t* indices[] = {first, first + 3, first + 6,
                           (uint16_t*)parts.payloads[find_part(&parts, "GCEL")],
                           (uint16_t*)parts.payloads[find_part(&parts, "GCTR")]};
    *indices[_i] = 1U << 14;
    expect_refusal(&parts, WEND_CORRUPT_BLOB, _i < 3 ? "triangle" : "grid");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ground damage");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, whatever_loads_is_safe_to_query, 0, COUNT_OF(tags));
    tcase_add_loop_test(tests, a_short_or_missing_section_is_refused, 0,
                        COUNT_OF(tags) - OPTIONAL_TAGS);
    tcase_add_loop_test(tests, an_index_past_its_array_is_refused, 0, 5);
    return suite;
}
