// Transforms, laid out as Godot's are.
#ifndef WEND_GODOT_POSE_H
#define WEND_GODOT_POSE_H

#include "engine.h"

typedef struct pose {
    wend_vec3 rows[3];
    wend_vec3 origin;
} pose;

// `node` must be a Spatial in the tree.
pose global_pose(godot_object* node);
void set_global_pose(godot_object* node, const pose* value);

pose take_pose(godot_variant value);
godot_variant from_pose(const pose* value);

wend_vec3 add_scaled(wend_vec3 a, wend_vec3 b, float scale);
float dot(wend_vec3 a, wend_vec3 b);
wend_vec3 cross(wend_vec3 a, wend_vec3 b);
float length_of(wend_vec3 a);
bool is_finite_point(wend_vec3 a);

wend_vec3 pose_axis(const pose* value, int index);
wend_vec3 direction_out(const pose* frame, wend_vec3 direction);
wend_vec3 point_out(const pose* frame, wend_vec3 point);
pose pose_out(const pose* frame, const pose* value);

// Whether it only moves and turns. The next three need that of `frame`.
bool is_rigid(const pose* frame);
wend_vec3 point_in(const pose* frame, wend_vec3 point);
pose pose_in(const pose* frame, const pose* value);

// Turns -z to `forward`, with y as near `up` as it can be. Keeps the scale.
void turn_to(pose* value, wend_vec3 forward, wend_vec3 up);

bool is_same_pose(const pose* a, const pose* b);

// Writes x and z of each corner of a box's outline from above, and returns their count.
enum { MAX_BOX_CORNERS = 6 };
uint32_t outline_box(const pose* placed, wend_vec3 half_sizes, double* points);
float half_height_of_box(const pose* placed, wend_vec3 half_sizes);

#endif
