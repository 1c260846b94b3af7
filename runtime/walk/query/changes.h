// The ground's part of an overlay.
#ifndef WENDI_WALK_QUERY_CHANGES_H
#define WENDI_WALK_QUERY_CHANGES_H

#include "platform/handles.h"
#include "runtime/walk/areas/regions.h"
#include "runtime/walk/edit/links.h"

typedef enum wendi_item_kind {
    WENDI_OBSTACLE_ITEM,
    WENDI_LINK_ITEM,
    WENDI_REGION_ITEM, // or influence region
    WENDI_ITEM_KINDS
} wendi_item_kind;

// As the caller defined it.
typedef struct wendi_ground_item {
    wendi_item_kind kind;
    union {
        wend_obstacle_def obstacle;
        wend_link_def link;
        wendi_region region;
    };
} wendi_ground_item;

// With no triangles there is no copy of the navmesh, and with no patches none of the area mesh.
typedef struct wendi_change_pools {
    uint32_t slots[WENDI_ITEM_KINDS];
    uint32_t triangles, patches;
} wendi_change_pools;

// A world's has only handles, and that of one of its tiles only the copies that its items call for.
typedef struct wendi_ground_changes {
    wendi_handles obstacle_handles;
    wendi_handles link_handles;
    wendi_obstacles obstacles;
    wendi_links links;
    wendi_handles region_handles;
    wendi_region_box* region_boxes; // by slot
    wendi_area_editor areas;
    wendi_passage* passages; // only in a tile: of its navmesh as it now is
} wendi_ground_changes;

static inline wendi_handles* wendi_handles_for(wendi_ground_changes* changes,
                                               wendi_item_kind kind) {
    if (kind == WENDI_OBSTACLE_ITEM) return &changes->obstacle_handles;
    return kind == WENDI_LINK_ITEM ? &changes->link_handles : &changes->region_handles;
}

#endif
