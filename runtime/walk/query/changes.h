// The ground's part of an overlay.
#ifndef WENDI_WALK_QUERY_CHANGES_H
#define WENDI_WALK_QUERY_CHANGES_H

#include "platform/handles.h"
#include "runtime/walk/areas/regions.h"
#include "runtime/walk/edit/links.h"

typedef struct wendi_ground_changes {
    wendi_handles obstacle_handles;
    wendi_handles link_handles;
    wendi_obstacles obstacles;
    wendi_links links;
    wendi_handles region_handles;
    wendi_region_box* region_boxes; // by slot
    wendi_area_editor areas;
} wendi_ground_changes;

#endif
