// A level's flight data. Inside the runtime, positions and lengths are in voxels, counted from the
// grid's corner.
#ifndef WENDI_FORMAT_FLIGHT_FLIGHT_H
#define WENDI_FORMAT_FLIGHT_FLIGHT_H

#include "platform/arena.h"
#include "runtime/format/blob/sections.h"
#include "runtime/format/flight/clusters.h"
#include "runtime/format/flight/facets.h"
#include "runtime/format/flight/solids.h"

// The share of the skin that rounding to the caller's floats may use, on each axis.
#define WENDI_FLY_TOLERANCE (1.0F / 256)
// More than the diagonal of the largest level.
#define WENDI_MAX_RADIUS 16384.0F

typedef struct wendi_grid_record {
    double corner[3];
    uint64_t blocked_voxels;
    int32_t counts[3];
    float voxel_size;
    uint32_t is_from_triangles;
    uint32_t padding;
} wendi_grid_record;

typedef struct wendi_graph_record {
    uint32_t component_count; // for a point
    float landmark_unit;
} wendi_graph_record;

_Static_assert(sizeof(wendi_grid_record) == 56 && sizeof(wendi_graph_record) == 8,
               "blob layout changed");

typedef struct wendi_flight {
    double corner[3]; // relative to the host's origin
    double voxel_size;
    uint64_t blocked_voxels;
    wendi_solids solids; // If it has nodes, it is the geometry, and the voxels only cover it.
    uint32_t up_axis;
    bool is_from_triangles;
    uint32_t radius_count; // 0 if the level has no flight data
    const float* radii;    // those that the bake was told of, in level units, ascending from 0
    float most_radius;     // that the graph can answer for
    wendi_octree tree;
    wendi_cluster_graph graph;

    // Only in a world's tile.
    const struct wendi_world* world;
    uint32_t cell;
    int32_t voxels_below; // down to the bottom of the world

    // Only in a mesh level that was migrated from release 1.
    const wendi_octree* grown; // see grown.h
    const wendi_facet* facets;
    uint32_t grown_count, facet_count;
} wendi_flight;

// The memory for what is derived at load.
typedef struct wendi_flight_links {
    wendi_branch* branches[WEND_MAX_FLIER_SIZES];
    wendi_wide_branch* wide[WEND_MAX_FLIER_SIZES];
    wendi_octree* grown;
    uint32_t grown_count;
} wendi_flight_links;

// A quarter of the level's longest side, or 64 voxels if that is more.
static inline float wendi_most_radius(const int32_t counts[3]) {
    uint32_t longest = 256;
    for (uint32_t axis = 0; axis < 3; axis++)
        longest = wendi_max_u32(longest, (uint32_t)counts[axis]);
    return (float)longest / 4;
}

wendi_flight_links wendi_flight_lay_out(const wendi_contents* contents, wendi_arena* arena);

// Validates the decoded sections and points `flight` at them.
wend_status wendi_flight_link(wendi_flight* flight, const wendi_header* header,
                              const wendi_contents* contents, const wendi_flight_links* links,
                              const double origin[3], wendi_slice* slice, wend_error* error);

// The same for all but the graph, in a level that must have flight data.
wend_status wendi_flight_link_geometry(wendi_flight* flight, const wendi_header* header,
                                       const wendi_contents* contents,
                                       const wendi_flight_links* links, const double origin[3],
                                       wendi_slice* slice, wend_error* error);

#endif
