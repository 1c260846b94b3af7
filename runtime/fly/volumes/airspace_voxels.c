// Voxels against the volumes.
#include "runtime/fly/volumes/airspace.h"

// Enough to cover the rounding of a carve, which works in floats.
#define CARVE_ERROR (WENDI_SKIN / 2)

// The voxel centres that a volume closes: those within a distance of a box.
typedef struct closed_box {
    wendi_exact half;
    double distance_squared;
} closed_box;

// Two rules are safe, and this takes the one that closes less. Either all of an open voxel is
// clear, or each centre is so far off that no point between eight of them can be within the radius.
static closed_box closed_box_of(const wendi_airspace* air, const wendi_volume* volume,
                                double margin) {
    double reach = air->radius + volume->radius + 2 * WENDI_SKIN;
    bool is_round = reach > 0.5;
    double distance = (is_round ? sqrt(reach * reach + 0.75) : reach) + margin;
    return (closed_box){wendi_exact_step(volume->half, volume->spread, is_round ? 0 : 0.5),
                        distance * distance};
}

// The squared distance to the closed box from a cube's nearest point or, with a negative
// `half_side`, from its farthest.
static double gap_squared(const wendi_volume* volume, const closed_box* box, wendi_exact local,
                          double half_side) {
    double sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double gap = fabs(local.at[i]) - half_side * volume->spread.at[i] - box->half.at[i];
        sum += gap > 0 ? gap * gap : 0;
    }
    return sum;
}

WENDI_INLINE wendi_nearby near_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side) {
    wendi_f4 low = wendi_voxel_corner(corner);
    return wendi_volumes_near(air->volumes, low, wendi_f4_add(low, wendi_f4_splat((float)side)),
                              (float)air->radius + 2);
}

wendi_cube_state wendi_airspace_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                     wendi_work* work) {
    wendi_cube_state state = WENDI_CUBE_EVEN;
    wendi_nearby nearby = near_cube(air, corner, side);
    work->spent += WENDI_CARVE_CUBE_CYCLES;
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        float cost = wendi_airspace_cost(air, volume);
        if (cost == 1) continue;
        work->spent += WENDI_CARVE_VOLUME_CYCLES;
        closed_box box = closed_box_of(air, volume, 0);
        wendi_exact local = wendi_volume_local(volume, wendi_exact_in(corner, side / 2.0));
        double half_side = (side - 1) / 2.0;
        if (gap_squared(volume, &box, local, half_side) > box.distance_squared) continue;
        if (gap_squared(volume, &box, local, -half_side) > box.distance_squared)
            state = WENDI_CUBE_SPLIT;
        else if (cost == INFINITY)
            return WENDI_CUBE_CLOSED;
    }
    return state;
}

bool wendi_airspace_closes(const wendi_airspace* air, wendi_voxel voxel) {
    wendi_nearby nearby = near_cube(air, voxel, 1);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        closed_box box = closed_box_of(air, volume, CARVE_ERROR);
        wendi_exact local = wendi_volume_local(volume, wendi_exact_in(voxel, 0.5));
        if (gap_squared(volume, &box, local, 0) <= box.distance_squared) return true;
    }
    return false;
}

// A closed box in floats, along one of its volume's axes.
typedef struct ruler {
    wendi_f4 row[2]; // the eight voxels of a plane's first row
    wendi_f4 next_row, half;
} ruler;

WENDI_INLINE wendi_f4 gaps_squared(wendi_f4 along, wendi_f4 half) {
    wendi_f4 gaps = wendi_f4_max(wendi_f4_sub(wendi_f4_abs(along), half), wendi_f4_splat(0));
    return wendi_f4_mul(gaps, gaps);
}

WENDI_INLINE ruler ruler_for(const wendi_volume* volume, const closed_box* box, wendi_exact first,
                             uint32_t i) {
    wendi_f4 step = wendi_f4_splat((float)volume->axes[i].at[0]);
    wendi_f4 start = wendi_f4_splat((float)first.at[i]);
    return (ruler){{wendi_f4_add(start, wendi_f4_mul(step, wendi_f4_set(0, 1, 2, 3))),
                    wendi_f4_add(start, wendi_f4_mul(step, wendi_f4_set(4, 5, 6, 7)))},
                   wendi_f4_splat((float)volume->axes[i].at[1]),
                   wendi_f4_splat((float)box->half.at[i])};
}

WENDI_INLINE uint64_t closed_in_row(const ruler rulers[3], uint32_t part, wendi_f4 y,
                                    wendi_f4 most) {
    wendi_f4 squares[3];
    for (uint32_t i = 0; i < 3; i++)
        squares[i] = gaps_squared(
            wendi_f4_add(rulers[i].row[part], wendi_f4_mul(rulers[i].next_row, y)), rulers[i].half);
    return wendi_f4_at_most(wendi_f4_add(wendi_f4_add(squares[0], squares[1]), squares[2]), most);
}

// Whether the closed box misses the plane of 8 by 8 centres that begins at `first`.
static bool misses_plane(const wendi_volume* volume, const closed_box* box, wendi_exact first) {
    double sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const double* axis = volume->axes[i].at;
        double gap = fabs(first.at[i] + 3.5 * (axis[0] + axis[1])) -
                     3.5 * (fabs(axis[0]) + fabs(axis[1])) - box->half.at[i];
        sum += gap > 0 ? gap * gap : 0;
    }
    return sum > box->distance_squared;
}

static void carve_volume(const wendi_volume* volume, const closed_box* box, wendi_voxel corner,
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
        uint64_t closed = 0;
        wendi_f4 y = wendi_f4_splat(WENDI_BLOCK_SIDE);
        for (uint32_t row = 0; row < WENDI_BLOCK_SIDE; row++) {
            y = wendi_f4_sub(y, wendi_f4_splat(1));
            closed = closed << 8 | closed_in_row(rulers, 1, y, most) << 4 |
                     closed_in_row(rulers, 0, y, most);
        }
        block->planes[z] &= ~closed;
    }
}

void wendi_airspace_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                          wendi_work* work) {
    wendi_nearby nearby = near_cube(air, corner, WENDI_BLOCK_SIDE);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        work->spent += 3 * (uint64_t)WENDI_CARVE_VOLUME_CYCLES;
        closed_box box = closed_box_of(air, volume, 0);
        carve_volume(volume, &box, corner, block, work);
    }
}
