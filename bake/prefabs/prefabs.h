// The prefabs that the host added, and where it placed them.
#ifndef WENDI_PREFABS_H
#define WENDI_PREFABS_H

#include "bake/prefabs/shape.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

// Takes a prefab's voxel coordinates to `origin` plus so many of each step.
typedef struct wendi_prefab_frame {
    wendi_exact origin;
    wendi_exact steps[3];
} wendi_prefab_frame;

typedef struct wendi_placement {
    wendi_prefab_frame frame; // into the level's coordinates
    float voxel_size;         // the prefab's, as placed
    uint32_t shape;
    bool is_clipped;
} wendi_placement;

typedef struct wendi_prefabs {
    WENDI_ARRAY(wendi_prefab_shape) shapes;
    WENDI_ARRAY(wendi_placement) placements;
} wendi_prefabs;

// Checks a transform, which may be NULL, and sets the placement's frame and voxel size from it.
wend_status wendi_placement_set(wendi_placement* placement, const wendi_prefab_shape* shape,
                                const double* transform, wend_error* error);

// Fails if a blocked voxel lies outside `bounds` or, where the placement is clipped, if all do.
wend_status wendi_placement_check(const wendi_placement* placement, const wendi_prefab_shape* shape,
                                  const wendi_bounds* bounds, wend_error* error);

// Widens `bounds` to hold every placement, and returns the least of their voxel sizes.
float wendi_prefabs_measure(const wendi_prefabs* prefabs, wendi_bounds* bounds);

static inline wendi_exact wendi_placed_centre(const wendi_prefab_frame* frame,
                                              const wendi_prefab_box* box) {
    wendi_exact centre = frame->origin;
    for (uint32_t i = 0; i < 3; i++)
        centre = wendi_exact_step(centre, frame->steps[i], box->corner[i] + box->sides[i] / 2.0);
    return centre;
}

static inline wendi_bounds wendi_placed_bounds(const wendi_prefab_frame* frame,
                                               const wendi_prefab_box* box) {
    wendi_exact centre = wendi_placed_centre(frame, box), span = {{0, 0, 0}};
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            span.at[axis] += fabs(frame->steps[i].at[axis]) * box->sides[i];
    return (wendi_bounds){wendi_exact_step(centre, span, -0.5),
                          wendi_exact_step(centre, span, 0.5)};
}

// Finds every voxel of the grid that a blocked voxel of a placed prefab overlaps.
wend_status wendi_stamp(const wendi_bake* bake, const wendi_prefabs* prefabs,
                        const wendi_grid_record* grid, wendi_voxel_set* stamped);

#endif
