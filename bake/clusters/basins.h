// The basins of clearance in each cube of free space, and the saddles between them: all that
// decides where a ball of any size can go. Most basins are slopes that a cube's faces happen to cut
// off, and are merged away to leave the clusters.
#ifndef WENDI_BAKE_CLUSTERS_BASINS_H
#define WENDI_BAKE_CLUSTERS_BASINS_H

#include "bake/octree/build.h"
#include "runtime/format/flight/flight.h"

typedef struct wendi_basin {
    uint32_t key;     // of its cube
    uint32_t group;   // the basin that it was merged into, or itself
    wendi_width peak; // its greatest clearance
    wendi_width link; // of the way from there to the group's peak
    uint8_t hub[3];   // where the peak is, from the cube's corner
    uint8_t level;    // the cube's side is 8 << level
    bool is_open;
    bool is_bead; // of a thread: it is its peak and nothing more
} wendi_basin;

// The widest way from one basin's peak to another's that meets no third.
typedef struct wendi_saddle {
    uint32_t basins[2];
    wendi_width width;
} wendi_saddle;

// Where a saddle is, among the cells of its first basin's cube: on a plane across `axis`, with the
// cell at (u, v) as u + 8v.
typedef struct wendi_opening {
    uint64_t cells;    // where a point can cross
    wendi_width least; // clearance among those
    uint8_t gate;
    uint8_t axis;  // or WENDI_STITCH, which has none of the rest
    uint8_t plane; // in voxels from the cube's corner
} wendi_opening;

typedef WENDI_ARRAY(wendi_basin) wendi_basins;
typedef WENDI_ARRAY(wendi_saddle) wendi_saddles;
typedef WENDI_ARRAY(wendi_opening) wendi_openings;

// The saddles between two cubes, or within one, are all in one run.
typedef struct wendi_survey {
    const wendi_flight* flight;
    wendi_basins basins;
    uint32_t sorted_count; // of those, in the order of their keys; all, between stages
    wendi_saddles saddles;
    wendi_openings openings; // by saddle
} wendi_survey;

// Needs only the geometry of `flight`.
wend_status wendi_survey_space(const wendi_bake* bake, const wendi_flight* flight,
                               wendi_survey* survey);

// Merges each basin into a neighbour whose key is the same above `shift` bits, wherever that
// narrows no way between others.
wend_status wendi_merge_basins(const wendi_bake* bake, wendi_basins* basins,
                               const wendi_saddles* saddles, uint32_t shift);

// The first basin of the cube that holds a voxel, or WENDI_NONE.
uint32_t wendi_first_basin_at(const wendi_survey* survey, wendi_voxel voxel);

// The voxel at a saddle's gate.
wendi_voxel wendi_saddle_voxel(const wendi_survey* survey, uint32_t saddle);

// The basin of a free voxel, or WENDI_NONE.
uint32_t wendi_basin_at(const wendi_survey* survey, wendi_voxel voxel);

// Keeps the marked basins, which must be whole components, and lists the voxels that stay free.
wend_status wendi_prune_basins(const wendi_bake* bake, wendi_survey* survey, const bool* kept,
                               wendi_voxel_list* list);

// By basin, the first of those that a point can reach from it. NULL if memory ran out.
uint32_t* wendi_join_basins(const wendi_bake* bake, const wendi_survey* survey);

static inline wend_status wendi_too_many_clusters(const wendi_bake* bake, uint32_t count) {
    return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                      "the level needs %u clusters or more and the limit is %d; use larger voxels",
                      count, WENDI_MAX_CLUSTERS);
}

static inline wendi_cube wendi_basin_cube(const wendi_basin* basin) {
    return (wendi_cube){wendi_key_corner(basin->key), WENDI_BLOCK_SIDE << basin->level};
}

static inline wendi_voxel wendi_basin_hub(const wendi_basin* basin) {
    wendi_voxel hub = wendi_key_corner(basin->key);
    for (uint32_t axis = 0; axis < 3; axis++) hub.at[axis] += basin->hub[axis];
    return hub;
}

#endif
