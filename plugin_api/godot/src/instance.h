// Classes as tables, and what their instances share. Values are checked before a class sees them.
#ifndef WEND_GODOT_INSTANCE_H
#define WEND_GODOT_INSTANCE_H

#include "engine.h"

typedef struct class_info class_info;

// The start of every class's struct. A node in the tree is a member of its nearest ancestor of
// `class_info.group`: an agent of its squad, and that of its navigation.
typedef struct instance {
    const class_info* type;
    godot_object* object;
    const char* action; // The method or property that errors name.
    wend_status status; // Of the last query or step.
    bool has_complained;
    struct instance* group;
    struct instance *first_member, *last_member;
    struct instance *previous, *next;
} instance;

// The field at `offset` is a bool, uint32_t, float or wend_vec3 for those types, and otherwise a
// godot_variant. A property of type nil is a heading in the inspector.
typedef struct property_info {
    const char* name;
    size_t offset;
    double initial, min, max; // Of each number in it. A `max` of zero sets no range.
    const char* hint_text;
    godot_variant_type type;
    godot_property_hint hint;
    godot_property_usage_flags usage;                           // Zero to show and store it.
    bool (*accept)(instance* self, const godot_variant* value); // Reports why not.
} property_info;

#define PROPERTY(owner, field, kind, ...)                                                          \
    {                                                                                              \
        .name = #field, .type = GODOT_VARIANT_TYPE_##kind, .offset = offsetof(owner, field),       \
        __VA_ARGS__                                                                                \
    }
#define CHOICE(owner, field, last, names)                                                          \
    PROPERTY(owner, field, INT, .max = (last), .hint = GODOT_PROPERTY_HINT_ENUM,                   \
             .hint_text = (names))
#define HEADING(title, prefix)                                                                     \
    { .name = (title), .hint_text = (prefix), .usage = GODOT_PROPERTY_USAGE_GROUP }

// The largest length, speed or cost that a property takes.
#define LARGE 1e6

enum { MAX_ARGUMENTS = 3 };

typedef struct argument_info {
    const char* name;
    godot_variant_type type;
} argument_info;

#define ARGUMENT(name, kind)                                                                       \
    { #name, GODOT_VARIANT_TYPE_##kind }

// A method that fails may return nil. The caller then gets an empty `result`, or
// ERR_INVALID_PARAMETER for an int.
typedef struct method_info {
    const char* name;
    godot_variant (*run)(instance* self, godot_variant** arguments);
    godot_variant_type result;
    argument_info arguments[MAX_ARGUMENTS];
} method_info;

typedef struct signal_info {
    const char* name;
    argument_info argument;
} signal_info;

// Each list ends with a nameless entry, and each hook may be NULL.
struct class_info {
    const char* name;
    const char* base;
    size_t bytes;
    const property_info* properties[2]; // Its own, and those that it shares with another class.
    const method_info* methods[2];
    const signal_info* signals;
    const class_info* group;
    void (*created)(instance* self);
    void (*leaving)(instance* self); // Its group, which is still set.
    void (*destroyed)(instance* self);
};

extern const class_info level_class, navigation_class, blocker_class, region_class,
    debug_draw_class;
extern const class_info squad_class, flier_class, crowd_class, walker_class;

// NULL unless `object` is of that class.
instance* instance_of(godot_object* object, const class_info* type);

// Reports through Godot's error handlers, and sets `self->status`. Returns false.
bool report_failure(instance* self, bool is_once, wend_status status, const char* format, ...);
#define fail(self, ...) report_failure(self, false, __VA_ARGS__)

// The same for what would fail every frame: silent until `has_complained` is cleared, which
// the caller does once it works again.
#define fail_once(self, ...) report_failure(self, true, __VA_ARGS__)

void warn(const instance* self, const char* format, ...);

// Deferred, so that a handler may remove any node. `argument` is destroyed, and nil stands for
// none.
void emit(const instance* self, const char* signal, godot_variant argument);

void register_members(void* library, const class_info* type);
void create_properties(instance* self);
void destroy_properties(instance* self);

#endif
