// The shape of the medial axis between its nodes, and the slabs that lead a route onto it.
#ifndef WENDI_WALK_MEDIAL_AXIS_H
#define WENDI_WALK_MEDIAL_AXIS_H

#include "runtime/walk/locate/locate.h"

typedef struct wendi_axis_disk {
    wendi_xy centre, left, right;
    double radius;
    uint32_t arc;
} wendi_axis_disk;

typedef void wendi_disk_visitor(void* user, const wendi_axis_disk* disk);

// Takes disks so that a disk moved straight from one to the next is close to the true ones.
typedef struct wendi_axis_sampler {
    const wendi_ground* ground;
    wendi_disk_visitor* visit;
    void* user;
    double radius;  // that the lines between centres keep, wherever the axis does
    double spacing; // if above 0, centres are no farther apart than this or their radius
} wendi_axis_sampler;

// Visits the disks from one fraction of an arc to a later one: both, and the smallest between.
void wendi_sample_arc(const wendi_axis_sampler* sampler, uint32_t arc, double from, double to);

// The fraction of an arc that a point of its slab retracts to.
double wendi_arc_fraction(const wendi_ground* ground, uint32_t arc, wendi_xy point);

// The floor at an arc's start.
wendi_footing wendi_arc_footing(const wendi_ground* ground, uint32_t arc);

// Gets each arc by which the start of the current slab's arc moves on.
typedef void wendi_arc_visitor(void* user, uint32_t arc);

typedef struct wendi_slab_walk {
    const wendi_ground* ground;
    wendi_arc_visitor* visit; // may be NULL
    void* user;
    uint32_t arc; // whose slab holds `point`
    wendi_xy point;
} wendi_slab_walk;

// Goes straight to `to`, and returns false if a wall is in the way. It may graze one.
bool wendi_cross_slabs(wendi_slab_walk* walk, wendi_xy to);

// The arc whose slab holds a point of a baked navmesh triangle; WENDI_NONE on a floor with no axis.
uint32_t wendi_find_slab(const wendi_ground* ground, uint32_t triangle, wendi_xy point);

#endif
