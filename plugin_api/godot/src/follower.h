// What the nodes share that keep a shape in the overlay where they stand.
#ifndef WEND_GODOT_FOLLOWER_H
#define WEND_GODOT_FOLLOWER_H

#include "navigation.h"

typedef struct follower {
    instance base;
    bool is_current; // The overlay has the node's properties and `placed`.
    pose placed;
} follower;

typedef wend_status placer(follower* node, const navigation* owner, wend_error* error);

// Calls `place` if the node has moved or changed. `kind` names it in errors.
void follow_node(follower* self, placer* place, const char* kind);

// For a property that changes the shape.
bool outdate(instance* self, const godot_variant* value);

#endif
