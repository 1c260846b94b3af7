// What a migrated level knows of the triangles that release 1 did not keep. Beside its own voxels
// it has an octree for each radius of its bake, blocked wherever any of a voxel is within that
// radius of a triangle. A flier that keeps the rest of its radius from those voxels is clear.
#ifndef WENDI_FORMAT_FLIGHT_GROWN_H
#define WENDI_FORMAT_FLIGHT_GROWN_H

#include "runtime/format/flight/flight.h"

// Tree 0 is the level's own, and the others are those of `flight->grown`.
static inline const wendi_octree* wendi_grown_tree(const wendi_flight* flight, uint32_t index) {
    return index == 0 ? &flight->tree : &flight->grown[index - 1];
}

// In voxels.
static inline float wendi_grown_by(const wendi_flight* flight, uint32_t index) {
    return index == 0 ? 0 : (float)(flight->radii[index] / flight->voxel_size);
}

// The reach from which the next tree serves. Up to here this one leaves open all that the next
// does, so a wider flier never has more room.
static inline float wendi_handover(const wendi_flight* flight, uint32_t index) {
    if (index == flight->grown_count) return INFINITY;
    return wendi_max_f32(wendi_grown_by(flight, index) + 0.5F,
                         wendi_grown_by(flight, index + 1) - 1.25F);
}

// The voxels that searches keep a flier from, and by how much. In most levels they are the level's
// own, and the radius is the flier's.
typedef struct wendi_wall_rule {
    const wendi_octree* tree;
    float radius;
} wendi_wall_rule;

static inline wendi_wall_rule wendi_wall_rule_for(const wendi_flight* flight, float radius) {
    if (flight->grown_count == 0) return (wendi_wall_rule){&flight->tree, radius};
    uint32_t index = 0;
    while (radius + WENDI_SKIN >= wendi_handover(flight, index)) index++;
    return (wendi_wall_rule){wendi_grown_tree(flight, index),
                             wendi_max_f32(radius - wendi_grown_by(flight, index), 0)};
}

#endif
