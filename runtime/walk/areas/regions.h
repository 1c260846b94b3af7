// Marks the floor within an outline and between two heights.
#ifndef WENDI_WALK_AREAS_REGIONS_H
#define WENDI_WALK_AREAS_REGIONS_H

#include "runtime/walk/areas/area_edit.h"

#include <wend/overlay.h>

typedef struct wendi_region {
    const double* points; // the caller's
    uint32_t point_count;
    double min_height, max_height;
    wendi_marking marking;
} wendi_region;

// In lattice units: x, y and height.
typedef struct wendi_region_box {
    wendi_exact low, high;
} wendi_region_box;

// Errors have the status `refusal`.
wend_status wendi_read_region(const wend_region_def* given, wend_status refusal,
                              wendi_region* region, wend_error* error);
wend_status wendi_read_influence(const wend_influence_def* given, uint32_t up_axis,
                                 wendi_region* region, wend_error* error);

wendi_region_box wendi_region_bounds(const wendi_ground* ground, const wendi_region* region);

// Puts the region on top. False, with the floor's markings as they were, if there is no room.
bool wendi_mark_region(wendi_area_editor* self, const wendi_ground* ground,
                       const wendi_region* region, uint32_t owner);

// Takes off what an owner marked within `box`, which needs no room. Then the markings of `heir`, if
// that is not WENDI_NONE, become the owner's.
void wendi_unmark_region(wendi_area_editor* self, const wendi_ground* ground, wendi_region_box box,
                         uint32_t owner, uint32_t heir);

// Gives each patch the area of its floor triangle. The mesh must be unmarked. False if there is no
// room.
bool wendi_mark_floor(wendi_area_editor* self, const wendi_ground* ground, const uint8_t* areas);

#endif
