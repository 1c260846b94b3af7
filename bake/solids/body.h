// The exact geometry of one shape, in its own voxels, before it has a hierarchy.
#ifndef WENDI_BAKE_SOLIDS_BODY_H
#define WENDI_BAKE_SOLIDS_BODY_H

#include "bake/core/soup.h"
#include "runtime/format/flight/flight.h"

typedef struct wendi_merged_box {
    uint16_t corner[3];
    uint16_t sides[3];
} wendi_merged_box;

typedef WENDI_ARRAY(wendi_merged_box) wendi_merged_boxes;

typedef struct wendi_body_triangle {
    wendi_solid_vertex corners[3];
} wendi_body_triangle;

// All zero is empty.
typedef struct wendi_solid_body {
    WENDI_ARRAY(wendi_body_triangle) triangles;
    WENDI_ARRAY(wendi_solid_box) boxes;
    wendi_merged_boxes voxels; // in Morton order, so that a run of them lies together
    wendi_bounds extent;       // round the triangles and voxels, once it is finished
} wendi_solid_body;

// Takes a body's voxel coordinates to `origin` plus so many of each step.
typedef struct wendi_body_frame {
    wendi_exact origin;
    wendi_exact steps[3];
} wendi_body_frame;

// A body in a level, or in a prefab.
typedef struct wendi_placed_body {
    wendi_body_frame frame; // into the voxels of that
    const wendi_solid_body* body;
} wendi_placed_body;

typedef WENDI_ARRAY(wendi_placed_body) wendi_placed_bodies;

// Adds the part of a triangle that is within `bounds`. False if memory ran out.
bool wendi_body_add_triangle(wendi_pool* pool, wendi_solid_body* body, wendi_triangle triangle,
                             const wendi_bounds* bounds);

// Puts the triangles and boxes in an order that depends on nothing else, drops repeats, and sets
// the extent.
void wendi_body_finish(wendi_solid_body* body);

// An order of finished bodies, by what they hold.
int wendi_compare_bodies(const wendi_solid_body* a, const wendi_solid_body* b);

void wendi_body_release(wendi_pool* pool, const wendi_solid_body* body);

// Round the body's triangles and voxels, as the frame places them.
wendi_bounds wendi_body_bounds(const wendi_solid_body* body, const wendi_body_frame* frame);

wendi_bounds wendi_solid_box_bounds(const wendi_solid_box* box);

// Whether the frame takes a body of voxels alone onto whole voxels, so that those are all of it.
bool wendi_is_on_grid(const wendi_placed_body* placed);

#define WENDI_OWN_FRAME ((wendi_body_frame){.steps = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}})

static inline wendi_exact wendi_frame_point(const wendi_body_frame* frame, wendi_exact point) {
    wendi_exact placed = frame->origin;
    for (uint32_t i = 0; i < 3; i++)
        placed = wendi_exact_step(placed, frame->steps[i], point.at[i]);
    return placed;
}

static inline wendi_triangle wendi_placed_triangle(const wendi_body_frame* frame,
                                                   const wendi_body_triangle* triangle) {
    wendi_triangle placed;
    for (uint32_t i = 0; i < 3; i++)
        placed.corners[i] = wendi_frame_point(frame, wendi_exact_from(triangle->corners[i].at));
    return placed;
}

static inline wendi_exact wendi_placed_centre(const wendi_body_frame* frame,
                                              const wendi_merged_box* box) {
    wendi_exact centre;
    for (uint32_t i = 0; i < 3; i++) centre.at[i] = box->corner[i] + box->sides[i] / 2.0;
    return wendi_frame_point(frame, centre);
}

static inline wendi_bounds wendi_placed_bounds(const wendi_body_frame* frame,
                                               const wendi_merged_box* box) {
    wendi_exact centre = wendi_placed_centre(frame, box), span = {{0, 0, 0}};
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            span.at[axis] += fabs(frame->steps[i].at[axis]) * box->sides[i];
    return (wendi_bounds){wendi_exact_step(centre, span, -0.5),
                          wendi_exact_step(centre, span, 0.5)};
}

static inline void wendi_bounds_join(wendi_bounds* bounds, wendi_bounds more) {
    wendi_bounds_add(bounds, more.low);
    wendi_bounds_add(bounds, more.high);
}

static inline bool wendi_bounds_within(const wendi_bounds* inner, const wendi_bounds* outer) {
    return wendi_bounds_hold(outer, inner->low) && wendi_bounds_hold(outer, inner->high);
}

// A grid's bounds in its voxels, and `margin` more on every side.
static inline wendi_bounds wendi_grid_bounds(const int32_t counts[3], double margin) {
    return (wendi_bounds){{{-margin, -margin, -margin}},
                          {{counts[0] + margin, counts[1] + margin, counts[2] + margin}}};
}

#endif
