// A glTF's scene: its nodes, and their meshes as their morph weights and skins shape them.
#include "bake/import/mesh/gltf.h"

#include <stdio.h>
#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct node_state {
    size_t parent; // Plus one.
    bool is_placed;
    wendi_transform world; // If it is.
} node_state;

typedef struct scene {
    wendi_gltf gltf;
    wendi_json nodes, meshes, skins, materials;
    node_state* states;          // By node.
    wendi_mesh_instance* shared; // By mesh, as nodes that do not deform it have it.
} scene;

static bool is_served(const char* extension) {
    static const char* const marks[] = {"_materials_",
                                        "_texture_",
                                        "_lights_",
                                        "_technique",
                                        "KHR_draco_mesh_compression",
                                        "KHR_mesh_quantization",
                                        "EXT_meshopt_compression",
                                        "EXT_mesh_gpu_instancing"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(extension, marks[i])) return true;
    return false;
}

// An absent key leaves `numbers` as they are.
static void read_numbers(scene* self, const wendi_json* node, const char* key, size_t count,
                         double* numbers) {
    wendi_mesh_reader* reader = self->gltf.reader;
    wendi_json list = wendi_json_member(node, key);
    if (list.value)
        wendi_require(reader, wendi_json_numbers(&list, count, "as many numbers as glTF says",
                                                 numbers, &reader->error));
}

static wendi_transform from_columns(const double* columns) {
    wendi_transform transform;
    for (size_t i = 0; i < 12; i++) transform.m[i] = columns[i % 4 * 4 + i / 4];
    return transform;
}

static wendi_transform from_pose(const double move[3], const double turn[4], const double size[3]) {
    wendi_transform scaling = wendi_transform_scaling(size[0], size[1], size[2]);
    bool turns = turn[0] != 0 || turn[1] != 0 || turn[2] != 0;
    return wendi_transform_moved(
        turns ? wendi_transform_then(scaling.m, wendi_transform_quaternion(turn).m) : scaling, move,
        1);
}

static wendi_transform world_of(scene* self, size_t index, uint32_t depth) {
    node_state* state = &self->states[index];
    wendi_enter_node(self->gltf.reader, depth);
    if (state->is_placed) return state->world;
    wendi_json node = wendi_json_item(&self->nodes, index);
    double matrix[16] = {0}, move[3] = {0}, turn[4] = {0, 0, 0, 1}, size[3] = {1, 1, 1};
    read_numbers(self, &node, "matrix", 16, matrix);
    read_numbers(self, &node, "translation", 3, move);
    read_numbers(self, &node, "rotation", 4, turn);
    read_numbers(self, &node, "scale", 3, size);
    state->world =
        json_object_get(node.value, "matrix") ? from_columns(matrix) : from_pose(move, turn, size);
    if (state->parent)
        state->world =
            wendi_transform_then(state->world.m, world_of(self, state->parent - 1, depth + 1).m);
    state->is_placed = true;
    return state->world;
}

// An array that may be absent, and otherwise has `count` items.
static const double* read_array(scene* self, const wendi_json* object, const char* key,
                                uint32_t width, size_t count) {
    wendi_json reference = wendi_json_member(object, key);
    if (!reference.value) return NULL;
    wendi_gltf_array array = wendi_gltf_read(&self->gltf, reference, width);
    wendi_spend(self->gltf.reader, count * width);
    if (array.count < count)
        wendi_require(self->gltf.reader,
                      WENDI_JSON_FAIL(&reference, &self->gltf.reader->error,
                                      "it has %u items, and needs %zu", array.count, count));
    return array.values;
}

static void morph(scene* self, const wendi_json* primitive, const json_t* weights,
                  wendi_exact* vertices, uint32_t count) {
    wendi_json targets = wendi_json_member(primitive, "targets");
    for (size_t i = 0; i < json_array_size(targets.value); i++) {
        wendi_json target = wendi_json_item(&targets, i);
        double weight = json_number_value(json_array_get(weights, i));
        const double* moves = weight != 0 ? read_array(self, &target, "POSITION", 3, count) : NULL;
        for (size_t k = 0; moves && k < 3 * (size_t)count; k++)
            vertices[k / 3].at[k % 3] += weight * moves[k];
    }
}

// What each joint of the node's skin does to the vertices that follow it.
static wendi_transform* pose_joints(scene* self, const wendi_json* node, size_t* count) {
    wendi_json skin = wendi_gltf_follow(&self->gltf, &self->skins, wendi_json_member(node, "skin"));
    wendi_json joints = wendi_json_member(&skin, "joints");
    *count = json_array_size(joints.value);
    const double* binds = read_array(self, &skin, "inverseBindMatrices", 16, *count);
    wendi_transform* poses = wendi_scratch(self->gltf.reader, *count, sizeof *poses);
    for (size_t i = 0; i < *count; i++) {
        wendi_json joint =
            wendi_gltf_follow(&self->gltf, &self->nodes, wendi_json_item(&joints, i));
        poses[i] = world_of(self, joint.index, 1);
        if (binds) poses[i] = wendi_transform_then(from_columns(binds + 16 * i).m, poses[i].m);
    }
    return poses;
}

static void skin(scene* self, const wendi_json* node, const wendi_json* attributes,
                 wendi_exact* vertices, uint32_t count) {
    wendi_mesh_reader* reader = self->gltf.reader;
    size_t joint_count = 0;
    const wendi_transform* poses = pose_joints(self, node, &joint_count);
    double(*sums)[4] = wendi_scratch(reader, count, sizeof *sums); // The last is of the weights.
    for (uint32_t set = 0;; set++) {
        char keys[2][24];
        snprintf(keys[0], sizeof keys[0], "JOINTS_%u", set);
        snprintf(keys[1], sizeof keys[1], "WEIGHTS_%u", set);
        const double* joints = read_array(self, attributes, keys[0], 4, count);
        const double* weights = read_array(self, attributes, keys[1], 4, count);
        if (!joints || !weights) break;
        for (size_t i = 0; i < 4 * (size_t)count; i++) {
            if (weights[i] == 0) continue;
            if (!(joints[i] >= 0 && joints[i] < (double)joint_count))
                wendi_refuse_mesh(reader, "a vertex follows joint %g of a skin that has %zu",
                                  joints[i], joint_count);
            double posed[4] = {[3] = 1};
            wendi_transform_point(&poses[(size_t)joints[i]], vertices[i / 4].at, posed);
            for (size_t k = 0; k < 4; k++) sums[i / 4][k] += weights[i] * posed[k];
        }
    }
    wendi_transform own = world_of(self, node->index, 1); // For a vertex that follows no joint.
    for (size_t i = 0; i < count; i++) {
        if (sums[i][3] == 0) wendi_transform_point(&own, vertices[i].at, sums[i]);
        for (size_t k = 0; k < 3; k++)
            vertices[i].at[k] = sums[i][k] / (sums[i][3] == 0 ? 1 : sums[i][3]);
    }
}

static void add_primitive(scene* self, const wendi_json* node, const wendi_json* primitive,
                          const json_t* weights, uint32_t slot) {
    static const wendi_face_shape shapes[] = {WENDI_TRIANGLES, WENDI_STRIP, WENDI_FAN};
    wendi_gltf* gltf = &self->gltf;
    wendi_mesh_reader* reader = gltf->reader;
    uint32_t mode = wendi_gltf_whole(gltf, primitive, "mode", MODE_TRIANGLES);
    wendi_json attributes = wendi_json_member(primitive, "attributes");
    wendi_json position = wendi_json_member(&attributes, "POSITION");
    if (mode < MODE_TRIANGLES || mode > MODE_FAN || !position.value) return;
    wendi_gltf_array corners = wendi_gltf_decompress(gltf, primitive);
    wendi_gltf_array points = wendi_gltf_read(gltf, position, 3);
    uint32_t first = reader->part.vertices.count;
    if (points.count == 0) return;
    for (size_t i = 0; i < points.count; i++) wendi_add_vertex(reader, points.values + 3 * i);
    morph(self, primitive, weights, reader->part.vertices.items + first, points.count);
    if (json_object_get(node->value, "skin"))
        skin(self, node, &attributes, reader->part.vertices.items + first, points.count);
    wendi_json indices = wendi_json_member(primitive, "indices");
    if (corners.values)
        mode = MODE_TRIANGLES;
    else
        corners = indices.value ? wendi_gltf_read(gltf, indices, 1)
                                : (wendi_gltf_array){NULL, points.count};
    for (uint32_t i = 0; i < corners.count; i++) {
        double corner = corners.values ? corners.values[i] : i;
        if (corner < 0 || corner >= points.count)
            wendi_require(reader, WENDI_JSON_FAIL(&indices, &reader->error,
                                                  "vertex %g is missing; export it again", corner));
        wendi_add_corner(reader, first + corner);
    }
    wendi_end_faces(reader, shapes[mode - MODE_TRIANGLES], slot);
}

static wendi_mesh_instance shape_mesh(scene* self, const wendi_json* node, const wendi_json* mesh) {
    wendi_mesh_reader* reader = self->gltf.reader;
    const json_t* weights = json_object_get(node->value, "weights");
    if (!weights) weights = json_object_get(mesh->value, "weights");
    wendi_json primitives = wendi_json_member(mesh, "primitives");
    if (!json_is_array(primitives.value))
        wendi_require(reader, wendi_json_unexpected(&primitives, "a list", &reader->error));
    wendi_mesh_instance instance = {0};
    for (uint32_t i = 0; i < json_array_size(primitives.value); i++) {
        wendi_json primitive = wendi_json_item(&primitives, i);
        add_primitive(self, node, &primitive, weights, i);
        const json_t* number = json_object_get(primitive.value, "material");
        double index = json_is_number(number) ? json_number_value(number) : -1;
        wendi_json material = wendi_json_item(
            &self->materials, index >= 0 && index < UINT32_MAX ? (size_t)index : SIZE_MAX);
        const char* name = wendi_json_text(&material, "name");
        name = *name ? wendi_keep_text(reader, name, strlen(name)) : NULL;
        WENDI_KEEP(reader, instance.materials, name);
    }
    instance.part = wendi_end_part(reader, wendi_json_text(mesh, "name"));
    return instance;
}

static void place_mesh(scene* self, const wendi_json* node) {
    static const char* const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const double rests[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    wendi_json mesh =
        wendi_gltf_follow(&self->gltf, &self->meshes, wendi_json_member(node, "mesh"));
    bool is_skinned = json_object_get(node->value, "skin");
    wendi_mesh_instance own = {0}, *instance = &self->shared[mesh.index];
    if (is_skinned || json_object_get(node->value, "weights")) instance = &own;
    if (!instance->part) *instance = shape_mesh(self, node, &mesh);
    wendi_transform world = is_skinned ? WENDI_IDENTITY : world_of(self, node->index, 1);
    wendi_json extensions = wendi_json_member(node, "extensions");
    wendi_json instancing = wendi_json_member(&extensions, "EXT_mesh_gpu_instancing");
    wendi_json attributes = wendi_json_member(&instancing, "attributes");
    uint32_t count = 1;
    for (uint32_t k = 0; k < 3; k++)
        if (json_object_get(attributes.value, keys[k]))
            count = wendi_gltf_read(&self->gltf, wendi_json_member(&attributes, keys[k]), 3 + k % 2)
                        .count;
    const double *arrays[3], *pose[3];
    for (uint32_t k = 0; k < 3; k++)
        arrays[k] = read_array(self, &attributes, keys[k], 3 + k % 2, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) pose[k] = arrays[k] ? arrays[k] + i * (3 + k % 2) : rests[k];
        instance->transform = wendi_transform_then(from_pose(pose[0], pose[1], pose[2]).m, world.m);
        wendi_place_part(self->gltf.reader, *instance, wendi_json_text(node, "name"));
    }
}

static void place_nodes(scene* self, const wendi_json* list, uint32_t depth) {
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        wendi_enter_node(self->gltf.reader, depth);
        wendi_json node = wendi_gltf_follow(&self->gltf, &self->nodes, wendi_json_item(list, i));
        if (json_object_get(node.value, "mesh")) place_mesh(self, &node);
        wendi_json children = wendi_json_member(&node, "children");
        place_nodes(self, &children, depth + 1);
    }
}

static void find_parents(scene* self) {
    for (size_t index = 0; index < json_array_size(self->nodes.value); index++) {
        wendi_json node = wendi_json_item(&self->nodes, index);
        wendi_json children = wendi_json_member(&node, "children");
        for (size_t i = 0; i < json_array_size(children.value); i++) {
            size_t child =
                wendi_gltf_follow(&self->gltf, &self->nodes, wendi_json_item(&children, i)).index;
            if (self->states[child].parent)
                wendi_refuse_mesh(self->gltf.reader,
                                  "node %zu is a child twice, which glTF forbids", child);
            self->states[child].parent = index + 1;
        }
    }
}

void wendi_read_gltf(wendi_mesh_reader* reader) {
    scene self;
    wendi_gltf_open(&self.gltf, reader);
    const wendi_json* root = &self.gltf.root;
    wendi_json asset = wendi_json_member(root, "asset");
    if (*wendi_json_text(&asset, "version") != '2')
        wendi_refuse_mesh(reader, "this is not glTF 2; export it again as that");
    const json_t* needed = json_object_get(root->value, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(needed); i++) {
        const char* name = json_string_value(json_array_get(needed, i));
        if (name && !is_served(name))
            wendi_refuse_mesh(
                reader, "the file needs %s, which Wend cannot read; export it again without", name);
    }
    self.nodes = wendi_json_member(root, "nodes");
    self.meshes = wendi_json_member(root, "meshes");
    self.skins = wendi_json_member(root, "skins");
    self.materials = wendi_json_member(root, "materials");
    self.states = wendi_scratch(reader, json_array_size(self.nodes.value), sizeof *self.states);
    self.shared = wendi_scratch(reader, json_array_size(self.meshes.value), sizeof *self.shared);
    find_parents(&self);
    wendi_json scenes = wendi_json_member(root, "scenes");
    wendi_json shown = wendi_json_item(&scenes, wendi_gltf_whole(&self.gltf, root, "scene", 0));
    wendi_json roots = wendi_json_member(&shown, "nodes");
    place_nodes(&self, &roots, 1);
    reader->result->up_axis = 1;
    reader->result->unit = 1;
}
