// Judges `wend scenario` by brute force on a dense grid.
#include "tests/support/tool.h"

#include <math.h>

enum { ROWS = 12, VOXELS = WALL_SIDE * WALL_SIDE * WALL_SIDE };

typedef struct voxel {
    int32_t x, y, z;
} voxel;

static voxel voxel_of(int32_t index) {
    return (voxel){index / WALL_SIDE / WALL_SIDE, index / WALL_SIDE % WALL_SIDE, index % WALL_SIDE};
}

static int32_t index_of(voxel at) {
    return (at.x * WALL_SIDE + at.y) * WALL_SIDE + at.z;
}

static bool can_step(voxel from, voxel to, bool has_obstacles) {
    if ((to.x | to.y | to.z) < 0 || (to.x | to.y | to.z) >= WALL_SIDE) return false;
    for (uint32_t corner = 0; has_obstacles && corner < 8; corner++)
        if (wall_blocks(corner & 1 ? to.x : from.x, corner & 2 ? to.y : from.y,
                        corner & 4 ? to.z : from.z))
            return false;
    return true;
}

static double dijkstra(voxel start, voxel goal, bool has_obstacles) {
    double cost[VOXELS];
    bool is_done[VOXELS] = {0};
    for (int32_t i = 0; i < VOXELS; i++) cost[i] = i == index_of(start) ? 0 : INFINITY;
    for (int32_t best = index_of(start); best != index_of(goal);) {
        is_done[best] = true;
        voxel from = voxel_of(best);
        for (int32_t move = 0; move < 27; move++) {
            voxel by = {move / 9 - 1, move / 3 % 3 - 1, move % 3 - 1};
            voxel to = {from.x + by.x, from.y + by.y, from.z + by.z};
            if (!can_step(from, to, has_obstacles)) continue;
            double step = sqrt(abs(by.x) + abs(by.y) + abs(by.z));
            cost[index_of(to)] = fmin(cost[index_of(to)], cost[best] + step);
        }
        best = index_of(goal);
        for (int32_t i = 0; i < VOXELS; i++)
            if (!is_done[i] && cost[i] < cost[best]) best = i;
    }
    return cost[index_of(goal)];
}

// From the voxel's centre to the nearest blocked voxel's surface.
static double clearance(voxel at) {
    double nearest = INFINITY;
    for (int32_t i = 0; i < VOXELS; i++) {
        voxel other = voxel_of(i);
        if (!wall_blocks(other.x, other.y, other.z)) continue;
        double x = fmax(0, abs(other.x - at.x) - 0.5);
        double y = fmax(0, abs(other.y - at.y) - 0.5);
        double z = fmax(0, abs(other.z - at.z) - 0.5);
        nearest = fmin(nearest, sqrt(x * x + y * y + z * z));
    }
    return nearest;
}

static voxel read_end(char** text) {
    voxel at;
    at.x = (int32_t)strtol(*text, text, 10);
    at.y = (int32_t)strtol(*text, text, 10);
    at.z = (int32_t)strtol(*text, text, 10);
    ck_assert(clearance(at) > 0 && clearance(at) <= 5);
    return at;
}

START_TEST(rows_follow_the_recipe) {
    bake_wall();
    run_tool(0, "scenario wall.wend -o rows --rows 12 --json");
    ck_assert(result_number("rows") == ROWS && result_number("abandoned") == 0);
    const char header[] = "version 1\nwall.3dmap\n";
    char* text = (char*)contents("rows");
    ck_assert_mem_eq(text, header, strlen(header));
    text += strlen(header);
    for (uint32_t row = 0; row < ROWS; row++) {
        voxel start = read_end(&text);
        voxel goal = read_end(&text);
        double optimum = strtod(text, &text);
        double ratio = strtod(text, &text);
        double unhindered = dijkstra(start, goal, false);
        ck_assert_double_eq_tol(optimum, dijkstra(start, goal, true), 1e-7);
        ck_assert_double_gt(optimum, unhindered + 1e-6);
        ck_assert_double_eq_tol(ratio, optimum / unhindered, 6e-4);
    }
    ck_assert_str_eq(text, "\n");
    run_tool(0, "run wall.wend rows --method grid --json");
    ck_assert_double_eq(result_number("mean_length_ratio"), 1);
}
END_TEST

START_TEST(rows_depend_on_the_seed_and_not_on_threads) {
    bake_wall();
    run_tool(0, "scenario wall.wend -o a --rows 150 --threads 1");
    run_tool(0, "scenario wall.wend -o b --rows 150 --threads 3");
    ck_assert(files_are_equal("a", "b"));
    run_tool(0, "scenario wall.wend -o b --rows 150 --seed 1");
    ck_assert(!files_are_equal("a", "b"));
}
END_TEST

static const struct {
    const char *map, *cause;
} hopeless[] = {
    {"voxel 8 8 8\n", "no obstacles"},
    {"voxel 8 1 1\n3 0 0\n", "detour"},
    {"rev_voxel 8 8 8\n", "free space"},
};

START_TEST(a_level_without_rows_says_why) {
    save("a.3dmap", hopeless[_i].map);
    run_tool(0, "bake a.3dmap -o a.wend");
    run_tool(1, "scenario a.wend -o rows");
    ASSERT_CONTAINS(tool_errors, hopeless[_i].cause);
    ck_assert_uint_eq(scratch_sweep(false), 2);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("scenario");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, rows_follow_the_recipe);
    tcase_add_test(tests, rows_depend_on_the_seed_and_not_on_threads);
    tcase_add_loop_test(tests, a_level_without_rows_says_why, 0, COUNT_OF(hopeless));
    return suite;
}
