// A prefab's source may be a level file with prefabs of its own, so these functions recurse, at
// most MOST_NESTING deep.
#include "bake/import/bake_input.h"

#include "bake/baker/input.h"
#include "bake/import/common/encoding.h"
#include "bake/import/common/path.h"
#include "platform/os/file.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NESTING = 8, MOST_FILES = 16384 };

// Levels share these. If each read its own, the work would multiply with every step of nesting.
typedef struct wendi_prefab_file {
    struct wendi_prefab_file* older;
    char* plain_path;
    wendi_file blob; // For a source, empty until it is baked.
    wendi_bake_overrides overrides;
    wendi_bake_input source;
} prefab_file;

static wend_status too_many_files(wend_error* error) {
    return WENDI_FAIL(error, WEND_BAD_INPUT, "a level has at most %d different prefabs",
                      MOST_FILES);
}

// `below` is how deep sources are known to be nested within the one at `path`.
static wend_status check_nesting(const wendi_bake_input* input, const char* path, uint32_t below,
                                 wend_error* error) {
    uint32_t depth = below;
    for (; input; input = input->overrides->user, depth++)
        if (wendi_same_file(input->path, path))
            return WENDI_FAIL(error, WEND_BAD_INPUT, "%s is a prefab of itself", path);
    if (depth <= MOST_NESTING) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "prefabs are nested more than %d deep", MOST_NESTING);
}

// A source is baked anew for each voxel size.
static int compare_files(const void* first, const void* second) {
    const prefab_file *a = first, *b = second;
    float size = a->overrides.usual_voxel_size, other = b->overrides.usual_voxel_size;
    return size == other ? strcmp(a->plain_path, b->plain_path) : (size > other) - (size < other);
}

// Finds the file in the store, or else adds an empty one.
static wend_status find_file(wendi_bake_input* input, const char* path, prefab_file** found,
                             wend_error* error) {
    wendi_bake_input* outermost = input;
    while (outermost->overrides->user) outermost = outermost->overrides->user;
    wendi_prefab_store* store = &outermost->store;
    bool has_own_voxels = !wendi_is_bake_input_path(path) || wendi_has_extension(path, ".3dmap");
    double voxel_size = has_own_voxels ? 0 : input->settings.voxel_size / input->settings.scale;
    prefab_file* file = malloc(sizeof *file);
    if (!file) return wendi_no_memory_to_read(path, error);
    *file = (prefab_file){.older = store->newest,
                          .plain_path = wendi_path_plain(path),
                          .overrides = {.settings = {.modes.fly = true, .radii.is_given = true},
                                        .user = input,
                                        .usual_voxel_size = (float)voxel_size}};
    prefab_file** stored = file->plain_path ? tsearch(file, &store->tree, compare_files) : NULL;
    *found = stored ? *stored : NULL;
    if (*found != file) {
        free(file->plain_path);
        free(file);
        return stored ? WEND_OK : wendi_no_memory_to_read(path, error);
    }
    store->newest = file;
    return ++store->count <= MOST_FILES ? WEND_OK : too_many_files(error);
}

static wend_status read_file(wendi_bake_input* input, size_t entry, wend_error* error) {
    const char* path = input->level.prefabs[entry].path;
    WENDI_TRY(find_file(input, path, &input->prefab_files[entry], error));
    prefab_file* file = input->prefab_files[entry];
    if (!wendi_is_bake_input_path(path))
        return file->blob.bytes ? WEND_OK : wendi_file_read(path, &file->blob, error);
    WENDI_TRY(check_nesting(input, path, file->source.prefab_depth, error));
    if (!file->source.path)
        WENDI_TRY(wendi_bake_input_read(path, &file->overrides, &file->source, error));
    if (input->prefab_depth <= file->source.prefab_depth)
        input->prefab_depth = file->source.prefab_depth + 1;
    return WEND_OK;
}

static wend_status read_prefabs(wendi_bake_input* input, wend_error* error) {
    const wendi_level_file* level = &input->level;
    for (size_t i = 0; i < level->prefab_count; i++)
        if (level->prefabs[i].first == i && ++input->prefab_name_count > MOST_FILES)
            return wendi_bake_input_blame(input, "prefabs", i, too_many_files(error), error);
    input->prefab_files = calloc(level->prefab_count + 1, sizeof(prefab_file*));
    if (!input->prefab_files) return wendi_no_memory_to_read(input->path, error);
    for (size_t i = 0; i < level->prefab_count; i++)
        if (level->prefabs[i].first == i)
            WENDI_TRY(
                wendi_bake_input_blame(input, "prefabs", i, read_file(input, i, error), error));
    return WEND_OK;
}

wend_status wendi_bake_input_read(const char* path, const wendi_bake_overrides* overrides,
                                  wendi_bake_input* input, wend_error* error) {
    *input = (wendi_bake_input){.path = path, .overrides = overrides};
    wend_status status = wendi_input_file_read(input, error);
    if (status == WEND_OK) status = read_prefabs(input, error);
    if (status != WEND_OK) wendi_bake_input_free(input);
    return status;
}

bool wendi_bake_input_uses(const wendi_bake_input* input, const char* path) {
    for (size_t i = 0; i < input->level.mesh_count; i++) {
        if (wendi_same_file(path, input->level.meshes[i].path)) return true;
        for (size_t side = 0; side < input->files[i].side_paths.count; side++)
            if (wendi_same_file(path, input->files[i].side_paths.items[side])) return true;
    }
    for (const prefab_file* file = input->store.newest; file; file = file->older)
        if (wendi_same_file(path, file->plain_path) || wendi_bake_input_uses(&file->source, path))
            return true;
    return false;
}

static wend_status blame_file(const char* path, wend_status status, wend_error* error) {
    if (status == WEND_OK || !error) return status;
    return WENDI_FAIL(error, status, "%s: %s", path, error->message);
}

static wend_status bake_source(prefab_file* file, wend_baker* own, wend_error* error) {
    own->flight.is_shape_only = true;
    file->source.settings.tile_size = 0;                        // A prefab is one piece.
    WENDI_TRY(wendi_bake_input_add(&file->source, own, error)); // It names the file itself.
    const void* blob = NULL;
    size_t bytes = 0;
    WENDI_TRY(blame_file(file->source.path, wend_baker_bake(own, &blob, &bytes, error), error));
    file->blob = (wendi_file){malloc(bytes), bytes};
    if (!file->blob.bytes) return wendi_no_memory_to_read(file->source.path, error);
    memcpy(file->blob.bytes, blob, bytes);
    return WEND_OK;
}

static wend_status add_file(prefab_file* file, const char* path, wend_baker* baker, uint32_t* id,
                            wend_error* error) {
    const wendi_file* blob = &file->blob;
    if (!blob->bytes) {
        wend_baker* own = NULL;
        wend_baker_def same = baker->def;
        same.struct_size = sizeof same;
        WENDI_TRY(wend_baker_create(&same, &own, error));
        wend_status status = bake_source(file, own, error);
        wend_baker_destroy(own);
        WENDI_TRY(status);
    }
    wend_prefab_def def = {
        .struct_size = sizeof def, .blob = blob->bytes, .blob_bytes = blob->size};
    return blame_file(path, wend_baker_add_prefab(baker, &def, id, error), error);
}

static wend_status place_all(const wendi_bake_input* input, wend_baker* baker, uint32_t* ids,
                             wend_error* error) {
    double scale = input->settings.scale;
    wendi_transform scaling = wendi_transform_scaling(scale, scale, scale);
    for (size_t i = 0; i < input->level.prefab_count; i++) {
        const wendi_placed_file* prefab = &input->level.prefabs[i];
        uint32_t* id = &ids[prefab->first];
        wend_status status =
            *id ? WEND_OK : add_file(input->prefab_files[i], prefab->path, baker, id, error);
        wendi_transform placed = wendi_transform_then(prefab->transform.m, scaling.m);
        wend_placement_def def = {.struct_size = sizeof def,
                                  .prefab = *id,
                                  .transform = placed.m,
                                  .flags = prefab->is_clipped ? WEND_PLACEMENT_CLIP : 0};
        if (status == WEND_OK) status = wend_baker_place_prefab(baker, &def, error);
        WENDI_TRY(wendi_bake_input_blame(input, "prefabs", i, status, error));
    }
    return WEND_OK;
}

static wend_status set_world(const wendi_bake_input* input, wend_baker* baker, wend_error* error) {
    const wendi_level_file* level = &input->level;
    wend_detail_def* details = calloc(level->detail_count + 1, sizeof *details);
    if (!details) return wendi_no_memory_to_read(input->path, error);
    for (size_t i = 0; i < level->detail_count; i++) {
        details[i].voxel_size = level->details[i].voxel_size;
        for (size_t axis = 0; axis < 3; axis++) {
            details[i].min[axis] = level->details[i].corners.min[axis] * input->settings.scale;
            details[i].max[axis] = level->details[i].corners.max[axis] * input->settings.scale;
        }
    }
    wend_world_def world = {.struct_size = sizeof world,
                            .detail_count = (uint32_t)level->detail_count,
                            .tile_size = input->settings.tile_size,
                            .max_radius = input->settings.max_radius,
                            .details = details,
                            .part_count = wendi_input_file_count_parts(input),
                            .add_part = wendi_input_file_add_part,
                            .part_user = (void*)input};
    wend_status status = wend_baker_set_world(baker, &world, error);
    free(details);
    return status;
}

wend_status wendi_bake_input_add(const wendi_bake_input* input, wend_baker* baker,
                                 wend_error* error) {
    WENDI_TRY(wendi_input_file_add(input, baker, error));
    if (input->settings.tile_size > 0) WENDI_TRY(set_world(input, baker, error));
    if (!input->settings.modes.fly) return WEND_OK;
    uint32_t* ids = calloc(input->level.prefab_count + 1, sizeof *ids);
    if (!ids) return wendi_no_memory_to_read(input->path, error);
    wend_status status = place_all(input, baker, ids, error);
    free(ids);
    return status;
}

void wendi_bake_input_free(wendi_bake_input* input) {
    for (size_t i = 0; input->files && i < input->level.mesh_count; i++)
        wendi_mesh_file_free(&input->files[i]);
    while (input->store.newest) {
        prefab_file* file = input->store.newest;
        input->store.newest = file->older;
        tdelete(file, &input->store.tree, compare_files);
        free(file->plain_path);
        free(file->blob.bytes);
        wendi_bake_input_free(&file->source);
        free(file);
    }
    free(input->prefab_files);
    free(input->files);
    wendi_level_file_free(&input->level);
    wendi_voxel_map_free(&input->map);
    *input = (wendi_bake_input){0};
}
