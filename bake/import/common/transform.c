#include "bake/import/common/transform.h"

#include <math.h>

wendi_transform wendi_transform_scaling(double x, double y, double z) {
    return (wendi_transform){{[0] = x, [5] = y, [10] = z}};
}

wendi_transform wendi_transform_moved(wendi_transform transform, const double offset[3],
                                      double times) {
    for (size_t row = 0; row < 3; row++) transform.m[4 * row + 3] += times * offset[row];
    return transform;
}

void wendi_transform_point(const wendi_transform* transform, const double point[3], double out[3]) {
    for (size_t row = 0; row < 3; row++) {
        const double* t = transform->m + 4 * row;
        out[row] = t[0] * point[0] + t[1] * point[1] + t[2] * point[2] + t[3];
    }
}

wendi_transform wendi_transform_turn(size_t axis, double degrees) {
    double radians = fmod(degrees, 360) * (M_PI / 180);
    double sine = sin(radians);
    double cosine = cos(radians);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    size_t u = (axis + 1) % 3;
    size_t v = (axis + 2) % 3;
    wendi_transform turn = wendi_transform_scaling(1, 1, 1);
    turn.m[4 * u + u] = turn.m[4 * v + v] = cosine;
    turn.m[4 * v + u] = sine;
    turn.m[4 * u + v] = -sine;
    return turn;
}

wendi_transform wendi_transform_quaternion(const double q[4]) {
    double twice = 2 / (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    wendi_transform turn = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        size_t u = (axis + 1) % 3;
        size_t v = (axis + 2) % 3;
        turn.m[4 * axis + axis] = 1 - twice * (q[u] * q[u] + q[v] * q[v]);
        turn.m[4 * v + u] = twice * (q[u] * q[v] + q[axis] * q[3]);
        turn.m[4 * u + v] = twice * (q[u] * q[v] - q[axis] * q[3]);
    }
    return turn;
}

wendi_transform wendi_transform_then(const double first[12], const double second[12]) {
    wendi_transform both = {0};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 4; column++)
            for (size_t i = 0; i < 3; i++)
                both.m[4 * row + column] += second[4 * row + i] * first[4 * i + column];
        both.m[4 * row + 3] += second[4 * row + 3];
    }
    return both;
}
