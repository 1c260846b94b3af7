// A level's faces in lattice units, in an order that depends only on their shapes.
#ifndef WENDI_BAKE_FLOORS_FACETS_H
#define WENDI_BAKE_FLOORS_FACETS_H

#include "bake/floors/convex.h"
#include "bake/floors/shells.h"
#include "bake/surface/surface.h"

// The walker's measures, in lattice units.
typedef struct wendi_floor_rules {
    wendi_bounds bounds;
    double headroom, step;
    double steepest; // rise over run
    double foot;     // the run over which a rise is judged
    double crack;    // the widest that is floor
    double ramp;     // the run over which the floor climbs a step
    // What floors keep from obstacles. It gives every wall a width, so that floors which meet from
    // above are either within a step of each other or the headroom apart.
    double margin;
    double wall_tolerance, height_tolerance; // that simplifying may use
} wendi_floor_rules;

// Floors that meet from above join if their heights differ by less than this.
static inline double wendi_joining_height(const wendi_floor_rules* rules) {
    return (rules->step + rules->headroom) / 2;
}

// A triangle, or two that make a flat, convex quadrilateral.
typedef struct wendi_floor_facet {
    wendi_exact corners[4]; // counter-clockwise, if it is walkable; a triangle repeats its last
    wendi_linear plane;     // its height, if it is walkable
    uint8_t count;
    uint8_t area;
    uint8_t rims; // a bit for each side of a walkable facet that no other one continues
    bool is_walkable;
    bool is_bridge;
} wendi_floor_facet;

typedef WENDI_ARRAY(wendi_floor_facet) wendi_floor_facets;

WENDI_INLINE wendi_exact wendi_side_end_of(const wendi_floor_facet* facet, uint32_t side) {
    return facet->corners[side + 1 < facet->count ? side + 1 : 0];
}

// These return false if memory ran out.
bool wendi_list_facets(wendi_pool* pool, const wendi_soup* soup, const wendi_shells* shells,
                       const wendi_surface* surface, const wendi_floor_rules* rules,
                       wendi_floor_facets* facets);

// Adds a facet over each crack between two rims.
bool wendi_bridge_cracks(wendi_pool* pool, const wendi_floor_rules* rules,
                         wendi_floor_facets* facets);

// Sets the plane from the corners.
void wendi_fit_plane(wendi_floor_facet* facet);

#endif
