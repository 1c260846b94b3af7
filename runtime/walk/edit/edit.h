// Changes a navmesh in place, in fixed memory, keeping what navmesh.h promises.
#ifndef WENDI_WALK_EDIT_EDIT_H
#define WENDI_WALK_EDIT_EDIT_H

#include "runtime/walk/edit/store.h"

typedef struct wendi_editor {
    wendi_navmesh mesh; // its vertices and triangles are the two arrays below
    wendi_floor_vertex* vertices;
    wendi_navmesh_triangle* triangles;
    wendi_mesh_store* store;  // an overlay's, which hands out its vertices and triangles; or NULL
    wendi_side* vertex_sides; // for each vertex, some side that starts there
    wendi_side* suspects;     // sides that may not be Delaunay
    uint32_t suspect_count;
    uint32_t suspect_capacity;
    uint32_t vertex_capacity;
    uint32_t triangle_capacity;
    bool overflowed; // a suspect or a vertex was left out for lack of room
} wendi_editor;

WENDI_INLINE wendi_spot wendi_nearest_spot(wendi_xy at) {
    return (wendi_spot){(int32_t)floor(at.x + 0.5), (int32_t)floor(at.y + 0.5)};
}

WENDI_INLINE wendi_xy wendi_vertex_place(const wendi_navmesh* mesh, uint32_t vertex) {
    return (wendi_xy){mesh->vertices[vertex].spot.x, mesh->vertices[vertex].spot.y};
}

WENDI_INLINE void wendi_triangle_places(const wendi_navmesh* mesh, uint32_t triangle,
                                        wendi_xy places[3]) {
    for (uint32_t k = 0; k < 3; k++)
        places[k] = wendi_vertex_place(mesh, mesh->triangles[triangle].corners[k]);
}

// The point opposite the origin, on the circle through it and two others.
WENDI_INLINE wendi_xy wendi_antipode(wendi_xy u, wendi_xy v) {
    wendi_xy sum = wendi_xy_step(wendi_xy_scale(u, wendi_xy_dot(v, v)), v, -wendi_xy_dot(u, u));
    return wendi_xy_scale(wendi_xy_left(sum), 1 / wendi_xy_cross(u, v));
}

// Sets a triangle's corners and its joints, which without a store are the sides across.
void wendi_edit_triangle(wendi_editor* editor, uint32_t index, const uint32_t corners[3],
                         const wendi_joint joints[3]);

// The first side from the same vertex, going counter-clockwise: a wall, unless the vertex has none.
wendi_side wendi_first_side(const wendi_navmesh* mesh, wendi_side start);

WENDI_INLINE wendi_side wendi_first_side_from(const wendi_editor* editor, uint32_t vertex) {
    return wendi_first_side(&editor->mesh, editor->vertex_sides[vertex]);
}

// The next side from the same vertex, counter-clockwise, or WENDI_NONE past the last.
WENDI_INLINE wendi_side wendi_turn_left(const wendi_navmesh* mesh, wendi_side side) {
    return mesh->triangles[side >> 2].across[wendi_previous_corner(side & 3)];
}

// The vertex that faces a side in its triangle.
WENDI_INLINE uint32_t wendi_apex(const wendi_navmesh* mesh, wendi_side side) {
    return mesh->triangles[side >> 2].corners[wendi_previous_corner(side & 3)];
}

// Whether the two triangles at a side make a strictly convex shape.
bool wendi_can_flip(const wendi_navmesh* mesh, wendi_side side);

// Swaps a side for the other diagonal, and suspects the four round it. Of the side's own triangle,
// the side before it becomes side 0; the side after it becomes side 1 of the other triangle.
void wendi_flip(wendi_editor* editor, wendi_side side);

// With no branch on the condition, which is hard to predict.
WENDI_INLINE void wendi_suspect_if(wendi_editor* editor, wendi_side side, bool is_suspect) {
    uint32_t count = editor->suspect_count;
    if (count < editor->suspect_capacity) {
        editor->suspects[count] = side;
        editor->suspect_count = count + is_suspect;
    } else {
        editor->overflowed |= is_suspect;
    }
}

void wendi_suspect_side(wendi_editor* editor, wendi_side side);
void wendi_suspect_triangle(wendi_editor* editor, uint32_t triangle);

// Whether the corner across a side is in its triangle's circumcircle: 1 if it surely is, -1 if it
// surely is not, and else 0.
int32_t wendi_circle_sign(const wendi_navmesh* mesh, wendi_side side);

// Flips until no suspect is left.
void wendi_restore_delaunay(wendi_editor* editor);

// Adds a vertex within a side, or near it. Returns it, or WENDI_NONE if that would leave a triangle
// with no area, or there is no room. Suspects the sides round it.
uint32_t wendi_split_side(wendi_editor* editor, wendi_side side, wendi_spot spot);

// Splits a triangle in three at a vertex that no triangle uses yet. There must be room. Each part
// has one of the old sides as its side 0.
void wendi_insert_vertex(wendi_editor* editor, uint32_t triangle, uint32_t middle);

// Adds a vertex strictly inside a triangle, if there is room.
uint32_t wendi_split_triangle(wendi_editor* editor, uint32_t triangle, wendi_spot spot);

// As wendi_split_side, but takes the height from that far along the wall, and flips to Delaunay.
uint32_t wendi_split_wall(wendi_editor* editor, wendi_side wall, wendi_spot spot, double fraction);

#endif
