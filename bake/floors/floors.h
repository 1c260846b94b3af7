// Finds the floors of a whole level.
#ifndef WENDI_BAKE_FLOORS_FLOORS_H
#define WENDI_BAKE_FLOORS_FLOORS_H

#include "bake/floors/no_floor.h"
#include "bake/surface/surface.h"

// In level units. No field is left at "default".
typedef struct wendi_agent_limits {
    double height;
    double step;
    double slope_degrees;
    double crack; // the widest that is walked over
} wendi_agent_limits;

// Fills `surface` as surface.h describes. A tile's shells are given, and it may have no floor; for
// a whole level they are NULL.
wend_status wendi_find_floors(const wendi_bake* bake, const wendi_soup* soup,
                              const wendi_shells* tile_shells, wendi_bounds bounds,
                              const wendi_agent_limits* walker, wendi_surface* surface);

// With no totals yet. A world judges its floors by this, since its tiles cannot.
wendi_floor_evidence wendi_begin_evidence(wendi_bounds bounds, const wendi_agent_limits* walker,
                                          uint32_t up_axis);

#endif
