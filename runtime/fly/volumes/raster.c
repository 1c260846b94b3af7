#include "runtime/fly/volumes/raster.h"

// A rounded box in floats, along one of its volume's axes.
typedef struct ruler {
    wendi_f4 row[2]; // the eight voxels of a plane's first row
    wendi_f4 next_row, half;
} ruler;

WENDI_INLINE wendi_f4 gaps_squared(wendi_f4 along, wendi_f4 half) {
    wendi_f4 gaps = wendi_f4_max(wendi_f4_sub(wendi_f4_abs(along), half), wendi_f4_splat(0));
    return wendi_f4_mul(gaps, gaps);
}

WENDI_INLINE ruler ruler_for(const wendi_volume* volume, const wendi_rounded_box* box,
                             wendi_exact first, uint32_t i) {
    wendi_f4 step = wendi_f4_splat((float)volume->axes[i].at[0]);
    wendi_f4 start = wendi_f4_splat((float)first.at[i]);
    return (ruler){{wendi_f4_add(start, wendi_f4_mul(step, wendi_f4_set(0, 1, 2, 3))),
                    wendi_f4_add(start, wendi_f4_mul(step, wendi_f4_set(4, 5, 6, 7)))},
                   wendi_f4_splat((float)volume->axes[i].at[1]),
                   wendi_f4_splat((float)box->half.at[i])};
}

WENDI_INLINE uint64_t inside_in_row(const ruler rulers[3], uint32_t part, wendi_f4 y,
                                    wendi_f4 most) {
    wendi_f4 squares[3];
    for (uint32_t i = 0; i < 3; i++)
        squares[i] = gaps_squared(
            wendi_f4_add(rulers[i].row[part], wendi_f4_mul(rulers[i].next_row, y)), rulers[i].half);
    return wendi_f4_at_most(wendi_f4_add(wendi_f4_add(squares[0], squares[1]), squares[2]), most);
}

// Whether the box misses the plane of 8 by 8 centres that begins at `first`.
static bool misses_plane(const wendi_volume* volume, const wendi_rounded_box* box,
                         wendi_exact first) {
    double sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const double* axis = volume->axes[i].at;
        double gap = fabs(first.at[i] + 3.5 * (axis[0] + axis[1])) -
                     3.5 * (fabs(axis[0]) + fabs(axis[1])) - box->half.at[i];
        sum += gap > 0 ? gap * gap : 0;
    }
    return sum > box->distance_squared;
}

void wendi_carve_box(const wendi_volume* volume, const wendi_rounded_box* box, wendi_voxel corner,
                     wendi_block* block, wendi_work* work) {
    wendi_exact first = wendi_volume_local(volume, wendi_exact_in(corner, 0.5));
    wendi_exact next_plane = {
        {volume->axes[0].at[2], volume->axes[1].at[2], volume->axes[2].at[2]}};
    wendi_f4 most = wendi_f4_splat((float)box->distance_squared);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE;
         z++, first = wendi_exact_step(first, next_plane, 1)) {
        if (!block->planes[z] || misses_plane(volume, box, first)) continue;
        work->spent += WENDI_CARVE_PLANE_CYCLES;
        const ruler rulers[3] = {ruler_for(volume, box, first, 0), ruler_for(volume, box, first, 1),
                                 ruler_for(volume, box, first, 2)};
        uint64_t inside = 0;
        wendi_f4 y = wendi_f4_splat(WENDI_BLOCK_SIDE);
        for (uint32_t row = 0; row < WENDI_BLOCK_SIDE; row++) {
            y = wendi_f4_sub(y, wendi_f4_splat(1));
            inside = inside << 8 | inside_in_row(rulers, 1, y, most) << 4 |
                     inside_in_row(rulers, 0, y, most);
        }
        block->planes[z] &= ~inside;
    }
}
