#include "bake/import/level_file.h"

#include "bake/import/areas.h"
#include "bake/import/common/encoding.h"
#include "bake/import/common/path.h"
#include "bake/import/placement.h"

#include <math.h>
#include <stdlib.h>

// Reads the value of one key, which is present.
typedef wend_status key_reader(const wendi_json* node, wendi_level_file* level, wend_error* error);

typedef struct known_key {
    const char* name;
    key_reader* read;
} known_key;

enum { MOST_KEYS = 32 };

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

// `other_keys`, up to a NULL, are allowed too, and left to the caller.
static wend_status read_object(const wendi_json* object, const known_key keys[MOST_KEYS],
                               const char* const* other_keys, wendi_level_file* level,
                               wend_error* error) {
    const char* names[MOST_KEYS + 1] = {0};
    size_t count = 0;
    for (; keys[count].name; count++) names[count] = keys[count].name;
    for (size_t i = 0; other_keys[i]; i++) names[count + i] = other_keys[i];
    WENDI_TRY(wendi_json_expect_object(object, names, error));
    for (size_t i = 0; i < count; i++) {
        wendi_json member = wendi_json_member(object, names[i]);
        if (member.value) WENDI_TRY(keys[i].read(&member, level, error));
    }
    return WEND_OK;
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

static wend_status read_files(const wendi_json* node, wendi_json_item_fn* read,
                              wendi_placed_file** files, size_t* count, wend_error* error) {
    WENDI_TRY(wendi_json_list(node, read, sizeof **files, files, count, error));
    json_t* firsts = json_object();
    bool has_room = true;
    for (size_t i = 0; i < *count && has_room; i++) {
        wendi_placed_file* file = &(*files)[i];
        const json_t* first = json_object_get(firsts, file->path);
        file->first = first ? (size_t)json_integer_value(first) : i;
        has_room = first || json_object_set_new_nocheck(firsts, file->path,
                                                        json_integer((json_int_t)i)) == 0;
    }
    json_decref(firsts);
    return has_room ? WEND_OK : wendi_no_memory_to_read(node->path, error);
}

static wend_status read_meshes(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return read_files(node, read_mesh, &level->meshes, &level->mesh_count, error);
}

static wend_status read_materials(const wendi_json* node, wendi_level_file* level,
                                  wend_error* error) {
    return wendi_materials_read(node, &level->materials, error);
}

static wend_status read_prefabs(const wendi_json* node, wendi_level_file* level,
                                wend_error* error) {
    return read_files(node, read_prefab, &level->prefabs, &level->prefab_count, error);
}

static wend_status read_boxes(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_json_list(node, read_box, sizeof *level->boxes, &level->boxes, &level->box_count,
                           error);
}

static wend_status read_links(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_json_list(node, wendi_link_read, sizeof *level->links, &level->links,
                           &level->link_count, error);
}

static wend_status read_regions(const wendi_json* node, wendi_level_file* level,
                                wend_error* error) {
    return wendi_json_list(node, wendi_region_read, sizeof *level->regions, &level->regions,
                           &level->region_count, error);
}

static wend_status read_seeds(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_json_list(node, wendi_point_read, sizeof *level->seed_points, &level->seed_points,
                           &level->seed_point_count, error);
}

static wend_status read_bounds(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    static const char* const keys[] = {"min", "max", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    WENDI_TRY(read_corners(node, &level->bounds, error));
    if (wendi_corners_have_volume(&level->bounds)) return WEND_OK;
    return WENDI_JSON_FAIL(node, error, "they hold no space; put max above min on every axis");
}

static wend_status read_voxel(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    double size = 0;
    WENDI_TRY(wendi_json_positive(node, &size, error));
    level->settings.voxel_size = (float)size;
    return WEND_OK;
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

static wend_status read_up(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    level->settings.up_axis =
        wendi_choice_named(wendi_up_axis_names, json_string_value(node->value));
    return level->settings.up_axis ? WEND_OK : wendi_json_unexpected(node, "\"y\" or \"z\"", error);
}

static wend_status read_scale(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_json_positive(node, &level->settings.scale, error);
}

static wend_status read_unit(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_json_positive(node, &level->settings.unit, error);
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

static wend_status read_footprint(const wendi_json* node, wendi_level_file* level,
                                  wend_error* error) {
    return wendi_filed_footprint_read(node, &level->footprint, error);
}

static wend_status read_graphs(const wendi_json* node, wendi_level_file* level, wend_error* error) {
    return wendi_graph_requests_read(node, &level->settings.graphs, error);
}

static wend_status read_settings(const wendi_json* node, wendi_level_file* level,
                                 wend_error* error) {
    static const known_key keys[MOST_KEYS] = {{"voxel", read_voxel}, {"radii", read_radii},
                                              {"up", read_up},       {"scale", read_scale},
                                              {"unit", read_unit},   {"modes", read_modes}};
    static const char* const walk_keys[] = {WENDI_WALK_SETTING_KEYS, NULL};
    WENDI_TRY(read_object(node, keys, walk_keys, level, error));
    return wendi_walk_settings_read(node, &level->settings.walk, error);
}

static wend_status read_level(const wendi_json* root, wendi_level_file* level, wend_error* error) {
    static const known_key keys[MOST_KEYS] = {
        {"meshes", read_meshes},     {"boxes", read_boxes},        {"footprint", read_footprint},
        {"links", read_links},       {"regions", read_regions},    {"bounds", read_bounds},
        {"seed_points", read_seeds}, {"settings", read_settings},  {"prefabs", read_prefabs},
        {"graphs", read_graphs},     {"materials", read_materials}};
    WENDI_TRY(read_object(root, keys, (const char* const[]){NULL}, level, error));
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
    *level = (wendi_level_file){0};
}
