// The error for a level in which no floor was found, and warnings for one with too little.
#ifndef WENDI_BAKE_FLOORS_NO_FLOOR_H
#define WENDI_BAKE_FLOORS_NO_FLOOR_H

#include "bake/floors/shells.h"

// In level units.
typedef struct wendi_floor_evidence {
    const wendi_soup* soup;
    const wendi_shells* shells;
    wendi_bounds bounds;
    double height, slope_degrees; // the walker's
    uint32_t up_axis;
    double steepest;         // rise over run
    double cramped_headroom; // the most over a face that has too little, or 0
    bool is_world;           // so that no size is too large
} wendi_floor_evidence;

// Warns if the up axis or the scale looks wrong although floors were found.
void wendi_doubt_floors(const wendi_bake* bake, const wendi_floor_evidence* seen);

// Always fails, with the likeliest cause and the numbers behind it.
wend_status wendi_explain_no_floor(const wendi_bake* bake, const wendi_floor_evidence* seen,
                                   bool has_buried);

#endif
