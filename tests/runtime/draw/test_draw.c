// The shapes are painted back into a dense grid, and compared with the grid that was baked.
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>
#include <string.h>
#include <wend/draw.h>

enum { LEVELS = 40, MAX_SIDE = 44 };

typedef struct drawing {
    wend_shape* shapes;
    size_t count;
} drawing;

static void keep(const wend_shape* shape, void* user) {
    drawing* kept = user;
    if (kept->shapes) kept->shapes[kept->count] = *shape;
    kept->count++;
}

static drawing draw(const test_scene* scene, wend_draw_def def) {
    drawing kept = {0};
    def.struct_size = sizeof def;
    def.draw = keep;
    def.user = &kept;
    REQUIRE_STATUS(wend_level_draw(scene->baked.level, &def), WEND_OK);
    kept = (drawing){.shapes = test_allocate(kept.count * sizeof(wend_shape))};
    REQUIRE_STATUS(wend_level_draw(scene->baked.level, &def), WEND_OK);
    return kept;
}

// Level 0 has solid nodes larger than a block, some cut by the bounds.
static test_scene make_scene(int32_t number) {
    if (number > 0) return test_scene_new(test_random_grid(number, MAX_SIDE));
    test_grid grid = test_grid_new(75, 50, 43);
    test_grid_fill(&grid, BOX(16, 16, 0, 63, 49, 42), true);
    test_grid_set(&grid, CELL(32, 31, 16), false);
    return test_scene_new(grid);
}

static test_cell corner_of(const test_grid* grid, const wend_shape* shape, uint32_t index) {
    test_point point = test_grid_point(grid, shape->points[index]);
    test_cell corner;
    for (int32_t axis = 0; axis < 3; axis++) {
        corner.at[axis] = (int32_t)lround(point.at[axis]);
        REQUIRE(fabs(point.at[axis] - corner.at[axis]) < 0.01, "a corner is off the lattice");
    }
    return corner;
}

// The cells in a box, or on the positive side of a quad.
static test_box cells_of(const test_grid* grid, const wend_shape* shape) {
    test_box box = {corner_of(grid, shape, 0), corner_of(grid, shape, shape->point_count / 2)};
    for (int32_t axis = 0; axis < 3; axis++)
        if (box.high.at[axis] > box.low.at[axis]) box.high.at[axis]--;
    return box;
}

// Twice the axis of a quad's normal, plus one if that is positive.
static int32_t face_of(const test_grid* grid, const wend_shape* quad) {
    REQUIRE(quad->type == WEND_SHAPE_QUAD && quad->point_count == 4, "not a quad");
    test_cell p[4];
    for (uint32_t i = 0; i < 4; i++) p[i] = corner_of(grid, quad, i);
    int32_t face = -1;
    for (int32_t axis = 0; axis < 3; axis++) {
        int32_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        REQUIRE(p[0].at[u] + p[2].at[u] == p[1].at[u] + p[3].at[u], "not a parallelogram");
        int32_t normal = (p[1].at[u] - p[0].at[u]) * (p[2].at[v] - p[0].at[v]) -
                         (p[1].at[v] - p[0].at[v]) * (p[2].at[u] - p[0].at[u]);
        if (normal) face = 2 * axis + (normal > 0);
    }
    REQUIRE(face >= 0, "a quad has no area");
    return face;
}

static test_cell moved(test_cell cell, int32_t axis, int32_t by) {
    cell.at[axis] += by;
    return cell;
}

// `grid` is blocked where the flier does not fit.
static void check_faces(const test_scene* scene, const test_grid* grid, float radius) {
    drawing kept = draw(scene, (wend_draw_def){.kinds = WEND_DRAW_BLOCKED, .radius = radius});
    uint8_t* drawn = test_allocate(6 * test_grid_volume(grid));
    for (size_t i = 0; i < kept.count; i++) {
        int32_t face = face_of(grid, &kept.shapes[i]);
        test_box box = cells_of(grid, &kept.shapes[i]);
        FOR_EACH_CELL(cell, box) {
            test_cell behind = moved(cell, face / 2, -(face & 1));
            REQUIRE(test_grid_holds(grid, behind), "a face lies outside the level");
            drawn[6 * test_grid_index(grid, behind) + face]++;
        }
    }
    FOR_EACH_CELL(cell, test_grid_bounds(grid)) {
        for (int32_t face = 0; face < 6; face++) {
            bool is_exposed = test_grid_is_blocked(grid, cell) &&
                              test_grid_is_free(grid, moved(cell, face / 2, face & 1 ? 1 : -1));
            REQUIRE(drawn[6 * test_grid_index(grid, cell) + face] == is_exposed,
                    "face %d of %d %d %d", face, cell.at[0], cell.at[1], cell.at[2]);
        }
    }
    free(drawn);
    free(kept.shapes);
}

START_TEST(every_exposed_face_is_drawn_once_and_no_other) {
    test_scene scene = make_scene(_i);
    check_faces(&scene, &scene.grid, 0);
    test_scene_free(&scene);
}
END_TEST

START_TEST(a_radius_grows_what_is_blocked) {
    static const float radii[] = {0.7F, 3.2F, 15.5F};
    test_grid grid = test_grid_new(90, 70, 67);
    test_grid_fill(&grid, BOX(20, 22, 23, 26, 24, 26), true);
    test_grid_set(&grid, CELL(88, 60, 3), true);
    test_scene scene = test_scene_new(grid);
    test_grid grown = oracle_grown(&grid, radii[_i] + 1.0 / 64);
    check_faces(&scene, &grown, radii[_i]);
    test_grid_free(&grown);
    test_scene_free(&scene);
}
END_TEST

START_TEST(a_flat_wall_is_a_quad_a_block_and_side) {
    test_grid grid = test_grid_new(32, 32, 32);
    test_grid_fill(&grid, BOX(0, 5, 0, 31, 5, 31), true);
    test_scene scene = test_scene_new(grid);
    drawing kept = draw(&scene, (wend_draw_def){.kinds = WEND_DRAW_BLOCKED});
    ck_assert_uint_eq(kept.count, 32);
    free(kept.shapes);
    test_scene_free(&scene);
}
END_TEST

START_TEST(nodes_tile_the_level_and_clusters_cover_its_free_space) {
    test_scene scene = make_scene(_i);
    const test_grid* grid = &scene.grid;
    drawing kept = draw(&scene, (wend_draw_def){.kinds = WEND_DRAW_OCTREE | WEND_DRAW_CLUSTERS});
    uint16_t* covers = test_allocate(2 * test_grid_volume(grid) * sizeof *covers);
    uint32_t clusters = 0, components = 0;
    for (const wend_shape* shape = kept.shapes; shape < kept.shapes + kept.count; shape++) {
        bool is_cluster = shape->kind == WEND_DRAW_CLUSTERS;
        clusters += is_cluster;
        if (is_cluster && shape->id >= components) components = shape->id + 1;
        test_box box = cells_of(grid, shape);
        REQUIRE(shape->type == WEND_SHAPE_BOX && test_grid_holds(grid, box.high), "a bad box");
        REQUIRE(is_cluster || box.high.at[0] + 1 == grid->counts[0] ||
                    box.high.at[0] + 1 - box.low.at[0] == 4 << shape->id,
                "a node's id does not give its side");
        FOR_EACH_CELL(cell, box) covers[2 * test_grid_index(grid, cell) + is_cluster]++;
    }
    ck_assert_uint_eq(clusters, scene.baked.info.clusters);
    ck_assert_uint_eq(components, scene.baked.info.components);
    FOR_EACH_CELL(cell, test_grid_bounds(grid)) {
        const uint16_t* cover = &covers[2 * test_grid_index(grid, cell)];
        REQUIRE(cover[0] == 1, "a voxel is in %d nodes", cover[0]);
        REQUIRE(cover[1] || test_grid_is_blocked(grid, cell), "a free voxel is in no cluster");
    }
    free(covers);
    free(kept.shapes);
    test_scene_free(&scene);
}
END_TEST

START_TEST(portals_are_free_on_both_sides_and_can_join_every_cluster) {
    test_scene scene = make_scene(_i);
    drawing kept = draw(&scene, (wend_draw_def){.kinds = WEND_DRAW_PORTALS});
    ck_assert_uint_ge(kept.count, scene.baked.info.clusters - scene.baked.info.components);
    for (size_t i = 0; i < kept.count; i++) {
        int32_t axis = face_of(&scene.grid, &kept.shapes[i]) / 2;
        test_box box = cells_of(&scene.grid, &kept.shapes[i]);
        FOR_EACH_CELL(cell, box) {
            REQUIRE(test_grid_is_free(&scene.grid, cell) &&
                        test_grid_is_free(&scene.grid, moved(cell, axis, -1)),
                    "portal %zu is blocked", i);
        }
    }
    free(kept.shapes);
    test_scene_free(&scene);
}
END_TEST

static bool touches(const wend_shape* shape, wend_vec3 low, wend_vec3 high) {
    wend_vec3 a = shape->points[0], b = shape->points[shape->point_count / 2];
    return a.x <= high.x && a.y <= high.y && a.z <= high.z && b.x >= low.x && b.y >= low.y &&
           b.z >= low.z;
}

START_TEST(a_view_keeps_just_the_shapes_that_touch_it) {
    test_scene scene = make_scene(_i);
    wend_draw_def def = {.view_min = test_grid_place(&scene.grid, (test_point){{2.5, 0, 8}}),
                         .view_max = test_grid_place(&scene.grid, (test_point){{16, 17.5, 30}})};
    drawing all = draw(&scene, (wend_draw_def){0}), some = draw(&scene, def);
    size_t next = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!touches(&all.shapes[i], def.view_min, def.view_max)) continue;
        REQUIRE(next < some.count, "shape %zu is missing", i);
        const void *expected = &all.shapes[i], *found = &some.shapes[next++];
        REQUIRE(memcmp(expected, found, sizeof(wend_shape)) == 0, "shape %zu differs", i);
    }
    ck_assert_uint_eq(next, some.count);
    free(all.shapes);
    free(some.shapes);
    test_scene_free(&scene);
}
END_TEST

START_TEST(kinds_can_be_listed) {
    static const char* const names[] = {"blocked", "octree", "clusters", "portals"};
    wend_draw_kind_info info = {.struct_size = sizeof info};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        REQUIRE_STATUS(wend_draw_get_kind_info(1U << i, &info), WEND_OK);
        ck_assert_str_eq(info.name, names[i]);
    }
    REQUIRE_STATUS(wend_draw_get_kind_info(0, &info), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_draw_get_kind_info(3, &info), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_draw_get_kind_info(1U << 31, &info), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_draw_get_kind_info(1, NULL), WEND_BAD_ARGUMENT);
}
END_TEST

START_TEST(bad_calls_get_a_status_and_draw_nothing) {
    test_scene scene = make_scene(0);
    wend_level* level = scene.baked.level;
    drawing kept = {0};
    wend_draw_def def = {.struct_size = sizeof def, .user = &kept};
    REQUIRE_STATUS(wend_level_draw(level, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_BAD_ARGUMENT);
    def.draw = keep;
    REQUIRE_STATUS(wend_level_draw(NULL, &def), WEND_BAD_ARGUMENT);
    static const float bad_values[] = {100, NAN};
    for (int32_t i = 0; i < COUNT_OF(bad_values); i++) {
        wend_draw_def bad_view = def, bad_radius = def;
        bad_view.view_min.x = bad_radius.radius = bad_values[i];
        REQUIRE_STATUS(wend_level_draw(level, &bad_view), WEND_BAD_ARGUMENT);
        REQUIRE_STATUS(wend_level_draw(level, &bad_radius), WEND_BAD_RADIUS);
    }
    def.kinds = 1U << 31;
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_OK);
    wend_level_unload(level);
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_STALE_LEVEL);
    ck_assert_uint_eq(kept.count, 0);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("draw");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, every_exposed_face_is_drawn_once_and_no_other, 0, LEVELS);
    tcase_add_loop_test(tests, a_radius_grows_what_is_blocked, 0, 3);
    tcase_add_test(tests, a_flat_wall_is_a_quad_a_block_and_side);
    tcase_add_loop_test(tests, nodes_tile_the_level_and_clusters_cover_its_free_space, 0, LEVELS);
    tcase_add_loop_test(tests, portals_are_free_on_both_sides_and_can_join_every_cluster, 0,
                        LEVELS);
    tcase_add_loop_test(tests, a_view_keeps_just_the_shapes_that_touch_it, 0, LEVELS);
    tcase_add_test(tests, kinds_can_be_listed);
    tcase_add_test(tests, bad_calls_get_a_status_and_draw_nothing);
    return suite;
}
