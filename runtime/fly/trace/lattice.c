#include "runtime/fly/trace/lattice.h"

void wendi_lattice_begin(wendi_voxel_lattice* points, wendi_voxel first, int32_t step, float most) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        float* places = points->places[axis];
        for (int32_t i = 0; i < 8; i++) places[i] = (float)(first.at[axis] + step * i) + 0.5F;
        points->lows[axis] = axis == 1 ? wendi_f4_set(places[0], places[0], places[4], places[4])
                                       : wendi_f4_set(places[0], places[4], places[0], places[4]);
        points->highs[axis] = wendi_f4_add(points->lows[axis], wendi_f4_splat((float)(3 * step)));
    }
    for (uint32_t i = 0; i < 8; i++) points->tops[i] = most;
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) points->squares[i] = most;
}

// The squared gaps between the points and a box, along each axis.
typedef struct gaps {
    float along[3][8];
} gaps;

WENDI_INLINE wendi_f4 squared_gap(wendi_f4 first, wendi_f4 last, wendi_f4 low, wendi_f4 high) {
    wendi_f4 gap = wendi_f4_max(wendi_f4_max(wendi_f4_sub(low, last), wendi_f4_sub(first, high)),
                                wendi_f4_splat(0));
    return wendi_f4_mul(gap, gap);
}

WENDI_INLINE void measure_gaps(const wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high,
                               gaps* found) {
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < 8; i += 4) {
            wendi_f4 at = wendi_f4_load(&points->places[axis][i]);
            wendi_f4 gap = wendi_f4_sub(at, wendi_f4_clamp(at, wendi_f4_splat_lane(low, axis),
                                                           wendi_f4_splat_lane(high, axis)));
            wendi_f4_store(&found->along[axis][i], wendi_f4_mul(gap, gap));
        }
}

uint32_t wendi_octants_near(const wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high) {
    wendi_f4 terms[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        terms[axis] = squared_gap(points->lows[axis], points->highs[axis],
                                  wendi_f4_splat_lane(low, axis), wendi_f4_splat_lane(high, axis));
    uint32_t far = 0;
    for (uint32_t half = 0; half < 2; half++) {
        wendi_f4 sums =
            wendi_f4_add(wendi_f4_add(terms[0], terms[1]), wendi_f4_splat_lane(terms[2], half));
        far |= wendi_f4_at_most(wendi_f4_load(&points->tops[4 * half]), sums) << 4 * half;
    }
    return far ^ 255;
}

// An octant's first square, and its part of some gaps.
typedef struct octant {
    float* squares;
    const float *x, *y, *z;
} octant;

WENDI_INLINE octant octant_of(const wendi_voxel_lattice* points, const gaps* box, size_t index) {
    size_t x = 4 * (index & 1), y = 2 * (index & 2), z = index & 4;
    return (octant){points->squares + x + 8 * y + 64 * z, box->along[0] + x, box->along[1] + y,
                    box->along[2] + z};
}

WENDI_INLINE bool would_lower(octant part) {
    wendi_f4 most = wendi_f4_splat(0);
    for (size_t z = 0; z < 4; z++) {
        wendi_f4 plane =
            wendi_f4_sub(wendi_f4_splat(part.y[0]), wendi_f4_load(part.squares + 64 * z));
        for (size_t y = 1; y < 4; y++)
            plane = wendi_f4_min(plane, wendi_f4_sub(wendi_f4_splat(part.y[y]),
                                                     wendi_f4_load(part.squares + 64 * z + 8 * y)));
        most = wendi_f4_min(most, wendi_f4_add(plane, wendi_f4_splat(part.z[z])));
    }
    return wendi_f4_any_negative(wendi_f4_add(most, wendi_f4_load(part.x)));
}

WENDI_INLINE void lower(octant part) {
    wendi_f4 rows[4];
    for (size_t y = 0; y < 4; y++)
        rows[y] = wendi_f4_add(wendi_f4_load(part.x), wendi_f4_splat(part.y[y]));
    for (size_t z = 0; z < 4; z++) {
        wendi_f4 across = wendi_f4_splat(part.z[z]);
        for (size_t y = 0; y < 4; y++) {
            float* squares = part.squares + 64 * z + 8 * y;
            wendi_f4_store(squares,
                           wendi_f4_min(wendi_f4_add(rows[y], across), wendi_f4_load(squares)));
        }
    }
}

void wendi_lower_to_box(wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high,
                        uint32_t octants) {
    gaps box;
    measure_gaps(points, low, high, &box);
    points->octants_tried += wendi_count_bits(octants);
    for (; octants; octants &= octants - 1)
        lower(octant_of(points, &box, wendi_lowest_bit(octants)));
}

void wendi_renew_tops(wendi_voxel_lattice* points, uint32_t octants) {
    points->octants_tried += wendi_count_bits(octants);
    for (; octants; octants &= octants - 1) {
        size_t index = wendi_lowest_bit(octants);
        float* first = points->squares + 4 * (index & 1) + 16 * (index & 2) + 64 * (index & 4);
        wendi_f4 top = wendi_f4_splat(0);
        for (size_t row = 0; points->settled >= 0 && row < 16; row++) {
            float* squares = first + 8 * (row & 3) + 16 * (row & 12);
            wendi_f4 over = wendi_f4_sub(wendi_f4_load(squares), wendi_f4_splat(points->settled));
            wendi_f4_store(squares, wendi_f4_clamp(wendi_f4_scale(over, 0x1p30F), top,
                                                   wendi_f4_load(squares)));
        }
        for (size_t row = 0; row < 16; row++)
            top = wendi_f4_max(top, wendi_f4_load(first + 8 * (row & 3) + 16 * (row & 12)));
        float lanes[4];
        wendi_f4_store(lanes, top);
        points->tops[index] =
            wendi_max_f32(wendi_max_f32(lanes[0], lanes[1]), wendi_max_f32(lanes[2], lanes[3]));
    }
}

uint32_t wendi_octants_lowered(wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high,
                               uint32_t octants) {
    gaps box;
    measure_gaps(points, low, high, &box);
    points->octants_tried += wendi_count_bits(octants);
    uint32_t kept = 0;
    for (; octants; octants &= octants - 1) {
        uint32_t index = wendi_lowest_bit(octants);
        kept |= (uint32_t)would_lower(octant_of(points, &box, index)) << index;
    }
    return kept;
}
