#include "bake/import/areas.h"

#include "bake/import/common/suggestion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wend_status wendi_area_read(const wendi_json* object, uint32_t* area, wend_error* error) {
    return wendi_json_whole_key(object, "area", 0, WEND_MAX_AREAS - 1, area, error);
}

wend_status wendi_materials_read(const wendi_json* node, json_t** materials, wend_error* error) {
    if (node->value && !json_is_object(node->value))
        return wendi_json_unexpected(node, "names and their areas, such as {\"mud\": 2}", error);
    const char* name = NULL;
    json_t* value = NULL;
    json_object_foreach(node->value, name, value) {
        wendi_json member = wendi_json_member(node, name);
        WENDI_TRY(wendi_json_whole(&member, 0, WEND_MAX_AREAS - 1, &(uint32_t){0}, error));
    }
    *materials = json_incref(node->value);
    return WEND_OK;
}

static wend_status refuse_name(const char* unknown, json_t* names, wend_error* error) {
    wendi_suggestion suggestion = {.typed = unknown};
    char list[sizeof(wend_error) / 4] = "";
    const char* name = NULL;
    json_t* value = NULL;
    size_t listed = 0;
    json_object_foreach(names, name, value) {
        wendi_suggestion_consider(&suggestion, name);
        size_t length = strlen(list);
        if (length + strlen(name) + sizeof ", \"\"" > sizeof list) continue;
        snprintf(list + length, sizeof list - length, "%s\"%s\"", listed++ ? ", " : "", name);
    }
    if (suggestion.nearest)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "no material is named \"%s\"; did you mean \"%s\"?", unknown,
                          suggestion.nearest);
    size_t count = json_object_size(names);
    return WENDI_FAIL(error, WEND_BAD_INPUT, "no material is named \"%s\"; the faces use %s%s",
                      unknown, count ? list : "none", listed < count ? " and more" : "");
}

wend_status wendi_materials_check(json_t* materials, const wendi_mesh_file* files, size_t count,
                                  wend_error* error) {
    if (!materials) return WEND_OK;
    json_t *names = json_object(), *value = NULL;
    bool has_room = true;
    for (const wendi_mesh_file* file = files; file < files + count; file++)
        for (uint32_t i = 0; i < file->instances.count; i++) {
            wendi_names own = file->instances.items[i].materials;
            for (uint32_t k = 0; k < own.count; k++)
                has_room &= !own.items[k] ||
                            json_object_set_new_nocheck(names, own.items[k], json_true()) == 0;
        }
    wend_status status =
        has_room ? WEND_OK : WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the materials");
    const char* name = NULL;
    json_object_foreach(materials, name, value) {
        if (status == WEND_OK && !json_object_get(names, name))
            status = refuse_name(name, names, error);
    }
    json_decref(names);
    return status;
}

static uint8_t area_of(const wendi_mesh_areas* areas, const char* material) {
    const json_t* value = json_object_get(areas->materials, material);
    if (!value) value = json_object_get(areas->level_materials, material);
    return (uint8_t)(value ? json_number_value(value) : areas->area);
}

static wend_status add_instance(const wendi_mesh_instance* instance, const double* transform,
                                const wendi_mesh_areas* areas, wend_baker* baker,
                                wend_error* error) {
    wend_mesh_def mesh = wendi_mesh_def_of(instance);
    wendi_transform placed = wendi_transform_then(mesh.transform, transform);
    uint8_t* painted = malloc(mesh.triangle_count);
    if (!painted) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the mesh's areas");
    const uint32_t* slots = instance->part->slots.items;
    wendi_names names = instance->materials;
    for (size_t i = 0; i < mesh.triangle_count; i++)
        painted[i] = i > 0 && slots[i] == slots[i - 1]
                         ? painted[i - 1]
                         : area_of(areas, slots[i] < names.count ? names.items[slots[i]] : NULL);
    mesh.transform = placed.m;
    mesh.triangle_areas = painted;
    wend_status status = wend_baker_add_mesh(baker, &mesh, error);
    free(painted);
    return status;
}

wend_status wendi_mesh_file_add(const wendi_mesh_file* file, const double* transform,
                                const wendi_mesh_areas* areas, wend_baker* baker,
                                wend_error* error) {
    for (uint32_t i = 0; i < file->instances.count; i++)
        WENDI_TRY(add_instance(&file->instances.items[i], transform, areas, baker, error));
    return WEND_OK;
}
