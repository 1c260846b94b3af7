// The first and the shortest rows of each benchmark map in WEND_SHARED_DIR, with the default
// limits.
#include "bake/import/scenario.h"
#include "bake/import/voxel_map.h"
#include "tests/support/scene.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// How many rows each method answers.
static const size_t row_counts[TEST_METHODS] = {
    [WEND_FLY_FAST] = 100, [WEND_FLY_OCTREE] = 5, [WEND_FLY_THETA] = 5, [WEND_FLY_GRID] = 1};

// On a short row a few voxels are much of the length, so `fast` answers many more of those.
enum { SHORT_ROW_VOXELS = 36, SHORT_ROWS = 600 };

static glob_t maps;

static test_scene read_scene(const char* path) {
    wendi_voxel_map map;
    wend_error error;
    REQUIRE(wendi_voxel_map_read(path, &map, &error) == WEND_OK, "%s", error.message);
    const uint32_t* counts = map.grid.voxel_counts;
    test_grid grid = test_grid_new((int32_t)counts[0], (int32_t)counts[1], (int32_t)counts[2]);
    if (map.grid.listed_are_free) memset(grid.bits, 0xFF, (test_grid_volume(&grid) + 7) / 8);
    for (size_t i = 0; i < map.voxel_count; i++) {
        wend_voxel voxel = map.voxels[i];
        test_grid_set(&grid, CELL((int32_t)voxel.x, (int32_t)voxel.y, (int32_t)voxel.z),
                      !map.grid.listed_are_free);
    }
    test_blob blob = test_bake_voxels(NULL, &map.grid, map.voxels, map.voxel_count);
    wendi_voxel_map_free(&map);
    return test_scene_from_blob(grid, blob);
}

static wend_vec3 centre_of(const test_scene* scene, const int32_t voxel[3]) {
    return test_grid_centre(&scene->grid, CELL(voxel[0], voxel[1], voxel[2]));
}

static void check_row(test_scene* scene, int32_t method, const wendi_scenario_row* row) {
    test_query query =
        test_query_of(method, centre_of(scene, row->start), centre_of(scene, row->goal));
    query.options.work_limit = 0;
    double ratio = test_scene_expect(scene, &query, WEND_OK)->length / row->optimum;
    REQUIRE_OF(&query, method == WEND_FLY_GRID ? fabs(ratio - 1) <= 1e-5 : ratio <= 1.15,
               "%g times the optimum", ratio);
}

START_TEST(the_first_rows_get_clear_short_paths) {
    char path[4096];
    snprintf(path, sizeof path, "%s.3dscen", maps.gl_pathv[_i]);
    wendi_scenario scenario;
    wend_error error;
    REQUIRE(wendi_scenario_read(path, &scenario, &error) == WEND_OK, "%s", error.message);
    test_scene scene = read_scene(maps.gl_pathv[_i]);
    for (int32_t method = 0; method < TEST_METHODS; method++) {
        test_scene_resize(&scene, wend_fly_suggested_nodes((uint32_t)method), TEST_AMPLE_POINTS);
        for (size_t row = 0; row < row_counts[method] && row < scenario.row_count; row++)
            check_row(&scene, method, &scenario.rows[row]);
    }
    test_scene_resize(&scene, wend_fly_suggested_nodes(WEND_FLY_FAST), TEST_AMPLE_POINTS);
    for (size_t row = 0, left = SHORT_ROWS; row < scenario.row_count && left > 0; row++) {
        if (scenario.rows[row].optimum >= SHORT_ROW_VOXELS) continue;
        check_row(&scene, WEND_FLY_FAST, &scenario.rows[row]);
        left--;
    }
    test_scene_free(&scene);
    wendi_scenario_free(&scenario);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("real maps");
    if (test_has_shared("flight on the benchmark maps") &&
        glob(WEND_SHARED_DIR "/data/fly/*.3dmap", 0, NULL, &maps) == 0)
        tcase_add_loop_test(test_add_case(suite), the_first_rows_get_clear_short_paths, 0,
                            (int32_t)maps.gl_pathc);
    return suite;
}
