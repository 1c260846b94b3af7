#include "runtime/fly/trace/clearance.h"
#include "runtime/format/level.h"
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>

typedef struct world {
    test_scene scene;
    wend_voxel* blocked;
    size_t count;
} world;

static world random_world(int32_t number) {
    world made = {.scene = test_scene_new(test_random_grid(number, 40))};
    made.scene.grid.listed_are_free = false;
    made.blocked = test_grid_list(&made.scene.grid, &made.count);
    return made;
}

static void free_world(world* level) {
    free(level->blocked);
    test_scene_free(&level->scene);
}

static float gap_squared(int32_t a, int32_t b) {
    float gap = a == b ? 0 : (float)abs(a - b) - 0.5F;
    return gap * gap;
}

static float square_at(const world* level, test_cell cell) {
    float least = INFINITY;
    for (const wend_voxel* voxel = level->blocked; voxel < level->blocked + level->count; voxel++) {
        float square = gap_squared(cell.at[0], (int32_t)voxel->x) +
                       gap_squared(cell.at[1], (int32_t)voxel->y) +
                       gap_squared(cell.at[2], (int32_t)voxel->z);
        least = square < least ? square : least;
    }
    return least;
}

static test_cell cell_at(wendi_voxel first, int32_t step, int32_t index) {
    return CELL(first.at[0] + step * (index % 8), first.at[1] + step * (index / 8 % 8),
                first.at[2] + step * (index / 64));
}

START_TEST(clearances_are_exact_at_every_step_and_reach) {
    world level = random_world(_i);
    uint64_t seed = (uint64_t)_i;
    for (int32_t round = 0; round < 8; round++) {
        int32_t step = 1 << round % 4, spread = round < 6 ? 10 : 300;
        wendi_voxel first;
        for (int32_t axis = 0; axis < 3; axis++)
            first.at[axis] = test_random_int(&seed, -spread, 20 + spread);
        float reach = round % 3 ? 1000 : 3.3F, squares[WENDI_BLOCK_VOXELS];
        wendi_work work = {0};
        wendi_measure_clearances(&level.scene.baked.level->flight, first, step, reach, squares,
                                 &work);
        for (int32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) {
            float expected = fminf(square_at(&level, cell_at(first, step, i)), reach * reach);
            REQUIRE(squares[i] == expected, "round %d, point %d: %g, not %g", round, i, squares[i],
                    expected);
        }
    }
    free_world(&level);
}
END_TEST

START_TEST(open_voxels_are_those_with_room) {
    world level = random_world(_i);
    const test_grid* grid = &level.scene.grid;
    uint64_t seed = (uint64_t)_i;
    for (int32_t round = 0; round < 6; round++) {
        test_cell inside = test_random_free_cell(grid, &seed);
        wendi_voxel corner = {{inside.at[0] & ~7, inside.at[1] & ~7, inside.at[2] & ~7}};
        float squares[WENDI_BLOCK_VOXELS];
        for (int32_t i = 0; i < WENDI_BLOCK_VOXELS; i++)
            squares[i] = square_at(&level, cell_at(corner, 1, i));
        for (int32_t eighths = 0; eighths < 160; eighths++) {
            // Every other round has reaches that just touch.
            float radius = fmaxf((float)eighths / 8 - (round % 2 ? WENDI_SKIN : 0), 0);
            float reach = radius + WENDI_SKIN;
            wendi_work work = {0};
            wendi_block open =
                wendi_open_voxels(&level.scene.baked.level->flight, corner, radius, &work);
            for (int32_t i = 0; i < WENDI_BLOCK_VOXELS; i++)
                REQUIRE(wendi_block_has(&open, (uint32_t)i) ==
                            (test_grid_holds(grid, cell_at(corner, 1, i)) &&
                             squares[i] > reach * reach),
                        "round %d, radius %g: voxel %d is wrong", round, radius, i);
        }
    }
    free_world(&level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("clearance");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, clearances_are_exact_at_every_step_and_reach, 0, test_sample(20));
    tcase_add_loop_test(tests, open_voxels_are_those_with_room, 0, test_sample(20));
    return suite;
}
