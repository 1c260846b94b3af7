// The error for a level in which no floor was found, and warnings for one with too little.
#ifndef WENDI_BAKE_RASTER_NO_FLOOR_H
#define WENDI_BAKE_RASTER_NO_FLOOR_H

#include "bake/raster/heightfield.h"

// Warns if the up axis or the scale looks wrong although floors were found.
void wendi_doubt_floors(const wendi_bake* bake, const wendi_raster* raster, wendi_bounds bounds,
                        const wendi_agent_limits* walker);

// Always fails, with the likeliest cause and the numbers behind it.
wend_status wendi_explain_no_floor(const wendi_bake* bake, const wendi_raster* raster,
                                   wendi_bounds bounds, const wendi_agent_limits* walker,
                                   const wendi_floor_tally* tally);

#endif
