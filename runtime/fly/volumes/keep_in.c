#include "runtime/fly/volumes/keep_in.h"

#include "runtime/fly/volumes/raster.h"

// A voxel is open if the ways from its centre to its faces are held. Rays allow this much more.
#define HALF_STEP (0.5 - WENDI_SKIN / 8)

// In voxels.
#define EVERYWHERE 1e18F

static const wendi_volume* next_holder(const wendi_airspace* air, wendi_nearby* nearby,
                                       wendi_volume* copy) {
    for (const wendi_volume* volume; (volume = wendi_next_volume(nearby));)
        if (volume->effect == WEND_VOLUME_KEEP_IN && air->keep_in_areas >> volume->area & 1)
            return wendi_volume_for(air, volume, copy);
    return NULL;
}

// A skin that shrank each volume would part those that abut, so it uses up their growth instead.
double wendi_keep_in_exit(const wendi_airspace* air, wendi_segment way, double margin,
                          wendi_work* work) {
    double growth = WENDI_SKIN - 0.75 * wendi_min_f64(margin, WENDI_SKIN);
    wendi_segment back = {way.to, way.from};
    for (double held = 0;;) {
        double reached = held;
        wendi_f4 point = wendi_rounded(wendi_exact_lerp(way.from, way.to, held));
        wendi_nearby nearby = wendi_volumes_near(air->volumes, air->flight, point, point, 1);
        work->spent += WENDI_AIR_RAY_CYCLES;
        wendi_volume copy;
        for (const wendi_volume* volume; (volume = next_holder(air, &nearby, &copy));) {
            work->spent += 2 * (uint64_t)WENDI_AIR_VOLUME_CYCLES;
            if (wendi_volume_contact(volume, way, growth) <= held)
                reached = wendi_max_f64(reached, 1 - wendi_volume_contact(volume, back, growth));
        }
        if (reached >= 1) return INFINITY;
        if (reached == held) return held;
        held = reached;
    }
}

// A box that is thinner than twice `depth` gets a negative side, and then holds nothing.
static wendi_rounded_box shrunk(const wendi_volume* volume, double depth) {
    double radius = wendi_max_f64(volume->radius - depth, 0);
    return (wendi_rounded_box){
        wendi_exact_step(volume->half, (wendi_exact){{1, 1, 1}}, volume->radius - depth - radius),
        radius * radius};
}

// From `point` to the nearest place that is `depth` inside the volume, or on its middle.
static wendi_exact way_into(const wendi_volume* volume, wendi_exact point, double depth) {
    const wendi_exact zero = {{0, 0, 0}};
    wendi_rounded_box box = shrunk(volume, depth);
    wendi_exact half = wendi_exact_clamp(box.half, zero, volume->half);
    wendi_exact local = wendi_volume_local(volume, point), way = zero;
    wendi_exact gap =
        wendi_exact_sub(wendi_exact_clamp(local, wendi_exact_sub(zero, half), half), local);
    double length = wendi_exact_length(gap), excess = length - sqrt(box.distance_squared);
    for (uint32_t i = 0; excess > 0 && i < 3; i++)
        way = wendi_exact_step(way, volume->axes[i], gap.at[i] * excess / length);
    return way;
}

wendi_exact wendi_keep_in_nearest(const wendi_airspace* air, wendi_exact point, double depth,
                                  wendi_work* work) {
    wendi_f4 origin = wendi_f4_splat(0);
    wendi_nearby all = wendi_volumes_near(air->volumes, air->flight, origin, origin, EVERYWHERE);
    wendi_exact nearest = point;
    double least = INFINITY;
    wendi_volume copy;
    for (const wendi_volume* volume; least > 0 && (volume = next_holder(air, &all, &copy));) {
        work->spent += WENDI_AIR_VOLUME_CYCLES;
        wendi_exact way = way_into(volume, point, depth);
        if (wendi_exact_length(way) >= least) continue;
        least = wendi_exact_length(way);
        nearest = wendi_exact_step(point, way, 1);
    }
    return nearest;
}

static wendi_nearby near_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side) {
    wendi_f4 low = wendi_voxel_corner(corner);
    return wendi_volumes_near(air->volumes, air->flight, low,
                              wendi_f4_add(low, wendi_f4_splat((float)side)), 1);
}

wendi_cube_state wendi_keep_in_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                    wendi_work* work) {
    wendi_cube_state state = WENDI_CUBE_CLOSED;
    wendi_nearby nearby = near_cube(air, corner, side);
    work->spent += WENDI_CARVE_CUBE_CYCLES;
    wendi_volume copy;
    for (const wendi_volume* volume; (volume = next_holder(air, &nearby, &copy));) {
        work->spent += WENDI_CARVE_VOLUME_CYCLES;
        wendi_exact local = wendi_volume_local(volume, wendi_exact_in(corner, side / 2.0));
        wendi_rounded_box inner = shrunk(volume, HALF_STEP + volume->blur),
                          outer = shrunk(volume, -WENDI_SKIN);
        double half_side = (side - 1) / 2.0;
        if (wendi_box_holds(volume, &inner, local, -half_side)) return WENDI_CUBE_EVEN;
        if (wendi_box_holds(volume, &outer, local, half_side)) state = WENDI_CUBE_SPLIT;
    }
    return state;
}

static bool holds_steps_from(const wendi_airspace* air, wendi_voxel voxel, wendi_work* work) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        wendi_segment way = {wendi_exact_in(voxel, 0.5), wendi_exact_in(voxel, 0.5)};
        way.from.at[axis] -= 0.5;
        way.to.at[axis] += 0.5;
        if (wendi_keep_in_exit(air, way, WENDI_SKIN, work) <= 1) return false;
    }
    return true;
}

// Of the voxels that no one volume holds, finds those on a seam that several hold together.
static void reopen_seams(const wendi_airspace* air, wendi_voxel corner, wendi_block* closed,
                         wendi_work* work) {
    wendi_block once = {{0}}, twice = {{0}}, outside = *closed;
    wendi_nearby nearby = near_cube(air, corner, WENDI_BLOCK_SIDE);
    wendi_volume copy;
    for (const wendi_volume* volume; (volume = next_holder(air, &nearby, &copy));) {
        wendi_rounded_box grown = shrunk(volume, -0.5), own = shrunk(volume, -WENDI_SKIN / 8);
        wendi_block far = *closed;
        wendi_carve_box(volume, &grown, corner, &far, work);
        wendi_carve_box(volume, &own, corner, &outside, work);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
            twice.planes[z] |= once.planes[z] & ~far.planes[z];
            once.planes[z] |= closed->planes[z] & ~far.planes[z];
        }
    }
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint64_t left = twice.planes[z] & ~outside.planes[z]; left; left &= left - 1) {
            uint32_t bit = wendi_lowest_bit(left);
            if (holds_steps_from(air, wendi_block_voxel(corner, 64 * z + bit), work))
                closed->planes[z] &= ~(1ULL << bit);
        }
}

void wendi_keep_in_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                         wendi_work* work) {
    wendi_block closed = *block;
    uint32_t count = 0;
    wendi_nearby nearby = near_cube(air, corner, WENDI_BLOCK_SIDE);
    wendi_volume copy;
    for (const wendi_volume* volume; (volume = next_holder(air, &nearby, &copy)); count++) {
        work->spent += 3 * (uint64_t)WENDI_CARVE_VOLUME_CYCLES;
        wendi_rounded_box inner = shrunk(volume, HALF_STEP + volume->blur);
        wendi_carve_box(volume, &inner, corner, &closed, work);
    }
    if (count > 1) reopen_seams(air, corner, &closed, work);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block->planes[z] &= ~closed.planes[z];
}

bool wendi_keep_in_closes(const wendi_airspace* air, wendi_voxel voxel) {
    uint32_t index = wendi_block_index(voxel);
    wendi_block block = {{0}};
    block.planes[index / 64] = 1ULL << index % 64;
    wendi_keep_in_carve(air, wendi_block_voxel(voxel, 0), &block, &(wendi_work){0});
    return !block.planes[index / 64];
}
