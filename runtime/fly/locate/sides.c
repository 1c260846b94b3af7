// Which side of a mesh's surfaces a point is on, where that is finer than a voxel.
#include "runtime/fly/locate/nearest.h"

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

double wendi_deepest_crossing(const wendi_flight* flight, wendi_exact from, wendi_exact to) {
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
