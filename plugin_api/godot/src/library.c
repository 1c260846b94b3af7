// What the library exports: its classes, and the life of their instances.
#include <stdio.h>
#include <string.h>

#include "instance.h"

enum { NOTIFICATION_ENTER_TREE = 10, NOTIFICATION_EXIT_TREE = 11 };

static void leave_group(instance* self) {
    instance* group = self->group;
    if (!group) return;
    if (self->type->leaving) self->type->leaving(self);
    *(self->previous ? &self->previous->next : &group->first_member) = self->next;
    *(self->next ? &self->next->previous : &group->last_member) = self->previous;
    self->group = self->previous = self->next = NULL;
}

static void join_group(instance* self) {
    leave_group(self);
    self->action = "_enter_tree";
    self->has_complained = false;
    instance* group = NULL;
    for (godot_object* node = self->object; node && !group;) {
        node = take_object(CALL(node, "get_parent"));
        group = instance_of(node, self->type->group);
    }
    if (!group) {
        if (!godot.is_editor)
            fail(self, WEND_BAD_ARGUMENT, "it must be below a %s", self->type->group->name);
        return;
    }
    self->group = group;
    self->previous = group->last_member;
    *(self->previous ? &self->previous->next : &group->first_member) = self;
    group->last_member = self;
}

static godot_variant notify(godot_object* object, void* type, void* data, int count,
                            godot_variant** arguments) {
    (void)type;
    if (!data || count != 1) return from_nothing();
    int64_t what = godot.core->godot_variant_as_int(arguments[0]);
    if (what == NOTIFICATION_ENTER_TREE && take_bool(CALL(object, "is_inside_tree")))
        join_group(data);
    if (what == NOTIFICATION_EXIT_TREE) leave_group(data);
    return from_nothing();
}

static godot_variant get_configuration_warning(godot_object* object, void* type, void* data,
                                               int count, godot_variant** arguments) {
    (void)object, (void)type, (void)count, (void)arguments;
    const instance* self = data;
    char text[96] = "";
    if (self && !self->group)
        snprintf(text, sizeof text, "This node must be below a %s.", self->type->group->name);
    return from_text(text);
}

// Godot lets any script be put on any object, so the base class is checked here.
static void* create(godot_object* object, void* data) {
    const class_info* type = data;
    instance header = {.type = type, .object = object, .action = "new"};
    if (!is_class(object, type->base)) {
        fail(&header, WEND_BAD_ARGUMENT, "this script must be on a %s", type->base);
        return NULL;
    }
    instance* self = allocate(type->bytes);
    if (!self) return NULL;
    memset(self, 0, type->bytes);
    *self = header;
    create_properties(self);
    if (type->created) type->created(self);
    return self;
}

static void destroy(godot_object* object, void* type, void* data) {
    (void)object, (void)type;
    instance* self = data;
    if (!self) return;
    // A script can be taken off a node that stays in the tree.
    while (self->first_member) leave_group(self->first_member);
    leave_group(self);
    if (self->type->destroyed) self->type->destroyed(self);
    destroy_properties(self);
    release(self);
}

static void register_class(void* library, const class_info* type) {
    // As tool classes they have real instances in the editor, where they bake and draw.
    godot.script->godot_nativescript_register_tool_class(
        library, type->name, type->base,
        (godot_instance_create_func){.create_func = create, .method_data = (void*)type},
        (godot_instance_destroy_func){.destroy_func = destroy});
    godot.script_1_1->godot_nativescript_set_type_tag(library, type->name, type);
    register_members(library, type);
    if (!type->group) return;
    godot_method_attributes local = {GODOT_METHOD_RPC_MODE_DISABLED};
    godot.script->godot_nativescript_register_method(library, type->name, "_notification", local,
                                                     (godot_instance_method){.method = notify});
    godot.script->godot_nativescript_register_method(
        library, type->name, "_get_configuration_warning", local,
        (godot_instance_method){.method = get_configuration_warning});
}

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT void wend_gdnative_init(godot_gdnative_init_options* options) {
    connect_to_engine(options);
}

EXPORT void wend_gdnative_terminate(godot_gdnative_terminate_options* options) {
    (void)options;
}

EXPORT void wend_nativescript_init(void* library) {
    const class_info* const classes[] = {&level_class,  &navigation_class, &blocker_class,
                                         &region_class, &squad_class,      &flier_class,
                                         &crowd_class,  &walker_class,     &debug_draw_class};
    for (size_t i = 0; godot.core && i < sizeof classes / sizeof classes[0]; i++)
        register_class(library, classes[i]);
}
