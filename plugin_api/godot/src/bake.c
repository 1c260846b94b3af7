// From a scene's meshes to a level.
#include <stdio.h>
#include <string.h>

#include "level.h"
#include "pose.h"

typedef struct scene_bake {
    wend_baker* baker;
    pose root;
    size_t triangle_count;
    wend_error error;
} scene_bake;

static void name_culprit(scene_bake* job, godot_object* node) {
    char path[200], cause[300];
    take_text(CALL(node, "get_path"), path, sizeof path);
    snprintf(cause, sizeof cause, "%.299s", job->error.message);
    snprintf(job->error.message, sizeof job->error.message, "%s: %s", path, cause);
}

// Destroys `mesh`, which may be nil.
static bool add_mesh(scene_bake* job, godot_object* node, godot_variant mesh, const pose* local) {
    if (is_class(as_object(&mesh), "PrimitiveMesh")) {
        // One that was resized gives its old faces: until the frame ends, or for ever if headless.
        godot_variant fresh = CALL(as_object(&mesh), "duplicate");
        drop(mesh);
        mesh = fresh;
    }
    godot_variant result = CALL(as_object(&mesh), "get_faces");
    godot_pool_vector3_array faces = godot.core->godot_variant_as_pool_vector3_array(&result);
    drop(result);
    drop(mesh);
    pose global = global_pose(node);
    pose placed = pose_in(&job->root, &global);
    if (local) placed = pose_out(&placed, local);
    const float origin[] = {placed.origin.x, placed.origin.y, placed.origin.z};
    double transform[12];
    for (size_t i = 0; i < 3; i++) {
        const double row[] = {placed.rows[i].x, placed.rows[i].y, placed.rows[i].z, origin[i]};
        memcpy(transform + 4 * i, row, sizeof row);
    }
    size_t count = (size_t)godot.core->godot_pool_vector3_array_size(&faces);
    godot_pool_vector3_array_read_access* access =
        godot.core->godot_pool_vector3_array_read(&faces);
    wend_mesh_def def = {.struct_size = sizeof def,
                         .vertices = godot.core->godot_pool_vector3_array_read_access_ptr(access),
                         .vertex_count = count,
                         .triangle_count = count / 3,
                         .transform = transform};
    bool is_added = count < 3 || wend_baker_add_mesh(job->baker, &def, &job->error) == WEND_OK;
    godot.core->godot_pool_vector3_array_read_access_destroy(access);
    godot.core->godot_pool_vector3_array_destroy(&faces);
    job->triangle_count += def.triangle_count;
    if (!is_added) name_culprit(job, node);
    return is_added;
}

// A GridMap and a CSG shape list a transform, then a mesh, and so on.
static bool add_listed_meshes(scene_bake* job, godot_object* node) {
    godot_array list = take_array(CALL(node, "get_meshes"));
    bool is_added = true;
    for (int i = 0; is_added && i + 1 < godot.core->godot_array_size(&list); i += 2) {
        pose local = take_pose(godot.core->godot_array_get(&list, i));
        is_added = add_mesh(job, node, godot.core->godot_array_get(&list, i + 1), &local);
    }
    godot.core->godot_array_destroy(&list);
    return is_added;
}

static bool add_multimesh(scene_bake* job, godot_object* node) {
    godot_object* multimesh = take_object(CALL(node, "get_multimesh"));
    int64_t count = take_int(CALL(multimesh, "get_instance_count"));
    if (count > 0 && !take_bool(CALL(multimesh, "get_rid"))) {
        job->error = (wend_error){WEND_BAD_INPUT, "a headless Godot does not keep the places of a "
                                                  "MultiMesh; bake it in a Godot with a renderer"};
        name_culprit(job, node);
        return false;
    }
    for (int64_t i = 0; i < count; i++) {
        pose local = take_pose(CALL(multimesh, "get_instance_transform", from_int(i)));
        if (!add_mesh(job, node, CALL(multimesh, "get_mesh"), &local)) return false;
    }
    return true;
}

static bool add_own_meshes(scene_bake* job, godot_object* node) {
    if (is_class(node, "MeshInstance")) return add_mesh(job, node, CALL(node, "get_mesh"), NULL);
    if (is_class(node, "MultiMeshInstance")) return add_multimesh(job, node);
    if (is_class(node, "GridMap")) return add_listed_meshes(job, node);
    if (!is_class(node, "CSGShape") || !take_bool(CALL(node, "is_root_shape"))) return true;
    // Godot would otherwise build the shape at the end of the frame.
    drop(CALL(node, "_update_shape"));
    return add_listed_meshes(job, node);
}

static bool is_left_out(godot_object* node) {
    const class_info* const moving[] = {&navigation_class, &blocker_class, &region_class,
                                        &flier_class, &walker_class};
    for (size_t i = 0; i < sizeof moving / sizeof moving[0]; i++)
        if (instance_of(node, moving[i])) return true;
    return is_class(node, "KinematicBody") || is_class(node, "RigidBody") ||
           take_bool(CALL(node, "is_in_group", from_text("wend_ignore"))) ||
           take_bool(CALL(node, "is_queued_for_deletion"));
}

static bool add_branch(scene_bake* job, godot_object* node) {
    // A child that has not yet entered the tree has no global transform.
    if (!take_bool(CALL(node, "is_inside_tree"))) {
        job->error =
            (wend_error){WEND_BAD_INPUT, "nodes are still entering the tree; bake in _ready"};
        return false;
    }
    if (!add_own_meshes(job, node)) return false;
    int64_t count = take_int(CALL(node, "get_child_count"));
    for (int64_t i = 0; i < count; i++) {
        godot_object* child = take_object(CALL(node, "get_child", from_int(i)));
        if (!is_left_out(child) && !add_branch(job, child)) return false;
    }
    return true;
}

static bool set_flight(scene_bake* job, const level_resource* level) {
    godot_aabb box = godot.core->godot_variant_as_aabb(&level->flight_bounds);
    float corner_and_size[6];
    memcpy(corner_and_size, &box, sizeof corner_and_size);
    godot_pool_real_array radii =
        godot.core->godot_variant_as_pool_real_array(&level->flight_radii);
    godot_pool_real_array_read_access* access = godot.core->godot_pool_real_array_read(&radii);
    wend_flight_def def = {.struct_size = sizeof def,
                           .voxel_size = level->flight_voxel_size,
                           .radii = godot.core->godot_pool_real_array_read_access_ptr(access),
                           .radius_count = (size_t)godot.core->godot_pool_real_array_size(&radii)};
    for (int i = 0; i < 3; i++) {
        def.bounds_min[i] = corner_and_size[i];
        def.bounds_max[i] = def.bounds_min[i] + corner_and_size[3 + i];
    }
    bool is_set = wend_baker_set_flight(job->baker, &def, &job->error) == WEND_OK;
    godot.core->godot_pool_real_array_read_access_destroy(access);
    godot.core->godot_pool_real_array_destroy(&radii);

    godot_array seeds = godot.core->godot_variant_as_array(&level->flight_seeds);
    for (int i = 0; is_set && i < godot.core->godot_array_size(&seeds); i++) {
        wend_vec3 seed = as_point(godot.core->godot_array_operator_index_const(&seeds, i));
        const double point[] = {seed.x, seed.y, seed.z};
        is_set = wend_baker_add_seed(job->baker, point, &job->error) == WEND_OK;
    }
    godot.core->godot_array_destroy(&seeds);
    return is_set;
}

static bool set_ground(scene_bake* job, const level_resource* level) {
    godot_pool_real_array heights =
        godot.core->godot_variant_as_pool_real_array(&level->ground_other_heights);
    godot_pool_real_array_read_access* access = godot.core->godot_pool_real_array_read(&heights);
    wend_ground_def def = {
        .struct_size = sizeof def,
        .agent_height = level->ground_agent_height,
        .step_height = level->ground_step_height,
        .slope_degrees = level->ground_max_slope,
        .cell_size = level->ground_cell_size,
        .other_heights = godot.core->godot_pool_real_array_read_access_ptr(access),
        .other_height_count = (size_t)godot.core->godot_pool_real_array_size(&heights)};
    bool is_set = wend_baker_set_ground(job->baker, &def, &job->error) == WEND_OK;
    godot.core->godot_pool_real_array_read_access_destroy(access);
    godot.core->godot_pool_real_array_destroy(&heights);
    return is_set;
}

static void pass_on_warning(const char* message, void* reporter) {
    warn(reporter, "%s", message);
}

static const char* why_not(const level_resource* level, godot_object* root) {
    if (!is_class(root, "Spatial")) return "the root must be a Spatial";
    if (!take_bool(CALL(root, "is_inside_tree"))) return "the root must be in the scene tree";
    pose frame = global_pose(root);
    if (!is_rigid(&frame)) return "the root must not be scaled";
    if (!level->flight_enabled && !level->ground_enabled)
        return "flight_enabled and ground_enabled are both off";
    return NULL;
}

godot_error bake_level(level_resource* self, instance* reporter, godot_object* root) {
    const char* refusal = why_not(self, root);
    if (refusal) {
        fail(reporter, WEND_BAD_ARGUMENT, "%s", refusal);
        return GODOT_ERR_INVALID_PARAMETER;
    }
    scene_bake job = {.root = global_pose(root)};
    wend_baker_def def = {.struct_size = sizeof def,
                          .allocator = godot.host.allocator,
                          .warning = pass_on_warning,
                          .progress_user = reporter};
    bool is_good = wend_baker_create(&def, &job.baker, &job.error) == WEND_OK &&
                   (!self->flight_enabled || set_flight(&job, self)) &&
                   (!self->ground_enabled || set_ground(&job, self)) && add_branch(&job, root);
    if (is_good && job.triangle_count == 0) {
        job.error = (wend_error){WEND_BAD_INPUT, "there are no meshes below the root"};
        is_good = false;
    }
    const void* blob = NULL;
    size_t bytes = 0;
    if (is_good && wend_baker_bake(job.baker, &blob, &bytes, &job.error) == WEND_OK) {
        godot_variant data = from_bytes(blob, bytes);
        is_good = replace_data(self, reporter, &data);
        drop(data);
    } else {
        is_good = fail(reporter, job.error.status, "the bake failed: %s", job.error.message);
    }
    wend_baker_destroy(job.baker);
    if (is_good) return GODOT_OK;
    return reporter->status == WEND_OUT_OF_MEMORY ? GODOT_ERR_OUT_OF_MEMORY
                                                  : GODOT_ERR_INVALID_DATA;
}
