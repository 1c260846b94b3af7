// Retracts a route onto the medial axis. Arcs wait on a stack, where one that is walked back
// cancels, so a route that strays into a side branch leaves no spur.
#ifndef WENDI_WALK_MEDIAL_AXIS_RETRACTION_H
#define WENDI_WALK_MEDIAL_AXIS_RETRACTION_H

#include "runtime/walk/medial/axis.h"

// When the stack is full its older half is handed on, and can no longer cancel.
enum { WENDI_WAITING_ARCS = 1024 };

// The route is walked with wendi_cross_slabs on `walk`. It must not move in between.
typedef struct wendi_retraction {
    wendi_slab_walk walk;
    wendi_axis_sampler sampler;
    double first_fraction; // of the oldest arc, where the route joins it
    uint32_t count;
    uint32_t arcs[WENDI_WAITING_ARCS];
} wendi_retraction;

// `arc`'s slab holds `start`.
void wendi_retraction_begin(wendi_retraction* retraction, wendi_axis_sampler sampler, uint32_t arc,
                            wendi_xy start);

// Hands the sampler the rest of the disks, of which there is at least one.
void wendi_retraction_end(wendi_retraction* retraction);

#endif
