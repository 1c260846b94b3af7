// The disks that a leg's string bends round, and the lines that touch them.
#ifndef WENDI_WALK_FUNNEL_DISKS_H
#define WENDI_WALK_FUNNEL_DISKS_H

#include "platform/assert.h"
#include "runtime/walk/funnel/funnel.h"

WENDI_INLINE wendi_xy wendi_disk_centre(const wendi_disk* disk) {
    return (wendi_xy){disk->x, disk->y};
}

WENDI_INLINE uint32_t wendi_disk_hand(const wendi_disk* disk) {
    return disk->radius > 0;
}

WENDI_INLINE uint32_t wendi_step_hand(const wendi_funnel* funnel, uint32_t step) {
    return !signbit(funnel->xs[step]);
}

WENDI_INLINE wendi_xy wendi_step_corner(const wendi_funnel* funnel, uint32_t step) {
    return (wendi_xy){fabsf(funnel->xs[step]), funnel->ys[step]};
}

// One end of a step's side.
WENDI_INLINE wendi_xy wendi_step_end(const wendi_funnel* funnel, uint32_t step, uint32_t hand) {
    WENDI_ASSERT(step >= funnel->first_step && step < funnel->end_step);
    ptrdiff_t at = step;
    while ((uint32_t)!signbit(funnel->xs[at]) != hand) at--;
    return (wendi_xy){fabsf(funnel->xs[at]), funnel->ys[at]};
}

// A corner this far from the line is clear of it, however the line's points are rounded.
WENDI_INLINE double wendi_sure_clearance(const wendi_walk_query* query) {
    return wendi_least_clearance(query->radius) + 1.5;
}

// The line from one disk to the next.
typedef struct wendi_tangent {
    wendi_xy from;
    wendi_xy normal; // to its left
    double length;
} wendi_tangent;

WENDI_INLINE wendi_tangent wendi_tangent_after(const wendi_disk* disk) {
    wendi_xy step = wendi_xy_sub(wendi_disk_centre(disk + 1), wendi_disk_centre(disk));
    double square = wendi_xy_dot(step, step), rise = (double)disk[1].radius - disk->radius;
    double spare = square - rise * rise, length = 0;
    wendi_xy normal;
    if (spare > 1e-6) {
        length = sqrt(spare);
        normal = wendi_xy_scale(
            wendi_xy_step(wendi_xy_scale(step, rise), wendi_xy_left(step), length), 1 / square);
    } else {
        normal = wendi_xy_unit(wendi_xy_scale(step, rise));
    }
    return (wendi_tangent){wendi_xy_step(wendi_disk_centre(disk), normal, -disk->radius), normal,
                           length};
}

// A point's place along a tangent, as x, and to its left, as y.
WENDI_INLINE wendi_xy wendi_beside(const wendi_tangent* tangent, wendi_xy point) {
    wendi_xy offset = wendi_xy_sub(point, tangent->from);
    return (wendi_xy){wendi_xy_cross(offset, tangent->normal),
                      wendi_xy_dot(offset, tangent->normal)};
}

// The radius of a disk at `centre`, if there is that much `room`. A disk never covers a leg's end.
WENDI_INLINE float wendi_disk_radius(const wendi_funnel* funnel, const wendi_walk_query* query,
                                     wendi_xy centre, double room, uint32_t hand) {
    double radius = wendi_min_f64(funnel->widest_radius, room);
    for (uint32_t end = 0; end < 2; end++) {
        double square = wendi_xy_square(centre, funnel->ends[end]);
        // An end that is nearer than a walker fits is on another storey.
        if (square < radius * radius && sqrt(square) >= wendi_least_clearance(query->radius) - 1)
            radius = sqrt(square);
    }
    radius = wendi_max_f64(radius, 0.01);
    return (float)(hand == WENDI_LEFT ? radius : -radius);
}

// False if there is no room.
bool wendi_insert_disk(wendi_funnel* funnel, uint32_t index, wendi_disk disk);

// Removes a disk between the ends, unless the string bends round it after all.
bool wendi_drop_disk(wendi_funnel* funnel, uint32_t index);

// False if the string surely bends round a disk, which has those tangents.
WENDI_INLINE bool wendi_may_be_slack(const wendi_disk* disk, const wendi_tangent* in,
                                     const wendi_tangent* out) {
    return wendi_xy_cross(in->normal, out->normal) * disk->radius < 0 ||
           in->length * out->length == 0;
}

// Each goes on with its phase until the slice ends, and then moves on to the next phase.
// WEND_PENDING means that there is more to do for the leg.
wend_status wendi_pull_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work);
wend_status wendi_widen_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work);
wend_status wendi_offset_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work);

#endif
