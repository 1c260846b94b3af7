// From Assimp's scene to parts and instances. None of Assimp's post-processing runs.
#include "bake/import/mesh/source.h"

#include "bake/import/common/transform.h"
#include "bake/import/mesh/polygon.h"
#include "platform/os/crash_guard.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Splitting a polygon takes time with the square of its corners.
enum { MOST_CORNERS = 8192 };

typedef struct pending_node {
    const struct aiNode* node;
    wendi_transform transform;
} pending_node;

typedef struct node_walk {
    pending_node* stack;
    size_t count, capacity;
    size_t instance_capacity;
} node_walk;

static wend_status copy_face(const wendi_mesh_source* source, const struct aiMesh* mesh,
                             const struct aiFace* face, wendi_mesh_part* part, wend_error* error) {
    if (face->mNumIndices > MOST_CORNERS)
        return WENDI_MESH_FAIL(source, error,
                               "a face has %u corners and the limit is %d; export it as triangles",
                               face->mNumIndices, MOST_CORNERS);
    for (size_t i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= part->vertex_count)
            return WENDI_MESH_FAIL(source, error,
                                   "a face uses vertex %u of a mesh that has %zu; export it again",
                                   face->mIndices[i], part->vertex_count);
        wend_vec3 at = part->vertices[face->mIndices[i]];
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z))
            return WENDI_MESH_FAIL(source, error,
                                   "vertex %u of the mesh \"%s\" is NaN or infinite; repair or "
                                   "delete that vertex",
                                   face->mIndices[i], mesh->mName.data);
    }
    if (!wendi_polygon_split(part->vertices, face->mIndices, face->mNumIndices,
                             part->indices + 3 * part->triangle_count))
        return wendi_no_memory_to_read(source->path, error);
    part->triangle_count += face->mNumIndices - 2;
    return WEND_OK;
}

static wend_status copy_part(const wendi_mesh_source* source, const struct aiMesh* mesh,
                             wendi_mesh_part* part, wend_error* error) {
    if (!mesh || !mesh->mVertices || !mesh->mFaces) return WEND_OK;
    size_t triangles = 0;
    for (size_t i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices >= 3) triangles += mesh->mFaces[i].mNumIndices - 2;
    part->vertex_count = mesh->mNumVertices;
    part->vertices = calloc(part->vertex_count + 1, sizeof *part->vertices);
    part->indices = calloc(3 * triangles + 1, sizeof *part->indices);
    if (!part->vertices || !part->indices) return wendi_no_memory_to_read(source->path, error);
    for (size_t i = 0; i < part->vertex_count; i++) {
        struct aiVector3D at = mesh->mVertices[i];
        part->vertices[i] = (wend_vec3){at.x, at.y, at.z};
    }
    for (size_t i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices >= 3)
            WENDI_TRY(copy_face(source, mesh, &mesh->mFaces[i], part, error));
    return WEND_OK;
}

static wend_status copy_material(const wendi_mesh_source* source, const struct aiScene* scene,
                                 const struct aiMesh* mesh, wendi_mesh_part* part,
                                 wend_error* error) {
    struct aiString name;
    if (!mesh || mesh->mMaterialIndex >= scene->mNumMaterials ||
        aiGetMaterialString(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name) !=
            aiReturn_SUCCESS ||
        name.length == 0 || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0)
        return WEND_OK;
    part->materials = calloc(1, sizeof *part->materials);
    if (part->materials) part->materials[part->material_count++].name = strdup(name.data);
    return part->materials && part->materials->name ? WEND_OK
                                                    : wendi_no_memory_to_read(source->path, error);
}

static wendi_transform transform_of(const struct aiNode* node) {
    struct aiMatrix4x4 m = node->mTransformation;
    return (wendi_transform){
        {m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4}};
}

// Returns `items`, moved if need be to hold `needed`. On failure `*capacity` stays too small.
static void* grow(void* items, size_t* capacity, size_t needed, size_t item_bytes) {
    void* grown = needed > *capacity ? realloc(items, 2 * needed * item_bytes) : NULL;
    if (grown) *capacity = 2 * needed;
    return grown ? grown : items;
}

static wend_status add_instances(wendi_mesh_source* source, node_walk* walk, const pending_node* at,
                                 wend_error* error) {
    wendi_mesh_file* file = source->result;
    size_t needed = file->instance_count + at->node->mNumMeshes;
    file->instances =
        grow(file->instances, &walk->instance_capacity, needed, sizeof *file->instances);
    if (walk->instance_capacity < needed) return wendi_no_memory_to_read(source->path, error);
    for (size_t i = 0; i < at->node->mNumMeshes; i++) {
        size_t part = at->node->mMeshes[i];
        if (part >= file->part_count || file->parts[part].triangle_count == 0) continue;
        for (size_t cell = 0; cell < 12; cell++)
            if (!isfinite(at->transform.m[cell]))
                return WENDI_MESH_FAIL(source, error,
                                       "the transform of the node \"%s\" is NaN or infinite; "
                                       "repair it, or that of a node above it",
                                       at->node->mName.data);
        wendi_mesh_instance* instance = &file->instances[file->instance_count++];
        instance->part = part;
        memcpy(instance->transform, at->transform.m, sizeof instance->transform);
        file->triangle_count += file->parts[part].triangle_count;
    }
    return WEND_OK;
}

// Depth first, in the file's order.
static wend_status walk_nodes(wendi_mesh_source* source, node_walk* walk, pending_node at,
                              wend_error* error) {
    for (;; at = walk->stack[--walk->count]) {
        WENDI_TRY(add_instances(source, walk, &at, error));
        size_t needed = walk->count + at.node->mNumChildren;
        walk->stack = grow(walk->stack, &walk->capacity, needed, sizeof *walk->stack);
        if (walk->capacity < needed) return wendi_no_memory_to_read(source->path, error);
        for (size_t i = at.node->mNumChildren; i-- > 0;) {
            const struct aiNode* child = at.node->mChildren[i];
            walk->stack[walk->count++] =
                (pending_node){child, wendi_transform_then(transform_of(child).m, at.transform.m)};
        }
        if (walk->count == 0) return WEND_OK;
    }
}

static uint32_t up_axis_in_metadata(const struct aiMetadata* metadata) {
    for (size_t i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, "UpAxis") != 0 ||
            metadata->mValues[i].mType != AI_INT32)
            continue;
        int32_t axis = *(const int32_t*)metadata->mValues[i].mData;
        return axis == 1 || axis == 2 ? (uint32_t)axis : 0;
    }
    return 0;
}

static uint32_t declared_up_axis(const struct aiScene* scene, wendi_axes axes) {
    if (axes == WENDI_AXES_IN_METADATA) return up_axis_in_metadata(scene->mMetaData);
    if (axes != WENDI_AXES_IN_ROOT) return axes == WENDI_AXES_Y_UP;
    // The second row says which of the file's axes Assimp turned into y.
    wendi_transform root = transform_of(scene->mRootNode);
    return root.m[6] != 0 ? 2 : root.m[5] != 0;
}

static wend_status copy_scene(wendi_mesh_source* source, const struct aiScene* scene,
                              wendi_axes axes, wend_error* error) {
    wendi_mesh_file* file = source->result;
    if (!scene->mRootNode) return WENDI_MESH_FAIL(source, error, "%s", WENDI_NO_TRIANGLES);
    file->up_axis = declared_up_axis(scene, axes);
    file->parts = calloc(scene->mNumMeshes + 1, sizeof *file->parts);
    if (!file->parts) return wendi_no_memory_to_read(source->path, error);
    file->part_count = scene->mNumMeshes;
    for (size_t i = 0; i < file->part_count; i++) {
        file->parts[i] = source->only_part;
        source->only_part = (wendi_mesh_part){0};
        WENDI_TRY(copy_part(source, scene->mMeshes[i], &file->parts[i], error));
        if (!file->parts[i].materials)
            WENDI_TRY(copy_material(source, scene, scene->mMeshes[i], &file->parts[i], error));
    }
    // The root of an FBX or COLLADA scene has no transform but Assimp's change of axes and units.
    bool is_converted = axes == WENDI_AXES_IN_METADATA || axes == WENDI_AXES_IN_ROOT;
    pending_node root = {scene->mRootNode, is_converted ? wendi_transform_scaling(1, 1, 1)
                                                        : transform_of(scene->mRootNode)};
    node_walk walk = {0};
    wend_status status = walk_nodes(source, &walk, root, error);
    free(walk.stack);
    if (status != WEND_OK || file->triangle_count > 0) return status;
    return WENDI_MESH_FAIL(source, error, "%s", WENDI_NO_TRIANGLES);
}

// Assimp only warns when it drops faces whose vertices are missing.
static void watch_log(const char* message, char* has_dropped) {
    if (strstr(message, "out-of-range indices")) *has_dropped = 1;
}

static const struct aiScene* run_assimp(const wendi_mesh_source* source, char* has_dropped) {
    static const char* const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    struct aiPropertyStore* options = aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        aiSetImportPropertyInteger(options, unwanted[i], 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiLogStream log = {.callback = watch_log};
    log.user = has_dropped;
    aiAttachLogStream(&log);
    char last_words[2 * sizeof(wend_error)];
    snprintf(last_words, sizeof last_words,
             "wend: %.*s: Assimp crashed on the file, which is damaged, nests too deeply or claims "
             "more than fits in memory; export it again\n",
             (int32_t)sizeof(wend_error), source->path);
    wendi_crash_guard_begin(last_words);
    const struct aiScene* scene = aiImportFileFromMemoryWithProperties(
        source->file.bytes, (uint32_t)source->file.size, 0, source->hint, options);
    wendi_crash_guard_end();
    aiDetachLogStream(&log);
    aiReleasePropertyStore(options);
    return scene;
}

wend_status wendi_scene_import(wendi_mesh_source* source, const wendi_mesh_format* format,
                               wend_error* error) {
    if (source->file.size > UINT32_MAX)
        return WENDI_MESH_FAIL(source, error, "%s",
                               "the geometry passes 4 GB; split it, and list the pieces in a "
                               "level file");
    char has_dropped = 0;
    const struct aiScene* scene = run_assimp(source, &has_dropped);
    free(source->file.bytes);
    source->file = (wendi_file){0};
    if (!scene)
        return WENDI_MESH_FAIL(source, error,
                               "the file is damaged or of a kind that Assimp cannot read; export "
                               "it again. Assimp says: %s",
                               aiGetErrorString());
    wend_status status =
        has_dropped ? WENDI_MESH_FAIL(source, error, "%s",
                                      "some faces use vertices that are missing; export it again")
                    : copy_scene(source, scene, format->axes, error);
    aiReleaseImport(scene);
    return status;
}
