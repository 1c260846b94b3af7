// WendLevel: a resource that holds a blob, and the settings to bake it with.
#ifndef WEND_GODOT_LEVEL_H
#define WEND_GODOT_LEVEL_H

#include <wend/bake.h>

#include "instance.h"

// Counted, so that a navigation keeps its level until it notices a new bake.
typedef struct loaded_level {
    uint32_t holders;
    wend_level* level;
    wend_level_info info;
    wend_world_info world;
} loaded_level;

typedef struct level_resource {
    instance base;
    godot_variant data;
    bool flight_enabled;
    float flight_voxel_size;
    godot_variant flight_radii, flight_bounds, flight_seeds;
    bool ground_enabled;
    float ground_agent_height, ground_step_height, ground_max_slope, ground_cell_size;
    godot_variant ground_other_heights;
    loaded_level* loaded; // NULL until it is baked.
} level_resource;

void let_go(loaded_level* loaded);

// Bakes the meshes of `root` and the nodes below it, in its own space. `reporter` gets the errors.
// A failure leaves the level as it was.
godot_error bake_level(level_resource* self, instance* reporter, godot_object* root);

// Loads a blob in place of the level's own, if it is sound.
bool replace_data(level_resource* self, instance* reporter, const godot_variant* data);

#endif
