// The scalar backend of simd.h, and the reference for the others.
#ifndef WENDI_SIMD_SCALAR_H
#define WENDI_SIMD_SCALAR_H

#include "platform/bits.h"

#include <math.h>

typedef struct wendi_f4 {
    float lane[4];
} wendi_f4;

typedef struct wendi_i4 {
    int32_t lane[4];
} wendi_i4;

// Returns the vector whose lane `i` is `value`.
#define WENDI_RETURN_LANES(type, value)                                                            \
    type out;                                                                                      \
    for (uint32_t i = 0; i < 4; i++) out.lane[i] = (value);                                        \
    return out

WENDI_INLINE wendi_f4 wendi_f4_set(float x, float y, float z, float w) {
    return (wendi_f4){{x, y, z, w}};
}

WENDI_INLINE wendi_f4 wendi_f4_splat(float value) {
    WENDI_RETURN_LANES(wendi_f4, value);
}

WENDI_INLINE wendi_f4 wendi_f4_load(const float lanes[4]) {
    WENDI_RETURN_LANES(wendi_f4, lanes[i]);
}

WENDI_INLINE void wendi_f4_store(float lanes[4], wendi_f4 a) {
    for (uint32_t i = 0; i < 4; i++) lanes[i] = a.lane[i];
}

WENDI_INLINE wendi_f4 wendi_f4_add(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, a.lane[i] + b.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_f4_sub(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, a.lane[i] - b.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_f4_mul(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, a.lane[i] * b.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_f4_div(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, a.lane[i] / b.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_f4_min(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, wendi_min_f32(a.lane[i], b.lane[i]));
}

WENDI_INLINE wendi_f4 wendi_f4_max(wendi_f4 a, wendi_f4 b) {
    WENDI_RETURN_LANES(wendi_f4, wendi_max_f32(a.lane[i], b.lane[i]));
}

WENDI_INLINE wendi_f4 wendi_f4_abs(wendi_f4 a) {
    WENDI_RETURN_LANES(wendi_f4, fabsf(a.lane[i]));
}

// Negates each lane of `a` where that of `signs` has its sign bit set.
WENDI_INLINE wendi_f4 wendi_f4_flip(wendi_f4 a, wendi_f4 signs) {
    WENDI_RETURN_LANES(wendi_f4, signbit(signs.lane[i]) ? -a.lane[i] : a.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_f4_sqrt(wendi_f4 a) {
    WENDI_RETURN_LANES(wendi_f4, sqrtf(a.lane[i]));
}

WENDI_INLINE wendi_f4 wendi_f4_yzx(wendi_f4 a) {
    return wendi_f4_set(a.lane[1], a.lane[2], a.lane[0], a.lane[3]);
}

// Zeroes the fourth lane.
WENDI_INLINE wendi_f4 wendi_f4_xyz(wendi_f4 a) {
    WENDI_RETURN_LANES(wendi_f4, i < 3 ? a.lane[i] : 0);
}

WENDI_INLINE wendi_f4 wendi_f4_splat_lane(wendi_f4 a, uint32_t lane) {
    WENDI_RETURN_LANES(wendi_f4, a.lane[lane]);
}

WENDI_INLINE float wendi_f4_sum(wendi_f4 a) {
    return (a.lane[0] + a.lane[2]) + (a.lane[1] + a.lane[3]);
}

WENDI_INLINE bool wendi_f4_any_negative(wendi_f4 a) {
    return a.lane[0] < 0 || a.lane[1] < 0 || a.lane[2] < 0 || a.lane[3] < 0;
}

// Bit i is set where lane i of `a` is at most that of `b`.
WENDI_INLINE uint32_t wendi_f4_at_most(wendi_f4 a, wendi_f4 b) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 4; i++) bits |= (uint32_t)(a.lane[i] <= b.lane[i]) << i;
    return bits;
}

// To the nearest, and halves to even.
WENDI_INLINE wendi_i4 wendi_f4_round(wendi_f4 a) {
    WENDI_RETURN_LANES(wendi_i4, (int32_t)rintf(a.lane[i]));
}

WENDI_INLINE wendi_i4 wendi_f4_truncate(wendi_f4 a) {
    WENDI_RETURN_LANES(wendi_i4, (int32_t)a.lane[i]);
}

WENDI_INLINE wendi_f4 wendi_i4_to_f4(wendi_i4 a) {
    WENDI_RETURN_LANES(wendi_f4, (float)a.lane[i]);
}

WENDI_INLINE wendi_i4 wendi_i4_set(int32_t x, int32_t y, int32_t z, int32_t w) {
    return (wendi_i4){{x, y, z, w}};
}

WENDI_INLINE void wendi_i4_store(int32_t lanes[4], wendi_i4 a) {
    for (uint32_t i = 0; i < 4; i++) lanes[i] = a.lane[i];
}

WENDI_INLINE wendi_i4 wendi_i4_add(wendi_i4 a, wendi_i4 b) {
    WENDI_RETURN_LANES(wendi_i4, a.lane[i] + b.lane[i]);
}

WENDI_INLINE wendi_i4 wendi_i4_sub(wendi_i4 a, wendi_i4 b) {
    WENDI_RETURN_LANES(wendi_i4, a.lane[i] - b.lane[i]);
}

WENDI_INLINE wendi_i4 wendi_i4_shift_left(wendi_i4 a, uint32_t count) {
    WENDI_RETURN_LANES(wendi_i4, a.lane[i] * (1 << count));
}

// Rounds down.
WENDI_INLINE wendi_i4 wendi_i4_shift_right(wendi_i4 a, uint32_t count) {
    WENDI_RETURN_LANES(wendi_i4, a.lane[i] >> count);
}

WENDI_INLINE wendi_i4 wendi_i4_load_shorts(const int16_t shorts[4]) {
    WENDI_RETURN_LANES(wendi_i4, shorts[i]);
}

// Each lane must fit in 16 bits, unsigned.
WENDI_INLINE uint64_t wendi_i4_pack_shorts(wendi_i4 a) {
    uint64_t packed = 0;
    for (uint32_t i = 0; i < 4; i++) packed |= (uint64_t)a.lane[i] << 16 * i;
    return packed;
}

WENDI_INLINE wendi_i4 wendi_i4_from_bytes(uint32_t bytes) {
    WENDI_RETURN_LANES(wendi_i4, (int32_t)(bytes >> 8 * i & 255));
}

// Each of `picks` is WENDI_PICK(index) or WENDI_PICK_ZERO.
WENDI_INLINE wendi_i4 wendi_i4_pick_bytes(const void* eight_bytes, const int32_t picks[4]) {
    WENDI_RETURN_LANES(
        wendi_i4, picks[i] == WENDI_PICK_ZERO ? 0 : ((const uint8_t*)eight_bytes)[picks[i] & 7]);
}

// The largest |a[i] - b[i]|. `count` is at least 8.
WENDI_INLINE uint32_t wendi_widest_gap(const uint16_t* a, const uint16_t* b, uint32_t count) {
    uint32_t widest = 0;
    for (uint32_t i = 0; i < count; i++)
        widest = wendi_max_u32(widest, wendi_max_u32(a[i], b[i]) - wendi_min_u32(a[i], b[i]));
    return widest;
}

// The largest a[i] - b[i], or 0. `count` is at least 8.
WENDI_INLINE uint32_t wendi_widest_excess(const uint16_t* a, const uint16_t* b, uint32_t count) {
    uint32_t widest = 0;
    for (uint32_t i = 0; i < count; i++)
        widest = wendi_max_u32(widest, wendi_max_u32(a[i], b[i]) - b[i]);
    return widest;
}

#endif
