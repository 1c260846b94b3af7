// The areas that a level file gives to meshes, as a whole and by their materials.
#ifndef WENDI_BAKE_IMPORT_AREAS_H
#define WENDI_BAKE_IMPORT_AREAS_H

#include "bake/import/common/json.h"
#include "bake/import/mesh/mesh_file.h"

// The first that applies decides. The two objects are from names to areas, or NULL.
typedef struct wendi_mesh_areas {
    json_t* materials;
    json_t* level_materials;
    uint32_t area;
} wendi_mesh_areas;

// Reads the key "area" of `object`. If it is absent, `*area` stays as it is.
wend_status wendi_area_read(const wendi_json* object, uint32_t* area, wend_error* error);

// Reads a "materials" object, which may be absent. The caller releases it with json_decref.
wend_status wendi_materials_read(const wendi_json* node, json_t** materials, wend_error* error);

// Fails, with the names that there are, unless one of the files has each of `materials`.
wend_status wendi_materials_check(json_t* materials, const wendi_mesh_file* files, size_t count,
                                  wend_error* error);

// Adds every instance. `transform` is applied after the file's own.
wend_status wendi_mesh_file_add(const wendi_mesh_file* file, const double* transform,
                                const wendi_mesh_areas* areas, wend_baker* baker,
                                wend_error* error);

#endif
