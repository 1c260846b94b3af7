#include "bake/import/level_file.h"

#include "bake/import/areas.h"
#include "bake/import/common/encoding.h"
#include "bake/import/common/path.h"
#include "bake/import/placement.h"

#include <math.h>
#include <stdlib.h>

const char* const wendi_up_axis_names[] = {"y", "z", NULL};

bool wendi_radii_add(wendi_radii* radii, float radius) {
    radii->is_given = true;
    if (radius == 0) return true;
    for (uint32_t i = 0; i < radii->count; i++)
        if (radii->items[i] == radius) return true;
    if (radii->count == sizeof radii->items / sizeof *radii->items) return false;
    radii->items[radii->count++] = radius;
    return true;
}

bool wendi_corners_have_volume(const wendi_corners* bounds) {
    for (size_t i = 0; i < 3; i++)
        if (!isfinite(bounds->max[i] - bounds->min[i]) || bounds->min[i] >= bounds->max[i])
            return false;
    return true;
}

// An entry is a file's name, or an object with these keys.
static wend_status read_path(const wendi_json* node, const char* const* keys, const char* wanted,
                             char** path, wend_error* error) {
    bool is_bare_name = !json_is_object(node->value);
    if (!is_bare_name) WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_json name = is_bare_name ? *node : wendi_json_member(node, "file");
    if (json_string_length(name.value) == 0) return wendi_json_unexpected(&name, wanted, error);
    *path = wendi_path_beside(node->path, json_string_value(name.value));
    return *path ? WEND_OK : wendi_no_memory_to_read(node->path, error);
}

static wend_status read_mesh(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"file", "area", "materials", WENDI_PLACEMENT_KEYS, NULL};
    wendi_placed_file* mesh = item;
    WENDI_TRY(read_path(node, keys, "a mesh file's name", &mesh->path, error));
    WENDI_TRY(wendi_area_read(node, &mesh->area, error));
    wendi_json materials = wendi_json_member(node, "materials");
    WENDI_TRY(wendi_materials_read(&materials, &mesh->materials, error));
    return wendi_placement_read(node, &mesh->transform, error);
}

static wend_status read_prefab(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"file", "clip", WENDI_PLACEMENT_KEYS, NULL};
    wendi_placed_file* prefab = item;
    WENDI_TRY(read_path(node, keys, "a prefab file's name", &prefab->path, error));
    WENDI_TRY(wendi_json_switch(node, "clip", &prefab->is_clipped, error));
    return wendi_placement_read(node, &prefab->transform, error);
}

static wend_status read_corners(const wendi_json* node, wendi_corners* corners, wend_error* error) {
    static const char names[] = "xyz";
    wendi_json min = wendi_json_member(node, "min");
    wendi_json max = wendi_json_member(node, "max");
    WENDI_TRY(wendi_point_read(&min, corners->min, error));
    WENDI_TRY(wendi_point_read(&max, corners->max, error));
    for (size_t i = 0; i < 3; i++)
        if (corners->min[i] > corners->max[i])
            return WENDI_JSON_FAIL(node, error, "min is above max in %.*s: %g against %g", 1,
                                   names + i, corners->min[i], corners->max[i]);
    return WEND_OK;
}

static wend_status read_box(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"min", "max", "area", WENDI_PLACEMENT_KEYS, NULL};
    wendi_placed_box* box = item;
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    WENDI_TRY(read_corners(node, &box->corners, error));
    WENDI_TRY(wendi_area_read(node, &box->area, error));
    return wendi_placement_read(node, &box->transform, error);
}

static wend_status read_detail(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"min", "max", "voxel", NULL};
    wendi_filed_detail* detail = item;
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    WENDI_TRY(read_corners(node, &detail->corners, error));
    WENDI_TRY(wendi_json_size_key(node, "voxel", &detail->voxel_size, error));
    return detail->voxel_size > 0 ? WEND_OK : WENDI_JSON_FAIL(node, error, "it needs a \"voxel\"");
}

static wend_status read_files(const wendi_json* node, wendi_json_item_fn* read,
                              wendi_placed_file** files, size_t* count, wend_error* error) {
    WENDI_TRY(wendi_json_list(node, read, sizeof **files, files, count, error));
    json_t* firsts = json_object();
    bool has_room = true;
    for (size_t i = 0; i < *count && has_room; i++) {
        wendi_placed_file* file = &(*files)[i];
        const json_t* first = json_object_get(firsts, file->path);
        file->first = first ? (size_t)json_integer_value(first) : i;
        if (first) (*files)[file->first].is_repeated = true;
        has_room = first || json_object_set_new_nocheck(firsts, file->path,
                                                        json_integer((json_int_t)i)) == 0;
    }
    json_decref(firsts);
    return has_room ? WEND_OK : wendi_no_memory_to_read(node->path, error);
}

static wend_status read_bounds(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    static const char* const keys[] = {"min", "max", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    WENDI_TRY(read_corners(node, &level->bounds, error));
    if (wendi_corners_have_volume(&level->bounds)) return WEND_OK;
    return WENDI_JSON_FAIL(node, error, "they hold no space; put max above min on every axis");
}

static wend_status read_radii(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    if (!json_is_array(node->value))
        return wendi_json_unexpected(node, "a list, such as [0.5, 2]", error);
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        wendi_json item = wendi_json_item(node, i);
        float radius = 0;
        WENDI_TRY(wendi_json_length(&item, &radius, error));
        if (!wendi_radii_add(&level->settings.radii, radius))
            return WENDI_JSON_FAIL(node, error, "a level holds at most %d besides 0",
                                   WEND_MAX_FLIER_SIZES - 1);
    }
    return WEND_OK;
}

static wend_status read_modes(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    static const char* const names[] = {"fly", "walk", "surface", NULL};
    wendi_modes* modes = &level->settings.modes;
    bool* const switches[] = {&modes->fly, &modes->walk, &modes->surface};
    if (json_array_size(node->value) == 0)
        return wendi_json_unexpected(node, "a list, such as [\"fly\", \"walk\"]", error);
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        wendi_json item = wendi_json_item(node, i);
        uint32_t choice = wendi_choice_named(names, json_string_value(item.value));
        if (!choice) return wendi_json_unexpected(&item, "\"fly\", \"walk\" or \"surface\"", error);
        *switches[choice - 1] = true;
    }
    if (!modes->walk || !modes->surface) return WEND_OK;
    return WENDI_JSON_FAIL(node, error,
                           "choose \"walk\" for a whole level, or \"surface\" for floors alone");
}

static wend_status read_settings(const wendi_json* node, wendi_level_file* level,
                                 wend_error* error) {
    static const char* const keys[] = {"voxel", "radii",      "up",
                                       "scale", "unit",       "modes",
                                       "tile",  "max_radius", WENDI_WALK_SETTING_KEYS,
                                       NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_bake_settings* settings = &level->settings;
    wendi_json radii = wendi_json_member(node, "radii"), up = wendi_json_member(node, "up");
    wendi_json scale = wendi_json_member(node, "scale"), unit = wendi_json_member(node, "unit");
    wendi_json modes = wendi_json_member(node, "modes");
    WENDI_TRY(wendi_json_size_key(node, "voxel", &settings->voxel_size, error));
    if (radii.value) WENDI_TRY(read_radii(&radii, level, error));
    settings->up_axis = wendi_choice_named(wendi_up_axis_names, json_string_value(up.value));
    if (up.value && !settings->up_axis) return wendi_json_unexpected(&up, "\"y\" or \"z\"", error);
    if (scale.value) WENDI_TRY(wendi_json_positive(&scale, &settings->scale, error));
    if (unit.value) WENDI_TRY(wendi_json_positive(&unit, &settings->unit, error));
    wendi_json tile = wendi_json_member(node, "tile"),
               radius = wendi_json_member(node, "max_radius");
    if (tile.value) WENDI_TRY(wendi_json_positive(&tile, &settings->tile_size, error));
    if (radius.value) WENDI_TRY(wendi_json_positive(&radius, &settings->max_radius, error));
    if (modes.value) WENDI_TRY(read_modes(&modes, level, error));
    return wendi_walk_settings_read(node, &settings->walk, error);
}

static wend_status read_level(const wendi_json* root, wendi_level_file* level, wend_error* error) {
    static const char* const keys[] = {
        "meshes",   "boxes",   "footprint", "links",     "regions", "bounds", "seed_points",
        "settings", "prefabs", "graphs",    "materials", "details", NULL};
    WENDI_TRY(wendi_json_expect_object(root, keys, error));
    wendi_json node = wendi_json_member(root, "meshes");
    WENDI_TRY(read_files(&node, read_mesh, &level->meshes, &level->mesh_count, error));
    node = wendi_json_member(root, "boxes");
    WENDI_TRY(wendi_json_list(&node, read_box, sizeof *level->boxes, &level->boxes,
                              &level->box_count, error));
    node = wendi_json_member(root, "footprint");
    if (node.value) WENDI_TRY(wendi_filed_footprint_read(&node, &level->footprint, error));
    node = wendi_json_member(root, "links");
    WENDI_TRY(wendi_json_list(&node, wendi_link_read, sizeof *level->links, &level->links,
                              &level->link_count, error));
    node = wendi_json_member(root, "regions");
    WENDI_TRY(wendi_json_list(&node, wendi_region_read, sizeof *level->regions, &level->regions,
                              &level->region_count, error));
    node = wendi_json_member(root, "bounds");
    if (node.value) WENDI_TRY(read_bounds(&node, level, error));
    node = wendi_json_member(root, "seed_points");
    WENDI_TRY(wendi_json_list(&node, wendi_point_read, sizeof *level->seed_points,
                              &level->seed_points, &level->seed_point_count, error));
    node = wendi_json_member(root, "details");
    WENDI_TRY(wendi_json_list(&node, read_detail, sizeof *level->details, &level->details,
                              &level->detail_count, error));
    node = wendi_json_member(root, "settings");
    if (node.value) WENDI_TRY(read_settings(&node, level, error));
    node = wendi_json_member(root, "prefabs");
    WENDI_TRY(read_files(&node, read_prefab, &level->prefabs, &level->prefab_count, error));
    node = wendi_json_member(root, "graphs");
    if (node.value) WENDI_TRY(wendi_graph_requests_read(&node, &level->settings.graphs, error));
    node = wendi_json_member(root, "materials");
    WENDI_TRY(wendi_materials_read(&node, &level->materials, error));
    if (level->mesh_count || level->box_count || level->prefab_count || level->footprint.ring_count)
        return WEND_OK;
    return WENDI_JSON_FAIL(
        root, error,
        "the level is empty; give it \"meshes\", \"boxes\", \"prefabs\" or a \"footprint\"");
}

wend_status wendi_level_file_read(const char* path, wendi_level_file* level, wend_error* error) {
    *level = (wendi_level_file){0};
    wendi_file text;
    WENDI_TRY(wendi_text_read(path, &text, error));
    wendi_json root;
    wend_status status = wendi_json_parse(path, text, JSON_REJECT_DUPLICATES, &root, error);
    if (status == WEND_OK) status = read_level(&root, level, error);
    json_decref(root.value);
    free(text.bytes);
    if (status != WEND_OK) wendi_level_file_free(level);
    return status;
}

void wendi_level_file_free(wendi_level_file* level) {
    for (size_t i = 0; i < level->mesh_count; i++) {
        free(level->meshes[i].path);
        json_decref(level->meshes[i].materials);
    }
    json_decref(level->materials);
    free(level->meshes);
    free(level->boxes);
    for (size_t i = 0; i < level->prefab_count; i++) free(level->prefabs[i].path);
    free(level->prefabs);
    wendi_filed_footprint_free(&level->footprint);
    wendi_graph_requests_free(&level->settings.graphs);
    free(level->links);
    for (size_t i = 0; i < level->region_count; i++) free(level->regions[i].points);
    free(level->regions);
    free(level->seed_points);
    free(level->details);
    *level = (wendi_level_file){0};
}
