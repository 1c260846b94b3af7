// A level's flight data. Inside the runtime, positions and lengths are in voxels, counted from the
// grid's corner.
#ifndef WENDI_FORMAT_FLIGHT_FLIGHT_H
#define WENDI_FORMAT_FLIGHT_FLIGHT_H

#include "platform/arena.h"
#include "runtime/format/blob/sections.h"
#include "runtime/format/flight/clusters.h"
#include "runtime/format/flight/facets.h"

// Paths keep this much more than their radius from walls, which covers every later rounding.
#define WENDI_SKIN (1.0F / 64)
// The share of that skin that rounding to the caller's floats may use, on each axis.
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

typedef struct wendi_size_record {
    float radius; // in level units
    uint32_t component_count;
    float landmark_units[2]; // of clusters and of regions
} wendi_size_record;

_Static_assert(sizeof(wendi_grid_record) == 56 && sizeof(wendi_size_record) == 16,
               "blob layout changed");

typedef struct wendi_flier_size {
    // In a level of voxels, blocked wherever a voxel's centre is within `radius` plus the skin of a
    // blocked one; in a level of triangles, wherever any of a voxel is within `radius` of one.
    // Either way a flier fits anywhere in a box that spans the centres of free voxels only.
    wendi_octree tree;
    wendi_cluster_graph graph;
    wendi_cluster_graph regions;
    float radius;
    float level_radius; // in level units
} wendi_flier_size;

typedef struct wendi_flight {
    double corner[3]; // relative to the host's origin
    double voxel_size;
    uint64_t blocked_voxels;
    const wendi_facet* facets;
    uint32_t facet_count;
    uint32_t up_axis;
    bool is_from_triangles;
    uint32_t size_count;
    wendi_flier_size
        sizes[WEND_MAX_FLIER_SIZES]; // the first has radius 0: its tree is the geometry
} wendi_flight;

// The memory for what is derived at load.
typedef struct wendi_flight_links {
    wendi_branch* branches[WEND_MAX_FLIER_SIZES];
    wendi_wide_branch* wide[WEND_MAX_FLIER_SIZES];
} wendi_flight_links;

wendi_flight_links wendi_flight_lay_out(const wendi_contents* contents, wendi_arena* arena);

// Validates the decoded sections and points `flight` at them.
wend_status wendi_flight_link(wendi_flight* flight, const wendi_header* header,
                              const wendi_contents* contents, const wendi_flight_links* links,
                              const double origin[3], wendi_slice* slice, wend_error* error);

#endif
