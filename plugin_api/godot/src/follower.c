#include "follower.h"

void follow_node(follower* self, placer* place, const char* kind) {
    instance* base = &self->base;
    const navigation* owner = (navigation*)base->group;
    pose global = global_pose(base->object);
    pose placed = pose_in(&owner->frame, &global);
    if (self->is_current && is_same_pose(&placed, &self->placed)) return;
    self->placed = placed;
    wend_error error;
    wend_status status = place(self, owner, &error);
    self->is_current = status == WEND_OK;
    base->action = "transform";
    if (self->is_current)
        base->has_complained = false;
    else if (status == WEND_OUT_OF_MEMORY)
        fail_once(base, status, "the %s cannot be placed: %s; raise the WendNavigation's max_%ss",
                  kind, error.message, kind);
    else
        fail_once(base, status, "the %s cannot be placed: %s", kind, error.message);
}

bool outdate(instance* self, const godot_variant* value) {
    (void)value;
    ((follower*)self)->is_current = false;
    return true;
}
