// WendRegion: a box that follows its node, and prices the floor within it.
#include "follower.h"

typedef struct region {
    follower node;
    bool enabled;
    wend_vec3 extents;
    float cost;
    uint32_t area;

    wend_handle handle;
} region;

static wend_status place(follower* node, const navigation* owner, wend_error* error) {
    region* self = (region*)node;
    if (!self->enabled || check_ground(owner)) {
        withdraw(owner, &self->handle);
        return WEND_OK;
    }
    double points[2 * MAX_BOX_CORNERS];
    double half_height = half_height_of_box(&node->placed, self->extents);
    wend_region_def def = {.struct_size = sizeof def,
                           .point_count = outline_box(&node->placed, self->extents, points),
                           .points = points,
                           .min_height = node->placed.origin.y - half_height,
                           .max_height = node->placed.origin.y + half_height,
                           .cost = self->cost,
                           .area = self->area};
    const wend_level* level = owner->loaded->level;
    return self->handle.generation
               ? wend_overlay_move_region(level, owner->overlay, self->handle, &def, error)
               : wend_overlay_add_region(level, owner->overlay, &def, &self->handle, error);
}

void update_region(instance* base) {
    follow_node((follower*)base, place, "region");
}

static void leaving(instance* base) {
    region* self = (region*)base;
    withdraw((navigation*)base->group, &self->handle);
    self->node.is_current = false;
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
