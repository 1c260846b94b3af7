// A width is the clearance of the tightest place on some way: the radius of the widest ball that
// can take it. It is stored as the top bits of a float, rounded down, so widths compare as integers
// and every half voxel up to 2,048 is exact.
#ifndef WENDI_FORMAT_FLIGHT_WIDTH_H
#define WENDI_FORMAT_FLIGHT_WIDTH_H

#include "platform/bits.h"

#include <string.h>

// Paths keep this much more than their radius from walls, which covers every later rounding.
#define WENDI_SKIN (1.0F / 64)

// What a ball of this radius cannot pass is a crack, and joins no spaces.
#define WENDI_CRACK_RADIUS 0.47F

typedef uint16_t wendi_width;

// Width 0 stands for 2^-7 voxels or less.
enum { WENDI_WIDTH_SHIFT = 12, WENDI_WIDTH_BIAS = (127 - 7) << (23 - WENDI_WIDTH_SHIFT) };

WENDI_INLINE wendi_width wendi_width_of(float voxels) {
    uint32_t bits;
    memcpy(&bits, &voxels, sizeof bits);
    int32_t steps = (int32_t)(bits >> WENDI_WIDTH_SHIFT) - WENDI_WIDTH_BIAS;
    return (wendi_width)(bits >> 31 ? 0 : wendi_clamp_i32(steps, 0, UINT16_MAX));
}

WENDI_INLINE float wendi_width_voxels(wendi_width width) {
    uint32_t bits = ((uint32_t)width + WENDI_WIDTH_BIAS) << WENDI_WIDTH_SHIFT;
    float voxels;
    memcpy(&voxels, &bits, sizeof voxels);
    return voxels;
}

// A flier passes whatever is wider than its girth. The factor outweighs a square root's rounding.
WENDI_INLINE wendi_width wendi_girth_of(float radius) {
    return wendi_width_of((radius + WENDI_SKIN) * 1.00001F);
}

#endif
