#include "level.h"

void let_go(loaded_level* loaded) {
    if (!loaded || --loaded->holders > 0) return;
    wend_host_destroy(loaded->level);
    release(loaded);
}

// A resource that release 1 saved is converted at each load, until it is baked again.
static wend_status load_or_migrate(const void* blob, size_t bytes, wend_level** level,
                                   wend_error* error) {
    wend_status status = wend_host_load_level(&godot.host, blob, bytes, NULL, level, error);
    if (status != WEND_UNSUPPORTED_BLOB) return status;
    wend_baker_def def = {.struct_size = sizeof def, .allocator = godot.host.allocator};
    wend_baker* baker = NULL;
    status = wend_baker_create(&def, &baker, error);
    if (status == WEND_OK) status = wend_baker_migrate(baker, blob, bytes, &blob, &bytes, error);
    if (status == WEND_OK)
        status = wend_host_load_level(&godot.host, blob, bytes, NULL, level, error);
    wend_baker_destroy(baker);
    return status;
}

static bool load(level_resource* self, instance* reporter, const godot_variant* data) {
    godot_pool_byte_array bytes = godot.core->godot_variant_as_pool_byte_array(data);
    size_t count = (size_t)godot.core->godot_pool_byte_array_size(&bytes);
    loaded_level* loaded = count ? allocate(sizeof *loaded) : NULL;
    wend_error error = {WEND_OUT_OF_MEMORY, "out of memory"};
    wend_status status = count ? WEND_OUT_OF_MEMORY : WEND_OK;
    if (loaded) {
        *loaded = (loaded_level){.holders = 1,
                                 .info.struct_size = sizeof loaded->info,
                                 .world.struct_size = sizeof loaded->world};
        godot_pool_byte_array_read_access* access = godot.core->godot_pool_byte_array_read(&bytes);
        const uint8_t* blob = godot.core->godot_pool_byte_array_read_access_ptr(access);
        status = load_or_migrate(blob, count, &loaded->level, &error);
        godot.core->godot_pool_byte_array_read_access_destroy(access);
        if (status == WEND_OK) wend_level_get_info(loaded->level, &loaded->info);
        if (status == WEND_OK) wend_world_get_info(loaded->level, &loaded->world);
    }
    godot.core->godot_pool_byte_array_destroy(&bytes);
    if (status == WEND_OK && loaded && loaded->info.up_axis != 1) {
        error = (wend_error){WEND_BAD_INPUT, "it was baked with z up, and Godot has y up"};
        status = error.status;
    }
    if (status != WEND_OK) {
        let_go(loaded);
        return fail(reporter, status, "the level does not load: %s", error.message);
    }
    let_go(self->loaded);
    self->loaded = loaded;
    return true;
}

static bool accept_data(instance* self, const godot_variant* data) {
    if (!load((level_resource*)self, self, data)) return false;
    emit(self, "changed", from_nothing());
    return true;
}

bool replace_data(level_resource* self, instance* reporter, const godot_variant* data) {
    if (!load(self, reporter, data)) return false;
    drop(self->data);
    self->data = copy_of(data);
    emit(&self->base, "changed", from_nothing());
    return true;
}

static godot_variant bake(instance* self, godot_variant** arguments) {
    return from_int(bake_level((level_resource*)self, self, as_object(arguments[0])));
}

static godot_variant is_baked(instance* self, godot_variant** arguments) {
    (void)arguments;
    return from_bool(((level_resource*)self)->loaded);
}

// `mode` is one of File's.
static godot_error open_file(instance* self, godot_object* file, const godot_variant* path,
                             int mode) {
    godot_error result = (godot_error)take_int(CALL(file, "open", copy_of(path), from_int(mode)));
    if (result == GODOT_OK) return result;
    char name[512];
    take_text(copy_of(path), name, sizeof name);
    fail(self, WEND_IO_ERROR, "cannot open \"%s\": %s", name,
         result == GODOT_ERR_FILE_NOT_FOUND ? "no such file or folder" : "access failed");
    return result;
}

static godot_variant load_blob(instance* self, godot_variant** arguments) {
    godot_variant holder = create_reference("_File");
    godot_object* file = as_object(&holder);
    godot_error result = open_file(self, file, arguments[0], 1);
    if (result == GODOT_OK) {
        int64_t count = take_int(CALL(file, "get_len"));
        bool is_loaded = false;
        if (count <= 0 || count > INT32_MAX / 2) {
            fail(self, WEND_CORRUPT_BLOB, "the file is %s", count <= 0 ? "empty" : "over 1 GB");
        } else {
            godot_variant data = CALL(file, "get_buffer", from_int(count));
            is_loaded = replace_data((level_resource*)self, self, &data);
            drop(data);
        }
        if (!is_loaded) result = GODOT_ERR_FILE_CORRUPT;
    }
    drop(holder);
    return from_int(result);
}

static godot_variant save_blob(instance* self, godot_variant** arguments) {
    const level_resource* level = (level_resource*)self;
    if (!level->loaded) {
        fail(self, WEND_NOT_BAKED, "the level is not baked");
        return from_int(GODOT_ERR_UNCONFIGURED);
    }
    godot_variant holder = create_reference("_File");
    godot_object* file = as_object(&holder);
    godot_error result = open_file(self, file, arguments[0], 2);
    if (result == GODOT_OK) {
        drop(CALL(file, "store_buffer", copy_of(&level->data)));
        drop(CALL(file, "close"));
        // File reports no failed write, so read it back.
        bool is_open = take_int(CALL(file, "open", copy_of(arguments[0]), from_int(1))) == GODOT_OK;
        godot_variant saved =
            is_open ? CALL(file, "get_buffer", CALL(file, "get_len")) : from_nothing();
        if (!godot.core->godot_variant_hash_compare(&saved, &level->data)) {
            fail(self, WEND_IO_ERROR, "the file was not written in full");
            result = GODOT_ERR_FILE_CANT_WRITE;
        }
        drop(saved);
    }
    drop(holder);
    return from_int(result);
}

static godot_variant get_info(instance* self, godot_variant** arguments) {
    (void)arguments;
    const loaded_level* loaded = ((level_resource*)self)->loaded;
    if (!loaded) return from_nothing();
    const wend_level_info* info = &loaded->info;
    godot_dictionary facts;
    godot.core->godot_dictionary_new(&facts);
    set_entry(&facts, "bounds", from_box(info->bounds_min, info->bounds_max));
    set_entry(&facts, "resident_bytes", from_int((int64_t)info->resident_bytes));
    set_entry(&facts, "has_flight", from_bool(info->flier_size_count > 0));
    set_entry(&facts, "voxel_size", from_real((double)info->voxel_size));
    uint32_t largest = info->flier_size_count ? info->flier_size_count - 1 : 0;
    // A world does not list the radii that its bake named.
    float radius =
        loaded->world.tile_size > 0 ? info->max_flier_radius : info->flier_radii[largest];
    set_entry(&facts, "max_flier_radius", from_real((double)radius));
    set_entry(&facts, "has_ground", from_bool(info->floor_triangles > 0));
    set_entry(&facts, "floor_triangles", from_int(info->floor_triangles));
    set_entry(&facts, "layers", from_int(info->layers));
    set_entry(&facts, "tile_size", from_real((double)loaded->world.tile_size));
    return from_dictionary(&facts);
}

static void destroyed(instance* self) {
    let_go(((level_resource*)self)->loaded);
}

static const property_info properties[] = {
    PROPERTY(level_resource, data, POOL_BYTE_ARRAY, .usage = GODOT_PROPERTY_USAGE_NOEDITOR,
             .accept = accept_data),
    HEADING("Flight", "flight_"),
    PROPERTY(level_resource, flight_enabled, BOOL, .initial = true),
    PROPERTY(level_resource, flight_voxel_size, REAL, .max = LARGE),
    PROPERTY(level_resource, flight_radii, POOL_REAL_ARRAY, .max = 0),
    PROPERTY(level_resource, flight_bounds, AABB, .max = 0),
    PROPERTY(level_resource, flight_seeds, POOL_VECTOR3_ARRAY, .max = 0),
    HEADING("Ground", "ground_"),
    PROPERTY(level_resource, ground_enabled, BOOL, .initial = true),
    PROPERTY(level_resource, ground_agent_height, REAL, .initial = 1.8, .min = 0.001, .max = LARGE),
    PROPERTY(level_resource, ground_other_heights, POOL_REAL_ARRAY, .max = 0),
    PROPERTY(level_resource, ground_step_height, REAL, .max = LARGE),
    PROPERTY(level_resource, ground_max_slope, REAL, .initial = 45, .min = 1, .max = 89),
    PROPERTY(level_resource, ground_cell_size, REAL, .max = LARGE),
    {0}};

static const method_info methods[] = {
    {"bake", bake, GODOT_VARIANT_TYPE_INT, {ARGUMENT(root, OBJECT)}},
    {"is_baked", is_baked, GODOT_VARIANT_TYPE_BOOL, {{0}}},
    {"get_info", get_info, GODOT_VARIANT_TYPE_DICTIONARY, {{0}}},
    {"load_blob", load_blob, GODOT_VARIANT_TYPE_INT, {ARGUMENT(path, STRING)}},
    {"save_blob", save_blob, GODOT_VARIANT_TYPE_INT, {ARGUMENT(path, STRING)}},
    {0}};

const class_info level_class = {.name = "WendLevel",
                                .base = "Resource",
                                .bytes = sizeof(level_resource),
                                .properties = {properties},
                                .methods = {methods},
                                .destroyed = destroyed};
