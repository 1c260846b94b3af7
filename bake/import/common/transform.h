// Affine transforms as wend_mesh_def takes them: three rows of four.
#ifndef WENDI_BAKE_IMPORT_COMMON_TRANSFORM_H
#define WENDI_BAKE_IMPORT_COMMON_TRANSFORM_H

#include <stddef.h>

typedef struct wendi_transform {
    double m[12];
} wendi_transform;

#define WENDI_IDENTITY ((wendi_transform){{[0] = 1, [5] = 1, [10] = 1}})

wendi_transform wendi_transform_scaling(double x, double y, double z);

// `transform`, and after it a move by `times` times `offset`.
wendi_transform wendi_transform_moved(wendi_transform transform, const double offset[3],
                                      double times);

void wendi_transform_point(const wendi_transform* transform, const double point[3], double out[3]);

// Anticlockwise, seen from the axis's positive end. Exact at multiples of 90.
wendi_transform wendi_transform_turn(size_t axis, double degrees);

// From x, y, z, w of any length but 0.
wendi_transform wendi_transform_quaternion(const double q[4]);

// `first`, and after it `second`.
wendi_transform wendi_transform_then(const double first[12], const double second[12]);

#endif
