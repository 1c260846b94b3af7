// Voxel maps, level files and files of rows. An input's first byte chooses what is done with the
// rest, which is the file.
#include "bake/import/trips.h"
#include "bake/import/voxel_map.h"
#include "bake/viewer/content.h"
#include "tests/fuzz/baking.h"
#include "tests/fuzz/queries.h"

static void take_wide(fuzz_seed_fn* take, uint8_t kind, const char* text, size_t width,
                      size_t place) {
    size_t size = 1 + width * strlen(text);
    uint8_t* bytes = test_allocate(size);
    bytes[0] = kind;
    for (size_t i = 0; text[i]; i++) bytes[1 + width * i + place] = (uint8_t)text[i];
    take(bytes, size);
    free(bytes);
}

// Most of the time goes to reading: only small maps are baked, and only for one first byte.
enum { BAKED = 'b', MOST_BAKED_SIDE = 80 };

static bool run_map(const uint8_t* bytes, size_t size) {
    if (size == 0) return false;
    fuzz_save("input.3dmap", bytes + 1, size - 1);
    wendi_voxel_map map;
    wend_error error = {0};
    if (!fuzz_succeeded(wendi_voxel_map_read("input.3dmap", &map, &error), &error)) return false;
    const uint32_t* counts = map.grid.voxel_counts;
    for (const wend_voxel* at = map.voxels; map.voxels && at < map.voxels + map.voxel_count; at++)
        FUZZ_REQUIRE(at->x < counts[0] && at->y < counts[1] && at->z < counts[2],
                     "a voxel lies outside the map");
    bool is_baked = bytes[0] == BAKED && counts[0] + counts[1] + counts[2] <= 3 * MOST_BAKED_SIDE;
    wendi_voxel_map_free(&map);
    return !is_baked || fuzz_query_baked(fuzz_bake_file("input.3dmap"), size);
}

static void make_maps(fuzz_seed_fn* take) {
    static const char plain[] = "voxel 9 4 17\n0 0 0\n8 3 16\n4 1 7\n4 2 8\n";
    fuzz_take_text(take, BAKED, plain);
    fuzz_take_text(take, BAKED, "rev_voxel 12 2 2\n7 0 0\n8 0 0\n8 1 0\n9 1 1\n");
    fuzz_take_text(take, 0, "\xEF\xBB\xBFVOXEL\t8192 1 2\r\n\r\n+7 0.0\xC2\xA0 0.1E1\r007 0 0");
    take_wide(take, 0, plain, 2, 0);
    take_wide(take, 0, plain, 4, 3);
}

const fuzz_target fuzz_map = {"map", run_map, make_maps, fuzz_mutate_text, 70};

static bool run_level(const uint8_t* bytes, size_t size) {
    if (size == 0) return false;
    fuzz_save_parts();
    fuzz_save_confined("input.json", bytes + 1, size - 1);
    return fuzz_query_baked(fuzz_bake_file("input.json"), bytes[0]);
}

static void make_levels(fuzz_seed_fn* take) {
    for (size_t i = 0; i < FUZZ_LEVEL_COUNT; i++) {
        fuzz_save_level("seed.json", fuzz_levels[i]);
        fuzz_take_file(take, (uint8_t)i, "seed.json");
    }
}

const fuzz_target fuzz_level = {"level", run_level, make_levels, fuzz_mutate_text, 40};

enum { VOXEL_SCENARIO, WALK_SCENARIO, PATHS, TRACE, ROW_KINDS };

static wend_status read_scenario(bool is_of_voxels, const wendi_baked_level* baked,
                                 wend_error* error) {
    wendi_scenario scenario = {0};
    wendi_trips trips = {0};
    wend_status status = is_of_voxels ? wendi_scenario_read("input.3dscen", &scenario, error)
                                      : wendi_trips_read("input.3dscen", baked, &trips, error);
    if (status == WEND_OK && is_of_voxels)
        status = wendi_trips_of_voxels(&scenario, &baked->info, &trips, error);
    for (size_t i = 0; status == WEND_OK && i < trips.count && i < 2; i++) {
        wend_fly_reachable(baked->level, NULL, trips.items[i].start, trips.items[i].goal, NULL);
        wend_walk_reachable(baked->level, NULL, trips.items[i].start, trips.items[i].goal, NULL);
    }
    wendi_scenario_free(&scenario);
    free(trips.items);
    return status;
}

static wend_status read_for_page(bool is_paths, const wendi_baked_level* baked, wend_error* error) {
    json_t* content = json_object();
    wendi_page_lattice lattice = wendi_lattice_of(baked);
    size_t count = 0;
    wend_status status =
        is_paths ? wendi_content_add_paths(content, "input.3dscen", baked, &count, error)
                 : wendi_content_add_trace(content, "input.3dscen", &lattice, NULL, &count, error);
    json_decref(content);
    return status;
}

static bool run_rows(const uint8_t* bytes, size_t size) {
    static wendi_baked_level baked;
    if (!baked.level) {
        test_blob blob = fuzz_level_blob(2);
        FUZZ_REQUIRE(wendi_baked_level_load(blob.bytes, blob.size, &baked, NULL) == WEND_OK,
                     "the level does not load");
        free(blob.bytes);
    }
    if (size == 0) return false;
    fuzz_save("input.3dscen", bytes + 1, size - 1);
    wend_error error = {0};
    uint32_t kind = bytes[0] % ROW_KINDS;
    return fuzz_succeeded(kind < PATHS ? read_scenario(kind == VOXEL_SCENARIO, &baked, &error)
                                       : read_for_page(kind == PATHS, &baked, &error),
                          &error);
}

static void make_rows(fuzz_seed_fn* take) {
    static const char voxels[] = "version 1\na.3dmap\n0 0 0 3 1 2 4.82842712 1.2\n1 1 1 9 9 9 -1 0";
    fuzz_take_text(take, VOXEL_SCENARIO, voxels);
    take_wide(take, VOXEL_SCENARIO, voxels, 2, 1);
    fuzz_take_text(take, VOXEL_SCENARIO, "VERSION 2\r\na b\r\n\r\n0\t0 0 3 1 2 0.4E1 1 7\r\n");
    fuzz_take_text(take, WALK_SCENARIO, "version 1\na.obj\n0.5 0 3 3.25 3 1 1.5e1 1\n");
    fuzz_take_text(take, PATHS, "0.5 0 3 3 0 3 6 0.75 3.5\nnone\n1 3 1 3 3 3\n");
    fuzz_take_text(take, TRACE, "step,agent,x,y,z\n0,0,1,0,1\n0,1,2,0,1\n1,0,1.5,0,1\n1,1,2,0,2\n");
    fuzz_take_text(take, TRACE,
                   "A walk\n\"Agent\";z;y;x;note;step\n3;\"1\";0;1;\"a;b\";7\n;;;;;\n");
}

const fuzz_target fuzz_rows = {"rows", run_rows, make_rows, fuzz_mutate_text, 70};
