// Ground that costs more to cross.
#ifndef WENDI_FORMAT_GROUND_REGIONS_H
#define WENDI_FORMAT_GROUND_REGIONS_H

#include "runtime/format/ground/floor.h"

enum { WENDI_MAX_REGION_CORNERS = 16, WENDI_MAX_REGIONS = 4096 };

typedef struct wendi_region {
    float low[3], high[3]; // its bounds: x, y and height
    float cost;
    uint32_t area;
    uint32_t corner_count;
    float corners[WENDI_MAX_REGION_CORNERS][2]; // convex and counter-clockwise
    // The radius that fits at each corner; negative where a walker in the region cannot get to it.
    float clearances[WENDI_MAX_REGION_CORNERS];
} wendi_region;

_Static_assert(sizeof(wendi_region) == 228, "blob layout changed");

static inline bool wendi_region_is_sound(const wendi_region* region) {
    bool is_sound = region->cost >= 1 && region->cost <= 1e6F && region->area < WEND_MAX_AREAS &&
                    region->corner_count >= 3 && region->corner_count <= WENDI_MAX_REGION_CORNERS;
    for (uint32_t i = 0; is_sound && i < region->corner_count; i++)
        is_sound = fabsf(region->corners[i][0]) + fabsf(region->corners[i][1]) <= 1e15F;
    return is_sound;
}

static inline wendi_xy wendi_region_corner(const wendi_region* region, uint32_t index) {
    const float* corner = region->corners[index % region->corner_count];
    return (wendi_xy){corner[0], corner[1]};
}

#endif
