// The navmesh: a constrained Delaunay triangulation of the whole surface, across its layers,
// with vertices on walls only. It is flipped by adjacency and never looked up by position, so it
// may lie over itself. Every narrowest place between a corner and a wall is one of its sides, so a
// disk gets from one triangle to another exactly when every side between them is at least its
// diameter. In a world's tile this holds for disks of up to twice the largest radius.
#ifndef WENDI_FORMAT_GROUND_NAVMESH_H
#define WENDI_FORMAT_GROUND_NAVMESH_H

#include "platform/plane.h"
#include "runtime/format/ground/floor.h"

enum { WENDI_NAVMESH_LANDMARKS = 15, WENDI_MAX_NAVMESH_TRIANGLES = 1 << 26 };

// How far a wall of the navmesh may lie from the floor's, in lattice units.
enum { WENDI_NAVMESH_ERROR = 3 };

// Four times a triangle plus k, for its side from corner k to the next. The floor is to the left.
typedef uint32_t wendi_side;

// A leap begins in the triangle. This spares the others a look at the table of leaps.
#define WENDI_MAY_LEAP (1U << 31)

typedef struct wendi_navmesh_triangle {
    uint32_t corners[3];  // counter-clockwise
    wendi_side across[3]; // the same side seen from the neighbour, or WENDI_NONE at a wall
    union {
        // If the floor from here on is a dead end, with one way in, it is this many triangles,
        // numbered from this one; else 0. A search enters a dead end only for its start or goal.
        // Plus WENDI_MAY_LEAP.
        uint32_t pocket;
        uint32_t home; // in an area mesh
    };
    union {
        uint32_t first_link; // that leaves from here, or WENDI_NONE
        uint32_t marking;    // in an area mesh: the top one, or WENDI_NONE
    };
} wendi_navmesh_triangle;

typedef struct wendi_navmesh_landmarks {
    uint16_t distances[WENDI_NAVMESH_LANDMARKS];
    uint16_t piece; // of connected floor, modulo 2^16; each has landmarks of its own
} wendi_navmesh_landmarks;

// One direction of a jump, ladder or lift.
typedef struct wendi_link {
    float ends[2][3];      // from and to: x, y and height
    uint32_t triangles[2]; // of the navmesh
    uint32_t floor_triangles[2];
    float width; // of the widest disk that fits at both ends
    float cost;
    uint32_t id;
    uint32_t area;
    uint32_t next; // that leaves the same triangle: a lower index, or WENDI_NONE
    uint32_t padding;
} wendi_link;

// A forest over the triangles. Two are joined for a diameter if they reach the same triangle by
// climbing while `width` is at least that.
typedef struct wendi_passage {
    uint32_t parent; // WENDI_NONE at a root
    float width;
} wendi_passage;

_Static_assert(sizeof(wendi_navmesh_triangle) == 32 && sizeof(wendi_link) == 64 &&
                   sizeof(wendi_passage) == 8,
               "blob layout changed");

// What queries read. An overlay has one of its own.
typedef struct wendi_navmesh {
    const wendi_floor_vertex* vertices;
    const wendi_navmesh_triangle* triangles;
    const wendi_navmesh_landmarks* landmark_table; // by vertex, or NULL
    const wendi_link* links;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t link_count;
    float landmark_unit; // lattice units per step of a landmark distance
} wendi_navmesh;

// Of its corners and neighbours, once the vertices have been checked.
bool wendi_triangle_is_sound(const wendi_navmesh* mesh, uint32_t index);

// Of all but the vertices.
wend_status wendi_navmesh_check(const wendi_navmesh* mesh, uint32_t floor_triangle_count,
                                wendi_slice* slice, wend_error* error);

// A navmesh that has no landmarks is all one piece, with every distance 0, which bounds nothing.
extern const wendi_navmesh_landmarks wendi_no_landmarks;

WENDI_INLINE const wendi_navmesh_landmarks* wendi_landmarks_of(const wendi_navmesh* mesh,
                                                               uint32_t vertex) {
    return mesh->landmark_table ? &mesh->landmark_table[vertex] : &wendi_no_landmarks;
}

WENDI_INLINE wendi_side wendi_next_side(wendi_side side) {
    return (side & ~3U) | wendi_next_corner(side & 3);
}

WENDI_INLINE wendi_side wendi_previous_side(wendi_side side) {
    return (side & ~3U) | wendi_previous_corner(side & 3);
}

WENDI_INLINE wendi_side wendi_across(const wendi_navmesh* mesh, wendi_side side) {
    return mesh->triangles[side >> 2].across[side & 3];
}

// The vertex that a side starts from.
WENDI_INLINE uint32_t wendi_side_vertex(const wendi_navmesh* mesh, wendi_side side) {
    return mesh->triangles[side >> 2].corners[side & 3];
}

WENDI_INLINE wendi_spot wendi_side_spot(const wendi_navmesh* mesh, wendi_side side) {
    return mesh->vertices[wendi_side_vertex(mesh, side)].spot;
}

WENDI_INLINE wendi_xy wendi_xy_at(wendi_spot spot) {
    return (wendi_xy){spot.x, spot.y};
}

WENDI_INLINE wendi_xy wendi_side_start(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_xy_at(wendi_side_spot(mesh, side));
}

WENDI_INLINE wendi_xy wendi_side_end(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_side_start(mesh, wendi_next_side(side));
}

static inline wendi_xy wendi_link_end(const wendi_link* link, uint32_t end) {
    return (wendi_xy){link->ends[end][0], link->ends[end][1]};
}

static inline uint32_t wendi_passage_root(const wendi_passage* passages, uint32_t triangle,
                                          double diameter) {
    // The forest is balanced; the count only guards against a damaged one.
    for (uint32_t depth = 0; depth < 32; depth++) {
        if (passages[triangle].parent == WENDI_NONE || passages[triangle].width < diameter) break;
        triangle = passages[triangle].parent;
    }
    return triangle;
}

#endif
