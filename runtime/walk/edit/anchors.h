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

// Hands on the anchors that a border, moved by rounding, has left outside a queued triangle.
void wendi_settle_anchors(wendi_mesh_store* store);

WENDI_INLINE wendi_xy wendi_anchor_place(const wendi_anchor* anchor) {
    return wendi_xy_scale(wendi_xy_at(anchor->tripled), 1.0 / 3);
}

// Follows a straight way, under any cover, from a point of a triangle. It must stay within a
// triangle of the floor or of the baked navmesh, so that only rounding puts a baked wall across it.
uint32_t wendi_store_walk(const wendi_mesh_store* store, uint32_t triangle, wendi_xy from,
                          wendi_xy point);

// The result may be covered.
WENDI_INLINE uint32_t wendi_store_locate(const wendi_mesh_store* store, uint32_t baked,
                                         wendi_xy point) {
    if (store->states[baked].is_baked) return baked;
    const wendi_anchor* anchor = &store->anchors[baked];
    return wendi_store_walk(store, anchor->holder, wendi_anchor_place(anchor), point);
}

#endif
