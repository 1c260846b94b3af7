// Where a moving sphere first touches a box, exactly. Touching counts as a hit.
#ifndef WENDI_FLY_VOLUMES_CONTACT_H
#define WENDI_FLY_VOLUMES_CONTACT_H

#include "platform/vector.h"

typedef struct wendi_segment {
    wendi_exact from, to;
} wendi_segment;

typedef struct wendi_box {
    wendi_exact low, high;
} wendi_box;

// Fractions of a segment. Empty if first > last.
typedef struct wendi_interval {
    double first, last;
} wendi_interval;

// The part of the segment that lies in the box, grown by `margin` on every side.
wendi_interval wendi_within_box(const wendi_segment* way, const wendi_box* box, double margin);

// The fraction at which the sphere first touches the box, or infinity.
double wendi_contact(const wendi_segment* way, double radius, const wendi_box* box);

#endif
