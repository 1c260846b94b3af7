// WendBlocker: a box or a sphere that follows its node, as a volume and as an obstacle.
#include <math.h>
#include <string.h>

#include "follower.h"

enum { SHAPE_BOX, SHAPE_SPHERE };
enum { SPHERE_SIDES = 12 };

typedef struct blocker {
    follower node;
    bool enabled, blocks_fliers, blocks_walkers, keeps_in;
    uint32_t shape, keep_in_area;
    wend_vec3 extents;
    float radius;

    wend_handle volume, obstacle;
} blocker;

// At least the longest stretch of `placed`, and exactly that unless it shears.
static float sphere_radius(const blocker* self, const pose* placed) {
    float largest = 0;
    for (int i = 0; i < 3; i++) {
        float sum = 0;
        for (int j = 0; j < 3; j++) sum += fabsf(dot(pose_axis(placed, i), pose_axis(placed, j)));
        largest = fmaxf(largest, sum);
    }
    return self->radius * sqrtf(largest);
}

static wend_volume_def make_volume(const blocker* self, const pose* placed) {
    wend_volume_def def = {.struct_size = sizeof def,
                           .position = placed->origin,
                           .effect = self->keeps_in ? WEND_VOLUME_KEEP_IN : WEND_VOLUME_SOLID,
                           .area = self->keep_in_area};
    if (self->shape == SHAPE_SPHERE) {
        def.radius = sphere_radius(self, placed);
        return def;
    }
    // The least box in square axes that holds the node's own, which may be mirrored or sheared.
    pose square = {.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    turn_to(&square, add_scaled((wend_vec3){0}, pose_axis(placed, 2), -1), pose_axis(placed, 1));
    pose within = pose_in(&square, placed);
    float half[3];
    for (int i = 0; i < 3; i++) {
        wend_vec3 row = within.rows[i];
        half[i] = dot((wend_vec3){fabsf(row.x), fabsf(row.y), fabsf(row.z)}, self->extents);
    }
    godot_quat rotation;
    godot.core_1_1->godot_quat_new_with_basis(&rotation, (const godot_basis*)square.rows);
    memcpy(def.rotation, &rotation, sizeof def.rotation);
    def.shape = WEND_VOLUME_BOX;
    def.half_extents = (wend_vec3){half[0], half[1], half[2]};
    return def;
}

static wend_obstacle_def make_obstacle(const blocker* self, const pose* placed, double* points) {
    wend_obstacle_def def = {.struct_size = sizeof def, .points = points};
    double half_height;
    if (self->shape == SHAPE_SPHERE) {
        const double half_side = 3.14159265358979323846 / SPHERE_SIDES;
        half_height = sphere_radius(self, placed);
        def.point_count = SPHERE_SIDES;
        for (int i = 0; i < SPHERE_SIDES; i++) {
            double reach = half_height / cos(half_side), angle = half_side * (2 * i + 1);
            points[2 * i] = placed->origin.x + reach * cos(angle);
            points[2 * i + 1] = placed->origin.z + reach * sin(angle);
        }
    } else {
        half_height = half_height_of_box(placed, self->extents);
        def.point_count = outline_box(placed, self->extents, points);
    }
    def.min_height = placed->origin.y - half_height;
    def.max_height = placed->origin.y + half_height;
    return def;
}

static wend_status place(follower* node, const navigation* owner, wend_error* error) {
    blocker* self = (blocker*)node;
    const wend_level* level = owner->loaded->level;
    wend_status in_air = WEND_OK, on_ground = WEND_OK;
    if (self->enabled && self->blocks_fliers && !check_flight(owner, 0)) {
        wend_volume_def def = make_volume(self, &node->placed);
        in_air = self->volume.generation
                     ? wend_overlay_move_volume(level, owner->overlay, self->volume, &def, error)
                     : wend_overlay_add_volume(level, owner->overlay, &def, &self->volume, error);
    } else {
        withdraw(owner, &self->volume);
    }
    if (self->enabled && self->blocks_walkers && !self->keeps_in && !check_ground(owner)) {
        double points[2 * SPHERE_SIDES];
        wend_obstacle_def def = make_obstacle(self, &node->placed, points);
        wend_handle* handle = &self->obstacle;
        on_ground = handle->generation
                        ? wend_overlay_move_obstacle(level, owner->overlay, *handle, &def, error)
                        : wend_overlay_add_obstacle(level, owner->overlay, &def, handle, error);
    } else {
        withdraw(owner, &self->obstacle);
    }
    return on_ground != WEND_OK ? on_ground : in_air;
}

void update_blocker(instance* base) {
    follow_node((follower*)base, place, "blocker");
}

static void leaving(instance* base) {
    blocker* self = (blocker*)base;
    withdraw((navigation*)base->group, &self->volume);
    withdraw((navigation*)base->group, &self->obstacle);
    self->node.is_current = false;
}

static const property_info properties[] = {
    PROPERTY(blocker, enabled, BOOL, .initial = true, .accept = outdate),
    PROPERTY(blocker, shape, INT, .max = SHAPE_SPHERE, .hint = GODOT_PROPERTY_HINT_ENUM,
             .hint_text = "Box,Sphere", .accept = outdate),
    PROPERTY(blocker, extents, VECTOR3, .initial = 1, .min = 0.001, .max = LARGE,
             .accept = outdate),
    PROPERTY(blocker, radius, REAL, .initial = 1, .min = 0.001, .max = LARGE, .accept = outdate),
    PROPERTY(blocker, blocks_fliers, BOOL, .initial = true, .accept = outdate),
    PROPERTY(blocker, blocks_walkers, BOOL, .initial = true, .accept = outdate),
    PROPERTY(blocker, keeps_in, BOOL, .initial = false, .accept = outdate),
    PROPERTY(blocker, keep_in_area, INT, .max = WEND_MAX_AREAS - 1, .accept = outdate),
    {0}};

const class_info blocker_class = {.name = "WendBlocker",
                                  .base = "Spatial",
                                  .bytes = sizeof(blocker),
                                  .properties = {properties},
                                  .group = &navigation_class,
                                  .leaving = leaving};
