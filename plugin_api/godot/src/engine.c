#include "engine.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(godot_vector3) == sizeof(wend_vec3), "Godot must use single precision");

enum { MAX_CALL_ARGUMENTS = 4 };

engine_api godot;

void* allocate(size_t bytes) {
    return bytes <= INT_MAX ? godot.core->godot_alloc((int)bytes) : NULL;
}

void release(void* block) {
    if (block) godot.core->godot_free(block);
}

static void* allocate_for_wend(size_t bytes, void* user) {
    (void)user;
    return allocate(bytes);
}

static void release_for_wend(void* block, void* user) {
    (void)user;
    release(block);
}

bool connect_to_engine(const godot_gdnative_init_options* options) {
    const godot_gdnative_core_api_struct* core = options->api_struct;
    engine_api api = {.core = core, .core_1_1 = (const void*)core->next};
    bool is_godot_3 = core->version.major == 1;
    for (unsigned i = 0; is_godot_3 && i < core->num_extensions; i++) {
        if (core->extensions[i]->type != GDNATIVE_EXT_NATIVESCRIPT) continue;
        api.script = (const void*)core->extensions[i];
        api.script_1_1 = (const void*)core->extensions[i]->next;
    }
    if (!api.core_1_1 || !api.script_1_1) {
        options->report_loading_error(options->gd_native_library,
                                      "Wend needs GDNative 1.1 and NativeScript 1.1");
        return false;
    }
    api.call = core->godot_method_bind_get_method("Object", "call");
    api.get_global_transform =
        core->godot_method_bind_get_method("Spatial", "get_global_transform");
    api.set_global_transform =
        core->godot_method_bind_get_method("Spatial", "set_global_transform");
    api.host = (wend_host){.struct_size = sizeof api.host,
                           .allocator = {allocate_for_wend, release_for_wend, NULL}};
    api.is_editor = options->in_editor;
    godot = api;
    return true;
}

godot_variant from_nothing(void) {
    godot_variant result;
    godot.core->godot_variant_new_nil(&result);
    return result;
}

godot_variant from_bool(bool value) {
    godot_variant result;
    godot.core->godot_variant_new_bool(&result, value);
    return result;
}

godot_variant from_int(int64_t value) {
    godot_variant result;
    godot.core->godot_variant_new_int(&result, value);
    return result;
}

godot_variant from_real(double value) {
    godot_variant result;
    godot.core->godot_variant_new_real(&result, value);
    return result;
}

godot_variant from_text(const char* text) {
    godot_string string = godot.core->godot_string_chars_to_utf8(text);
    godot_variant result;
    godot.core->godot_variant_new_string(&result, &string);
    godot.core->godot_string_destroy(&string);
    return result;
}

godot_variant from_point(wend_vec3 point) {
    godot_variant result;
    godot.core->godot_variant_new_vector3(&result, (const godot_vector3*)&point);
    return result;
}

godot_variant from_box(wend_vec3 min, wend_vec3 max) {
    wend_vec3 box[2] = {min, {max.x - min.x, max.y - min.y, max.z - min.z}};
    godot_variant result;
    godot.core->godot_variant_new_aabb(&result, (const godot_aabb*)box);
    return result;
}

static godot_variant from_object(godot_object* object) {
    godot_variant result;
    godot.core->godot_variant_new_object(&result, object);
    return result;
}

godot_variant from_bytes(const void* bytes, size_t count) {
    godot_pool_byte_array array;
    godot.core->godot_pool_byte_array_new(&array);
    if (count > 0 && count <= INT_MAX) {
        godot.core->godot_pool_byte_array_resize(&array, (int)count);
        godot_pool_byte_array_write_access* access =
            godot.core->godot_pool_byte_array_write(&array);
        uint8_t* items = godot.core->godot_pool_byte_array_write_access_ptr(access);
        if (items) memcpy(items, bytes, count);
        godot.core->godot_pool_byte_array_write_access_destroy(access);
    }
    godot_variant result;
    godot.core->godot_variant_new_pool_byte_array(&result, &array);
    godot.core->godot_pool_byte_array_destroy(&array);
    return result;
}

godot_variant from_points(const wend_vec3* points, size_t count) {
    godot_pool_vector3_array array;
    godot.core->godot_pool_vector3_array_new(&array);
    if (count > 0 && count <= INT_MAX / sizeof *points) {
        godot.core->godot_pool_vector3_array_resize(&array, (int)count);
        godot_pool_vector3_array_write_access* access =
            godot.core->godot_pool_vector3_array_write(&array);
        godot_vector3* items = godot.core->godot_pool_vector3_array_write_access_ptr(access);
        if (items) memcpy(items, points, count * sizeof *points);
        godot.core->godot_pool_vector3_array_write_access_destroy(access);
    }
    godot_variant result;
    godot.core->godot_variant_new_pool_vector3_array(&result, &array);
    godot.core->godot_pool_vector3_array_destroy(&array);
    return result;
}

godot_variant copy_of(const godot_variant* value) {
    godot_variant result;
    godot.core->godot_variant_new_copy(&result, value);
    return result;
}

godot_variant empty_value(godot_variant_type type) {
    godot_variant result = from_nothing();
    if (type == GODOT_VARIANT_TYPE_NODE_PATH) {
        godot_node_path path = godot.core->godot_variant_as_node_path(&result);
        godot.core->godot_variant_new_node_path(&result, &path);
        godot.core->godot_node_path_destroy(&path);
    } else if (type == GODOT_VARIANT_TYPE_POOL_REAL_ARRAY) {
        godot_pool_real_array array;
        godot.core->godot_pool_real_array_new(&array);
        godot.core->godot_variant_new_pool_real_array(&result, &array);
        godot.core->godot_pool_real_array_destroy(&array);
    }
    godot_dictionary dictionary;
    switch (type) {
    case GODOT_VARIANT_TYPE_BOOL: return from_bool(false);
    case GODOT_VARIANT_TYPE_REAL: return from_real(0);
    case GODOT_VARIANT_TYPE_STRING: return from_text("");
    case GODOT_VARIANT_TYPE_AABB: return from_box((wend_vec3){0}, (wend_vec3){0});
    case GODOT_VARIANT_TYPE_POOL_BYTE_ARRAY: return from_bytes(NULL, 0);
    case GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY: return from_points(NULL, 0);
    case GODOT_VARIANT_TYPE_DICTIONARY:
        godot.core->godot_dictionary_new(&dictionary);
        return from_dictionary(&dictionary);
    default: return result;
    }
}

godot_variant_type type_of(const godot_variant* value) {
    return godot.core->godot_variant_get_type(value);
}

float as_real(const godot_variant* value) {
    return (float)godot.core->godot_variant_as_real(value);
}

wend_vec3 as_point(const godot_variant* value) {
    godot_vector3 vector = godot.core->godot_variant_as_vector3(value);
    wend_vec3 point;
    memcpy(&point, &vector, sizeof point);
    return point;
}

godot_object* as_object(const godot_variant* value) {
    godot_object* object = godot.core->godot_variant_as_object(value);
    return object && godot.core_1_1->godot_is_instance_valid(object) ? object : NULL;
}

void drop(godot_variant value) {
    godot.core->godot_variant_destroy(&value);
}

bool take_bool(godot_variant value) {
    bool result = godot.core->godot_variant_as_bool(&value);
    drop(value);
    return result;
}

int64_t take_int(godot_variant value) {
    int64_t result = godot.core->godot_variant_as_int(&value);
    drop(value);
    return result;
}

godot_array take_array(godot_variant value) {
    godot_array result = godot.core->godot_variant_as_array(&value);
    drop(value);
    return result;
}

void take_text(godot_variant value, char* text, size_t capacity) {
    godot_string string = godot.core->godot_variant_as_string(&value);
    godot_char_string bytes = godot.core->godot_string_utf8(&string);
    snprintf(text, capacity, "%s", godot.core->godot_char_string_get_data(&bytes));
    godot.core->godot_char_string_destroy(&bytes);
    godot.core->godot_string_destroy(&string);
    drop(value);
}

godot_object* take_object(godot_variant value) {
    godot_object* result = as_object(&value);
    drop(value);
    return result;
}

void set_entry(godot_dictionary* dictionary, const char* key, godot_variant value) {
    godot_variant name = from_text(key);
    godot.core->godot_dictionary_set(dictionary, &name, &value);
    drop(name);
    drop(value);
}

godot_variant from_dictionary(godot_dictionary* value) {
    godot_variant result;
    godot.core->godot_variant_new_dictionary(&result, value);
    godot.core->godot_dictionary_destroy(value);
    return result;
}

godot_variant create_reference(const char* class_name) {
    godot_class_constructor construct = godot.core->godot_get_class_constructor(class_name);
    return construct ? from_object(construct()) : from_nothing();
}

godot_variant call_method(godot_object* object, const char* method, godot_variant* arguments,
                          size_t count) {
    godot_variant name = from_text(method);
    const godot_variant* pointers[1 + MAX_CALL_ARGUMENTS] = {&name};
    int used = 1;
    for (size_t i = 0; i < count && i < MAX_CALL_ARGUMENTS; i++) pointers[used++] = &arguments[i];
    godot_variant result =
        object ? godot.core->godot_method_bind_call(godot.call, object, pointers, used, NULL)
               : from_nothing();
    drop(name);
    for (size_t i = 0; i < count; i++) drop(arguments[i]);
    return result;
}

bool is_class(godot_object* object, const char* class_name) {
    return take_bool(CALL(object, "is_class", from_text(class_name)));
}
