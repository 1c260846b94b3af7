// WendNavigation: puts a level in the scene, and holds the overlay that its blockers make.
#ifndef WEND_GODOT_NAVIGATION_H
#define WEND_GODOT_NAVIGATION_H

#include "level.h"
#include "pose.h"

typedef struct navigation {
    instance base;
    godot_variant level;
    bool bake_on_ready;
    uint32_t max_blockers;
    float query_snap, query_clearance;
    bool query_allow_partial;
    uint32_t query_max_nodes;

    // These are good after `prepare_navigation`.
    loaded_level* loaded;
    wend_overlay* overlay;
    pose frame; // From the level's space to the world.

    wend_fly_context* fly_context; // Each is made by its first search.
    wend_walk_context* walk_context;
    uint64_t seed;
} navigation;

// Catches up with the level resource, the node's transform and the blockers. Returns NULL, or why
// the navigation cannot be used. A new level first makes each member drop what it built, as if it
// were leaving.
const char* prepare_navigation(navigation* self);

// Brings a member of `blocker_class` up to date in its navigation's overlay.
void update_blocker(instance* base);

// NULL if the level serves that kind of agent, or else why not.
const char* check_flight(const navigation* self, float radius);
const char* check_ground(const navigation* self);

typedef wend_status path_fn(void* source, wend_path* path);

// Gets a path of any length, in world space. Returns nil unless there is one, whole or partial.
godot_variant read_path(const navigation* self, path_fn* get, void* source, wend_status* status);

godot_variant get_status(instance* self, godot_variant** arguments);

extern const method_info query_methods[];

#endif
