// The lower envelope of quadratics, each over a range of its own.
#ifndef WENDI_BAKE_MEDIAL_ENVELOPE_H
#define WENDI_BAKE_MEDIAL_ENVELOPE_H

#include "bake/core/pool.h"
#include "runtime/format/ground/axis.h"

// (square * d + slope) * d + value, where d counts from `origin`, which keeps steep ones accurate.
typedef struct wendi_quadratic {
    double origin, square, slope, value;
} wendi_quadratic;

typedef struct wendi_rival {
    wendi_quadratic curve;
    double from, to;
    wendi_site site;
    uint32_t ends[2]; // its vertices; a corner has the same one twice
} wendi_rival;

typedef struct wendi_envelope {
    wendi_pool* pool;
    WENDI_ARRAY(wendi_rival) pieces; // in order, with no gaps
    WENDI_ARRAY(wendi_rival) spare;
} wendi_envelope;

static inline double wendi_quadratic_at(const wendi_quadratic* curve, double at) {
    double offset = at - curve->origin;
    return (curve->square * offset + curve->slope) * offset + curve->value;
}

// Gives a rival the parts of its range where it is lowest. The pool notes a lack of memory.
void wendi_envelope_lower(wendi_envelope* envelope, const wendi_rival* rival);

// Narrows a rival's range to span those parts. False if there are none.
bool wendi_envelope_narrow(const wendi_envelope* envelope, wendi_rival* rival);

#endif
