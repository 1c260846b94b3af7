#include "runtime/walk/medial/axis_retraction.h"

#include <string.h>

static void hand_on(wendi_retraction* retraction, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (retraction->first_fraction < 1)
            wendi_sample_arc(&retraction->sampler, retraction->arcs[i], retraction->first_fraction,
                             1);
        retraction->first_fraction = 0;
    }
    retraction->count -= count;
    memmove(retraction->arcs, retraction->arcs + count,
            retraction->count * sizeof *retraction->arcs);
}

// The oldest arc never cancels: the route just leaves it by the other end.
static void turn_round(wendi_retraction* retraction) {
    retraction->arcs[0] ^= 1;
    retraction->first_fraction = 1 - retraction->first_fraction;
}

static void pass(void* user, uint32_t arc) {
    wendi_retraction* retraction = user;
    if (retraction->arcs[retraction->count - 1] != (arc ^ 1)) {
        if (retraction->count == WENDI_WAITING_ARCS) hand_on(retraction, WENDI_WAITING_ARCS / 2);
        retraction->arcs[retraction->count++] = arc;
    } else if (retraction->count > 1) {
        retraction->count--;
    } else {
        turn_round(retraction);
    }
}

void wendi_retraction_begin(wendi_retraction* retraction, wendi_axis_sampler sampler, uint32_t arc,
                            wendi_xy start) {
    retraction->walk = (wendi_slab_walk){sampler.ground, pass, retraction, arc, start};
    retraction->sampler = sampler;
    retraction->first_fraction = 1 - wendi_arc_fraction(sampler.ground, arc, start);
    retraction->arcs[0] = arc ^ 1;
    retraction->count = 1;
}

void wendi_retraction_end(wendi_retraction* retraction) {
    const wendi_slab_walk* walk = &retraction->walk;
    double last_fraction = wendi_arc_fraction(walk->ground, walk->arc, walk->point);
    if (retraction->arcs[retraction->count - 1] == (walk->arc ^ 1))
        last_fraction = 1 - last_fraction;
    else
        pass(retraction, walk->arc);
    hand_on(retraction, retraction->count - 1);
    if (retraction->first_fraction > last_fraction) {
        turn_round(retraction);
        last_fraction = 1 - last_fraction;
    }
    wendi_sample_arc(&retraction->sampler, retraction->arcs[0], retraction->first_fraction,
                     last_fraction);
}
