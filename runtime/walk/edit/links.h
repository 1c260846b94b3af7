// The links of an overlay's navmesh: the baked ones, then two for each slot.
#ifndef WENDI_WALK_EDIT_LINKS_H
#define WENDI_WALK_EDIT_LINKS_H

#include "runtime/walk/edit/obstacles.h"

// A link as it is with no obstacles.
typedef struct wendi_link_base {
    uint32_t triangles[2]; // of the baked navmesh
    float width;           // -1 if the link is unused
} wendi_link_base;

typedef struct wendi_links {
    wendi_link* items; // one with a width of -1 is in no triangle's chain
    wendi_link_base* bases;
    wendi_link_index index;
} wendi_links;

void wendi_links_lay_out(wendi_links* links, wendi_arena* arena, uint32_t count);
void wendi_links_init(wendi_links* links, const wendi_ground* ground, uint32_t count);

// Puts a link that was made on the baked navmesh at an unused index.
void wendi_links_add(wendi_links* links, const wendi_ground* ground, wendi_obstacles* obstacles,
                     uint32_t index, const wendi_link* link);

// Leaves a slot's two indices unused.
void wendi_links_remove(wendi_links* links, const wendi_ground* ground, wendi_obstacles* obstacles,
                        uint32_t first);

// Brings the links near the obstacles' last update up to date.
void wendi_links_refresh(wendi_links* links, wendi_obstacles* obstacles);

#endif
