// WendNavigation: puts a level in the scene, and holds the overlay of its blockers and regions.
#ifndef WEND_GODOT_NAVIGATION_H
#define WEND_GODOT_NAVIGATION_H

#include "level.h"
#include "pose.h"

typedef struct navigation {
    instance base;
    godot_variant level;
    bool bake_on_ready;
    uint32_t max_blockers, max_regions;
    float query_snap, query_clearance, query_height;
    float query_margin, query_min_altitude, query_max_altitude;
    bool query_allow_partial, query_above_ground;
    uint32_t query_keep_in_area, query_max_nodes;

    // These are good after `prepare_navigation`.
    loaded_level* loaded;
    wend_overlay* overlay;
    pose frame; // From the level's space to the world.

    wend_fly_context* fly_context; // Each is made by its first search.
    wend_walk_context* walk_context;
    uint64_t seed;
    float path_cost; // Of the last query for a path.
} navigation;

// Catches up with the level resource, the node's transform and the overlay's members. Returns NULL,
// or why the navigation cannot be used. A new level first makes each member drop what it built, as
// if it were leaving.
const char* prepare_navigation(navigation* self);

// These bring a member of their class up to date in its navigation's overlay.
void update_blocker(instance* base);
void update_region(instance* base);

// Removes what `handle` names from the overlay, if anything, and clears it.
void withdraw(const navigation* self, wend_handle* handle);

// NULL if the level serves that kind of agent, or else why not.
const char* check_flight(const navigation* self, float radius);
const char* check_ground(const navigation* self);

typedef wend_status path_fn(void* source, wend_path* path);

// Gets a path of any length, in world space. Returns nil unless there is one, whole or partial.
// `cost` may be NULL.
godot_variant read_path(const navigation* self, path_fn* get, void* source, wend_status* status,
                        float* cost);

godot_variant get_status(instance* self, godot_variant** arguments);

extern const method_info query_methods[];

#endif
