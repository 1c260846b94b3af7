// Follows a point of a baked triangle to the triangle that holds it now. The navmesh may lie over
// itself, so the way starts at the baked triangle's anchor, which is surely on the right storey.
#ifndef WENDI_WALK_EDIT_ANCHORS_H
#define WENDI_WALK_EDIT_ANCHORS_H

#include "runtime/walk/edit/store.h"

// The triangle must have been saved, here and below.
WENDI_INLINE void wendi_hold_anchor(wendi_mesh_store* store, uint32_t triangle, uint32_t anchor) {
    store->anchors[anchor].holder = triangle;
    store->anchors[anchor].next = store->states[triangle].first_anchor;
    store->states[triangle].first_anchor = anchor;
}

// Takes all of a triangle's anchors, and returns the first.
WENDI_INLINE uint32_t wendi_drop_anchors(wendi_mesh_store* store, uint32_t triangle) {
    uint32_t first = store->states[triangle].first_anchor;
    store->states[triangle].first_anchor = WENDI_NONE;
    return first;
}

// What two triangles held is now divided between them by the line through two vertices.
void wendi_divide_anchors(wendi_mesh_store* store, uint32_t from, uint32_t to, uint32_t left,
                          uint32_t right);

// Hands on those of a triangle's anchors that a border, moved by rounding, has left outside it.
void wendi_settle_anchors(wendi_mesh_store* store, uint32_t triangle);

uint32_t wendi_walk_from_anchor(const wendi_mesh_store* store, uint32_t anchor, wendi_xy point);

// The result may be covered.
WENDI_INLINE uint32_t wendi_store_locate(const wendi_mesh_store* store, uint32_t baked,
                                         wendi_xy point) {
    return store->states[baked].is_baked ? baked : wendi_walk_from_anchor(store, baked, point);
}

#endif
