// A level's ground data for one walker height. Inside the runtime, positions and lengths are in
// lattice units.
#ifndef WENDI_FORMAT_GROUND_GROUND_H
#define WENDI_FORMAT_GROUND_GROUND_H

#include "runtime/format/blob/sections.h"
#include "runtime/format/ground/areas.h"
#include "runtime/format/ground/axis.h"
#include "runtime/format/ground/leaps.h"
#include "runtime/format/ground/link_index.h"
#include "runtime/format/ground/navmesh.h"
#include "runtime/format/ground/rooms.h"
#include "runtime/format/ground/route_graph.h"

// The most that rounding to the caller's floats moves a point along an axis.
enum { WENDI_GROUND_TOLERANCE = 4 };

// The floor that this triangle is joined to is all one flat layer.
#define WENDI_ON_A_PLAIN WENDI_INDEX_FLAG

typedef struct wendi_ground_record {
    wendi_lattice lattice;
    float agent_height; // in level units, as the next is
    float step_height;
    wendi_cell_grid grid;
    uint32_t layer_count;
    uint32_t connection_count;
    float landmark_unit;
    uint32_t has_one_way_links;
    uint32_t padding;
    // Only in a compact record. These meshes' vertices are the first so many of the floor's.
    uint32_t navmesh_vertex_count, area_vertex_count;
} wendi_ground_record;

_Static_assert(sizeof(wendi_ground_record) == 80, "blob layout changed");

// Kept apart, as most levels and tiles have none.
typedef struct wendi_route_graphs {
    wendi_route_graph graphs[WENDI_WALK_METHODS];
    wendi_rooms rooms[WENDI_WALK_METHODS];
} wendi_route_graphs;

// The same on every platform, since a world's index tells the room that each tile takes.
enum { WENDI_ROUTE_GRAPHS_BYTES = 1280 };
_Static_assert(sizeof(wendi_route_graphs) <= WENDI_ROUTE_GRAPHS_BYTES, "they need more room");

typedef struct wendi_ground {
    const wendi_ground_record* record; // NULL if the level has no ground data
    wendi_lattice lattice;             // relative to the host's origin
    uint32_t up_axis;
    uint32_t index; // among the level's heights
    wendi_floor floor;
    wendi_navmesh mesh;
    wendi_leaps leaps;
    wendi_area_mesh areas;
    wendi_link_index link_index;
    wendi_axis axis;
    // By floor triangle: the navmesh triangle that holds its centre, and perhaps WENDI_ON_A_PLAIN.
    wendi_index_table homes;
    const wendi_passage* passages; // by navmesh triangle, with the baked links taken as two-way
    // By method.
    const wendi_route_graph* graphs;
    const wendi_rooms* rooms;
} wendi_ground;

wendi_ground wendi_no_ground(void);

// Validates the decoded sections and points `ground` at them.
wend_status wendi_ground_link(wendi_ground* ground, const wendi_header* header,
                              const wendi_contents* contents, const double origin[3],
                              wendi_slice* slice, wend_error* error);

WENDI_INLINE uint32_t wendi_floor_home(const wendi_ground* ground, uint32_t floor_triangle) {
    return wendi_flagged_at(ground->homes, floor_triangle) & ~WENDI_ON_A_PLAIN;
}

WENDI_INLINE bool wendi_is_on_a_plain(const wendi_ground* ground, uint32_t floor_triangle) {
    return wendi_flagged_at(ground->homes, floor_triangle) & WENDI_ON_A_PLAIN;
}

// Whether what was baked for one height has the headroom for another, but for rounding.
static inline bool wendi_height_serves(float baked, float walker) {
    return walker <= baked * (1 + 1e-5);
}

static inline bool wendi_is_same_height(float a, float b) {
    return wendi_height_serves(a, b) && wendi_height_serves(b, a);
}

bool wendi_has_route_graphs(const wendi_contents* contents);

// Follows wendi_ground_link. With no `memory`, the ground has no route graphs.
wend_status wendi_ground_link_graphs(wendi_ground* ground, const wendi_contents* contents,
                                     wendi_route_graphs* memory, wendi_slice* slice,
                                     wend_error* error);

// Follows wendi_ground_link. `memory` was laid out for the navmesh's links.
wend_status wendi_ground_index_links(wendi_ground* ground, wendi_link_index memory,
                                     wendi_slice* slice);

static inline wendi_exact wendi_to_ground(const wendi_ground* ground, wend_vec3 place) {
    return wendi_onto_lattice(&ground->lattice, ground->up_axis,
                              (wendi_exact){{place.x, place.y, place.z}});
}

static inline wend_vec3 wendi_from_ground(const wendi_ground* ground, wendi_exact point) {
    wendi_exact place = wendi_off_lattice(&ground->lattice, ground->up_axis, point);
    return (wend_vec3){(float)place.at[0], (float)place.at[1], (float)place.at[2]};
}

#endif
