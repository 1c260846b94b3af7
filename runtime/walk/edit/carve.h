// Cuts obstacles out of a copy of the navmesh, and lifts them off it again. Both work only on
// the triangles round the obstacle, whatever was cut before or since.
#ifndef WENDI_WALK_EDIT_CARVE_H
#define WENDI_WALK_EDIT_CARVE_H

#include "platform/ears.h"
#include "runtime/walk/edit/edit.h"
#include "runtime/walk/edit/obstacle_shape.h"
#include "runtime/walk/edit/storeys.h"

enum { WENDI_KNOWN_BEARINGS = 64 };

typedef struct wendi_cut {
    bool is_fresh; // it has borders that are not refined yet
    // It is safe, but took whole triangles that rounding kept it from cutting, or left a slit where
    // it was meant to touch something. A slightly larger outline will probably be clean.
    bool is_rough;
    wendi_outline outline; // with no points unless it is cut
} wendi_cut;

typedef struct wendi_index_list {
    uint32_t* items;
    uint32_t count, capacity;
} wendi_index_list;

// A corner of the hole that a deleted vertex leaves.
typedef struct wendi_rim_corner {
    wendi_xy offset; // from that vertex
    uint32_t vertex;
    wendi_joint joint; // of the side to the next
    uint32_t triangle;
    uint32_t next_ear;
} wendi_rim_corner;

typedef struct wendi_carver {
    wendi_editor editor;
    wendi_mesh_store store;
    wendi_storeys storeys;
    const wendi_navmesh_triangle* baked; // of the level, during a change
    wendi_cut* cuts;                     // by slot
    uint32_t slot;                       // that is being cut
    const wendi_outline* outline;        // likewise
    wendi_index_list fresh, rough;       // slots
    wendi_index_list chosen;             // the triangles that the outline may take
    wendi_index_list doubted;            // added vertices that may not be needed
    wendi_index_list corners;            // vertices to refine from
    wendi_index_list flood;
    uint32_t rim_floors;  // floor triangles that the outline's sides cross
    bool has_met_another; // the outline lies over another cover than the one that it takes
    wendi_rim_corner* rim;
    wendi_ear* ears; // as many
    uint32_t* vertex_visits;
    uint32_t visit, corner_visit;
    // A cache of two ways, by vertex modulo its size.
    uint32_t known_vertices[2 * WENDI_KNOWN_BEARINGS];
    wendi_bearing known_bearings[2 * WENDI_KNOWN_BEARINGS];
} wendi_carver;

// carve_steps.c. Steps lie between the beginning of a change and its end, which keeps it if
// `may_keep` and there was room, and else undoes it. Each leaves a whole navmesh, and may add to
// `rough`.
void wendi_carver_lay_out(wendi_carver* carver, wendi_arena* arena, const wendi_ground* ground,
                          uint32_t slot_count, uint32_t spare_triangles);
void wendi_carver_lay_out_scratch(wendi_carver* carver, wendi_arena* arena);
void wendi_carver_init(wendi_carver* carver, const wendi_ground* ground);
void wendi_begin_change(wendi_carver* carver, const wendi_navmesh* baked);
bool wendi_end_change(wendi_carver* carver, bool may_keep);

// Ends a step of cuts.
void wendi_settle_cuts(wendi_carver* carver);

// A lift is begun; then the obstacles that overlap the slot's cut what they lack from its
// triangles; and its end gives the rest back to the floor. The beginning returns whether any may
// overlap.
bool wendi_begin_lift(wendi_carver* carver, uint32_t slot);
void wendi_end_lift(wendi_carver* carver, uint32_t slot);

// carve.c. Covers what a slot's outline holds of the triangles that now have the cover `from`.
void wendi_carve(wendi_carver* carver, const wendi_ground* ground,
                 const wendi_obstacle_shape* shape, uint32_t slot, uint32_t from);

// carve_choice.c. Of the triangles that the outline overlaps on the shape's storeys, chooses those
// with the cover `from`, and notes that the others are shared.
void wendi_choose_triangles(wendi_carver* carver, const wendi_ground* ground,
                            const wendi_obstacle_shape* shape, uint32_t from);

// Puts a vertex in the first way of the cache, and what was there in the second.
void wendi_learn_bearing(wendi_carver* carver, uint32_t vertex);

// carve_walls.c. The line that a side is a piece of. Each vertex on it is rounded from this line,
// so that errors do not add up however often the side is split and mended.
void wendi_line_of(const wendi_carver* carver, wendi_side side, wendi_xy line[2]);

// carve_prune.c. Deletes the doubted vertices that no border needs. Returns whether there were any.
bool wendi_prune(wendi_carver* carver);

// carve_refine.c. Lists the corners that may make a narrow place once a wall is gone.
void wendi_list_facing_corners(wendi_carver* carver, wendi_side wall);

// Marks the narrow places of the listed corners, and of the fresh walls that start at them.
void wendi_refine(wendi_carver* carver);

// carve_restore.c. Empties the queue, and puts each baked triangle that has come back at its index.
void wendi_restore_baked(wendi_carver* carver);

static inline wendi_index_list wendi_list_lay_out(wendi_arena* arena, uint32_t capacity) {
    return (wendi_index_list){wendi_arena_take(arena, capacity, sizeof(uint32_t)), 0, capacity};
}

// The store is full if the list is.
WENDI_INLINE void wendi_list_add(wendi_carver* carver, wendi_index_list* list, uint32_t index) {
    if (list->count < list->capacity)
        list->items[list->count++] = index;
    else
        carver->store.is_full = true;
}

WENDI_INLINE void wendi_list_corner(wendi_carver* carver, uint32_t vertex) {
    if (carver->vertex_visits[vertex] == carver->corner_visit) return;
    carver->vertex_visits[vertex] = carver->corner_visit;
    wendi_list_add(carver, &carver->corners, vertex);
}

WENDI_INLINE void wendi_doubt_vertex(wendi_carver* carver, uint32_t vertex) {
    const wendi_added_vertex* added = wendi_added(&carver->store, vertex);
    if (!added || added->is_doubted) return;
    wendi_save_vertex(&carver->store, vertex)->is_doubted = true;
    wendi_list_add(carver, &carver->doubted, vertex);
}

WENDI_INLINE void wendi_call_rough(wendi_carver* carver, uint32_t slot) {
    if (!carver->cuts[slot].is_rough) wendi_list_add(carver, &carver->rough, slot);
    carver->cuts[slot].is_rough = true;
}

// The cover beyond a side; WENDI_NONE at a baked wall too.
WENDI_INLINE uint32_t wendi_cover_across(const wendi_mesh_store* store, wendi_side side) {
    wendi_side twin = wendi_twin(store, side);
    return twin == WENDI_NONE ? WENDI_NONE : store->states[twin >> 2].cover;
}

// Of a vertex's sides under any cover, counter-clockwise: the one along a baked wall, if it has
// that; else some border, if it has that.
wendi_side wendi_fan_start(wendi_mesh_store* store, uint32_t vertex);

// From the outline in hand.
WENDI_INLINE wendi_bearing wendi_vertex_bearing(wendi_carver* carver, uint32_t vertex) {
    uint32_t place = vertex % WENDI_KNOWN_BEARINGS;
    if (carver->known_vertices[place] != vertex) wendi_learn_bearing(carver, vertex);
    return carver->known_bearings[place];
}

WENDI_INLINE void wendi_triangle_bearings(wendi_carver* carver, uint32_t triangle,
                                          wendi_bearing bearings[3]) {
    const uint32_t* corners = carver->editor.triangles[triangle].corners;
    for (uint32_t k = 0; k < 3; k++) bearings[k] = wendi_vertex_bearing(carver, corners[k]);
}

WENDI_INLINE void wendi_triangle_spots(const wendi_navmesh* mesh, uint32_t triangle,
                                       wendi_spot spots[3]) {
    for (uint32_t k = 0; k < 3; k++)
        spots[k] = mesh->vertices[mesh->triangles[triangle].corners[k]].spot;
}

#endif
