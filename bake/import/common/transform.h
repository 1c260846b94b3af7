// Affine transforms as wend_mesh_def takes them: three rows of four.
#ifndef WENDI_BAKE_IMPORT_COMMON_TRANSFORM_H
#define WENDI_BAKE_IMPORT_COMMON_TRANSFORM_H

#include <stddef.h>

typedef struct wendi_transform {
    double m[12];
} wendi_transform;

wendi_transform wendi_transform_scaling(double x, double y, double z);

// Anticlockwise, seen from the axis's positive end. Exact at multiples of 90.
wendi_transform wendi_transform_turn(size_t axis, double degrees);

// From x, y, z, w of any length but 0.
wendi_transform wendi_transform_quaternion(const double q[4]);

// `first`, and after it `second`.
wendi_transform wendi_transform_then(const double first[12], const double second[12]);

#endif
