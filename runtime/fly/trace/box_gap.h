// How far a box of voxel centres is from the blocked voxels.
#ifndef WENDI_FLY_TRACE_BOX_GAP_H
#define WENDI_FLY_TRACE_BOX_GAP_H

#include "runtime/format/flight/octree.h"
#include "runtime/work/budget.h"

// Empty if first > last on any axis.
typedef struct wendi_voxel_span {
    wendi_voxel first, last;
} wendi_voxel_span;

static inline wendi_voxel_span wendi_span_with(wendi_voxel_span span, wendi_voxel voxel) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (voxel.at[axis] < span.first.at[axis]) span.first.at[axis] = voxel.at[axis];
        if (voxel.at[axis] > span.last.at[axis]) span.last.at[axis] = voxel.at[axis];
    }
    return span;
}

static inline wendi_voxel_span wendi_span_between(wendi_voxel a, wendi_voxel b) {
    return wendi_span_with((wendi_voxel_span){a, a}, b);
}

static inline wendi_voxel_span wendi_no_voxels(void) {
    return (wendi_voxel_span){{{WENDI_MAX_SIDE, WENDI_MAX_SIDE, WENDI_MAX_SIDE}}, {{-1, -1, -1}}};
}

static inline wendi_voxel_span wendi_all_voxels(const wendi_octree* tree) {
    return (wendi_voxel_span){
        .last = {{tree->counts[0] - 1, tree->counts[1] - 1, tree->counts[2] - 1}}};
}

// The square of the least distance from the box that spans the centres of `box` to a blocked voxel
// of `among`, or `most` if that is less.
float wendi_box_gap_squared(const wendi_octree* tree, wendi_voxel_span box, wendi_voxel_span among,
                            float most, wendi_work* work);

#endif
