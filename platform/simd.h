// Four floats or integers at a time. Every backend gives the same bits as the scalar one, which
// documents what each operation means. A position keeps its fourth lane at zero.
#ifndef WENDI_SIMD_H
#define WENDI_SIMD_H

#define WENDI_PICK(index) ((index)-256)
#define WENDI_PICK_ZERO (-1)

#if !defined(WEND_NO_SIMD) && (defined(__SSE4_1__) || defined(__AVX__))
#define WENDI_SSE 1
#include "platform/simd_sse.h"
#elif !defined(WEND_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#define WENDI_NEON 1
#include "platform/simd_neon.h"
#else
#include "platform/simd_scalar.h"
#endif

WENDI_INLINE wendi_f4 wendi_f4_scale(wendi_f4 a, float factor) {
    return wendi_f4_mul(a, wendi_f4_splat(factor));
}

WENDI_INLINE wendi_f4 wendi_f4_clamp(wendi_f4 a, wendi_f4 low, wendi_f4 high) {
    return wendi_f4_min(wendi_f4_max(a, low), high);
}

WENDI_INLINE wendi_f4 wendi_f4_lerp(wendi_f4 from, wendi_f4 to, float fraction) {
    return wendi_f4_add(from, wendi_f4_scale(wendi_f4_sub(to, from), fraction));
}

WENDI_INLINE float wendi_f4_dot(wendi_f4 a, wendi_f4 b) {
    return wendi_f4_sum(wendi_f4_mul(a, b));
}

WENDI_INLINE float wendi_f4_distance_squared(wendi_f4 a, wendi_f4 b) {
    wendi_f4 step = wendi_f4_sub(a, b);
    return wendi_f4_dot(step, step);
}

WENDI_INLINE float wendi_f4_distance(wendi_f4 a, wendi_f4 b) {
    return sqrtf(wendi_f4_distance_squared(a, b));
}

#endif
