#include "tests/support/sky.h"

#include <math.h>

test_sky test_sky_new(test_grid grid, float radius) {
    return test_sky_upright(grid, radius, 1);
}

test_sky test_sky_upright(test_grid grid, float radius, int32_t up_axis) {
    size_t count = 0;
    wend_voxel* voxels = test_grid_list(&grid, &count);
    wend_grid_def def = test_grid_def(&grid);
    wend_baker* baker = NULL;
    wend_baker_def settings = {.struct_size = sizeof settings, .up_axis = (uint32_t)up_axis};
    REQUIRE_STATUS(wend_baker_create(&settings, &baker, NULL), WEND_OK);
    wend_flight_def flight = {.struct_size = sizeof flight, .radii = &radius, .radius_count = 1};
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_grid(baker, &def, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_voxels(baker, voxels, count, NULL), WEND_OK);
    free(voxels);
    test_sky sky = {.scene = test_scene_from_blob(grid, test_finish_bake(baker)), .radius = radius};
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_volumes = SKY_VOLUMES};
    size_t bytes = wend_overlay_size(sky.scene.baked.level, &pools);
    sky.block = test_allocate(bytes);
    REQUIRE_STATUS(
        wend_overlay_init(sky.scene.baked.level, &pools, sky.block, bytes, &sky.overlay, NULL),
        WEND_OK);
    return sky;
}

void test_sky_free(test_sky* sky) {
    free(sky->block);
    test_scene_free(&sky->scene);
}

void test_sky_set(test_sky* sky, int32_t index, wend_volume_def def) {
    const wend_level* level = sky->scene.baked.level;
    def.struct_size = sizeof def;
    sky->volumes[index] = def;
    wend_handle* handle = &sky->handles[index];
    REQUIRE_STATUS(index == sky->count
                       ? wend_overlay_add_volume(level, sky->overlay, &def, handle, NULL)
                       : wend_overlay_move_volume(level, sky->overlay, *handle, &def, NULL),
                   WEND_OK);
    sky->count += index == sky->count;
}

void test_sky_remove(test_sky* sky, int32_t index) {
    REQUIRE_STATUS(
        wend_overlay_remove(sky->scene.baked.level, sky->overlay, sky->handles[index], NULL),
        WEND_OK);
    sky->count--;
    sky->volumes[index] = sky->volumes[sky->count];
    sky->handles[index] = sky->handles[sky->count];
}

test_query test_sky_query(const test_sky* sky, wend_vec3 start, wend_vec3 goal) {
    test_query query = test_query_of(WEND_FLY_FAST, start, goal);
    query.options.overlay = sky->overlay;
    query.options.radius = sky->radius;
    return query;
}

double test_sky_gap(const test_sky* sky, wend_vec3 from, wend_vec3 to) {
    double gap = INFINITY;
    for (int32_t i = 0; i < sky->count; i++)
        if (sky->volumes[i].effect <= WEND_VOLUME_KEEP_OUT)
            gap = fmin(gap, oracle_volume_gap(&sky->volumes[i], from, to));
    return gap;
}

wend_status test_sky_fly(test_sky* sky, const test_query* query) {
    wend_status status = test_scene_fly(&sky->scene, query);
    const wend_path* path = &sky->scene.flier.path;
    if (status != WEND_OK && status != WEND_PARTIAL) return status;
    for (uint32_t i = 1; i < path->point_count; i++) {
        double gap = test_sky_gap(sky, path->points[i - 1], path->points[i]);
        REQUIRE_OF(query, gap > query->options.radius, "segment %u is %g from a volume", i, gap);
    }
    REQUIRE_STATUS(wend_fly_check_path(sky->scene.baked.level, path, 0, &query->options, NULL),
                   WEND_OK);
    return status;
}
