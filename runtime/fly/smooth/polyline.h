// A chain of points in fixed memory, each of whose segments is clear for the flier.
#ifndef WENDI_FLY_SMOOTH_POLYLINE_H
#define WENDI_FLY_SMOOTH_POLYLINE_H

#include "platform/assert.h"
#include "platform/simd.h"

typedef struct wendi_polyline {
    wendi_f4* points;
    uint32_t count;
    uint32_t capacity;
    bool overflowed;
    bool keeps_first; // it is built from its near end
} wendi_polyline;

// Skips a repeat of the last point. A full line loses points at its far end, so that
// what is left still makes a partial path. One place stays free for that path's last point.
WENDI_INLINE void wendi_polyline_add(wendi_polyline* line, wendi_f4 point) {
    WENDI_ASSERT(line->count < line->capacity);
    if (line->count > 0 && wendi_f4_distance_squared(line->points[line->count - 1], point) == 0)
        return;
    if (line->count + 1 == line->capacity) {
        line->overflowed = true;
        if (line->keeps_first) return;
        uint32_t shed = line->count / 2;
        line->count -= shed;
        for (uint32_t i = 0; i < line->count; i++) line->points[i] = line->points[i + shed];
    }
    line->points[line->count++] = point;
}

static inline void wendi_polyline_reverse(wendi_polyline* line) {
    for (uint32_t i = 0; i < line->count / 2; i++) {
        wendi_f4 first = line->points[i];
        line->points[i] = line->points[line->count - 1 - i];
        line->points[line->count - 1 - i] = first;
    }
}

static inline float wendi_polyline_length(const wendi_polyline* line) {
    float length = 0;
    for (uint32_t i = 1; i < line->count; i++)
        length += wendi_f4_distance(line->points[i - 1], line->points[i]);
    return length;
}

#endif
