// What the floor costs one query.
#ifndef WENDI_WALK_AREAS_PRICES_H
#define WENDI_WALK_AREAS_PRICES_H

#include "runtime/walk/locate/locate.h"

// A step `d` costs |d| times `rate`, and its product with `upflow` if that is positive.
typedef struct wendi_price {
    float rate; // INFINITY if the floor is closed
    float upflow[2];
} wendi_price;

typedef struct wendi_prices {
    const wendi_area_mesh* areas; // NULL if every step costs its length
    float least_rate;             // at most 1
    bool has_closed;
} wendi_prices;

wendi_prices wendi_prices_for(const wendi_area_mesh* areas, const wend_filter* filter);

wendi_price wendi_marking_price(const wendi_area_mesh* areas, const wend_filter* filter,
                                uint32_t marking);

WENDI_INLINE wendi_price wendi_patch_price(const wendi_area_mesh* areas, const wend_filter* filter,
                                           uint32_t patch) {
    uint32_t marking = areas->mesh.triangles[patch].marking;
    return marking == WENDI_NONE ? (wendi_price){.rate = 1}
                                 : wendi_marking_price(areas, filter, marking);
}

WENDI_INLINE double wendi_step_cost(wendi_price price, wendi_xy step) {
    return price.rate * sqrt(wendi_xy_dot(step, step)) +
           wendi_max_f64(step.x * price.upflow[0] + step.y * price.upflow[1], 0);
}

// The patch that holds a point of a baked navmesh triangle.
uint32_t wendi_patch_at(const wendi_area_mesh* areas, uint32_t home, wendi_xy point);

// Goes from corner to corner while that leads nearer to a point which is clearly outside the patch.
// It keeps to `home`, unless that is WENDI_NONE.
uint32_t wendi_nearest_patch(const wendi_navmesh* mesh, uint32_t patch, uint32_t home,
                             wendi_xy point);

wendi_xy wendi_patch_centre(const wendi_area_mesh* areas, uint32_t patch);

// The floor at a patch's centre.
wendi_footing wendi_patch_footing(const wendi_ground* ground, const wendi_area_mesh* areas,
                                  uint32_t patch);

// A straight way over the area mesh, which no wall may cross.
typedef struct wendi_area_ray {
    wendi_xy from, to;
    uint32_t patch; // going in, the one that holds `from`; then the one where it ended
    double cost;    // so far
    uint32_t steps; // counts up the patches
    float leeway;   // how much more it may graze, if its ends have been rounded

    // Where it entered floor whose rate is out of bounds, if it did.
    double fraction;
    wendi_side exit; // of `patch`; WENDI_NONE if it began there
} wendi_area_ray;

// Goes on while the rate is from `least` to `most`, and returns whether it arrived. It passes floor
// that it only grazes, as rounding can make any line do.
bool wendi_cross_areas(const wendi_area_mesh* areas, const wend_filter* filter, float least,
                       float most, wendi_area_ray* way);

#endif
