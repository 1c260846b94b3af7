// The connections that each solver leaves on real buildings.
#include "bake/core/strays.h"
#include "bake/import/mesh/mesh_file.h"
#include "bake/layers/ilp/ilp.h"
#include "tests/bake/layers/floors.h"
#include "tests/support/require.h"

#include <stdio.h>

static const struct {
    const char* name;
    uint32_t by_height, by_search;
    bool is_provable;
} levels[] = {{"ParkingLot", 8, 8, true}, {"Library", 8, 8, true},  {"as_oilrig", 14, 13, true},
              {"Jardin", 10, 8, true},    {"Tower", 32, 28, false}, {"BigCity", 205, 185, false}};

static wendi_surface read_surface(const wendi_bake* bake, const char* name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/data/walk/%s.obj", WEND_SHARED_DIR, name);
    wendi_mesh_file file;
    wendi_soup soup = {0};
    REQUIRE_STATUS(wendi_mesh_file_read(path, &file, NULL), WEND_OK);
    wend_mesh_def mesh = wendi_mesh_def_of(file.instances.items);
    REQUIRE_STATUS(wendi_soup_add_mesh(bake->pool, &soup, &mesh, NULL), WEND_OK);
    wendi_mesh_file_free(&file);
    wendi_bounds bounds = wendi_soup_bounds(bake, &soup);
    wendi_surface surface = {.lattice.unit = 0x1p-14, .up_axis = 1};
    for (uint32_t axis = 0; axis < 3; axis++)
        surface.lattice.corner[axis] = floor(bounds.low.at[axis]) - 1;
    REQUIRE_STATUS(wendi_weld_surface(bake, &soup, bounds, 1, false, &surface), WEND_OK);
    REQUIRE_STATUS(wendi_link_surface(bake, &surface), WEND_OK);
    return surface;
}

START_TEST(each_solver_meets_its_target) {
    wendi_pool pool;
    wendi_bake bake = test_begin_bake(&pool);
    wendi_surface surface = read_surface(&bake, levels[_i].name);
    wendi_layer_settings settings = {.effort = 1};
    ck_assert_uint_le(test_find_layers(&bake, settings, &surface).connections,
                      levels[_i].by_height);
    settings.method = WEND_LAYERS_LOCAL;
    uint32_t searched = test_find_layers(&bake, settings, &surface).connections;
    ck_assert_uint_le(searched, levels[_i].by_search);
    if (levels[_i].is_provable) {
        wendi_ilp ilp;
        wendi_ilp_init(&ilp, INFINITY);
        settings.solver = &ilp.solver;
        ck_assert_uint_eq(test_find_layers(&bake, settings, &surface).connections, searched);
        ck_assert(ilp.is_optimal && ilp.lower_bound == searched);
    }
    wendi_pool_release_all(&pool);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("layers of real floors");
    TCase* tests = test_add_case(suite);
    if (test_has_shared("layers of real floors"))
        tcase_add_loop_test(tests, each_solver_meets_its_target, 0, test_sample(COUNT_OF(levels)));
    return suite;
}
