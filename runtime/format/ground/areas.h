// The area mesh: the navmesh, cut further wherever the floor's area or cost changes. It is a mesh
// of its own because a vertex in open floor would hide the navmesh's narrow places. Its triangles
// are called patches. Each lies in one navmesh triangle, its home.
#ifndef WENDI_FORMAT_GROUND_AREAS_H
#define WENDI_FORMAT_GROUND_AREAS_H

#include "runtime/format/blob/sections.h"
#include "runtime/format/ground/navmesh.h"

#define WENDI_LEAST_COST 1e-6F
#define WENDI_MOST_COST 1e6F

// What a material or a region makes of a patch. A patch names the one on top.
typedef struct wendi_marking {
    uint32_t under; // or WENDI_NONE
    uint32_t owner; // an overlay's slot, or WENDI_NONE if it is baked
    uint16_t area;
    uint16_t adds;   // to the cost of those under it; else it replaces those that do not add
    float cost;      // for a filter that sets none; 0 if the marking is unused
    float delay;     // added, whatever the filter
    float upflow[2]; // a step's product with this is added to its cost, if positive
} wendi_marking;

// Tells a query whether any floor costs it more or less than its length.
typedef struct wendi_area_summary {
    uint32_t present, priced; // a bit for each area that is there, and that has a cost of its own
    uint32_t has_delays;
    float least_costs[WEND_MAX_AREAS];
} wendi_area_summary;

enum { WENDI_OLD_REGION_CORNERS = 16 };

// Release 1's cost region.
typedef struct wendi_old_region {
    float low[3], high[3]; // its bounds: x, y and height
    float cost;
    uint32_t area;
    uint32_t corner_count;
    float corners[WENDI_OLD_REGION_CORNERS][2];
    float clearances[WENDI_OLD_REGION_CORNERS];
} wendi_old_region;

_Static_assert(sizeof(wendi_old_region) == 228 && sizeof(wendi_marking) == 28 &&
                   sizeof(wendi_area_summary) == 140,
               "blob layout changed");

// All zero in a level with no areas.
typedef struct wendi_area_mesh {
    wendi_navmesh mesh;      // of vertices and triangles alone
    const uint32_t* entries; // by navmesh triangle: one of its patches
    const wendi_marking* markings;
    uint32_t marking_count;
    wendi_area_summary summary;
} wendi_area_mesh;

wend_status wendi_areas_link(wendi_area_mesh* areas, const wendi_contents* contents,
                             wendi_span vertices, uint32_t home_count, wendi_slice* slice,
                             wend_error* error);

static inline bool wendi_is_area_cost(float cost) {
    return cost >= WENDI_LEAST_COST && cost <= WENDI_MOST_COST;
}

#endif
