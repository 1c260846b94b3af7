// Where a ball fits, on a lattice, by exact distances to the source geometry.
#ifndef WEND_PERF_RASTER_H
#define WEND_PERF_RASTER_H

#include "bake/import/baked_level.h"
#include "perf/fly/dense_map.h"
#include "perf/mesh/obstacles.h"

typedef struct raster {
    dense_map map;    // Blocked where the ball does not fit.
    test_point first; // The place of lattice point (0, 0, 0).
    double step;
} raster;

enum { RASTER_STEPS_PER_VOXEL = 2 };

// With no bits yet. Every point is strictly within the level's bounds; the first is a voxel's
// centre.
raster raster_over(const wendi_baked_level* baked);

test_point raster_place(const raster* lattice, const int32_t at[3]);

// Given the rest, makes `map.bits`, which the caller frees. The ball can move in a straight line
// between any two free points that are one step apart along an axis.
void raster_fill(raster* lattice, const obstacles* all, double ball_radius);

#endif
