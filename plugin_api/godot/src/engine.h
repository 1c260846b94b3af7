// Calls into Godot, and its values. A `take_` function reads a variant and destroys it.
#ifndef WEND_GODOT_ENGINE_H
#define WEND_GODOT_ENGINE_H

#include <gdnative_api_struct.gen.h>
#include <wend/host.h>

typedef struct engine_api {
    const godot_gdnative_core_api_struct* core;
    const godot_gdnative_core_1_1_api_struct* core_1_1;
    const godot_gdnative_ext_nativescript_api_struct* script;
    const godot_gdnative_ext_nativescript_1_1_api_struct* script_1_1;
    godot_method_bind* call;
    godot_method_bind* get_global_transform;
    godot_method_bind* set_global_transform;
    wend_host host; // Godot's heap, so that its memory monitor counts Wend.
    bool is_editor;
} engine_api;

extern engine_api godot;

// Fills in `godot`, or tells the engine that it is too old.
bool connect_to_engine(const godot_gdnative_init_options* options);

void* allocate(size_t bytes);
void release(void* block);

godot_variant from_nothing(void);
godot_variant from_bool(bool value);
godot_variant from_int(int64_t value);
godot_variant from_real(double value);
godot_variant from_text(const char* text);
godot_variant from_point(wend_vec3 point);
godot_variant from_box(wend_vec3 min, wend_vec3 max);
godot_variant from_bytes(const void* bytes, size_t count);
godot_variant from_points(const wend_vec3* points, size_t count);
godot_variant copy_of(const godot_variant* value);

// The value that GDScript gives a variable of this type.
godot_variant empty_value(godot_variant_type type);

godot_variant_type type_of(const godot_variant* value);
float as_real(const godot_variant* value);
wend_vec3 as_point(const godot_variant* value);

// NULL for anything but a living object.
godot_object* as_object(const godot_variant* value);

void drop(godot_variant value);
bool take_bool(godot_variant value);
int64_t take_int(godot_variant value);
godot_array take_array(godot_variant value);
void take_text(godot_variant value, char* text, size_t capacity);

// Only for nodes, singletons and resources that something else holds.
godot_object* take_object(godot_variant value);

// These destroy `value`.
void set_entry(godot_dictionary* dictionary, const char* key, godot_variant value);
godot_variant from_dictionary(godot_dictionary* value);

// A new reference-counted object, or nil if this build of Godot lacks the class.
godot_variant create_reference(const char* class_name);

// CALL(object, "method", arguments...) destroys its arguments.
#define CALL(object, ...) CALL_WITH_END(object, __VA_ARGS__, from_nothing())
#define CALL_WITH_END(object, method, ...)                                                         \
    call_method(object, method, (godot_variant[]){__VA_ARGS__},                                    \
                sizeof((godot_variant[]){__VA_ARGS__}) / sizeof(godot_variant) - 1)
godot_variant call_method(godot_object* object, const char* method, godot_variant* arguments,
                          size_t count);

bool is_class(godot_object* object, const char* class_name);

#endif
