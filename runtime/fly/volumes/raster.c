// Each plane of a block is taken as four squares of 4 x 4 centres, a lane each. Only a square that
// the box's surface may pass through is tested centre by centre.
#include "runtime/fly/volumes/raster.h"

// A rounded box in floats, along one of its volume's axes. Places count from a plane's first
// centre.
typedef struct ruler {
    wendi_f4 squares; // their middles
    wendi_f4 row, next_row;
    wendi_f4 half, spread; // of the box, and of a square
} ruler;

WENDI_INLINE ruler ruler_for(const wendi_volume* volume, const wendi_rounded_box* box, uint32_t i) {
    wendi_f4 x = wendi_f4_splat((float)volume->axes[i].at[0]);
    wendi_f4 y = wendi_f4_splat((float)volume->axes[i].at[1]);
    return (ruler){wendi_f4_add(wendi_f4_mul(x, wendi_f4_set(1.5F, 5.5F, 1.5F, 5.5F)),
                                wendi_f4_mul(y, wendi_f4_set(1.5F, 1.5F, 5.5F, 5.5F))),
                   wendi_f4_sub(wendi_f4_mul(x, wendi_f4_set(-1.5F, -0.5F, 0.5F, 1.5F)),
                                wendi_f4_scale(y, 1.5F)),
                   y, wendi_f4_splat((float)box->half.at[i]),
                   wendi_f4_scale(wendi_f4_add(wendi_f4_abs(x), wendi_f4_abs(y)), 1.5F)};
}

WENDI_INLINE wendi_f4 squared_if_positive(wendi_f4 gaps) {
    gaps = wendi_f4_max(gaps, wendi_f4_splat(0));
    return wendi_f4_mul(gaps, gaps);
}

WENDI_INLINE uint64_t inside_in_square(const ruler rulers[3], float middles[3][4], uint32_t square,
                                       wendi_f4 most) {
    wendi_f4 sums[4] = {wendi_f4_splat(0), wendi_f4_splat(0), wendi_f4_splat(0), wendi_f4_splat(0)};
    for (uint32_t i = 0; i < 3; i++) {
        wendi_f4 along = wendi_f4_add(wendi_f4_splat(middles[i][square]), rulers[i].row);
        for (uint32_t y = 0; y < 4; y++, along = wendi_f4_add(along, rulers[i].next_row))
            sums[y] = wendi_f4_add(
                sums[y], squared_if_positive(wendi_f4_sub(wendi_f4_abs(along), rulers[i].half)));
    }
    return wendi_f4_at_most(sums[0], most) | wendi_f4_at_most(sums[1], most) << 8 |
           wendi_f4_at_most(sums[2], most) << 16 | (uint64_t)wendi_f4_at_most(sums[3], most) << 24;
}

void wendi_carve_box(const wendi_volume* volume, const wendi_rounded_box* box, wendi_voxel corner,
                     wendi_block* block, wendi_work* work) {
    wendi_exact first = wendi_volume_local(volume, wendi_exact_in(corner, 0.5));
    const ruler rulers[3] = {ruler_for(volume, box, 0), ruler_for(volume, box, 1),
                             ruler_for(volume, box, 2)};
    wendi_f4 most = wendi_f4_splat((float)box->distance_squared);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        if (!block->planes[z]) continue;
        work->spent += WENDI_CARVE_PLANE_CYCLES;
        float middles[3][4];
        wendi_f4 nearest = wendi_f4_splat(0), farthest = nearest;
        for (uint32_t i = 0; i < 3; i++) {
            wendi_f4 along =
                wendi_f4_add(wendi_f4_splat((float)(first.at[i] + z * volume->axes[i].at[2])),
                             rulers[i].squares);
            wendi_f4_store(middles[i], along);
            wendi_f4 gaps = wendi_f4_sub(wendi_f4_abs(along), rulers[i].half);
            nearest =
                wendi_f4_add(nearest, squared_if_positive(wendi_f4_sub(gaps, rulers[i].spread)));
            farthest =
                wendi_f4_add(farthest, squared_if_positive(wendi_f4_add(gaps, rulers[i].spread)));
        }
        uint32_t whole = wendi_f4_at_most(farthest, most);
        for (uint32_t left = wendi_f4_at_most(nearest, most); left; left &= left - 1) {
            uint32_t square = wendi_lowest_bit(left);
            uint64_t inside = 0x0F0F0F0F;
            if (!(whole >> square & 1)) {
                work->spent += WENDI_CARVE_SQUARE_CYCLES;
                inside = inside_in_square(rulers, middles, square, most);
            }
            block->planes[z] &= ~(inside << (4 * (square & 1) + 32 * (square >> 1)));
        }
    }
}
