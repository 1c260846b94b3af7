#include "bake/import/input_file.h"

#include "bake/baker/input.h"
#include "bake/import/areas.h"
#include "bake/import/common/encoding.h"
#include "bake/import/common/path.h"
#include "bake/import/declarations.h"
#include "platform/error.h"
#include "platform/os/file.h"

#include <stdlib.h>
#include <string.h>

wend_status wendi_bake_input_blame(const wendi_bake_input* input, const char* list, size_t index,
                                   wend_status status, wend_error* error) {
    if (status == WEND_OK || !error) return status;
    wend_error cause = *error;
    // A long chain of prefabs must not push the cause out of the message.
    if (strlen(input->path) + strlen(list) + strlen(cause.message) + sizeof ": [1234567]: " >
        sizeof cause.message)
        return status;
    if (!wendi_has_extension(input->path, ".json"))
        return WENDI_FAIL(error, status, "%s: %s", input->path, cause.message);
    return WENDI_FAIL(error, status, "%s: %s[%zu]: %s", input->path, list, index, cause.message);
}

bool wendi_is_bake_input_path(const char* path) {
    return wendi_has_extension(path, ".3dmap") || wendi_has_extension(path, ".json") ||
           wendi_is_mesh_path(path);
}

// A map may come under any name, as from a pipe.
static wend_status read_voxel_map(wendi_bake_input* input, wend_error* error) {
    input->is_voxel_map = true;
    wend_error cause = {0};
    wend_status status = wendi_voxel_map_read(input->path, &input->map, &cause);
    if (status == WEND_OK) return WEND_OK;
    if (status != WEND_BAD_INPUT || wendi_is_bake_input_path(input->path))
        return WENDI_FAIL(error, status, "%s", cause.message);
    return WENDI_FAIL(error, status,
                      "the name of an input ends in .3dmap, .json, " WENDI_MESH_EXTENSIONS
                      "; this one was tried as a .3dmap: %s",
                      cause.message);
}

static wend_status make_lone_mesh_level(const char* path, wendi_level_file* level,
                                        wend_error* error) {
    level->meshes = calloc(1, sizeof *level->meshes);
    if (!level->meshes) return wendi_no_memory_to_read(path, error);
    level->mesh_count = 1;
    level->meshes[0] = (wendi_placed_file){.path = strdup(path), .transform = WENDI_IDENTITY};
    return level->meshes[0].path ? WEND_OK : wendi_no_memory_to_read(path, error);
}

// A world may have thousands of files, so one that is placed once is not held, but read again
// whenever the baker asks for it. A pipe cannot be.
static bool is_read_again(const wendi_bake_input* input, size_t entry) {
    const wendi_placed_file* mesh = &input->level.meshes[entry];
    bool is_world = input->overrides->settings.tile_size > 0 || input->level.settings.tile_size > 0;
    return is_world && input->level.mesh_count > 1 && mesh->first == entry && !mesh->is_repeated &&
           wendi_same_file(mesh->path, mesh->path);
}

// Reads each file once, however often it is placed.
static wend_status read_meshes(wendi_bake_input* input, wend_error* error) {
    const wendi_level_file* level = &input->level;
    input->files = calloc(level->mesh_count + 1, sizeof *input->files);
    if (!input->files) return wendi_no_memory_to_read(input->path, error);
    for (size_t i = 0; i < level->mesh_count; i++) {
        const char* path = level->meshes[i].path;
        size_t first = level->meshes[i].first;
        wend_status status =
            first == i ? wendi_mesh_file_read(path, &input->files[i], error) : WEND_OK;
        if (status != WEND_OK)
            return wendi_is_mesh_path(input->path)
                       ? status
                       : wendi_bake_input_blame(input, "meshes", i, status, error);
        status = wendi_materials_check(level->meshes[i].materials, &input->files[first], 1, error);
        WENDI_TRY(wendi_bake_input_blame(input, "meshes", i, status, error));
        input->triangle_count += input->files[first].triangle_count;
        if (is_read_again(input, i)) wendi_mesh_file_shed(&input->files[i]);
    }
    wend_error cause = {0};
    wend_status status =
        wendi_materials_check(level->materials, input->files, level->mesh_count, &cause);
    if (status != WEND_OK)
        return WENDI_FAIL(error, status, "%s: materials: %s", input->path, cause.message);
    // The baker would refuse them too, but only once it held as many as it can.
    if (input->triangle_count <= WEND_MAX_TRIANGLES) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT,
                      "%s places %llu triangles and the limit is %d; bake its collision geometry "
                      "instead",
                      input->path, (unsigned long long)input->triangle_count, WEND_MAX_TRIANGLES);
}

static wend_status read_geometry(wendi_bake_input* input, wend_error* error) {
    if (wendi_is_mesh_path(input->path)) {
        WENDI_TRY(make_lone_mesh_level(input->path, &input->level, error));
    } else if (wendi_has_extension(input->path, ".json")) {
        WENDI_TRY(wendi_level_file_read(input->path, &input->level, error));
    } else {
        return read_voxel_map(input, error);
    }
    return read_meshes(input, error);
}

static bool has_mode(wendi_modes modes) {
    return modes.fly || modes.walk || modes.surface;
}

static wend_status settle_modes(wendi_bake_input* input, wend_error* error) {
    const wendi_level_file* level = &input->level;
    wendi_modes* modes = &input->settings.modes;
    bool has_shapes = level->mesh_count || level->box_count;
    if (!has_mode(*modes)) *modes = level->settings.modes;
    bool has_voxels = input->is_voxel_map || level->prefab_count;
    if (!has_mode(*modes)) {
        // Walkers would pass through prefabs, so they are baked for only if something is theirs
        // alone.
        bool has_walk_features = level->footprint.ring_count || level->link_count ||
                                 level->region_count || level->settings.graphs.has_any ||
                                 input->settings.graphs.has_any;
        *modes = (wendi_modes){.fly = has_shapes || has_voxels,
                               .walk = !has_voxels || has_walk_features};
        input->is_ground_optional = has_shapes && modes->walk && !has_walk_features;
    }
    if (input->settings.graphs.has_any && !modes->walk && !modes->surface)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--graph is for walkers; add --walk or --surface");
    if (input->is_voxel_map && (modes->walk || modes->surface))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "a voxel map is baked for fliers only; walkers need a mesh or a level file");
    if (level->prefab_count && (modes->walk || modes->surface) && !has_shapes &&
        !level->footprint.ring_count)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "%s: walkers need meshes, boxes or a footprint, and it has only prefabs",
                          input->path);
    if (modes->fly && !has_shapes && !has_voxels)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "%s: fliers need meshes or boxes, and it has only a footprint",
                          input->path);
    return WEND_OK;
}

wend_status wendi_input_file_read(wendi_bake_input* input, wend_error* error) {
    WENDI_TRY(read_geometry(input, error));
    const wendi_bake_settings* filed = &input->level.settings;
    wendi_bake_settings* settings = &input->settings;
    *settings = input->overrides->settings;
    WENDI_TRY(settle_modes(input, error));
    wendi_walk_settings_fill(&settings->walk, &filed->walk);
    if (settings->voxel_size == 0) settings->voxel_size = filed->voxel_size;
    if (!settings->radii.is_given) settings->radii = filed->radii;
    if (settings->scale == 0) settings->scale = filed->scale;
    if (settings->unit == 0) settings->unit = filed->unit;
    if (settings->tile_size == 0) settings->tile_size = filed->tile_size;
    if (settings->max_radius == 0) settings->max_radius = filed->max_radius;
    if (!settings->up_axis) settings->up_axis = filed->up_axis;
    WENDI_TRY(wendi_settle_up_axis(input, error));
    wendi_settle_unit(input);
    if (settings->scale == 0) settings->scale = 1;
    wendi_graph_requests_lift(&input->level.settings.graphs, settings->up_axis,
                              input->level.footprint.elevation);
    if (settings->voxel_size == 0 && !input->is_voxel_map)
        settings->voxel_size = input->overrides->usual_voxel_size;
    if (!input->is_voxel_map) return WEND_OK;
    if (settings->voxel_size != 0 && settings->voxel_size != (float)settings->scale)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--voxel does not resample a voxel map; --scale sets its voxels' size");
    if (wendi_corners_have_volume(&input->overrides->bounds))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--bounds is for meshes; a voxel map's header gives its bounds");
    return WEND_OK;
}

static void copy_bounds(const wendi_bake_input* input, double min[3], double max[3]) {
    bool is_overridden = wendi_corners_have_volume(&input->overrides->bounds);
    const wendi_corners* bounds = is_overridden ? &input->overrides->bounds : &input->level.bounds;
    double scale = is_overridden ? 1 : input->settings.scale;
    for (size_t i = 0; i < 3; i++) {
        min[i] = bounds->min[i] * scale;
        max[i] = bounds->max[i] * scale;
    }
}

static wend_status add_features(const wendi_bake_input* input, wend_baker* baker,
                                wend_error* error) {
    const wendi_level_file* level = &input->level;
    double scale = input->settings.scale;
    for (size_t i = 0; i < level->link_count; i++)
        WENDI_TRY(wendi_bake_input_blame(
            input, "links", i, wendi_filed_link_add(level->links[i], scale, baker, error), error));
    for (size_t i = 0; i < level->region_count; i++)
        WENDI_TRY(wendi_bake_input_blame(
            input, "regions", i, wendi_filed_region_add(level->regions[i], scale, baker, error),
            error));
    return WEND_OK;
}

static wend_status set_ground(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    const wendi_bake_settings* settings = &input->settings;
    wend_ground_def ground = wendi_walk_settings_def(&settings->walk, settings->modes.surface);
    copy_bounds(input, ground.bounds_min, ground.bounds_max);
    WENDI_TRY(wend_baker_set_ground(baker, &ground, error));
    WENDI_TRY(add_features(input, baker, error));
    WENDI_TRY(wendi_graph_requests_add(&input->level.settings.graphs, &settings->graphs,
                                       settings->scale, baker, error));
    if (input->level.footprint.ring_count == 0) return WEND_OK;
    return wendi_filed_footprint_add(&input->level.footprint, settings->scale, baker, error);
}

static wend_status set_flight(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    const wendi_bake_settings* settings = &input->settings;
    wend_flight_def flight = {.struct_size = sizeof flight,
                              .voxel_size = input->is_voxel_map ? 0 : settings->voxel_size,
                              .radii = settings->radii.items,
                              .radius_count = settings->radii.count};
    copy_bounds(input, flight.bounds_min, flight.bounds_max);
    return wend_baker_set_flight(baker, &flight, error);
}

static wend_status add_seeds(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    const wendi_seed_points* flagged = &input->overrides->seed_points;
    for (size_t i = 0; i < flagged->count; i++)
        WENDI_TRY(wend_baker_add_seed(baker, flagged->items[i], error));
    for (size_t i = 0; flagged->count == 0 && i < input->level.seed_point_count; i++) {
        double point[3];
        for (size_t axis = 0; axis < 3; axis++)
            point[axis] = input->level.seed_points[i][axis] * input->settings.scale;
        WENDI_TRY(wendi_bake_input_blame(input, "seed_points", i,
                                         wend_baker_add_seed(baker, point, error), error));
    }
    return WEND_OK;
}

static wend_status add_voxels(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    wend_grid_def grid = input->map.grid;
    grid.voxel_size = (float)input->settings.scale;
    WENDI_TRY(wend_baker_set_grid(baker, &grid, error));
    return wend_baker_add_voxels(baker, input->map.voxels, input->map.voxel_count, error);
}

// Arrays that grew mesh by mesh would take over twice the room as they moved.
static bool reserve_shapes(const wendi_bake_input* input, size_t mesh_count, wend_baker* baker) {
    const wendi_level_file* level = &input->level;
    uint64_t vertices = 8 * (uint64_t)level->box_count;
    uint64_t triangles = 12 * (uint64_t)level->box_count;
    for (size_t i = 0; i < mesh_count; i++) {
        const wendi_mesh_file* file = &input->files[level->meshes[i].first];
        triangles += file->triangle_count;
        for (uint32_t k = 0; k < file->instances.count; k++)
            vertices += file->instances.items[k].part->vertices.count;
    }
    return WENDI_RESERVE(&baker->input_pool, baker->soup.vertices, vertices) &&
           WENDI_RESERVE(&baker->input_pool, baker->soup.triangles, triangles) &&
           WENDI_RESERVE(&baker->input_pool, baker->soup.areas, triangles);
}

static wend_status add_mesh(const wendi_bake_input* input, size_t entry, wend_baker* baker,
                            wend_error* error) {
    const wendi_placed_file* mesh = &input->level.meshes[entry];
    double scale = input->settings.scale;
    wendi_transform scaling = wendi_transform_scaling(scale, scale, scale);
    wendi_transform placed = wendi_transform_then(mesh->transform.m, scaling.m);
    wendi_mesh_areas areas = {mesh->materials, input->level.materials, mesh->area};
    const wendi_mesh_file* held = &input->files[mesh->first];
    if (!held->is_shed) return wendi_mesh_file_add(held, placed.m, &areas, baker, error);
    wendi_mesh_file file;
    WENDI_TRY(wendi_mesh_file_read(mesh->path, &file, error));
    wend_status status = wendi_mesh_file_add(&file, placed.m, &areas, baker, error);
    wendi_mesh_file_free(&file);
    return status;
}

static wend_status add_entry(const wendi_bake_input* input, size_t entry, wend_baker* baker,
                             wend_error* error) {
    return wendi_bake_input_blame(input, "meshes", entry, add_mesh(input, entry, baker, error),
                                  error);
}

// A lone mesh would never be dropped.
uint32_t wendi_input_file_count_parts(const wendi_bake_input* input) {
    size_t count = input->level.mesh_count;
    return input->settings.tile_size > 0 && count > 1 ? (uint32_t)count : 0;
}

wend_status wendi_input_file_add_part(uint32_t part, wend_baker* baker, void* user,
                                      wend_error* error) {
    return add_entry(user, part, baker, error);
}

static wend_status add_shapes(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    const wendi_level_file* level = &input->level;
    size_t mesh_count = level->mesh_count - wendi_input_file_count_parts(input);
    if (!reserve_shapes(input, mesh_count, baker)) return wendi_no_room(error);
    double scale = input->settings.scale;
    wendi_transform scaling = wendi_transform_scaling(scale, scale, scale);
    for (size_t i = 0; i < mesh_count; i++) WENDI_TRY(add_entry(input, i, baker, error));
    for (size_t i = 0; i < level->box_count; i++) {
        wendi_transform placed = wendi_transform_then(level->boxes[i].transform.m, scaling.m);
        wend_box_def box = {
            .struct_size = sizeof box, .area = level->boxes[i].area, .transform = placed.m};
        memcpy(box.min, level->boxes[i].corners.min, sizeof box.min);
        memcpy(box.max, level->boxes[i].corners.max, sizeof box.max);
        WENDI_TRY(wendi_bake_input_blame(input, "boxes", i, wend_baker_add_box(baker, &box, error),
                                         error));
    }
    return WEND_OK;
}

wend_status wendi_input_file_add(const wendi_bake_input* input, wend_baker* baker,
                                 wend_error* error) {
    wendi_modes modes = input->settings.modes;
    if (modes.fly) WENDI_TRY(set_flight(input, baker, error));
    WENDI_TRY(add_seeds(input, baker, error));
    if (modes.walk || modes.surface) WENDI_TRY(set_ground(input, baker, error));
    return input->is_voxel_map ? add_voxels(input, baker, error) : add_shapes(input, baker, error);
}
