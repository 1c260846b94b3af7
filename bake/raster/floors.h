// Finds the floors of a whole level.
#ifndef WENDI_BAKE_RASTER_FLOORS_H
#define WENDI_BAKE_RASTER_FLOORS_H

#include "bake/raster/raster.h"

// Fills `surface` as surface.h describes.
wend_status wendi_find_floors(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                              const wendi_agent_limits* walker, wendi_surface* surface);

#endif
