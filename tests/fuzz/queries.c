#include "tests/fuzz/queries.h"

#include <math.h>

enum { POINTS = 96, TILES = 4 };

wend_vec3 fuzz_place(fuzz_visit* visit) {
    wend_vec3 low = visit->info.bounds_min, high = visit->info.bounds_max;
    float parts[3];
    bool is_on_lattice = fuzz_below(&visit->random, 8) == 0;
    for (size_t axis = 0; axis < 3; axis++)
        parts[axis] = is_on_lattice ? (float)fuzz_below(&visit->random, 10) / 8
                                    : wendi_random_unit(&visit->random);
    return (wend_vec3){low.x + parts[0] * (high.x - low.x), low.y + parts[1] * (high.y - low.y),
                       low.z + parts[2] * (high.z - low.z)};
}

float fuzz_length(fuzz_visit* visit, float most) {
    if (fuzz_below(&visit->random, 4) == 0) return 0;
    return wendi_random_unit(&visit->random) * most * visit->scale;
}

void fuzz_check_status(const fuzz_visit* visit, wend_status status) {
    FUZZ_REQUIRE(status <= WEND_NOT_BAKED || status == WEND_NOT_LOADED ||
                     (status == WEND_CORRUPT_BLOB && !visit->is_sound),
                 "a query gives %s", wend_status_name(status));
}

bool fuzz_has_path(const fuzz_visit* visit, wend_status status, const wend_path* path) {
    fuzz_check_status(visit, status);
    wend_tile_info tile = {.struct_size = sizeof tile};
    for (uint32_t i = 0; status == WEND_NOT_LOADED && i < path->tile_count; i++)
        FUZZ_REQUIRE(wend_world_get_tile(visit->level, path->tiles[i], &tile) == WEND_OK,
                     "a path names tile %u", path->tiles[i]);
    bool stops_short = status == WEND_NOT_LOADED && path->point_count > 0;
    if (status != WEND_OK && status != WEND_PARTIAL && !stops_short) return false;
    FUZZ_REQUIRE(path->point_count > 0 && path->point_count <= path->point_capacity,
                 "a path has %u points", path->point_count);
    for (const wend_vec3* at = path->points; at < path->points + path->point_count; at++)
        FUZZ_REQUIRE(isfinite(at->x) && isfinite(at->y) && isfinite(at->z),
                     "a path's point is not finite");
    return true;
}

static void check_shape(const wend_shape* shape, void* user) {
    (void)user;
    FUZZ_REQUIRE(shape->point_count >= 1 && shape->point_count <= 4, "a shape is malformed");
}

static void draw(fuzz_visit* visit) {
    wend_draw_def def = {.struct_size = sizeof def,
                         .kinds = (uint32_t)wendi_random(&visit->random),
                         .draw = check_shape,
                         .radius = visit->info.flier_radii[fuzz_below(&visit->random, 2)],
                         .overlay = visit->overlay};
    if (fuzz_below(&visit->random, 2)) {
        def.view_min = visit->info.bounds_min;
        def.view_max = fuzz_place(visit);
    }
    fuzz_check_status(visit, wend_level_draw(visit->level, &def));
}

static wend_path new_path(void) {
    return (wend_path){.struct_size = sizeof(wend_path),
                       .point_capacity = POINTS,
                       .points = test_allocate(POINTS * sizeof(wend_vec3)),
                       .details = test_allocate(POINTS * sizeof(wend_point_detail)),
                       .tiles = test_allocate(TILES * sizeof(uint32_t)),
                       .tile_capacity = TILES};
}

static void free_path(wend_path* path) {
    free(path->points);
    free(path->details);
    free(path->tiles);
}

static void query(wend_level* level, const wend_load_def* load, uint64_t random, bool is_sound) {
    fuzz_visit visit = {.level = level,
                        .blob = load->blob,
                        .blob_bytes = load->blob_bytes,
                        .scratch = load->scratch_block,
                        .scratch_bytes = load->scratch_bytes,
                        .info.struct_size = sizeof visit.info,
                        .filter.struct_size = sizeof visit.filter,
                        .random = random,
                        .is_sound = is_sound,
                        .path = new_path(),
                        .second_path = new_path()};
    FUZZ_REQUIRE(wend_level_get_info(level, &visit.info) == WEND_OK, "the level has no info");
    wend_vec3 low = visit.info.bounds_min, high = visit.info.bounds_max;
    visit.scale = fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z)) / 10;
    if (fuzz_below(&visit.random, 4) == 0) {
        visit.filter.closed_areas = fuzz_below(&visit.random, 8);
        visit.filter.costs[fuzz_below(&visit.random, 3)] = 9;
    }
    wend_overlay_def pools = {sizeof pools, 4, 2, .max_volumes = 4, .max_influences = 4};
    if (fuzz_below(&visit.random, 4) == 0) pools.max_region_triangles = 12;
    if (fuzz_below(&visit.random, 3) == 0)
        fuzz_check_status(&visit,
                          wend_host_create_overlay(NULL, level, &pools, &visit.overlay, NULL));
    fuzz_stream(&visit, 24);
    if (visit.info.flier_size_count) fuzz_fly(&visit);
    if (visit.info.floor_triangles) fuzz_walk(&visit);
    if (fuzz_below(&visit.random, 8) == 0) draw(&visit);
    wend_host_destroy(visit.overlay);
    free_path(&visit.path);
    free_path(&visit.second_path);
}

bool fuzz_load_and_query(const uint8_t* blob, size_t size, uint64_t random, bool is_sound) {
    wend_error error = {0};
    wend_level_needs needs = {.struct_size = sizeof needs};
    if (!fuzz_succeeded(wend_level_measure(blob, size, &needs, &error), &error)) return false;
    bool streams = needs.level_bytes > needs.index_bytes && fuzz_below(&random, 2);
    if (streams)
        needs.level_bytes = needs.index_bytes + (needs.level_bytes - needs.index_bytes) *
                                                    (1 + fuzz_below(&random, 8)) / 4;
    wend_load_def def = {.struct_size = sizeof def,
                         .flags = streams ? WEND_LOAD_NO_TILES : 0,
                         .work_slice = fuzz_below(&random, 8) ? 0 : 200,
                         .blob = blob,
                         .blob_bytes = size,
                         .level_block = malloc(needs.level_bytes),
                         .level_bytes = needs.level_bytes,
                         .scratch_block = malloc(needs.scratch_bytes),
                         .scratch_bytes = needs.scratch_bytes};
    memcpy(def.origin, needs.origin, sizeof def.origin);
    wend_level* level = NULL;
    wend_status status = wend_level_load(&def, &level, &error);
    while (status == WEND_PENDING)
        status = wend_level_resume(def.scratch_block, def.work_slice, &level, &error);
    if (!streams) {
        free(def.scratch_block);
        def.scratch_block = NULL;
    }
    if (fuzz_succeeded(status, &error)) query(level, &def, random, is_sound);
    free(def.scratch_block);
    free(def.level_block);
    return status == WEND_OK;
}

bool fuzz_query_baked(test_blob blob, uint64_t random) {
    if (!blob.bytes) return false;
    FUZZ_REQUIRE(fuzz_load_and_query(blob.bytes, blob.size, random, true), "a bake does not load");
    free(blob.bytes);
    return true;
}
