// Seeded flat floors that are hard on a medial axis, and their walls by brute force.
#ifndef WEND_TESTS_RUNTIME_WALK_MEDIAL_FLAT_FLOOR_H
#define WEND_TESTS_RUNTIME_WALK_MEDIAL_FLAT_FLOOR_H

#include "tests/support/source_triangles.h"

// Covers the lattice's rounding and the navmesh's straightened walls.
#define YARD_SLACK 0.001

// By turns grid-aligned, rotated, nearly straight and crooked. It has holes, pinch points and walls
// of no width.
floors* yard_of(uint64_t seed);

// The middle of a random triangle.
wend_vec3 yard_point(const floors* level, uint64_t* seed);

wend_vec3 point_between(wend_vec3 a, wend_vec3 b, float share);
double flat_distance(wend_vec3 a, wend_vec3 b);

// On the ground plane, to the walls that come within `rise` of the point's height.
double wall_distance(const floors* level, wend_vec3 point, double rise);

#endif
