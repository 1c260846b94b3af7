#include "perf/mesh/raster.h"

#include <math.h>
#include <stdlib.h>

#include "perf/standalone/host.h"

enum { MOST_DEPTHS = 24 };

typedef struct filler {
    raster* lattice;
    const obstacles* all;
    double clearance;
    uint32_t* nearby[MOST_DEPTHS]; // At each depth, the obstacles that may block part of the cube.
} filler;

raster raster_over(const wendi_baked_level* baked) {
    raster lattice = {.step = (double)baked->info.voxel_size / RASTER_STEPS_PER_VOXEL};
    wendi_from_level(baked, baked->info.bounds_min, lattice.first.at);
    for (size_t axis = 0; axis < 3; axis++) {
        lattice.first.at[axis] += lattice.step;
        lattice.map.size[axis] =
            (int32_t)baked->info.voxel_counts[axis] * RASTER_STEPS_PER_VOXEL - 1;
    }
    return lattice;
}

test_point raster_place(const raster* lattice, const int32_t at[3]) {
    test_point place = lattice->first;
    for (size_t axis = 0; axis < 3; axis++) place.at[axis] += lattice->step * at[axis];
    return place;
}

static void block_cube(dense_map* map, const int32_t low[3], int32_t side) {
    int32_t at[3];
    for (at[2] = low[2]; at[2] < low[2] + side && at[2] < map->size[2]; at[2]++)
        for (at[1] = low[1]; at[1] < low[1] + side && at[1] < map->size[1]; at[1]++)
            for (at[0] = low[0]; at[0] < low[0] + side && at[0] < map->size[0]; at[0]++)
                dense_map_set(map, at, true);
}

// A distance changes no faster than the point moves, so the one at the middle settles most cubes.
static void fill_cube(const filler* job, const int32_t low[3], int32_t side, size_t depth,
                      size_t candidates) {
    test_point middle = raster_place(job->lattice, low);
    double half = job->lattice->step * (side - 1) / 2, reach = half * sqrt(3);
    for (size_t axis = 0; axis < 3; axis++) {
        if (low[axis] >= job->lattice->map.size[axis]) return;
        middle.at[axis] += half;
    }
    size_t kept = 0;
    for (size_t i = 0; i < candidates; i++) {
        uint32_t index = job->nearby[depth][i];
        double distance = obstacle_distance(job->all, index, middle);
        if (distance + reach <= job->clearance) {
            block_cube(&job->lattice->map, low, side);
            return;
        }
        if (distance - reach <= job->clearance) job->nearby[depth + 1][kept++] = index;
    }
    side /= 2;
    for (int32_t part = 0; part < 8 && kept > 0; part++) {
        const int32_t corner[3] = {low[0] + part % 2 * side, low[1] + part / 2 % 2 * side,
                                   low[2] + part / 4 * side};
        fill_cube(job, corner, side, depth + 1, kept);
    }
}

void raster_fill(raster* lattice, const obstacles* all, double ball_radius) {
    lattice->map.bits = allocate(dense_map_bytes(&lattice->map));
    // Between two points a step apart, an obstacle comes nearest when it is level with the middle.
    filler job = {lattice, all, hypot(ball_radius, lattice->step / 2), {0}};
    for (size_t depth = 0; depth < MOST_DEPTHS; depth++)
        job.nearby[depth] = allocate(all->count * sizeof(uint32_t));
    for (uint32_t i = 0; i < all->count; i++) job.nearby[0][i] = i;
    int32_t side = 1;
    for (size_t axis = 0; axis < 3; axis++)
        while (side < lattice->map.size[axis]) side *= 2;
    fill_cube(&job, (const int32_t[3]){0}, side, 0, all->count);
    for (size_t depth = 0; depth < MOST_DEPTHS; depth++) free(job.nearby[depth]);
}
