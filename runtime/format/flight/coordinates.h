// Converts between the caller's level units and voxels, and between doubles and floats.
#ifndef WENDI_FORMAT_FLIGHT_COORDINATES_H
#define WENDI_FORMAT_FLIGHT_COORDINATES_H

#include "runtime/format/flight/flight.h"

static inline wendi_exact wendi_to_voxels(const wendi_flight* flight, wend_vec3 place) {
    return (wendi_exact){{(place.x - flight->corner[0]) / flight->voxel_size,
                          (place.y - flight->corner[1]) / flight->voxel_size,
                          (place.z - flight->corner[2]) / flight->voxel_size}};
}

static inline wend_vec3 wendi_to_level(const wendi_flight* flight, wendi_exact point) {
    // Else GCC 12's vectoriser drops the rounding wherever the place goes straight back to doubles.
    volatile float at[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        at[axis] = (float)(flight->corner[axis] + point.at[axis] * flight->voxel_size);
    return (wend_vec3){at[0], at[1], at[2]};
}

static inline wendi_exact wendi_exact_of(wendi_f4 point) {
    float lanes[4];
    wendi_f4_store(lanes, point);
    return (wendi_exact){{lanes[0], lanes[1], lanes[2]}};
}

static inline wendi_f4 wendi_rounded(wendi_exact point) {
    return wendi_f4_set((float)point.at[0], (float)point.at[1], (float)point.at[2], 0);
}

static inline wend_vec3 wendi_rounded_vec3(wendi_exact point) {
    return (wend_vec3){(float)point.at[0], (float)point.at[1], (float)point.at[2]};
}

static inline wendi_exact wendi_far_corner(const wendi_octree* tree) {
    return (wendi_exact){{tree->counts[0], tree->counts[1], tree->counts[2]}};
}

// The voxel nearest a point that is in or near the bounds.
static inline wendi_voxel wendi_voxel_at(const wendi_octree* tree, wendi_exact point) {
    wendi_voxel voxel;
    for (uint32_t axis = 0; axis < 3; axis++)
        voxel.at[axis] = wendi_clamp_i32((int32_t)point.at[axis], 0, tree->counts[axis] - 1);
    return voxel;
}

// Pushes a branch's eight nodes, so that those nearer the point come off first. Returns the depth.
static inline uint32_t wendi_push_children(const wendi_octree* tree, uint32_t index,
                                           wendi_exact point, wendi_node* stack, uint32_t depth) {
    static const uint8_t farthest_first[8] = {7, 6, 5, 3, 4, 2, 1, 0};
    const wendi_branch* branch = &tree->branches[index];
    uint32_t nearest = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        nearest |= (uint32_t)(point.at[axis] >= branch->corner[axis] + (4 << branch->layer))
                   << axis;
    for (uint32_t i = 0; i < 8; i++) stack[depth++] = index * 8 + (nearest ^ farthest_first[i]);
    return depth;
}

// Whether a point is at least `margin` inside the bounds. False for NaN.
static inline bool wendi_is_inside(const wendi_octree* tree, wendi_exact point, double margin) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(point.at[axis] >= margin && point.at[axis] <= tree->counts[axis] - margin))
            return false;
    return true;
}

static inline wendi_f4 wendi_far_corner_f4(const wendi_octree* tree) {
    return wendi_i4_to_f4(wendi_i4_set(tree->counts[0], tree->counts[1], tree->counts[2], 0));
}

// Judged as the caller would, against the bounds in floats. False for NaN.
static inline bool wendi_is_in_bounds(const wendi_flight* flight, wend_vec3 place) {
    wend_vec3 low = wendi_to_level(flight, (wendi_exact){{0, 0, 0}});
    wend_vec3 high = wendi_to_level(flight, wendi_far_corner(&flight->tree));
    return place.x >= low.x && place.y >= low.y && place.z >= low.z && place.x <= high.x &&
           place.y <= high.y && place.z <= high.z;
}

#endif
