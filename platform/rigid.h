// Rigid transforms, between a body's own coordinates and the outer ones.
#ifndef WENDI_RIGID_H
#define WENDI_RIGID_H

#include "platform/vector.h"

typedef struct wendi_rigid {
    wendi_exact origin, axes[3];
} wendi_rigid;

// Of a quaternion of any length; zero is no turn.
static inline void wendi_turn_axes(wendi_exact axes[3], double x, double y, double z, double w) {
    double square = x * x + y * y + z * z + w * w, two = square == 0 ? 0 : 2 / square;
    axes[0] =
        (wendi_exact){{1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)}};
    axes[1] =
        (wendi_exact){{two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)}};
    axes[2] =
        (wendi_exact){{two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)}};
}

static inline wendi_exact wendi_turn_in(const wendi_rigid* rigid, wendi_exact vector) {
    return (wendi_exact){{wendi_exact_dot(vector, rigid->axes[0]),
                          wendi_exact_dot(vector, rigid->axes[1]),
                          wendi_exact_dot(vector, rigid->axes[2])}};
}

static inline wendi_exact wendi_turn_out(const wendi_rigid* rigid, wendi_exact vector) {
    wendi_exact outer = {{0, 0, 0}};
    for (uint32_t i = 0; i < 3; i++) outer = wendi_exact_step(outer, rigid->axes[i], vector.at[i]);
    return outer;
}

static inline wendi_exact wendi_carry_in(const wendi_rigid* rigid, wendi_exact point) {
    return wendi_turn_in(rigid, wendi_exact_sub(point, rigid->origin));
}

static inline wendi_exact wendi_carry_out(const wendi_rigid* rigid, wendi_exact point) {
    return wendi_exact_step(rigid->origin, wendi_turn_out(rigid, point), 1);
}

#endif
