#include "pose.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(pose) == sizeof(godot_transform), "Godot must use single precision");

pose global_pose(godot_object* node) {
    pose result;
    godot.core->godot_method_bind_ptrcall(godot.get_global_transform, node, NULL, &result);
    return result;
}

void set_global_pose(godot_object* node, const pose* value) {
    const void* arguments[] = {value};
    godot.core->godot_method_bind_ptrcall(godot.set_global_transform, node, arguments, NULL);
}

pose take_pose(godot_variant value) {
    godot_transform transform = godot.core->godot_variant_as_transform(&value);
    drop(value);
    pose result;
    memcpy(&result, &transform, sizeof result);
    return result;
}

godot_variant from_pose(const pose* value) {
    godot_variant result;
    godot.core->godot_variant_new_transform(&result, (const godot_transform*)value);
    return result;
}

float dot(wend_vec3 a, wend_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static wend_vec3 scaled(wend_vec3 a, float scale) {
    return (wend_vec3){a.x * scale, a.y * scale, a.z * scale};
}

wend_vec3 add_scaled(wend_vec3 a, wend_vec3 b, float scale) {
    return (wend_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

wend_vec3 cross(wend_vec3 a, wend_vec3 b) {
    return (wend_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

float length_of(wend_vec3 a) {
    return sqrtf(dot(a, a));
}

bool is_finite_point(wend_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static pose from_axes(wend_vec3 x, wend_vec3 y, wend_vec3 z, wend_vec3 origin) {
    return (pose){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, origin};
}

wend_vec3 pose_axis(const pose* value, int index) {
    pose transposed = from_axes(value->rows[0], value->rows[1], value->rows[2], value->origin);
    return transposed.rows[index];
}

wend_vec3 direction_out(const pose* frame, wend_vec3 direction) {
    return (wend_vec3){dot(frame->rows[0], direction), dot(frame->rows[1], direction),
                       dot(frame->rows[2], direction)};
}

wend_vec3 point_out(const pose* frame, wend_vec3 point) {
    return add_scaled(frame->origin, direction_out(frame, point), 1);
}

pose pose_out(const pose* frame, const pose* value) {
    return from_axes(direction_out(frame, pose_axis(value, 0)),
                     direction_out(frame, pose_axis(value, 1)),
                     direction_out(frame, pose_axis(value, 2)), point_out(frame, value->origin));
}

bool is_rigid(const pose* frame) {
    const float tolerance = 1e-4f;
    for (int i = 0; i < 3; i++) {
        bool is_unit = fabsf(dot(frame->rows[i], frame->rows[i]) - 1) < tolerance;
        bool is_square = fabsf(dot(frame->rows[i], frame->rows[(i + 1) % 3])) < tolerance;
        if (!is_unit || !is_square) return false;
    }
    return is_finite_point(frame->origin);
}

static wend_vec3 direction_in(const pose* frame, wend_vec3 direction) {
    wend_vec3 sum = add_scaled(scaled(frame->rows[0], direction.x), frame->rows[1], direction.y);
    return add_scaled(sum, frame->rows[2], direction.z);
}

wend_vec3 point_in(const pose* frame, wend_vec3 point) {
    return direction_in(frame, add_scaled(point, frame->origin, -1));
}

pose pose_in(const pose* frame, const pose* value) {
    return from_axes(direction_in(frame, pose_axis(value, 0)),
                     direction_in(frame, pose_axis(value, 1)),
                     direction_in(frame, pose_axis(value, 2)), point_in(frame, value->origin));
}

void turn_to(pose* value, wend_vec3 forward, wend_vec3 up) {
    wend_vec3 right = cross(forward, up);
    if (!(length_of(right) > 1e-3f * length_of(forward))) return;
    wend_vec3 axes[3] = {right, cross(right, forward), scaled(forward, -1)};
    for (int i = 0; i < 3; i++) {
        // Rounding must not add up to a scale, frame after frame.
        float scale = length_of(pose_axis(value, i));
        if (fabsf(scale - 1) < 1e-5f) scale = 1;
        axes[i] = scaled(axes[i], scale / length_of(axes[i]));
    }
    *value = from_axes(axes[0], axes[1], axes[2], value->origin);
}

// Below this, a change is the rounding of a navigation that moves with its blockers.
bool is_same_pose(const pose* a, const pose* b) {
    for (int i = 0; i < 3; i++)
        if (!(length_of(add_scaled(a->rows[i], b->rows[i], -1)) < 1e-5f)) return false;
    return length_of(add_scaled(a->origin, b->origin, -1)) < 1e-4f;
}

// From above, a box is the sum of its three edges: taken in order of angle, they go round it.
uint32_t outline_box(const pose* placed, wend_vec3 half_sizes, double* points) {
    const float extents[] = {half_sizes.x, half_sizes.y, half_sizes.z};
    double edges[3][2], size = 0;
    for (int i = 0; i < 3; i++) {
        wend_vec3 axis = pose_axis(placed, i);
        bool is_backward = axis.z < 0 || (axis.z == 0 && axis.x < 0);
        edges[i][0] = (double)axis.x * (is_backward ? -extents[i] : extents[i]);
        edges[i][1] = (double)axis.z * (is_backward ? -extents[i] : extents[i]);
        size = fmax(size, hypot(edges[i][0], edges[i][1]));
    }
    double kept[3][2] = {{0}}, x = placed->origin.x, z = placed->origin.z;
    uint32_t count = 0;
    for (int i = 0; i < 3; i++) {
        // An upright edge is only rounding noise.
        if (!(hypot(edges[i][0], edges[i][1]) > 1e-6 * size)) continue;
        uint32_t at = count++;
        for (; at > 0 && kept[at - 1][0] * edges[i][1] < kept[at - 1][1] * edges[i][0]; at--)
            memcpy(kept[at], kept[at - 1], sizeof kept[at]);
        memcpy(kept[at], edges[i], sizeof kept[at]);
        x -= edges[i][0];
        z -= edges[i][1];
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        points[2 * i] = x;
        points[2 * i + 1] = z;
        x += kept[i % count][0] * (i < count ? 2 : -2);
        z += kept[i % count][1] * (i < count ? 2 : -2);
    }
    return 2 * count;
}

float half_height_of_box(const pose* placed, wend_vec3 half_sizes) {
    wend_vec3 up = placed->rows[1];
    return dot((wend_vec3){fabsf(up.x), fabsf(up.y), fabsf(up.z)}, half_sizes);
}
