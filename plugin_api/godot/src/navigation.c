#include "navigation.h"

static level_resource* level_of(const navigation* self) {
    return (level_resource*)instance_of(as_object(&self->level), &level_class);
}

static bool drop_contexts(instance* base, const godot_variant* value) {
    (void)value;
    navigation* self = (navigation*)base;
    wend_host_destroy(self->fly_context);
    wend_host_destroy(self->walk_context);
    self->fly_context = NULL;
    self->walk_context = NULL;
    return true;
}

static bool drop_level(instance* base, const godot_variant* value) {
    (void)value;
    navigation* self = (navigation*)base;
    for (instance* member = base->first_member; member; member = member->next) {
        member->type->leaving(member);
        member->has_complained = false;
    }
    wend_host_destroy(self->overlay);
    let_go(self->loaded);
    self->overlay = NULL;
    self->loaded = NULL;
    return true;
}

const char* prepare_navigation(navigation* self) {
    const level_resource* resource = level_of(self);
    loaded_level* loaded = resource ? resource->loaded : NULL;
    if (loaded != self->loaded) drop_level(&self->base, NULL);
    if (!resource) return "the WendNavigation has no level";
    if (!loaded) return "the WendNavigation's level is not baked";
    if (!take_bool(CALL(self->base.object, "is_inside_tree")))
        return "the WendNavigation is not in the scene tree";
    self->frame = global_pose(self->base.object);
    if (!is_rigid(&self->frame)) return "the WendNavigation must not be scaled";
    if (!self->loaded) {
        wend_overlay_def def = {.struct_size = sizeof def,
                                .max_obstacles = self->max_blockers,
                                .max_volumes = self->max_blockers,
                                .max_influences = self->max_regions};
        if (wend_host_create_overlay(&godot.host, loaded->level, &def, &self->overlay, NULL) !=
            WEND_OK)
            return "there is no memory for max_blockers and max_regions";
        self->loaded = loaded;
        loaded->holders++;
    }
    for (instance* member = self->base.first_member; member; member = member->next) {
        if (member->type == &blocker_class) update_blocker(member);
        if (member->type == &region_class) update_region(member);
    }
    return NULL;
}

void withdraw(const navigation* self, wend_handle* handle) {
    if (handle->generation) wend_overlay_remove(self->loaded->level, self->overlay, *handle, NULL);
    *handle = (wend_handle){0};
}

const char* check_flight(const navigation* self, float radius) {
    const wend_level_info* info = &self->loaded->info;
    if (info->flier_size_count == 0) return "the level was baked without flight_enabled";
    if (radius > info->max_flier_radius) return "the radius is too large for this level";
    return NULL;
}

const char* check_ground(const navigation* self) {
    return self->loaded->info.floor_triangles ? NULL : "the level was baked without ground_enabled";
}

godot_variant read_path(const navigation* self, path_fn* get, void* source, wend_status* status,
                        float* cost) {
    wend_vec3 few[128];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 128, .points = few};
    *status = get(source, &path);
    wend_vec3* many =
        *status == WEND_OUT_OF_POINTS ? allocate(path.point_count * sizeof *many) : NULL;
    if (many) {
        path.points = many;
        path.point_capacity = path.point_count;
        *status = get(source, &path);
    }
    godot_variant result = from_nothing();
    if (*status == WEND_OK || *status == WEND_PARTIAL) {
        for (uint32_t i = 0; i < path.point_count; i++)
            path.points[i] = point_out(&self->frame, path.points[i]);
        result = from_points(path.points, path.point_count);
        if (cost) *cost = path.cost;
    }
    release(many);
    return result;
}

godot_variant get_status(instance* self, godot_variant** arguments) {
    (void)arguments;
    return from_text(wend_status_name(self->status));
}

static bool accept_level(instance* self, const godot_variant* value) {
    if (type_of(value) == GODOT_VARIANT_TYPE_NIL || !as_object(value)) return true;
    return instance_of(as_object(value), &level_class) ||
           fail(self, WEND_BAD_ARGUMENT, "level must be a WendLevel");
}

static godot_variant bake(instance* self, godot_variant** arguments) {
    (void)arguments;
    level_resource* level = level_of((navigation*)self);
    if (!level) {
        fail(self, WEND_NOT_BAKED, "there is no level to bake; set level to a WendLevel");
        return from_int(GODOT_ERR_UNCONFIGURED);
    }
    godot_error result = bake_level(level, self, self->object);
    if (result == GODOT_OK) emit(self, "baked", from_nothing());
    return from_int(result);
}

static godot_variant ready(instance* self, godot_variant** arguments) {
    if (((navigation*)self)->bake_on_ready && !godot.is_editor) drop(bake(self, arguments));
    return from_nothing();
}

static godot_variant get_configuration_warning(instance* self, godot_variant** arguments) {
    (void)arguments;
    const level_resource* level = level_of((navigation*)self);
    if (!level) return from_text("Set Level to a WendLevel, or press Bake to make one.");
    bool is_ready = level->loaded || ((navigation*)self)->bake_on_ready;
    return from_text(is_ready ? ""
                              : "The level is not baked. Press Bake, or turn on Bake On Ready.");
}

static void destroyed(instance* self) {
    drop_contexts(self, NULL);
    drop_level(self, NULL);
}

static const property_info properties[] = {
    PROPERTY(navigation, level, OBJECT, .hint = GODOT_PROPERTY_HINT_RESOURCE_TYPE,
             .hint_text = "Resource", .accept = accept_level),
    PROPERTY(navigation, bake_on_ready, BOOL, .initial = false),
    PROPERTY(navigation, max_blockers, INT, .initial = 64, .min = 1, .max = 65536,
             .accept = drop_level),
    PROPERTY(navigation, max_regions, INT, .initial = 32, .min = 1, .max = 65536,
             .accept = drop_level),
    HEADING("Query", "query_"),
    PROPERTY(navigation, query_snap, REAL, .initial = 1, .max = LARGE),
    PROPERTY(navigation, query_clearance, REAL, .max = LARGE),
    PROPERTY(navigation, query_height, REAL, .max = LARGE),
    PROPERTY(navigation, query_margin, REAL, .max = LARGE),
    PROPERTY(navigation, query_min_altitude, REAL, .min = -LARGE, .max = LARGE),
    PROPERTY(navigation, query_max_altitude, REAL, .min = -LARGE, .max = LARGE),
    PROPERTY(navigation, query_above_ground, BOOL, .initial = false),
    PROPERTY(navigation, query_keep_in_area, INT, .max = WEND_MAX_AREAS - 1),
    PROPERTY(navigation, query_allow_partial, BOOL, .initial = false),
    PROPERTY(navigation, query_max_nodes, INT, .max = 1 << 24, .accept = drop_contexts),
    {0}};

static const method_info methods[] = {
    {"bake", bake, GODOT_VARIANT_TYPE_INT, {{0}}},
    {"get_status", get_status, GODOT_VARIANT_TYPE_STRING, {{0}}},
    {"_ready", ready, GODOT_VARIANT_TYPE_NIL, {{0}}},
    {"_get_configuration_warning", get_configuration_warning, GODOT_VARIANT_TYPE_STRING, {{0}}},
    {0}};

static const signal_info signals[] = {{"baked", {0}}, {0}};

const class_info navigation_class = {.name = "WendNavigation",
                                     .base = "Spatial",
                                     .bytes = sizeof(navigation),
                                     .properties = {properties},
                                     .methods = {methods, query_methods},
                                     .signals = signals,
                                     .destroyed = destroyed};
