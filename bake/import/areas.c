#include "bake/import/areas.h"

#include "bake/import/common/suggestion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wend_status wendi_area_read(const wendi_json* object, uint32_t* area, wend_error* error) {
    wendi_json node = wendi_json_member(object, "area");
    return node.value ? wendi_json_whole(&node, 0, WEND_MAX_AREAS - 1, area, error) : WEND_OK;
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
        for (size_t part = 0; part < file->part_count; part++)
            for (size_t i = 0; i < file->parts[part].material_count; i++)
                has_room &= json_object_set_new_nocheck(names, file->parts[part].materials[i].name,
                                                        json_true()) == 0;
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

typedef struct painter {
    const wendi_mesh_file* file;
    const wendi_mesh_areas* areas;
    wend_baker* baker;
    size_t instance; // The next to be visited.
} painter;

static uint8_t area_of(const wendi_mesh_areas* areas, const char* material) {
    const json_t* value = json_object_get(areas->materials, material);
    if (!value) value = json_object_get(areas->level_materials, material);
    return (uint8_t)(value ? json_number_value(value) : areas->area);
}

static wend_status add_instance(const wend_mesh_def* mesh, void* user, wend_error* error) {
    painter* self = user;
    const wendi_mesh_part* part = &self->file->parts[self->file->instances[self->instance++].part];
    uint8_t* areas = malloc(part->triangle_count);
    if (!areas) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the mesh's areas");
    size_t end = part->triangle_count;
    for (size_t i = part->material_count; i-- > 0;) {
        size_t first = part->materials[i].first < end ? part->materials[i].first : end;
        memset(areas + first, area_of(self->areas, part->materials[i].name), end - first);
        end = first;
    }
    memset(areas, (uint8_t)self->areas->area, end);
    wend_mesh_def painted = *mesh;
    painted.triangle_areas = areas;
    wend_status status = wend_baker_add_mesh(self->baker, &painted, error);
    free(areas);
    return status;
}

wend_status wendi_mesh_add_with_areas(const wendi_mesh_file* file, const double* transform,
                                      const wendi_mesh_areas* areas, wend_baker* baker,
                                      wend_error* error) {
    return wendi_mesh_file_visit(file, transform, add_instance, &(painter){file, areas, baker, 0},
                                 error);
}
