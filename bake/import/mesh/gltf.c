// Makes a glTF or GLB file self-contained, and refuses the extensions that Assimp would misread.
#include "bake/import/mesh/source.h"

#include "bake/import/common/json.h"
#include "bake/import/common/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20, MOST_NODE_DEPTH = 1024 };

static bool is_harmless(const char* extension) {
    static const char* const marks[] = {"_materials_", "_texture_", "_lights_", "_techniques_",
                                        "KHR_draco_mesh_compression"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(extension, marks[i])) return true;
    return false;
}

static wend_status check_extensions(const wendi_json* root, wend_error* error) {
    char lacking[sizeof(wend_error) / 2] = "";
    size_t index = 0;
    json_t* item = NULL;
    json_array_foreach(json_object_get(root->value, "extensionsRequired"), index, item) {
        if (!json_is_string(item) || is_harmless(json_string_value(item))) continue;
        size_t length = strlen(lacking);
        snprintf(lacking + length, sizeof lacking - length, "%s%s", length ? " and " : "",
                 json_string_value(item));
    }
    // Optional for a viewer, but without it all copies but one would be missing.
    json_array_foreach(json_object_get(root->value, "extensionsUsed"), index, item) {
        const char* name = json_string_value(item);
        if (!*lacking && name && strcmp(name, "EXT_mesh_gpu_instancing") == 0)
            snprintf(lacking, sizeof lacking, "%s", name);
    }
    if (!*lacking) return WEND_OK;
    return WENDI_MESH_FAIL(root, error,
                           "the file needs %s, which Wend cannot read; export it again without "
                           "mesh compression, quantisation or GPU instancing",
                           lacking);
}

// `parents` is zeroed, and gets each node's parent plus one.
static wend_status check_trees(const wendi_json* nodes, size_t* parents, wend_error* error) {
    size_t count = json_array_size(nodes->value);
    for (size_t node = 0; node < count; node++) {
        const json_t* children = json_object_get(json_array_get(nodes->value, node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const json_t* number = json_array_get(children, i);
            size_t child = (size_t)json_integer_value(number);
            if (!json_is_integer(number) || child >= count) continue;
            if (parents[child])
                return WENDI_JSON_FAIL(nodes, error,
                                       "node %zu is a child twice, which glTF forbids", child);
            parents[child] = node + 1;
        }
    }
    for (size_t node = 0; node < count; node++)
        for (size_t above = parents[node], depth = 1; above; above = parents[above - 1])
            if (++depth > MOST_NODE_DEPTH)
                return WENDI_JSON_FAIL(nodes, error,
                                       "node %zu is nested more than %d deep, or within itself",
                                       node, MOST_NODE_DEPTH);
    return WEND_OK;
}

// Assimp recurses through the nodes, and copies one for each way that leads to it.
static wend_status check_nodes(const wendi_json* root, wend_error* error) {
    wendi_json nodes = wendi_json_member(root, "nodes");
    size_t* parents = calloc(json_array_size(nodes.value) + 1, sizeof *parents);
    if (!parents) return wendi_no_memory_to_read(root->path, error);
    wend_status status = check_trees(&nodes, parents, error);
    free(parents);
    return status;
}

// Materials keep only their names, or Assimp would load images that it may not know.
static void drop_looks(json_t* root) {
    size_t index = 0;
    json_t *materials = json_object_get(root, "materials"), *material = NULL, *mesh = NULL;
    json_array_foreach(materials, index, material) {
        const char* name = json_string_value(json_object_get(material, "name"));
        json_array_set_new(materials, index, json_pack("{ss}", "name", name ? name : ""));
    }
    json_array_foreach(json_object_get(root, "meshes"), index, mesh) {
        json_t* primitives = json_object_get(mesh, "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++) {
            json_t* primitive = json_array_get(primitives, i);
            const json_t* number = json_object_get(primitive, "material");
            if (!json_is_integer(number) ||
                !json_array_get(materials, (size_t)json_integer_value(number)))
                json_object_del(primitive, "material");
        }
    }
    json_object_del(root, "animations");
}

static void decode_percents(char* text) {
    char* out = text;
    for (; *text; text++) {
        bool is_code = *text == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        *out++ = (char)(is_code ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += is_code ? 2 : 0;
    }
    *out = 0;
}

// NULL if memory ran out.
static json_t* data_uri(const wendi_file* file) {
    static const char prefix[] = "data:application/octet-stream;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char* text = malloc(sizeof prefix + (file->size + 2) / 3 * 4);
    if (!text) return NULL;
    char* out = stpcpy(text, prefix);
    for (size_t at = 0; at < file->size; at += 3) {
        size_t count = file->size - at < 3 ? file->size - at : 3;
        uint64_t bits = wendi_read_unsigned(file->bytes + at, count, true) << 8 * (3 - count);
        for (size_t i = 0; i < 4; i++)
            *out++ = (char)(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    json_t* uri = json_stringn_nocheck(text, (size_t)(out - text));
    free(text);
    return uri;
}

static wend_status embed_buffer(const wendi_json* buffer, wendi_mesh_file* result,
                                wend_error* error) {
    const char* uri = json_string_value(json_object_get(buffer->value, "uri"));
    if (!uri || strncmp(uri, "data:", strlen("data:")) == 0) return WEND_OK;
    char* name = strdup(uri);
    if (name) decode_percents(name);
    char* path = name ? wendi_path_beside(buffer->path, name) : NULL;
    free(name);
    if (!path) return wendi_no_memory_to_read(buffer->path, error);
    result->side_paths[result->side_path_count++] = path;
    wendi_file file;
    wend_status status = wendi_file_read(path, &file, error);
    if (status != WEND_OK) return wendi_json_blame(buffer, status, error);
    if ((double)file.size < json_number_value(json_object_get(buffer->value, "byteLength"))) {
        status = WENDI_JSON_FAIL(buffer, error, "%s: " WENDI_CUT_SHORT, path);
    } else if (json_object_set_new(buffer->value, "uri", data_uri(&file)) != 0) {
        status = wendi_no_memory_to_read(path, error);
    }
    free(file.bytes);
    return status;
}

static wend_status edit(const wendi_json* root, wendi_mesh_file* result, wend_error* error) {
    WENDI_TRY(check_extensions(root, error));
    if (!json_object_get(root->value, "meshes"))
        return WENDI_MESH_FAIL(root, error, "%s", WENDI_NO_TRIANGLES);
    WENDI_TRY(check_nodes(root, error));
    drop_looks(root->value);
    wendi_json buffers = wendi_json_member(root, "buffers");
    result->side_paths = calloc(json_array_size(buffers.value) + 1, sizeof *result->side_paths);
    if (!result->side_paths) return wendi_no_memory_to_read(root->path, error);
    for (size_t i = 0; i < json_array_size(buffers.value); i++) {
        wendi_json buffer = wendi_json_item(&buffers, i);
        WENDI_TRY(embed_buffer(&buffer, result, error));
    }
    return WEND_OK;
}

// Replaces `text` with the edited JSON.
static wend_status edit_text(wendi_mesh_source* source, wendi_file* text, wend_error* error) {
    wendi_json root;
    wend_status status = wendi_json_parse(source->path, text, JSON_DISABLE_EOF_CHECK, &root, error);
    if (status == WEND_OK) status = edit(&root, source->result, error);
    char* edited = status == WEND_OK ? json_dumps(root.value, JSON_COMPACT) : NULL;
    json_decref(root.value);
    if (!edited) return status == WEND_OK ? wendi_no_memory_to_read(source->path, error) : status;
    free(text->bytes);
    *text = (wendi_file){edited, strlen(edited)};
    return WEND_OK;
}

static void write_length(char* at, size_t length) {
    for (size_t i = 0; i < 4; i++) at[i] = (char)(length >> 8 * i & 0xFF);
}

static wend_status replace_json_chunk(wendi_mesh_source* source, size_t old_bytes,
                                      const wendi_file* json, wend_error* error) {
    const wendi_file* old = &source->file;
    size_t new_bytes = (json->size + 3) / 4 * 4;
    wendi_file glb = {.size = old->size - old_bytes + new_bytes};
    glb.bytes = malloc(glb.size);
    if (!glb.bytes) return wendi_no_memory_to_read(source->path, error);
    memcpy(glb.bytes, old->bytes, JSON_AT);
    write_length(glb.bytes + LENGTH_AT, glb.size);
    write_length(glb.bytes + JSON_LENGTH_AT, new_bytes);
    memset(glb.bytes + JSON_AT, ' ', new_bytes);
    memcpy(glb.bytes + JSON_AT, json->bytes, json->size);
    memcpy(glb.bytes + JSON_AT + new_bytes, old->bytes + JSON_AT + old_bytes,
           old->size - JSON_AT - old_bytes);
    free(old->bytes);
    source->file = glb;
    return WEND_OK;
}

static wend_status edit_binary(wendi_mesh_source* source, wend_error* error) {
    const wendi_file* file = &source->file;
    if (file->size < JSON_AT || wendi_read_unsigned(file->bytes + LENGTH_AT, 4, false) > file->size)
        return WENDI_MESH_FAIL(source, error, "%s", WENDI_CUT_SHORT);
    size_t json_bytes = wendi_read_unsigned(file->bytes + JSON_LENGTH_AT, 4, false);
    if (json_bytes > file->size - JSON_AT)
        return WENDI_MESH_FAIL(source, error, "%s", WENDI_CUT_SHORT);
    wendi_file json = {malloc(json_bytes + 1), json_bytes};
    if (!json.bytes) return wendi_no_memory_to_read(source->path, error);
    memcpy(json.bytes, file->bytes + JSON_AT, json_bytes);
    wend_status status = edit_text(source, &json, error);
    if (status == WEND_OK) status = replace_json_chunk(source, json_bytes, &json, error);
    free(json.bytes);
    return status;
}

wend_status wendi_gltf_prepare(wendi_mesh_source* source, wend_error* error) {
    bool is_binary = wendi_begins_with(&source->file, "glTF");
    source->hint = is_binary ? "glb" : "gltf";
    return is_binary ? edit_binary(source, error) : edit_text(source, &source->file, error);
}
