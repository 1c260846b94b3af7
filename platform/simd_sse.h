// The SSE4.1 backend of simd.h.
#ifndef WENDI_SIMD_SSE_H
#define WENDI_SIMD_SSE_H

#include "platform/bits.h"

#include <math.h>
#include <smmintrin.h>

typedef __m128 wendi_f4;
typedef __m128i wendi_i4;

WENDI_INLINE wendi_f4 wendi_f4_set(float x, float y, float z, float w) {
    return _mm_setr_ps(x, y, z, w);
}

WENDI_INLINE wendi_f4 wendi_f4_splat(float value) {
    return _mm_set1_ps(value);
}

WENDI_INLINE wendi_f4 wendi_f4_load(const float lanes[4]) {
    return _mm_loadu_ps(lanes);
}

WENDI_INLINE void wendi_f4_store(float lanes[4], wendi_f4 a) {
    _mm_storeu_ps(lanes, a);
}

WENDI_INLINE wendi_f4 wendi_f4_add(wendi_f4 a, wendi_f4 b) {
    return _mm_add_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_sub(wendi_f4 a, wendi_f4 b) {
    return _mm_sub_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_mul(wendi_f4 a, wendi_f4 b) {
    return _mm_mul_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_div(wendi_f4 a, wendi_f4 b) {
    return _mm_div_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_min(wendi_f4 a, wendi_f4 b) {
    return _mm_min_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_max(wendi_f4 a, wendi_f4 b) {
    return _mm_max_ps(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_abs(wendi_f4 a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

WENDI_INLINE wendi_f4 wendi_f4_flip(wendi_f4 a, wendi_f4 signs) {
    return _mm_xor_ps(a, _mm_and_ps(signs, _mm_set1_ps(-0.0F)));
}

WENDI_INLINE wendi_f4 wendi_f4_sqrt(wendi_f4 a) {
    return _mm_sqrt_ps(a);
}

WENDI_INLINE wendi_f4 wendi_f4_yzx(wendi_f4 a) {
    return _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 0, 2, 1));
}

WENDI_INLINE wendi_f4 wendi_f4_xyz(wendi_f4 a) {
    return _mm_blend_ps(a, _mm_setzero_ps(), 8);
}

WENDI_INLINE wendi_f4 wendi_f4_splat_lane(wendi_f4 a, uint32_t lane) {
    __m128i bytes = _mm_set1_epi32((int32_t)(0x03020100U + 0x04040404U * lane));
    return _mm_castsi128_ps(_mm_shuffle_epi8(_mm_castps_si128(a), bytes));
}

WENDI_INLINE float wendi_f4_sum(wendi_f4 a) {
    __m128 pairs = _mm_add_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_add_ss(pairs, _mm_movehdup_ps(pairs)));
}

WENDI_INLINE bool wendi_f4_any_negative(wendi_f4 a) {
    return _mm_movemask_ps(_mm_cmplt_ps(a, _mm_setzero_ps())) != 0;
}

WENDI_INLINE uint32_t wendi_f4_at_most(wendi_f4 a, wendi_f4 b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

WENDI_INLINE wendi_i4 wendi_f4_round(wendi_f4 a) {
    return _mm_cvtps_epi32(a);
}

WENDI_INLINE wendi_i4 wendi_f4_truncate(wendi_f4 a) {
    return _mm_cvttps_epi32(a);
}

WENDI_INLINE wendi_f4 wendi_i4_to_f4(wendi_i4 a) {
    return _mm_cvtepi32_ps(a);
}

WENDI_INLINE wendi_i4 wendi_i4_set(int32_t x, int32_t y, int32_t z, int32_t w) {
    return _mm_setr_epi32(x, y, z, w);
}

WENDI_INLINE void wendi_i4_store(int32_t lanes[4], wendi_i4 a) {
    _mm_storeu_si128((__m128i*)lanes, a);
}

WENDI_INLINE wendi_i4 wendi_i4_add(wendi_i4 a, wendi_i4 b) {
    return _mm_add_epi32(a, b);
}

WENDI_INLINE wendi_i4 wendi_i4_sub(wendi_i4 a, wendi_i4 b) {
    return _mm_sub_epi32(a, b);
}

WENDI_INLINE wendi_i4 wendi_i4_shift_left(wendi_i4 a, uint32_t count) {
    return _mm_sll_epi32(a, _mm_cvtsi32_si128((int32_t)count));
}

WENDI_INLINE wendi_i4 wendi_i4_shift_right(wendi_i4 a, uint32_t count) {
    return _mm_sra_epi32(a, _mm_cvtsi32_si128((int32_t)count));
}

WENDI_INLINE wendi_i4 wendi_i4_load_shorts(const int16_t shorts[4]) {
    return _mm_cvtepi16_epi32(_mm_loadl_epi64((const __m128i*)shorts));
}

WENDI_INLINE uint64_t wendi_i4_pack_shorts(wendi_i4 a) {
    return (uint64_t)_mm_cvtsi128_si64(_mm_packus_epi32(a, a));
}

WENDI_INLINE wendi_i4 wendi_i4_from_bytes(uint32_t bytes) {
    return _mm_cvtepu8_epi32(_mm_cvtsi32_si128((int32_t)bytes));
}

WENDI_INLINE wendi_i4 wendi_i4_pick_bytes(const void* eight_bytes, const int32_t picks[4]) {
    return _mm_shuffle_epi8(_mm_loadl_epi64((const __m128i*)eight_bytes),
                            _mm_loadu_si128((const __m128i*)picks));
}

// There is a horizontal minimum but no maximum.
WENDI_INLINE uint32_t wendi_greatest_u16(__m128i lanes) {
    __m128i least = _mm_minpos_epu16(_mm_xor_si128(lanes, _mm_set1_epi32(-1)));
    return ~(uint32_t)_mm_cvtsi128_si32(least) & 0xFFFF;
}

WENDI_INLINE uint32_t wendi_widest_gap(const uint16_t* a, const uint16_t* b, uint32_t count) {
    __m128i gaps = _mm_setzero_si128();
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t at = wendi_min_u32(i, count - 8);
        __m128i a8 = _mm_loadu_si128((const __m128i*)(a + at)),
                b8 = _mm_loadu_si128((const __m128i*)(b + at));
        gaps = _mm_max_epu16(gaps, _mm_or_si128(_mm_subs_epu16(a8, b8), _mm_subs_epu16(b8, a8)));
    }
    return wendi_greatest_u16(gaps);
}

WENDI_INLINE uint32_t wendi_widest_excess(const uint16_t* a, const uint16_t* b, uint32_t count) {
    __m128i gaps = _mm_setzero_si128();
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t at = wendi_min_u32(i, count - 8);
        gaps = _mm_max_epu16(gaps, _mm_subs_epu16(_mm_loadu_si128((const __m128i*)(a + at)),
                                                  _mm_loadu_si128((const __m128i*)(b + at))));
    }
    return wendi_greatest_u16(gaps);
}

#endif
