// Triangulates a polygon by clipping its cheapest ear, again and again. The caller owns the
// geometry, and says what an ear costs and whether it is empty.
#ifndef WENDI_EARS_H
#define WENDI_EARS_H

#include "platform/bits.h"
#include "platform/vector.h"

// A corner. Once clipped, it keeps the neighbours that its triangle has.
typedef struct wendi_ear {
    double cost;
    uint32_t previous, next;
} wendi_ear;

typedef struct wendi_ear_clipper {
    wendi_ear* ears;
    uint32_t left;  // corners
    uint32_t start; // where the next search begins; the first of equal ears wins
    bool is_priced; // clear it to have every ear priced anew
    bool stays;     // `start` moves on only when it is clipped, not to follow each ear
} wendi_ear_clipper;

// INFINITY rules an ear out until a neighbour is clipped.
typedef double wendi_ear_cost_fn(void* polygon, const wendi_ear_clipper* clipper, uint32_t tip);
typedef bool wendi_ear_test_fn(void* polygon, const wendi_ear_clipper* clipper, uint32_t tip);

WENDI_INLINE wendi_ear_clipper wendi_begin_clipping(wendi_ear* ears, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        ears[i] = (wendi_ear){0, (i ? i : count) - 1, i + 1 == count ? 0 : i + 1};
    return (wendi_ear_clipper){.ears = ears, .left = count};
}

// Needs three corners left. Returns the ear's tip, or UINT32_MAX if there is no ear. `is_empty` is
// asked only about the cheapest, and may be NULL.
WENDI_INLINE uint32_t wendi_clip_ear(wendi_ear_clipper* c, wendi_ear_cost_fn* cost,
                                     wendi_ear_test_fn* is_empty, void* polygon) {
    wendi_ear* ears = c->ears;
    for (uint32_t i = 0, at = c->start; !c->is_priced && i < c->left; i++, at = ears[at].next)
        ears[at].cost = cost(polygon, c, at);
    uint32_t tip;
    do {
        double least = INFINITY;
        tip = UINT32_MAX;
        for (uint32_t i = 0, at = c->start; i < c->left; i++, at = ears[at].next) {
            tip = ears[at].cost < least ? at : tip;
            least = wendi_min_f64(ears[at].cost, least);
        }
        if (tip == UINT32_MAX) return tip;
        ears[tip].cost = INFINITY;
    } while (is_empty && !is_empty(polygon, c, tip));
    uint32_t before = ears[tip].previous, after = ears[tip].next;
    if (!c->stays || c->start == tip) c->start = after;
    ears[before].next = after;
    ears[after].previous = before;
    c->is_priced = --c->left > 3; // the last three are priced together
    if (!c->is_priced) return tip;
    ears[before].cost = cost(polygon, c, before);
    ears[after].cost = cost(polygon, c, after);
    return tip;
}

#endif
