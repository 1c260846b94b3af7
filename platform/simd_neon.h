// The AArch64 backend of simd.h.
#ifndef WENDI_SIMD_NEON_H
#define WENDI_SIMD_NEON_H

#include "platform/bits.h"

#include <arm_neon.h>
#include <math.h>

typedef float32x4_t wendi_f4;
typedef int32x4_t wendi_i4;

WENDI_INLINE wendi_f4 wendi_f4_set(float x, float y, float z, float w) {
    const float lanes[4] = {x, y, z, w};
    return vld1q_f32(lanes);
}

WENDI_INLINE wendi_f4 wendi_f4_splat(float value) {
    return vdupq_n_f32(value);
}

WENDI_INLINE wendi_f4 wendi_f4_load(const float lanes[4]) {
    return vld1q_f32(lanes);
}

WENDI_INLINE void wendi_f4_store(float lanes[4], wendi_f4 a) {
    vst1q_f32(lanes, a);
}

WENDI_INLINE wendi_f4 wendi_f4_add(wendi_f4 a, wendi_f4 b) {
    return vaddq_f32(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_sub(wendi_f4 a, wendi_f4 b) {
    return vsubq_f32(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_mul(wendi_f4 a, wendi_f4 b) {
    return vmulq_f32(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_div(wendi_f4 a, wendi_f4 b) {
    return vdivq_f32(a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_min(wendi_f4 a, wendi_f4 b) {
    // vminq_f32 treats NaN and signed zeros otherwise than the other backends do.
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_max(wendi_f4 a, wendi_f4 b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

WENDI_INLINE wendi_f4 wendi_f4_abs(wendi_f4 a) {
    return vabsq_f32(a);
}

WENDI_INLINE wendi_f4 wendi_f4_flip(wendi_f4 a, wendi_f4 signs) {
    uint32x4_t bits = vandq_u32(vreinterpretq_u32_f32(signs), vdupq_n_u32(1U << 31));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), bits));
}

WENDI_INLINE wendi_f4 wendi_f4_sqrt(wendi_f4 a) {
    return vsqrtq_f32(a);
}

WENDI_INLINE wendi_f4 wendi_f4_yzx(wendi_f4 a) {
    return vcopyq_laneq_f32(vcopyq_laneq_f32(vextq_f32(a, a, 1), 2, a, 0), 3, a, 3);
}

WENDI_INLINE wendi_f4 wendi_f4_xyz(wendi_f4 a) {
    return vsetq_lane_f32(0, a, 3);
}

WENDI_INLINE wendi_f4 wendi_f4_splat_lane(wendi_f4 a, uint32_t lane) {
    uint8x16_t bytes = vreinterpretq_u8_u32(vdupq_n_u32(0x03020100U + 0x04040404U * lane));
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(a), bytes));
}

WENDI_INLINE float wendi_f4_sum(wendi_f4 a) {
    return vpadds_f32(vadd_f32(vget_low_f32(a), vget_high_f32(a)));
}

WENDI_INLINE bool wendi_f4_any_negative(wendi_f4 a) {
    return vmaxvq_u32(vcltzq_f32(a)) != 0;
}

WENDI_INLINE uint32_t wendi_f4_at_most(wendi_f4 a, wendi_f4 b) {
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

WENDI_INLINE wendi_i4 wendi_f4_round(wendi_f4 a) {
    return vcvtnq_s32_f32(a);
}

WENDI_INLINE wendi_i4 wendi_f4_truncate(wendi_f4 a) {
    return vcvtq_s32_f32(a);
}

WENDI_INLINE wendi_f4 wendi_i4_to_f4(wendi_i4 a) {
    return vcvtq_f32_s32(a);
}

WENDI_INLINE wendi_i4 wendi_i4_set(int32_t x, int32_t y, int32_t z, int32_t w) {
    const int32_t lanes[4] = {x, y, z, w};
    return vld1q_s32(lanes);
}

WENDI_INLINE void wendi_i4_store(int32_t lanes[4], wendi_i4 a) {
    vst1q_s32(lanes, a);
}

WENDI_INLINE wendi_i4 wendi_i4_add(wendi_i4 a, wendi_i4 b) {
    return vaddq_s32(a, b);
}

WENDI_INLINE wendi_i4 wendi_i4_sub(wendi_i4 a, wendi_i4 b) {
    return vsubq_s32(a, b);
}

WENDI_INLINE wendi_i4 wendi_i4_shift_left(wendi_i4 a, uint32_t count) {
    return vshlq_s32(a, vdupq_n_s32((int32_t)count));
}

WENDI_INLINE wendi_i4 wendi_i4_shift_right(wendi_i4 a, uint32_t count) {
    return vshlq_s32(a, vdupq_n_s32(-(int32_t)count));
}

WENDI_INLINE wendi_i4 wendi_i4_load_shorts(const int16_t shorts[4]) {
    return vmovl_s16(vld1_s16(shorts));
}

WENDI_INLINE uint64_t wendi_i4_pack_shorts(wendi_i4 a) {
    return vget_lane_u64(vreinterpret_u64_u16(vqmovun_s32(a)), 0);
}

WENDI_INLINE wendi_i4 wendi_i4_from_bytes(uint32_t bytes) {
    return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes)))));
}

WENDI_INLINE wendi_i4 wendi_i4_pick_bytes(const void* eight_bytes, const int32_t picks[4]) {
    uint8x16_t table = vcombine_u8(vld1_u8(eight_bytes), vdup_n_u8(0));
    return vreinterpretq_s32_u8(vqtbl1q_u8(table, vreinterpretq_u8_s32(vld1q_s32(picks))));
}

WENDI_INLINE uint32_t wendi_widest_gap(const uint16_t* a, const uint16_t* b, uint32_t count) {
    uint16x8_t gaps = vdupq_n_u16(0);
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t at = wendi_min_u32(i, count - 8);
        gaps = vmaxq_u16(gaps, vabdq_u16(vld1q_u16(a + at), vld1q_u16(b + at)));
    }
    return vmaxvq_u16(gaps);
}

WENDI_INLINE uint32_t wendi_widest_excess(const uint16_t* a, const uint16_t* b, uint32_t count) {
    uint16x8_t gaps = vdupq_n_u16(0);
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t at = wendi_min_u32(i, count - 8);
        gaps = vmaxq_u16(gaps, vqsubq_u16(vld1q_u16(a + at), vld1q_u16(b + at)));
    }
    return vmaxvq_u16(gaps);
}

#endif
