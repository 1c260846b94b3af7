// The kinds of section that this release knows.
#ifndef WENDI_FORMAT_BLOB_SECTIONS_H
#define WENDI_FORMAT_BLOB_SECTIONS_H

#include "runtime/format/blob/blob.h"

typedef enum wendi_section_kind {
    WENDI_LEVEL_UNIT, // optional
    // A world's index.
    WENDI_WORLD,
    WENDI_WORLD_TILINGS,
    WENDI_WORLD_CELLS,
    WENDI_WORLD_TILES,
    WENDI_GATES, // of all its tiles; a tile has its own too
    // Beside a tile's flight or ground.
    WENDI_TILE,
    // Flight, with index 0 but for the grown octrees of a migrated level.
    WENDI_FLY_GRID,
    WENDI_FLY_FACETS, // only in a migrated level
    WENDI_SOLID_SHAPES,
    WENDI_SOLID_NODES,
    WENDI_SOLID_VERTICES,
    WENDI_SOLID_TRIANGLES,
    WENDI_SOLID_BOXES,
    WENDI_SOLID_INSTANCES,
    WENDI_FLY_RADII,
    WENDI_FLY_BRANCHES,
    WENDI_FLY_LEAVES,
    WENDI_FLY_GRAPH,
    WENDI_FLY_CLUSTERS,
    WENDI_FLY_PLACES,
    WENDI_FLY_PORTALS,
    WENDI_FLY_DISTRICTS,
    WENDI_FLY_EXITS,
    WENDI_FLY_MORE_LANDMARKS, // optional
    WENDI_FLY_DEPTHS,         // optional
    // Ground, all with index 0.
    WENDI_GROUND,
    WENDI_FLOOR_VERTICES,
    WENDI_FLOOR_TRIANGLES,
    WENDI_FLOOR_CELLS,
    WENDI_FLOOR_CELL_TRIANGLES,
    WENDI_NAVMESH_VERTICES,
    WENDI_NAVMESH_TRIANGLES,
    WENDI_NAVMESH_DISTANCES,
    WENDI_NAVMESH_HOMES,
    WENDI_NAVMESH_PASSAGES,
    WENDI_NAVMESH_LINKS,
    WENDI_LEAPS, // optional, with the next two
    WENDI_LEAP_CORNERS,
    WENDI_LEAP_STARTS,
    WENDI_GROUND_REGIONS, // release 1's, which a load turns into the next five
    WENDI_AREA_SUMMARY,
    WENDI_AREA_VERTICES,
    WENDI_AREA_PATCHES,
    WENDI_AREA_ENTRIES,
    WENDI_AREA_MARKINGS,
    WENDI_AXIS_NODES,
    WENDI_AXIS_ARCS,
    WENDI_AXIS_ENTRIES,
    // Route graphs, indexed by method.
    WENDI_ROUTE_GRAPH,
    WENDI_ROUTE_NODES,
    WENDI_ROUTE_EDGES,
    WENDI_ROUTE_DISTANCES,
    WENDI_ROUTE_RESIDENTS,
    WENDI_ROUTE_WORDS, // optional
    // Their rooms or cells, likewise.
    WENDI_ROOMS,
    WENDI_ROOM_CORNERS,
    WENDI_ROOM_CROSSINGS,
    WENDI_SECTION_KINDS
} wendi_section_kind;

// Some of the ground's kinds have a second, compact layout.
enum {
    WENDI_SECTION_VERSION = 1,
    WENDI_COMPACT_VERSION = 2,
    WENDI_MAX_SECTION_INDEX = WEND_MAX_FLIER_SIZES
};

typedef struct wendi_span {
    const void* items;
    uint32_t count;
    bool present;
} wendi_span;

// Decoded sections, by kind and index. Each walker height after the first has a set of its own, of
// the ground's kinds alone, and in the blob its indices follow those of the height before.
typedef struct wendi_contents {
    wendi_span spans[WENDI_SECTION_KINDS][WENDI_MAX_SECTION_INDEX];
    bool is_compact[WENDI_SECTION_KINDS];
} wendi_contents;

static inline bool wendi_is_ground_kind(uint32_t kind) {
    return kind >= WENDI_GROUND && kind < WENDI_SECTION_KINDS;
}

#endif
