// A chain of points in fixed memory, each of whose segments is clear for the flier.
#ifndef WENDI_FLY_SMOOTH_ROUTE_H
#define WENDI_FLY_SMOOTH_ROUTE_H

#include "platform/simd.h"

typedef struct wendi_route {
    wendi_f4* points;
    uint32_t count;
    uint32_t capacity;
    bool overflowed;
} wendi_route;

// Skips a repeat of the last point. A full route sheds its older half: it is built from its far
// end, so what is left still makes a partial path. One place stays free for that path's last point.
WENDI_INLINE void wendi_route_add(wendi_route* route, wendi_f4 point) {
    if (route->count > 0 && wendi_f4_distance_squared(route->points[route->count - 1], point) == 0)
        return;
    if (route->count + 1 == route->capacity) {
        uint32_t shed = route->count / 2;
        route->count -= shed;
        for (uint32_t i = 0; i < route->count; i++) route->points[i] = route->points[i + shed];
        route->overflowed = true;
    }
    route->points[route->count++] = point;
}

static inline void wendi_route_reverse(wendi_route* route) {
    for (uint32_t i = 0; i < route->count / 2; i++) {
        wendi_f4 first = route->points[i];
        route->points[i] = route->points[route->count - 1 - i];
        route->points[route->count - 1 - i] = first;
    }
}

static inline float wendi_route_length(const wendi_route* route) {
    float length = 0;
    for (uint32_t i = 1; i < route->count; i++)
        length += wendi_f4_distance(route->points[i - 1], route->points[i]);
    return length;
}

#endif
