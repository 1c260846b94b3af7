// Levels that mislead a search, with the default context and the default work limit.
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"

START_TEST(a_plugged_breach_is_passed_by_the_far_one) {
    test_grid grid = test_grid_new(400, 200, 200);
    test_grid_add_room(&grid, BOX(40, 40, 40, 359, 159, 159), 2);
    test_grid_fill(&grid, BOX(40, 96, 96, 359, 103, 103), false);
    test_sky sky = test_sky_new(grid, 0);
    test_scene_resize(&sky.scene, 0, TEST_AMPLE_POINTS);
    test_sky_set(&sky, 0, (wend_volume_def){.position = {41, 100, 100}, .radius = 8});
    uint64_t seed = 1;
    for (int32_t i = 0; i < test_sample(18); i++) {
        wend_vec3 ends[2];
        for (int32_t k = 0; k < 2; k++) {
            ends[k].x = (float)test_random_int(&seed, 5, 28) + 48 * (float)k;
            ends[k].y = (float)test_random_int(&seed, 60, 140);
            ends[k].z = (float)test_random_int(&seed, 60, 140);
        }
        sky.radius = (float)(i % 3);
        test_query query = test_sky_query(&sky, ends[i % 2], ends[1 - i % 2]);
        query.options.work_limit = 0;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
        // Along the hull and back inside it is 640, and round its ends at most 200 more.
        ck_assert_float_eq_tol(sky.scene.flier.path.length, 760, 140);
    }
    test_sky_free(&sky);
}
END_TEST

enum { MAZE_CELLS = 16 };

static test_cell random_maze_cell(uint64_t* seed) {
    test_cell cell;
    for (int32_t axis = 0; axis < 3; axis++)
        cell.at[axis] = 2 + 4 * test_random_int(seed, 0, MAZE_CELLS - 1);
    return cell;
}

static void dig(test_grid* grid, test_cell at) {
    test_grid_fill(
        grid,
        BOX(at.at[0] - 1, at.at[1] - 1, at.at[2] - 1, at.at[0] + 1, at.at[1] + 1, at.at[2] + 1),
        false);
}

// Dug depth first, which gives the longest ways.
static test_grid maze(uint64_t* seed) {
    test_grid grid = test_grid_new(4 * MAZE_CELLS + 1, 4 * MAZE_CELLS + 1, 4 * MAZE_CELLS + 1);
    test_grid_fill(&grid, test_grid_bounds(&grid), true);
    static test_cell trail[MAZE_CELLS * MAZE_CELLS * MAZE_CELLS];
    dig(&grid, trail[0] = random_maze_cell(seed));
    for (int32_t count = 1; count > 0;) {
        test_cell steps[6], door = trail[count - 1];
        int32_t step_count = 0;
        for (int32_t face = 0; face < 6; face++) {
            steps[step_count] = door;
            steps[step_count].at[face / 2] += face % 2 ? 4 : -4;
            step_count += test_grid_is_blocked(&grid, steps[step_count]);
        }
        count += step_count > 0 ? 1 : -1;
        if (step_count == 0) continue;
        dig(&grid, trail[count - 1] = steps[test_random_int(seed, 0, step_count - 1)]);
        for (int32_t axis = 0; axis < 3; axis++)
            door.at[axis] = (door.at[axis] + trail[count - 1].at[axis]) / 2;
        dig(&grid, door);
    }
    return grid;
}

START_TEST(every_goal_in_a_maze_is_found) {
    uint64_t seed = (uint64_t)_i;
    test_sky sky = test_sky_new(maze(&seed), (float)(_i % 2));
    test_scene_resize(&sky.scene, 0, TEST_AMPLE_POINTS);
    for (int32_t i = 0; i < test_sample(30); i++) {
        test_query query = test_sky_query(
            &sky, test_grid_centre(&sky.scene.grid, random_maze_cell(&seed)), VEC3(0, 0, 0));
        query.goal = test_grid_centre(&sky.scene.grid, random_maze_cell(&seed));
        query.options.work_limit = 0;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    }
    test_sky_free(&sky);
}
END_TEST

// The fronts meet on these ways, and either half of the route may be the one that does not fit.
START_TEST(a_small_pool_gives_the_start_of_a_long_way) {
    uint64_t seed = 1;
    test_sky sky = test_sky_new(maze(&seed), 0);
    uint32_t partial = 0, whole = 0;
    for (uint32_t nodes = 300; nodes < 3000; nodes += nodes / 32) {
        test_scene_resize(&sky.scene, nodes, TEST_AMPLE_POINTS);
        test_query query = test_sky_query(
            &sky, test_grid_centre(&sky.scene.grid, random_maze_cell(&seed)), VEC3(0, 0, 0));
        query.goal = test_grid_centre(&sky.scene.grid, random_maze_cell(&seed));
        query.options.flags = WEND_FLY_ALLOW_PARTIAL;
        wend_status status = test_sky_fly(&sky, &query);
        if (status != WEND_OK) REQUIRE_STATUS(status, WEND_PARTIAL);
        partial += status != WEND_OK;
        whole += status == WEND_OK;
    }
    ck_assert(partial > 5 && whole > 5);
    test_sky_free(&sky);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("detours");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_plugged_breach_is_passed_by_the_far_one);
    tcase_add_loop_test(tests, every_goal_in_a_maze_is_found, 0, 2);
    tcase_add_test(tests, a_small_pool_gives_the_start_of_a_long_way);
    return suite;
}
