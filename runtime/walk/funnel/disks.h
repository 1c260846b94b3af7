// The disks that a leg's string bends round, and the lines that touch them.
#ifndef WENDI_WALK_FUNNEL_DISKS_H
#define WENDI_WALK_FUNNEL_DISKS_H

#include "runtime/walk/funnel/funnel.h"

WENDI_INLINE wendi_xy wendi_disk_centre(const wendi_disk* disk) {
    return (wendi_xy){disk->x, disk->y};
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
    double length = sqrt(wendi_max_f64(square - rise * rise, 0));
    wendi_xy normal =
        wendi_xy_unit(wendi_xy_step(wendi_xy_scale(step, rise), wendi_xy_left(step), length));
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
static inline float wendi_disk_radius(const wendi_funnel* funnel, const wendi_walk_query* query,
                                      wendi_xy centre, double room, uint32_t hand) {
    double radius = wendi_min_f64(funnel->widest_radius, room);
    for (uint32_t end = 0; end < 2; end++) {
        double distance = wendi_xy_distance(centre, funnel->ends[end]);
        // An end that is nearer than a walker fits is on another storey.
        if (distance >= wendi_least_clearance(query->radius) - 1)
            radius = wendi_min_f64(radius, distance);
    }
    radius = wendi_max_f64(radius, 0.01);
    return (float)(hand == WENDI_LEFT ? radius : -radius);
}

// False if there is no room.
bool wendi_insert_disk(wendi_funnel* funnel, uint32_t index, wendi_disk disk);

// Removes a disk between the ends if the string does not bend round it.
bool wendi_drop_if_slack(wendi_funnel* funnel, const wendi_navmesh* mesh, uint32_t index);

// Each does one step of its phase, and moves on to the next phase after the last. WEND_PENDING
// means that there is more to do for the leg.
wend_status wendi_pull_step(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work);
wend_status wendi_widen_step(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work);
wend_status wendi_offset_step(wendi_funnel* funnel, const wendi_walk_query* query,
                              wendi_work* work);

#endif
