#include "bake/baker/voxel_grid.h"

#include "bake/core/strays.h"

// With no voxel size given, the longest side has at least the first of these many voxels, and a
// small flier may raise that as far as the second.
enum { USUAL_VOXELS = 256, MOST_VOXELS = 768 };

// Floats could not place a flier in a world of more voxels a side.
enum { MOST_WORLD_VOXELS = 65536 };

// The largest round figure that is at most `size`.
static double round_size(double size) {
    static const double steps[] = {8, 5, 4, 2.5, 2, 1.5, 1};
    for (int32_t power = 6; power >= -6; power--) {
        double decade = 1;
        for (int32_t i = 0; i < (power < 0 ? -power : power); i++) decade *= 10;
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            double rounded = power < 0 ? steps[i] / decade : steps[i] * decade;
            if (rounded <= size * 1.0001) return rounded;
        }
    }
    return 1e-6;
}

static float choose_voxel_size(const wendi_flight_input* input, double longest) {
    double size = longest > 0 ? longest / USUAL_VOXELS : 1;
    if (input->size_count > 1)
        size = wendi_min_f64(size, wendi_max_f64(input->radii[1], longest / MOST_VOXELS));
    return (float)round_size(wendi_min_f64(size, 1e6));
}

// Walls of triangles tend to lie at round numbers, where a lattice plane would make them two voxels
// thick. The faces of a prefab's voxels do too, and there the plane belongs.
static wendi_bounds with_room(wendi_bounds bounds, double largest_radius, double voxel_size,
                              bool has_triangles) {
    double offset = has_triangles ? 0.5 : 0;
    double room =
        wendi_max_f64(2 * largest_radius + 4 * voxel_size, wendi_longest_side(bounds) / 32);
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds.low.at[axis] =
            (floor((bounds.low.at[axis] - room) / voxel_size) - offset) * voxel_size;
        bounds.high.at[axis] += room;
    }
    return bounds;
}

wend_status wendi_choose_grid(const wendi_bake* bake, const wendi_parts* parts,
                              const wendi_flight_input* input, double span,
                              wendi_grid_record* grid) {
    bool has_bounds = wendi_longest_side(input->bounds) > 0;
    bool has_triangles = parts->triangle_count > 0;
    bool has_prefabs = input->prefabs.placements.count > 0;
    wendi_bounds bounds = wendi_no_bounds();
    if (has_triangles && !has_bounds) WENDI_TRY(wendi_parts_bounds(bake, parts, &bounds));
    float finest = wendi_prefabs_measure(&input->prefabs, &bounds);
    if (has_bounds) bounds = input->bounds;
    // A prefab has no triangles to measure a flier's clearance from, so the voxels serve for all.
    *grid = (wendi_grid_record){.voxel_size = input->voxel_size, .is_from_triangles = !has_prefabs};
    double judged = wendi_min_f64(wendi_longest_side(bounds), span > 0 ? span : INFINITY);
    if (grid->voxel_size == 0)
        grid->voxel_size = has_prefabs ? finest : choose_voxel_size(input, judged);
    if (!has_bounds)
        bounds =
            with_room(bounds, input->radii[input->size_count - 1], grid->voxel_size, has_triangles);

    double longest = wendi_longest_side(bounds);
    int32_t limit = span > 0 ? MOST_WORLD_VOXELS : WENDI_MAX_SIDE;
    if (longest / grid->voxel_size > limit)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the level is %g across, which is %g voxels of %g, and the limit is %d; "
                          "use a voxel size of at least %g, or smaller bounds",
                          longest, ceil(longest / grid->voxel_size), grid->voxel_size, limit,
                          longest / (limit - limit / 128.0 * 3));
    for (uint32_t axis = 0; axis < 3; axis++) {
        // The voxel size is a float, so a side that it divides may seem a little longer.
        double count = (bounds.high.at[axis] - bounds.low.at[axis]) / grid->voxel_size;
        grid->counts[axis] = (int32_t)wendi_max_f64(ceil(count - 1e-3), 1);
        grid->corner[axis] = bounds.low.at[axis];
    }
    return span > 0 ? WEND_OK : wendi_check_grid(grid, bake->error);
}

wend_status wendi_check_grid(const wendi_grid_record* grid, wend_error* error) {
    if (!(grid->voxel_size >= 1e-6F && grid->voxel_size <= 1e6F))
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the voxel size is %g; it must be from 0.000001 to 1000000",
                          grid->voxel_size);
    const int32_t* counts = grid->counts;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (counts[axis] < 1 || counts[axis] > WENDI_MAX_SIDE)
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "the grid is %u x %u x %u voxels; each side must be from 1 to %d",
                              (uint32_t)counts[0], (uint32_t)counts[1], (uint32_t)counts[2],
                              WENDI_MAX_SIDE);
        // Farther out, even doubles cannot place a point within a voxel.
        double reach = wendi_min_f64(1e14, 1e12 * grid->voxel_size);
        if (!(fabs(grid->corner[axis]) <= reach))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "the grid's corner is at %g; it must be within %g of zero",
                              grid->corner[axis], reach);
    }
    return WEND_OK;
}
