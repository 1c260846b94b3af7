#include "runtime/fly/locate/facets.h"

// A mesh's voxels stand at most this far out from its surfaces, except in a crevice.
#define OWN_SIDE_REACH 3.0

// The most that rounding a facet to integers moves it within its block, in voxels.
#define FACET_ERROR (7.0 / WENDI_FACET_STEPS)

static bool holds(const wendi_facet* facet, wendi_exact from_centre) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        double at = from_centre.at[axis] + WENDI_BLOCK_SIDE / 2.0, slack = 1.0 / 16;
        uint32_t slices = facet->slices[axis];
        if (!slices || at < wendi_lowest_bit(slices) - slack ||
            at > wendi_highest_bit(slices) + 1 + slack)
            return false;
    }
    return true;
}

// `from` and `to` count from the block's centre.
static double crossing_depth(const wendi_facet* facet, uint32_t up_axis, wendi_exact from,
                             wendi_exact to) {
    wendi_exact normal = {{facet->normal[0], facet->normal[1], facet->normal[2]}};
    double before = (wendi_exact_dot(normal, from) - facet->offset) / WENDI_FACET_STEPS;
    double after = (wendi_exact_dot(normal, to) - facet->offset) / WENDI_FACET_STEPS;
    if (fabs(before) <= FACET_ERROR) {
        if (fabs(normal.at[up_axis]) < WENDI_FACET_STEPS / 4.0) return -1;
        before = normal.at[up_axis] > 0 ? FACET_ERROR : -FACET_ERROR;
    }
    if (before * after >= 0 || !holds(facet, wendi_exact_lerp(from, to, before / (before - after))))
        return -1;
    return fabs(before);
}

static double deepest_in_block(const wendi_flight* flight, wendi_voxel corner, wendi_exact from,
                               wendi_exact to) {
    uint32_t key = wendi_block_key(corner), first = 0;
    for (uint32_t end = flight->facet_count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (flight->facets[middle].key < key)
            first = middle + 1;
        else
            end = middle;
    }
    wendi_exact centre = wendi_exact_in(corner, WENDI_BLOCK_SIDE / 2.0);
    uint32_t end = wendi_min_u32(flight->facet_count, first + WENDI_MAX_BLOCK_FACETS);
    double deepest = -1;
    for (uint32_t i = first; i < end && flight->facets[i].key == key; i++)
        deepest = wendi_max_f64(deepest, crossing_depth(&flight->facets[i], flight->up_axis,
                                                        wendi_exact_sub(from, centre),
                                                        wendi_exact_sub(to, centre)));
    return deepest;
}

// How far from `from` the plane is of the farthest facet that the way to `to` goes through, or -1
// if it goes through none. A point on a floor is above it.
static double deepest_crossing(const wendi_flight* flight, wendi_exact from, wendi_exact to) {
    wendi_exact least, most;
    for (uint32_t axis = 0; axis < 3; axis++) {
        least.at[axis] = wendi_min_f64(from.at[axis], to.at[axis]) - FACET_ERROR;
        most.at[axis] = wendi_max_f64(from.at[axis], to.at[axis]) + FACET_ERROR;
    }
    const wendi_octree* tree = &flight->tree;
    wendi_voxel low = wendi_voxel_at(tree, least), high = wendi_voxel_at(tree, most), at;
    double deepest = -1;
    for (at.at[2] = low.at[2] & ~7; at.at[2] <= high.at[2]; at.at[2] += WENDI_BLOCK_SIDE)
        for (at.at[1] = low.at[1] & ~7; at.at[1] <= high.at[1]; at.at[1] += WENDI_BLOCK_SIDE)
            for (at.at[0] = low.at[0] & ~7; at.at[0] <= high.at[0]; at.at[0] += WENDI_BLOCK_SIDE)
                deepest = wendi_max_f64(deepest, deepest_in_block(flight, at, from, to));
    return deepest;
}

typedef struct way_out {
    const wendi_flight* flight;
    wendi_exact from;
    double allowed_depth;
} way_out;

static bool is_on_own_side(const void* user, wendi_voxel voxel) {
    const way_out* way = user;
    wendi_exact to = wendi_exact_clamp(way->from, wendi_exact_in(voxel, 1.0 / 16),
                                       wendi_exact_in(voxel, 15.0 / 16));
    return deepest_crossing(way->flight, way->from, to) < way->allowed_depth;
}

bool wendi_find_own_side(const wendi_flight* flight, wendi_nearest* query) {
    static const double allowed_depths[] = {0, 1.0 / 16, 1.0 / 4, 1};
    for (size_t i = 0; flight->facet_count && i < sizeof allowed_depths / sizeof *allowed_depths;
         i++) {
        way_out way = {flight, query->point, allowed_depths[i]};
        wendi_nearest tested = *query;
        tested.distance = OWN_SIDE_REACH;
        tested.test = is_on_own_side;
        tested.user = &way;
        if (!wendi_find_nearest(&tested)) continue;
        query->voxel = tested.voxel;
        query->distance = tested.distance;
        return true;
    }
    return false;
}
