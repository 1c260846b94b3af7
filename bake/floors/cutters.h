// What the rest of a level does to one walkable facet, as convex shapes on the ground plane.
#ifndef WENDI_BAKE_FLOORS_CUTTERS_H
#define WENDI_BAKE_FLOORS_CUTTERS_H

#include "bake/floors/facets.h"

enum { WENDI_MOST_CUTTER_SIDES = 12 };

typedef enum wendi_cutter_kind {
    WENDI_SHADOW, // of something between a step and the headroom above, with the margin: no floor
    WENDI_COVER,  // a floor within a step above, which is the floor there
    WENDI_RISER   // the rim of such a floor, with the margin: a ramp goes round it
} wendi_cutter_kind;

typedef struct wendi_cutter {
    float limits[4]; // the least x and y, and the greatest negated
    uint32_t first_side, side_count;
    wendi_cutter_kind kind;
    float size;
} wendi_cutter;

// One worker's. The arrays keep their room from one facet to the next.
typedef struct wendi_cutters {
    wendi_pool* pool;
    const wendi_floor_rules* rules;
    const wendi_floor_facets* facets;
    const wendi_box_tree* tree; // of the facets
    WENDI_ARRAY(wendi_cutter) all;
    WENDI_ARRAY(wendi_linear) sides;
    wendi_indices near, ahead;
    double headroom; // under the lowest shadow, or infinity
} wendi_cutters;

// Lists those that may meet `outline`, a part of the facet. False if memory ran out.
bool wendi_find_cutters(wendi_cutters* cutters, uint32_t facet,
                        const wendi_convex_polygon* outline);

#endif
