// The loaded octree and clusters against the dense grid. A test's index is its level's number.
#include "runtime/fly/locate/home.h"
#include "runtime/format/level.h"
#include "tests/support/random_grid.h"
#include "tests/support/route_oracle.h"
#include "tests/support/scene.h"

#include <string.h>

typedef struct cube {
    test_cell corner;
    int32_t side;
} cube;

static cube branch_cube(const wendi_branch* branch) {
    return (cube){CELL(branch->corner[0], branch->corner[1], branch->corner[2]),
                  8 << branch->layer};
}

static cube node_cube(const wendi_octree* tree, wendi_node node) {
    cube child = branch_cube(&tree->branches[node / 8]);
    child.side /= 2;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (node >> axis & 1) child.corner.at[axis] += child.side;
    return child;
}

static bool same_cube(cube a, cube b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool cube_holds(cube box, test_cell cell) {
    for (int32_t axis = 0; axis < 3; axis++)
        if (cell.at[axis] < box.corner.at[axis] || cell.at[axis] >= box.corner.at[axis] + box.side)
            return false;
    return true;
}

static uint64_t interleave(test_cell cell) {
    uint64_t code = 0;
    for (int32_t bit = 0; bit < 3 * 14; bit++)
        code |= (uint64_t)(cell.at[bit % 3] >> bit / 3 & 1) << bit;
    return code;
}

static wendi_voxel voxel_of(test_cell cell) {
    return (wendi_voxel){{cell.at[0], cell.at[1], cell.at[2]}};
}

static void check_contents(const test_grid* grid, const wendi_octree* tree, wendi_node node) {
    cube box = node_cube(tree, node);
    bool has_blocked = false, has_free = false;
    test_box cells = {box.corner, box.corner};
    for (int32_t axis = 0; axis < 3; axis++)
        cells.high.at[axis] += (box.side < grid->counts[axis] ? box.side : grid->counts[axis]) - 1;
    FOR_EACH_CELL(cell, cells) {
        has_blocked |= test_grid_is_blocked(grid, cell);
        has_free |= test_grid_is_free(grid, cell);
    }
    REQUIRE(wendi_node_is_mixed(tree, node) == (has_blocked && has_free) &&
                wendi_node_is_solid(tree, node) == (has_blocked && !has_free),
            "node %u is of the wrong kind", node);
    if (!wendi_node_is_mixed(tree, node) || box.side == 4) return;
    const wendi_branch* child = &tree->branches[wendi_node_content(tree, node)];
    REQUIRE(child->self == node && same_cube(branch_cube(child), box),
            "node %u and its branch do not link to each other", node);
}

// The smallest node that holds `cell` and has at least that side, by trying them all.
static wendi_node scan_for(const wendi_octree* tree, test_cell cell, int32_t side) {
    wendi_node best = WENDI_NONE;
    for (uint32_t branch = 0; branch < tree->branch_count; branch++) {
        cube parent = branch_cube(&tree->branches[branch]);
        if (parent.side <= side || !cube_holds(parent, cell)) continue;
        for (wendi_node node = 8 * branch; node < 8 * branch + 8; node++)
            if (cube_holds(node_cube(tree, node), cell)) best = node; // later ones are smaller
    }
    return best;
}

static void check_neighbours(const test_grid* grid, const wendi_octree* tree, wendi_node node) {
    cube box = node_cube(tree, node);
    if (!test_grid_holds(grid, box.corner)) return;
    REQUIRE(wendi_node_at(tree, voxel_of(box.corner)) == scan_for(tree, box.corner, 4),
            "the look-up at node %u is wrong", node);
    bool is_branch = wendi_node_is_mixed(tree, node) && box.side > 4;
    for (uint32_t face = 0; face < WENDI_FACES; face++) {
        test_cell across = box.corner;
        across.at[face / 2] += face % 2 ? box.side : -1;
        wendi_node expected =
            test_grid_holds(grid, across) ? scan_for(tree, across, box.side) : WENDI_NONE;
        REQUIRE(wendi_node_neighbour(tree, node, face) == expected &&
                    (!is_branch ||
                     tree->branches[wendi_node_content(tree, node)].neighbours[face] == expected),
                "node %u does not link to %u across face %u", node, expected, face);
    }
}

START_TEST(nodes_are_in_morton_order_and_linked_rightly) {
    test_scene scene = test_scene_new(test_random_grid(_i, _i % 4 ? 40 : 80));
    const wendi_octree* tree = &scene.baked.level->flight.tree;
    ck_assert_uint_eq(tree->branches[0].self, WENDI_NONE);
    for (uint32_t i = 1; i < tree->branch_count; i++) {
        cube before = branch_cube(&tree->branches[i - 1]), box = branch_cube(&tree->branches[i]);
        REQUIRE(box.side < before.side ||
                    (box.side == before.side && interleave(before.corner) < interleave(box.corner)),
                "branch %u is out of order", i);
    }
    for (wendi_node node = 0; node < 8 * tree->branch_count; node++) {
        check_contents(&scene.grid, tree, node);
        check_neighbours(&scene.grid, tree, node);
    }
    test_scene_free(&scene);
}
END_TEST

START_TEST(every_voxel_reads_back_in_its_own_component) {
    test_scene scene = test_scene_new(test_random_grid(_i, 32));
    const wendi_flight* flight = &scene.baked.level->flight;
    wendi_flier point = {.flight = flight, .girth = wendi_girth_of(0)};
    uint32_t count = 0, blocked = 0;
    uint32_t* labels = oracle_components(&scene.grid, &count);
    ck_assert_uint_eq(flight->graph.component_count, count);
    uint32_t* label_of_component = test_allocate(flight->graph.cluster_count * sizeof(uint32_t));
    test_box bounds = test_grid_bounds(&scene.grid);
    FOR_EACH_CELL(cell, bounds) {
        uint32_t label = labels[test_grid_index(&scene.grid, cell)];
        REQUIRE(wendi_is_free(&flight->tree, voxel_of(cell)) == (label > 0), "a voxel is wrong");
        blocked += label == 0;
        if (label == 0) continue;
        wendi_fly_end end = {.point = wendi_voxel_centre(voxel_of(cell)), .voxel = voxel_of(cell)};
        REQUIRE(wendi_find_home(&point, &end, &(wendi_work){0}) &&
                    end.component < flight->graph.cluster_count,
                "a free voxel has no cluster");
        uint32_t* known = &label_of_component[end.component];
        REQUIRE(*known == 0 || *known == label, "a component joins separate spaces");
        *known = label;
    }
    ck_assert_uint_eq(scene.baked.info.blocked_voxels, blocked);
    free(label_of_component);
    free(labels);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("octree");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, nodes_are_in_morton_order_and_linked_rightly, 0, 15);
    tcase_add_loop_test(tests, every_voxel_reads_back_in_its_own_component, 15, 30);
    return suite;
}
