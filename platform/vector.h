// Three doubles: for the baker's geometry, and wherever the runtime must judge floats exactly.
#ifndef WENDI_VECTOR_H
#define WENDI_VECTOR_H

#include "platform/exact_math.h"

#include <math.h>
#include <stdint.h>

typedef struct wendi_exact {
    double at[3];
} wendi_exact;

// Unlike fmin and fmax, these compile to one instruction.
static inline double wendi_min_f64(double a, double b) {
    return a < b ? a : b;
}

static inline double wendi_max_f64(double a, double b) {
    return a > b ? a : b;
}

// a + b * factor
static inline wendi_exact wendi_exact_step(wendi_exact a, wendi_exact b, double factor) {
    for (uint32_t axis = 0; axis < 3; axis++) a.at[axis] += b.at[axis] * factor;
    return a;
}

static inline wendi_exact wendi_exact_sub(wendi_exact a, wendi_exact b) {
    return wendi_exact_step(a, b, -1);
}

static inline wendi_exact wendi_exact_lerp(wendi_exact from, wendi_exact to, double fraction) {
    return wendi_exact_step(from, wendi_exact_sub(to, from), fraction);
}

static inline double wendi_exact_dot(wendi_exact a, wendi_exact b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline wendi_exact wendi_exact_cross(wendi_exact a, wendi_exact b) {
    return (wendi_exact){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                          a.at[2] * b.at[0] - a.at[0] * b.at[2],
                          a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double wendi_exact_length(wendi_exact a) {
    return sqrt(wendi_exact_dot(a, a));
}

static inline double wendi_exact_distance(wendi_exact a, wendi_exact b) {
    return wendi_exact_length(wendi_exact_sub(a, b));
}

// Zero for a vector too short to have a direction.
static inline wendi_exact wendi_exact_unit(wendi_exact a) {
    double length = wendi_exact_length(a);
    return wendi_exact_step((wendi_exact){{0, 0, 0}}, a, length > 1e-100 ? 1 / length : 0);
}

// The rows of the inverse of the matrix with these columns, or the other way about.
static inline void wendi_invert(const wendi_exact columns[3], wendi_exact rows[3]) {
    double volume = wendi_exact_dot(columns[0], wendi_exact_cross(columns[1], columns[2]));
    for (uint32_t i = 0; i < 3; i++)
        rows[i] = wendi_exact_step((wendi_exact){{0, 0, 0}},
                                   wendi_exact_cross(columns[(i + 1) % 3], columns[(i + 2) % 3]),
                                   fabs(volume) > 1e-200 ? 1 / volume : 0);
}

// The nearest point to `point` of the box from `low` to `high`.
static inline wendi_exact wendi_exact_clamp(wendi_exact point, wendi_exact low, wendi_exact high) {
    for (uint32_t axis = 0; axis < 3; axis++)
        point.at[axis] = wendi_min_f64(wendi_max_f64(point.at[axis], low.at[axis]), high.at[axis]);
    return point;
}

#endif
