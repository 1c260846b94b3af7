// The ground's part of an overlay.
#ifndef WENDI_WALK_EDIT_CHANGES_H
#define WENDI_WALK_EDIT_CHANGES_H

#include "platform/handles.h"
#include "runtime/walk/edit/links.h"

typedef struct wendi_influence {
    wendi_region region;
    float delay;     // what the crowd adds to the multiplier
    float flow_cost; // and what going straight against the flow does
    float flow[2];   // a unit vector
} wendi_influence;

typedef struct wendi_influences {
    wendi_handles handles;
    wendi_influence* items;
} wendi_influences;

typedef struct wendi_ground_changes {
    wendi_handles obstacle_handles;
    wendi_handles link_handles;
    wendi_obstacles obstacles;
    wendi_links links;
    wendi_influences influences;
} wendi_ground_changes;

#endif
