// Finds the floors of a whole level.
#ifndef WENDI_BAKE_FLOORS_FLOORS_H
#define WENDI_BAKE_FLOORS_FLOORS_H

#include "bake/surface/surface.h"

// In level units. No field is left at "default".
typedef struct wendi_agent_limits {
    double height;
    double step;
    double slope_degrees;
    double crack; // the widest that is walked over
} wendi_agent_limits;

// Fills `surface` as surface.h describes.
wend_status wendi_find_floors(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                              const wendi_agent_limits* walker, wendi_surface* surface);

#endif
