// The error for a level in which no floor was found, and warnings for one with too little.
#ifndef WENDI_BAKE_FLOORS_NO_FLOOR_H
#define WENDI_BAKE_FLOORS_NO_FLOOR_H

#include "bake/floors/shells.h"

typedef struct wendi_level_totals {
    double area;
    double flat_areas[3];   // were each axis up
    double underside_area;  // that is flat enough, but has its solid on top
    double gentlest_cosine; // of any slope
} wendi_level_totals;

// In level units.
typedef struct wendi_floor_evidence {
    wendi_level_totals totals;
    wendi_bounds bounds;
    double height, slope_degrees; // the walker's
    uint32_t up_axis;
    double steepest;         // rise over run
    double cramped_headroom; // the most over a face that has too little, or 0
    bool is_world;           // so that no size is too large
} wendi_floor_evidence;

// Adds the level's triangles, or a part of them, to the totals.
void wendi_add_evidence(wendi_floor_evidence* seen, const wendi_soup* soup,
                        const wendi_shells* shells);

// Warns if the up axis or the scale looks wrong although floors were found.
void wendi_doubt_floors(const wendi_bake* bake, const wendi_floor_evidence* seen);

// Always fails, with the likeliest cause and the numbers behind it.
wend_status wendi_explain_no_floor(const wendi_bake* bake, const wendi_floor_evidence* seen,
                                   bool has_buried);

#endif
