// A union-find of the fronts (even) and backs (odd) of triangles, or of patches of them. A closed
// shell has an inside and an outside; in an open one they are the same set.
#ifndef WENDI_BAKE_FLOORS_FACE_SETS_H
#define WENDI_BAKE_FLOORS_FACE_SETS_H

#include "bake/core/pool.h"
#include "bake/core/union_find.h"

// A *side* is twice a face, plus one if it runs up its edge.
typedef struct wendi_face_sets {
    wendi_indices parents;
    wendi_indices crowded; // the sides on each edge that has over two, and then WENDI_NONE
} wendi_face_sets;

static inline void wendi_open_face(const wendi_face_sets* sets, uint32_t face) {
    wendi_unite_sets(sets->parents.items, face, face ^ 1);
}

static inline bool wendi_is_open_face(const wendi_face_sets* sets, uint32_t face) {
    return wendi_find_set(sets->parents.items, face) ==
           wendi_find_set(sets->parents.items, face ^ 1);
}

// Takes all the sides on one edge. False if memory ran out.
bool wendi_join_at_edge(wendi_pool* pool, wendi_face_sets* sets, const uint32_t* sides,
                        uint32_t count);

// Crowded edges are left until all the others are known.
void wendi_join_at_crowded_edges(wendi_face_sets* sets);

#endif
