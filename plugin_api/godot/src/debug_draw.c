// WendDebugDraw. It draws through the VisualServer, since child nodes would be duplicated with it.
#include "group.h"
#include "sketch.h"

enum { OVERLAY_KINDS = WEND_DRAW_VOLUMES | WEND_DRAW_OBSTACLES | WEND_DRAW_INFLUENCES };

// A mesh, and the server's instance of it. Both are nil while there is nothing to show.
typedef struct layer {
    godot_variant mesh, rid;
} layer;

typedef struct debug_draw {
    instance base;
    uint32_t kinds;
    float flier_radius;
    bool show_routes;

    godot_variant material;
    layer baked, live;
    bool is_current; // The baked layer is.
} debug_draw;

static godot_object* visual_server(void) {
    char name[] = "VisualServer";
    return godot.core->godot_global_get_singleton(name);
}

// Takes over `mesh`.
static void set_mesh(const debug_draw* self, layer* target, godot_variant mesh) {
    if (as_object(&target->mesh)) drop(CALL(visual_server(), "free_rid", target->rid));
    drop(target->mesh);
    *target = (layer){mesh, from_nothing()};
    if (!as_object(&mesh)) return;
    godot_object* world = take_object(CALL(self->base.object, "get_world"));
    target->rid = CALL(visual_server(), "instance_create2", CALL(as_object(&mesh), "get_rid"),
                       CALL(world, "get_scenario"));
    drop(CALL(visual_server(), "instance_geometry_set_cast_shadows_setting", copy_of(&target->rid),
              from_int(0)));
}

static void leaving(instance* base) {
    debug_draw* self = (debug_draw*)base;
    set_mesh(self, &self->baked, from_nothing());
    set_mesh(self, &self->live, from_nothing());
    self->is_current = false;
}

static void sketch_routes(sketch* shapes, const navigation* owner, const instance* squad_or_crowd) {
    for (instance* member = squad_or_crowd->first_member; member; member = member->next) {
        godot_array route = take_array(get_agent_route((agent*)member));
        wend_vec3 last = {0};
        for (int i = 0; i < godot.core->godot_array_size(&route); i++) {
            const godot_variant* item = godot.core->godot_array_operator_index_const(&route, i);
            wend_vec3 point = point_in(&owner->frame, as_point(item));
            if (i > 0) sketch_line(shapes, last, point, (colour){1, 0.9f, 0.3f, 1});
            last = point;
        }
        godot.core->godot_array_destroy(&route);
    }
}

static void sketch_kinds(debug_draw* self, sketch* shapes, const navigation* owner,
                         uint32_t kinds) {
    wend_draw_def def = {.struct_size = sizeof def,
                         .kinds = kinds,
                         .draw = sketch_shape,
                         .user = shapes,
                         .radius = self->flier_radius,
                         .overlay = owner->overlay};
    wend_status status = kinds ? wend_level_draw(owner->loaded->level, &def) : WEND_OK;
    if (status != WEND_OK)
        fail_once(&self->base, status, "cannot draw: %s",
                  status == WEND_BAD_RADIUS ? "flier_radius is too large for this level"
                                            : wend_status_name(status));
    if (shapes->is_full) warn(&self->base, "there is too much to draw, and some is left out");
}

static godot_variant make_material(void) {
    godot_variant material = create_reference("SpatialMaterial");
    const char* const flags[] = {"flags_unshaded", "flags_transparent",
                                 "vertex_color_use_as_albedo", "vertex_color_is_srgb"};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++)
        drop(CALL(as_object(&material), "set", from_text(flags[i]), from_bool(true)));
    return material;
}

static godot_variant process(instance* base, godot_variant** arguments) {
    (void)arguments;
    debug_draw* self = (debug_draw*)base;
    navigation* owner = (navigation*)base->group;
    if (!owner || !take_bool(CALL(base->object, "is_visible_in_tree")) ||
        prepare_navigation(owner)) {
        leaving(base);
        return from_nothing();
    }
    if (!as_object(&self->material)) self->material = make_material();
    sketch shapes = {0};
    if (!self->is_current) {
        sketch_kinds(self, &shapes, owner, self->kinds & ~(uint32_t)OVERLAY_KINDS);
        set_mesh(self, &self->baked, take_mesh(&shapes, &self->material));
        self->is_current = true;
        shapes.is_full = false;
    }
    sketch_kinds(self, &shapes, owner, self->kinds & OVERLAY_KINDS);
    for (instance* member = owner->base.first_member; member; member = member->next)
        if (self->show_routes) sketch_routes(&shapes, owner, member);
    set_mesh(self, &self->live, take_mesh(&shapes, &self->material));
    const layer* layers[] = {&self->baked, &self->live};
    for (int i = 0; i < 2; i++)
        if (as_object(&layers[i]->mesh))
            drop(CALL(visual_server(), "instance_set_transform", copy_of(&layers[i]->rid),
                      from_pose(&owner->frame)));
    return from_nothing();
}

static godot_variant get_level_mesh(instance* self, godot_variant** arguments) {
    (void)arguments;
    return copy_of(&((debug_draw*)self)->baked.mesh);
}

static godot_variant get_live_mesh(instance* self, godot_variant** arguments) {
    (void)arguments;
    return copy_of(&((debug_draw*)self)->live.mesh);
}

static bool outdate(instance* self, const godot_variant* value) {
    (void)value;
    ((debug_draw*)self)->is_current = false;
    self->has_complained = false;
    return true;
}

static void destroyed(instance* self) {
    drop(((debug_draw*)self)->material);
}

static const property_info properties[] = {
    PROPERTY(debug_draw, kinds, INT, .initial = WEND_DRAW_FLOORS | WEND_DRAW_WALLS | OVERLAY_KINDS,
             .max = INT32_MAX, .hint = GODOT_PROPERTY_HINT_FLAGS,
             .hint_text = "Blocked,Octree,Clusters,Portals,Floors,Walls,Connections,Axis,Disks,"
                          "Links,Regions,Volumes,Obstacles,Graphs,Rooms,Quadrants,Cells,Influences,"
                          "Tiles,Gates",
             .accept = outdate),
    PROPERTY(debug_draw, flier_radius, REAL, .max = LARGE, .accept = outdate),
    PROPERTY(debug_draw, show_routes, BOOL, .initial = true),
    {0}};

static const method_info methods[] = {
    {"get_level_mesh", get_level_mesh, GODOT_VARIANT_TYPE_NIL, {{0}}},
    {"get_live_mesh", get_live_mesh, GODOT_VARIANT_TYPE_NIL, {{0}}},
    {"_process", process, GODOT_VARIANT_TYPE_NIL, {ARGUMENT(delta, REAL)}},
    {0}};

const class_info debug_draw_class = {.name = "WendDebugDraw",
                                     .base = "Spatial",
                                     .bytes = sizeof(debug_draw),
                                     .properties = {properties},
                                     .methods = {methods},
                                     .group = &navigation_class,
                                     .leaving = leaving,
                                     .destroyed = destroyed};
