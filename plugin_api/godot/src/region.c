// WendRegion: a box that follows its node, and prices the floor within it.
#include "navigation.h"

typedef struct region {
    instance base;
    bool enabled;
    wend_vec3 extents;
    float cost;
    uint32_t area;

    bool is_current; // The overlay has these properties and `placed`.
    pose placed;
    wend_handle handle;
} region;

static wend_status place(region* self, const navigation* owner, wend_error* error) {
    if (!self->enabled || check_ground(owner)) {
        withdraw(owner, &self->handle);
        return WEND_OK;
    }
    double points[2 * MAX_BOX_CORNERS];
    double half_height = half_height_of_box(&self->placed, self->extents);
    wend_region_def def = {.struct_size = sizeof def,
                           .point_count = outline_box(&self->placed, self->extents, points),
                           .points = points,
                           .min_height = self->placed.origin.y - half_height,
                           .max_height = self->placed.origin.y + half_height,
                           .cost = self->cost,
                           .area = self->area};
    const wend_level* level = owner->loaded->level;
    return self->handle.generation
               ? wend_overlay_move_region(level, owner->overlay, self->handle, &def, error)
               : wend_overlay_add_region(level, owner->overlay, &def, &self->handle, error);
}

void update_region(instance* base) {
    region* self = (region*)base;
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
    else
        fail_once(base, status, "the region cannot be placed: %s%s", error.message,
                  status == WEND_OUT_OF_MEMORY ? "; raise the WendNavigation's max_regions" : "");
}

static void leaving(instance* base) {
    region* self = (region*)base;
    withdraw((navigation*)base->group, &self->handle);
    self->is_current = false;
}

static bool outdate(instance* self, const godot_variant* value) {
    (void)value;
    ((region*)self)->is_current = false;
    return true;
}

static const property_info properties[] = {
    PROPERTY(region, enabled, BOOL, .initial = true, .accept = outdate),
    PROPERTY(region, extents, VECTOR3, .initial = 1, .min = 0.001, .max = LARGE, .accept = outdate),
    PROPERTY(region, cost, REAL, .initial = 2, .min = 0.001, .max = LARGE, .accept = outdate),
    PROPERTY(region, area, INT, .initial = 1, .max = WEND_MAX_AREAS - 1, .accept = outdate),
    {0}};

const class_info region_class = {.name = "WendRegion",
                                 .base = "Spatial",
                                 .bytes = sizeof(region),
                                 .properties = {properties},
                                 .group = &navigation_class,
                                 .leaving = leaving};
