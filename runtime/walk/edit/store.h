// What an overlay keeps beside its copy of the navmesh: the obstacle that covers each triangle,
// the pools, a way from the baked triangles to the present ones, and enough to undo one change.
//
// The triangles still tile the whole floor. A side between two with different covers is a border:
// queries see a wall there, and only the store knows what lies across.
#ifndef WENDI_WALK_EDIT_STORE_H
#define WENDI_WALK_EDIT_STORE_H

#include "platform/arena.h"
#include "platform/assert.h"
#include "runtime/format/ground/navmesh.h"

// What a side is joined to: the side across, plus this at a border; WENDI_NONE at a baked wall.
typedef uint32_t wendi_joint;
#define WENDI_BORDER (1U << 31)

// The most triangles that one flip, split or swap saves.
enum { WENDI_SAVES_PER_STEP = 16 };

typedef struct wendi_triangle_state {
    uint32_t cover;          // an obstacle's slot, the store's `unused`, or WENDI_NONE on the floor
    wendi_joint hidden[3];   // where `across` is WENDI_NONE
    uint32_t previous, next; // in the ring of its cover
    uint32_t first_anchor;
    uint32_t saved_in; // the last change that saved it
    union {
        uint32_t visit;
        uint32_t claim; // of a ring's head
    };
    uint32_t clear_of; // a bit for each side of the outline in hand known not to cross it
    bool is_baked;     // it is the baked triangle of the same index
    bool is_queued;
    bool is_chosen; // the cut in hand may take it
    bool is_shared; // of a ring's head: another obstacle lies over some of the ring
} wendi_triangle_state;

// The centre of a baked triangle, which every edit hands on to the triangle that then holds it.
typedef struct wendi_anchor {
    wendi_spot tripled;
    uint32_t holder;
    uint32_t next, saved_next; // with the same holder
} wendi_anchor;

// A mark is a vertex that splits a wall where a corner, its cause, makes a narrow place.
typedef struct wendi_added_vertex {
    uint32_t cause; // WENDI_NONE unless it is an added vertex
    uint32_t first_mark, next_mark;
    uint32_t wall_ends[2]; // of the baked wall that it is on, if any
    uint32_t saved_in;
    bool is_flat;  // it is no corner, whatever rounding makes of it
    bool is_stuck; // it is not needed, but a vertex beside it keeps it from being deleted
    bool is_doubted;
    bool is_gone;
} wendi_added_vertex;

typedef struct wendi_saved_triangle {
    wendi_navmesh_triangle triangle;
    wendi_triangle_state state;
    uint32_t index;
} wendi_saved_triangle;

typedef struct wendi_saved_vertex {
    wendi_added_vertex record;
    uint32_t index;
} wendi_saved_vertex;

typedef struct wendi_mesh_store {
    wendi_floor_vertex* vertices;
    wendi_navmesh_landmarks* landmarks;
    wendi_side* vertex_sides;
    wendi_navmesh_triangle* triangles;
    wendi_triangle_state* states; // of the triangles, then of each ring's head
    wendi_anchor* anchors;        // by baked triangle
    wendi_added_vertex* added;
    uint32_t* free_vertices; // an old one that a change deletes comes back when that is kept
    wendi_saved_triangle* saved_triangles;
    wendi_saved_vertex* saved_vertices;
    uint32_t* queue; // saved triangles whose shape or cover has changed, each once
    uint32_t baked_triangles, baked_vertices;
    uint32_t spare;      // triangles, and vertices too
    uint32_t first_head; // also the count of triangles
    uint32_t unused;     // the cover of the triangles in the pool
    uint32_t save_capacity;
    uint32_t saved_triangle_count, saved_vertex_count, queue_count;
    struct {
        uint32_t triangles, vertices;
    } free, free_before;
    uint32_t covered, covered_before; // triangles, by all obstacles
    uint64_t claimed, claimed_before; // triangles, for the parts of obstacles that others hide
    uint32_t change;                  // counts up
    bool is_full;                     // the change in hand is incomplete, and must be undone
} wendi_mesh_store;

void wendi_store_lay_out(wendi_mesh_store* store, wendi_arena* arena, const wendi_navmesh* baked,
                         uint32_t cover_count, uint32_t spare_triangles);

// What holds nothing between changes.
void wendi_store_lay_out_scratch(wendi_mesh_store* store, wendi_arena* arena);

// Copies the baked navmesh.
void wendi_store_init(wendi_mesh_store* store, const wendi_navmesh* baked);

// A change is begun, and then kept or undone. None of these touches a triangle's `first_link`.
void wendi_store_begin(wendi_mesh_store* store);
void wendi_store_keep(wendi_mesh_store* store);
void wendi_store_undo(wendi_mesh_store* store);

// Frees the vertices that the change has both added and deleted. No list may still name them.
void wendi_store_recycle(wendi_mesh_store* store);

// Whether a step that saves `count` triangles more than usual fits. If not, the store is full.
WENDI_INLINE bool wendi_store_can_save(wendi_mesh_store* store, uint32_t count) {
    store->is_full |=
        store->saved_triangle_count + count + WENDI_SAVES_PER_STEP > store->save_capacity;
    return !store->is_full;
}

// Likewise, for a split.
WENDI_INLINE bool wendi_store_can_split(wendi_mesh_store* store) {
    store->is_full |= store->free.triangles < 2 || store->free.vertices == 0;
    return wendi_store_can_save(store, 0);
}

// Sets how many triangles are kept free for a cover, to cut it with if those over it go.
void wendi_claim_triangles(wendi_mesh_store* store, uint32_t cover, uint32_t count);

// Whether the change in hand has dug into what is kept for removals, which can need more room.
bool wendi_store_is_low(const wendi_mesh_store* store);

void wendi_store_copy_triangle(wendi_mesh_store* store, uint32_t triangle);

// Call it before a write to a triangle or its state. A joint that its neighbour sets needs none.
WENDI_INLINE wendi_triangle_state* wendi_save_triangle(wendi_mesh_store* store, uint32_t triangle) {
    wendi_triangle_state* state = &store->states[triangle];
    if (state->saved_in != store->change) wendi_store_copy_triangle(store, triangle);
    return state;
}

WENDI_INLINE wendi_triangle_state* wendi_queue_triangle(wendi_mesh_store* store,
                                                        uint32_t triangle) {
    wendi_triangle_state* state = &store->states[triangle];
    if (state->is_queued) return state;
    wendi_save_triangle(store, triangle)->is_queued = true;
    WENDI_ASSERT(store->queue_count < store->save_capacity);
    store->queue[store->queue_count++] = triangle;
    return state;
}

// NULL for a baked vertex.
WENDI_INLINE const wendi_added_vertex* wendi_added(const wendi_mesh_store* store, uint32_t vertex) {
    return vertex < store->baked_vertices ? NULL : &store->added[vertex - store->baked_vertices];
}

// An added vertex, to write to.
wendi_added_vertex* wendi_save_vertex(wendi_mesh_store* store, uint32_t vertex);

uint32_t wendi_take_vertex(wendi_mesh_store* store);
uint32_t wendi_take_triangle(wendi_mesh_store* store, uint32_t cover);

// Returns a triangle that nothing is joined to any more, and that holds no anchor, to the pool.
void wendi_release_triangle(wendi_mesh_store* store, uint32_t triangle);

// Moves a triangle to another cover's ring, and leaves its joints alone.
void wendi_change_ring(wendi_mesh_store* store, uint32_t triangle, uint32_t cover);

WENDI_INLINE wendi_joint wendi_joint_of(const wendi_mesh_store* store, wendi_side side) {
    wendi_side other = store->triangles[side >> 2].across[side & 3];
    return other != WENDI_NONE ? other : store->states[side >> 2].hidden[side & 3];
}

// The side across, be it a border or not; WENDI_NONE at a baked wall.
WENDI_INLINE wendi_side wendi_twin(const wendi_mesh_store* store, wendi_side side) {
    wendi_side other = store->triangles[side >> 2].across[side & 3];
    if (other != WENDI_NONE) return other;
    wendi_joint hidden = store->states[side >> 2].hidden[side & 3];
    return hidden == WENDI_NONE ? hidden : hidden ^ WENDI_BORDER;
}

// Sets a joint both ways.
WENDI_INLINE void wendi_join(wendi_mesh_store* store, wendi_side side, wendi_joint joint) {
    wendi_navmesh_triangle* triangles = store->triangles;
    if (joint < WENDI_BORDER) {
        triangles[side >> 2].across[side & 3] = joint;
        triangles[joint >> 2].across[joint & 3] = side;
        return;
    }
    triangles[side >> 2].across[side & 3] = WENDI_NONE;
    store->states[side >> 2].hidden[side & 3] = joint;
    if (joint == WENDI_NONE) return;
    wendi_side twin = joint ^ WENDI_BORDER;
    triangles[twin >> 2].across[twin & 3] = WENDI_NONE;
    store->states[twin >> 2].hidden[twin & 3] = side | WENDI_BORDER;
}

// Gives a triangle to an obstacle, or to the floor, and makes or mends the borders round it.
void wendi_cover_triangle(wendi_mesh_store* store, uint32_t triangle, uint32_t cover);

// The baked vertices at the ends of the baked wall that a side is part of.
void wendi_baked_wall_of(const wendi_mesh_store* store, wendi_side side, uint32_t ends[2]);

#endif
