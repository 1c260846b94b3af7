#include "tests/support/geometry_oracle.h"

#include <float.h>
#include <math.h>

double oracle_distance(test_point a, test_point b) {
    double x = a.at[0] - b.at[0], y = a.at[1] - b.at[1], z = a.at[2] - b.at[2];
    return sqrt(x * x + y * y + z * z);
}

test_point oracle_between(test_point from, test_point to, double fraction) {
    for (int32_t axis = 0; axis < 3; axis++)
        from.at[axis] += (to.at[axis] - from.at[axis]) * fraction;
    return from;
}

static double clamp(double value, double low, double high) {
    if (value < low) return low;
    return value > high ? high : value;
}

static test_point nearest_in_cube(test_point point, test_cell cube) {
    for (int32_t axis = 0; axis < 3; axis++)
        point.at[axis] = clamp(point.at[axis], cube.at[axis], cube.at[axis] + 1);
    return point;
}

static double distance_to_cube(test_point point, test_cell cube) {
    return oracle_distance(point, nearest_in_cube(point, cube));
}

// Equal quotients round alike, so this is exact for a ray through a lattice edge or corner.
static bool touches_cube(test_point from, test_point to, test_cell cube) {
    double enter = 0, leave = 1;
    for (int32_t axis = 0; axis < 3; axis++) {
        double step = to.at[axis] - from.at[axis];
        double low = cube.at[axis] - from.at[axis], high = cube.at[axis] + 1 - from.at[axis];
        if (step == 0 && (low > 0 || high < 0)) return false;
        if (step == 0) continue;
        enter = fmax(enter, fmin(low / step, high / step));
        leave = fmin(leave, fmax(low / step, high / step));
    }
    return enter <= leave;
}

// The distance is convex along the segment, so bisect on the sign of its slope.
static double segment_to_cube(test_point from, test_point to, test_cell cube) {
    if (touches_cube(from, to, cube)) return 0;
    double low = 0, high = 1;
    for (int32_t round = 0; round < 44; round++) {
        double middle = (low + high) / 2, slope = 0;
        test_point point = oracle_between(from, to, middle), near = nearest_in_cube(point, cube);
        for (int32_t axis = 0; axis < 3; axis++)
            slope += (point.at[axis] - near.at[axis]) * (to.at[axis] - from.at[axis]);
        *(slope < 0 ? &low : &high) = middle;
    }
    return fmax(distance_to_cube(oracle_between(from, to, low), cube), DBL_MIN);
}

// Never empty, and no larger than the grid.
static test_box cells_near(const test_grid* grid, test_point a, test_point b, double reach) {
    test_box box;
    for (int32_t axis = 0; axis < 3; axis++) {
        double last = grid->counts[axis] - 1;
        box.low.at[axis] = (int32_t)clamp(fmin(a.at[axis], b.at[axis]) - reach - 1e-6, 0, last);
        box.high.at[axis] = (int32_t)clamp(fmax(a.at[axis], b.at[axis]) + reach + 1e-6, 0, last);
    }
    return box;
}

double oracle_clearance(const test_grid* grid, test_point from, test_point to, double limit) {
    // Short pieces only choose the voxels to try. Each is tried against the whole segment.
    int32_t pieces = 1 + (int32_t)(oracle_distance(from, to) / (1 + limit));
    double least = limit;
    for (int32_t i = 0; i < pieces && least > 0; i++) {
        test_box box = cells_near(grid, oracle_between(from, to, (double)i / pieces),
                                  oracle_between(from, to, (i + 1.0) / pieces), least);
        FOR_EACH_CELL(cell, box) {
            if (test_grid_is_blocked(grid, cell))
                least = fmin(least, segment_to_cube(from, to, cell));
        }
    }
    return least;
}

double oracle_depth(const test_grid* grid, test_point point, double limit) {
    test_box box = cells_near(grid, point, point, limit);
    FOR_EACH_CELL(cell, box) {
        if (test_grid_is_free(grid, cell)) limit = fmin(limit, distance_to_cube(point, cell));
    }
    return limit;
}

test_grid oracle_grown(const test_grid* grid, double reach) {
    test_grid grown = *grid;
    grown.bits = test_grid_new(grid->counts[0], grid->counts[1], grid->counts[2]).bits;
    FOR_EACH_CELL(cell, test_grid_bounds(grid)) {
        test_point centre = {{cell.at[0] + 0.5, cell.at[1] + 0.5, cell.at[2] + 0.5}};
        if (!test_grid_is_blocked(grid, cell)) continue;
        test_box box = cells_near(grid, centre, centre, reach);
        FOR_EACH_CELL(other, box) {
            test_point at = {{other.at[0] + 0.5, other.at[1] + 0.5, other.at[2] + 0.5}};
            if (distance_to_cube(at, cell) <= reach) test_grid_set(&grown, other, true);
        }
    }
    return grown;
}

double oracle_margin(const test_grid* grid, test_point point) {
    double margin = INFINITY;
    for (int32_t axis = 0; axis < 3; axis++)
        margin = fmin(margin, fmin(point.at[axis], grid->counts[axis] - point.at[axis]));
    return margin;
}
