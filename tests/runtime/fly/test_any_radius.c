// One bake that names no radius serves every flier: a way is found wherever a flood of the voxel
// centres finds one, with the default context.
#include "platform/random.h"
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>

// What paths keep beyond their radius, and a little for rounding.
#define SKIN 0.02

// The squared distance from each voxel's centre to the nearest blocked voxel, an axis at a time.
static float* measure(const test_grid* grid) {
    float *squares = test_allocate(test_grid_volume(grid) * sizeof(float)), line[256];
    test_box bounds = test_grid_bounds(grid);
    FOR_EACH_CELL(cell, bounds) {
        squares[test_grid_index(grid, cell)] = test_grid_is_blocked(grid, cell) ? 0 : 1e9F;
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        test_box face = bounds;
        face.high.at[axis] = 0;
        FOR_EACH_CELL(first, face) {
            test_cell cell = first;
            for (int32_t* at = &cell.at[axis]; *at < grid->counts[axis]; ++*at)
                line[*at] = squares[test_grid_index(grid, cell)];
            for (cell = first; cell.at[axis] < grid->counts[axis]; cell.at[axis]++) {
                float least = 1e9F;
                for (int32_t i = 0; i < grid->counts[axis]; i++) {
                    float gap = i == cell.at[axis] ? 0 : (float)abs(i - cell.at[axis]) - 0.5F;
                    if (line[i] + gap * gap < least) least = line[i] + gap * gap;
                }
                squares[test_grid_index(grid, cell)] = least;
            }
        }
    }
    return squares;
}

typedef struct flood {
    uint32_t* labels; // 0 where the flier does not fit
    test_cell* open;
    int32_t open_count;
} flood;

static flood flood_at(const test_grid* grid, const float* squares, double radius) {
    flood found = {test_allocate(test_grid_volume(grid) * sizeof(uint32_t)),
                   test_allocate(test_grid_volume(grid) * sizeof(test_cell)), 0};
    double needed = (radius + SKIN) * (radius + SKIN) * 1.002;
    test_box bounds = test_grid_bounds(grid);
    uint32_t label = 0;
    FOR_EACH_CELL(seed, bounds) {
        size_t index = test_grid_index(grid, seed);
        if (found.labels[index] || squares[index] <= needed) continue;
        found.labels[index] = ++label;
        int32_t next = found.open_count;
        for (found.open[found.open_count++] = seed; next < found.open_count; next++)
            for (int32_t face = 0; face < 6; face++) {
                test_cell cell = found.open[next];
                cell.at[face / 2] += face % 2 * 2 - 1;
                if (!test_grid_holds(grid, cell)) continue;
                index = test_grid_index(grid, cell);
                if (found.labels[index] || squares[index] <= needed) continue;
                found.labels[index] = label;
                found.open[found.open_count++] = cell;
            }
    }
    return found;
}

// The tightest of a few places, since that is where a graph could lose an end.
static test_cell pick(const test_grid* grid, const float* squares, const flood* found,
                      uint64_t* seed) {
    test_cell best = found->open[test_random_int(seed, 0, found->open_count - 1)];
    for (int32_t left = test_random_int(seed, 0, 8); left > 0; left--) {
        test_cell cell = found->open[test_random_int(seed, 0, found->open_count - 1)];
        if (squares[test_grid_index(grid, cell)] < squares[test_grid_index(grid, best)])
            best = cell;
    }
    return best;
}

// Returns how many pairs had a way.
static int32_t try_radii(test_grid grid, double most, uint64_t seed) {
    test_scene scene = test_scene_new(grid);
    test_scene_resize(&scene, 0, TEST_AMPLE_POINTS);
    float* squares = measure(&grid);
    int32_t joined = 0;
    for (int32_t round = 0; round < 6; round++) {
        double share = wendi_random_unit(&seed), radius = round ? most * share * share : 0;
        flood found = flood_at(&grid, squares, radius);
        for (int32_t pair = 0; pair < 24 && found.open_count > 0; pair++) {
            test_cell from = pick(&grid, squares, &found, &seed),
                      to = pick(&grid, squares, &found, &seed);
            test_query query = test_query_of(WEND_FLY_FAST, test_grid_centre(&grid, from),
                                             test_grid_centre(&grid, to));
            query.options.radius = (float)(radius * grid.voxel_size);
            wend_status status = test_scene_fly(&scene, &query);
            bool has_way = found.labels[test_grid_index(&grid, from)] ==
                           found.labels[test_grid_index(&grid, to)];
            REQUIRE_OF(&query, status == WEND_OK || (status == WEND_UNREACHABLE && !has_way),
                       "%s at radius %.9g", wend_status_name(status), radius);
            // With no context, nothing can have been searched.
            REQUIRE_STATUS(wend_fly_reachable(scene.baked.level, NULL, query.start, query.goal,
                                              &query.options),
                           status);
            joined += has_way;
        }
        free(found.labels);
        free(found.open);
    }
    free(squares);
    test_scene_free(&scene);
    return joined;
}

START_TEST(a_way_is_found_wherever_a_flood_finds_one) {
    int32_t joined = 0;
    for (int32_t number = 10 * _i; number < 10 * _i + 10; number++)
        joined += try_radii(test_random_grid(number, 48), 6, (uint64_t)number);
    ck_assert_int_gt(joined, 200);
}
END_TEST

// Walls with doors of many sizes, some on the faces of the large open cubes between them.
static test_grid halls(uint64_t seed) {
    test_grid grid = test_grid_new(160, 96, 96);
    for (int32_t x = 31; x < 140; x += 32 + test_random_int(&seed, 0, 1)) {
        test_grid_fill(&grid, BOX(x, 0, 0, x, 95, 95), true);
        for (int32_t door = 0; door < 2; door++) {
            int32_t half = test_random_int(&seed, 1, 9);
            int32_t y = 16 * test_random_int(&seed, 1, 5) + door * test_random_int(&seed, 0, 7);
            int32_t z = 16 * test_random_int(&seed, 1, 5);
            test_grid_fill(&grid, BOX(x, y - half, z - half, x, y + half, z + half), false);
        }
    }
    return grid;
}

START_TEST(doors_between_open_spaces_pass_all_that_fit) {
    ck_assert_int_gt(try_radii(halls((uint64_t)_i), 10, (uint64_t)_i), 30);
}
END_TEST

// A door `width` across, in a hull of 256 voxels.
static test_scene hangar(int32_t width, int32_t offset) {
    test_grid grid = test_grid_new(256, 160, 160);
    test_grid_fill(&grid, BOX(120 + offset, 0, 0, 123 + offset, 159, 159), true);
    int32_t low = 50 + offset;
    test_grid_fill(&grid, BOX(0, low, low + 3, 255, low + width - 1, low + width + 2), false);
    return test_scene_new(grid);
}

START_TEST(a_frigate_passes_a_door_that_is_just_wide_enough) {
    test_scene scene = hangar(52, 3 * _i);
    test_query query = test_query_of(WEND_FLY_FAST, VEC3(60, 10, 150), VEC3(200, 20, 30));
    query.options.radius = 25.2F;
    test_scene_expect(&scene, &query, WEND_OK);
    query.options.radius = 26;
    test_scene_expect(&scene, &query, WEND_UNREACHABLE);
    test_scene_free(&scene);
}
END_TEST

// The way runs between the bounds and a wall that lies along the faces of large open cubes.
START_TEST(a_flier_passes_between_a_wall_and_the_bounds) {
    int32_t room = 3 + 3 * _i;
    test_grid grid = test_grid_new(64 + room, 24, 192);
    test_grid_fill(&grid, BOX(0, 0, 40, 63, 23, 150), true);
    test_scene scene = test_scene_new(grid);
    test_query query = test_query_of(WEND_FLY_FAST, VEC3(20, 12, 2), VEC3(20, 12, 190));
    query.options.radius = (float)room - (room <= 8 ? 0.6F : 1.6F);
    test_scene_expect(&scene, &query, WEND_OK);
    query.start = VEC3((float)(64 + room) - 0.5F, 12, 96);
    test_scene_expect(&scene, &query, WEND_OK);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("any radius");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_way_is_found_wherever_a_flood_finds_one, 0, 5);
    tcase_add_loop_test(tests, doors_between_open_spaces_pass_all_that_fit, 0, 3);
    tcase_add_loop_test(tests, a_frigate_passes_a_door_that_is_just_wide_enough, 0, 3);
    tcase_add_loop_test(tests, a_flier_passes_between_a_wall_and_the_bounds, 0, 8);
    return suite;
}
