// The properties and methods of a class, as Godot sees them.
#include "instance.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "pose.h"

static const char* type_name(godot_variant_type type) {
    switch (type) {
    case GODOT_VARIANT_TYPE_BOOL: return "a bool";
    case GODOT_VARIANT_TYPE_INT: return "an int";
    case GODOT_VARIANT_TYPE_REAL: return "a finite number";
    case GODOT_VARIANT_TYPE_STRING: return "a String";
    case GODOT_VARIANT_TYPE_VECTOR3: return "a finite Vector3";
    case GODOT_VARIANT_TYPE_AABB: return "an AABB";
    case GODOT_VARIANT_TYPE_NODE_PATH: return "a NodePath";
    case GODOT_VARIANT_TYPE_POOL_BYTE_ARRAY: return "a PoolByteArray";
    case GODOT_VARIANT_TYPE_POOL_REAL_ARRAY: return "an array of finite numbers";
    case GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY: return "an array of finite Vector3s";
    default: return "an object";
    }
}

static bool is_single(const godot_variant* value, godot_variant_type type) {
    godot_variant_type given = type_of(value);
    switch (type) {
    case GODOT_VARIANT_TYPE_REAL:
        return (given == type || given == GODOT_VARIANT_TYPE_INT) && isfinite(as_real(value));
    case GODOT_VARIANT_TYPE_INT:
        return given == type ||
               (given == GODOT_VARIANT_TYPE_REAL && as_real(value) == floorf(as_real(value)));
    case GODOT_VARIANT_TYPE_VECTOR3: return given == type && is_finite_point(as_point(value));
    case GODOT_VARIANT_TYPE_NODE_PATH: return given == type || given == GODOT_VARIANT_TYPE_STRING;
    case GODOT_VARIANT_TYPE_OBJECT: return given == type || given == GODOT_VARIANT_TYPE_NIL;
    default: return given == type;
    }
}

static bool is_list(const godot_variant* value, godot_variant_type item_type) {
    if (type_of(value) < GODOT_VARIANT_TYPE_ARRAY) return false;
    godot_array items = godot.core->godot_variant_as_array(value);
    bool is_good = true;
    for (int i = 0; is_good && i < godot.core->godot_array_size(&items); i++)
        is_good = is_single(godot.core->godot_array_operator_index_const(&items, i), item_type);
    godot.core->godot_array_destroy(&items);
    return is_good;
}

static bool check_type(instance* self, const char* name, const godot_variant* value,
                       godot_variant_type type) {
    bool is_good = is_single(value, type);
    if (type == GODOT_VARIANT_TYPE_POOL_REAL_ARRAY)
        is_good = is_list(value, GODOT_VARIANT_TYPE_REAL);
    if (type == GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY)
        is_good = is_list(value, GODOT_VARIANT_TYPE_VECTOR3);
    if (is_good) return true;
    char text[80] = "that object";
    if (type_of(value) != GODOT_VARIANT_TYPE_OBJECT) take_text(copy_of(value), text, sizeof text);
    return fail(self, WEND_BAD_ARGUMENT, "%s must be %s, not %s", name, type_name(type), text);
}

static bool check_range(instance* self, const property_info* property, const godot_variant* value) {
    bool is_vector = property->type == GODOT_VARIANT_TYPE_VECTOR3;
    if (property->max == 0) return true;
    wend_vec3 point = is_vector ? as_point(value) : (wend_vec3){as_real(value), 0, 0};
    const float numbers[] = {point.x, point.y, point.z};
    for (int i = 0; i < (is_vector ? 3 : 1); i++) {
        if (numbers[i] >= (float)property->min && numbers[i] <= (float)property->max) continue;
        return fail(self, WEND_BAD_ARGUMENT, "%s must be from %.10g to %.10g, not %g",
                    property->name, property->min, property->max, (double)numbers[i]);
    }
    return true;
}

static bool holds_variant(const property_info* property) {
    return property->type > GODOT_VARIANT_TYPE_VECTOR3;
}

static godot_variant initial_value(const property_info* property) {
    float number = (float)property->initial;
    switch (property->type) {
    case GODOT_VARIANT_TYPE_BOOL: return from_bool(number != 0);
    case GODOT_VARIANT_TYPE_INT: return from_int((int64_t)property->initial);
    case GODOT_VARIANT_TYPE_REAL: return from_real((double)number);
    case GODOT_VARIANT_TYPE_VECTOR3: return from_point((wend_vec3){number, number, number});
    default: return empty_value(property->type);
    }
}

// A String or an Array becomes the property's own type, which the inspector needs.
static godot_variant converted(const godot_variant* value, godot_variant_type type) {
    godot_variant result;
    if (type == GODOT_VARIANT_TYPE_NODE_PATH) {
        godot_node_path path = godot.core->godot_variant_as_node_path(value);
        godot.core->godot_variant_new_node_path(&result, &path);
        godot.core->godot_node_path_destroy(&path);
    } else if (type == GODOT_VARIANT_TYPE_POOL_REAL_ARRAY) {
        godot_pool_real_array array = godot.core->godot_variant_as_pool_real_array(value);
        godot.core->godot_variant_new_pool_real_array(&result, &array);
        godot.core->godot_pool_real_array_destroy(&array);
    } else if (type == GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY) {
        godot_pool_vector3_array array = godot.core->godot_variant_as_pool_vector3_array(value);
        godot.core->godot_variant_new_pool_vector3_array(&result, &array);
        godot.core->godot_pool_vector3_array_destroy(&array);
    } else {
        result = copy_of(value);
    }
    return result;
}

static void store(instance* self, const property_info* property, const godot_variant* value) {
    void* field = (char*)self + property->offset;
    switch (property->type) {
    case GODOT_VARIANT_TYPE_NIL: break;
    case GODOT_VARIANT_TYPE_BOOL: *(bool*)field = take_bool(copy_of(value)); break;
    case GODOT_VARIANT_TYPE_INT: *(uint32_t*)field = (uint32_t)take_int(copy_of(value)); break;
    case GODOT_VARIANT_TYPE_REAL: *(float*)field = as_real(value); break;
    case GODOT_VARIANT_TYPE_VECTOR3: *(wend_vec3*)field = as_point(value); break;
    default: {
        godot_variant old = *(godot_variant*)field; // All zero is nil.
        *(godot_variant*)field = converted(value, property->type);
        drop(old);
    }
    }
}

static void set_property(godot_object* object, void* info, void* data, godot_variant* value) {
    (void)object;
    const property_info* property = info;
    instance* self = data;
    if (!self || property->type == GODOT_VARIANT_TYPE_NIL) return;
    self->action = property->name;
    if (!check_type(self, property->name, value, property->type)) return;
    if (!check_range(self, property, value)) return;
    if (property->accept && !property->accept(self, value)) return;
    store(self, property, value);
}

static godot_variant get_property(godot_object* object, void* info, void* data) {
    (void)object;
    const property_info* property = info;
    if (!data) return initial_value(property);
    const void* field = (const char*)data + property->offset;
    switch (property->type) {
    case GODOT_VARIANT_TYPE_NIL: return from_nothing();
    case GODOT_VARIANT_TYPE_BOOL: return from_bool(*(const bool*)field);
    case GODOT_VARIANT_TYPE_INT: return from_int(*(const uint32_t*)field);
    case GODOT_VARIANT_TYPE_REAL: return from_real((double)*(const float*)field);
    case GODOT_VARIANT_TYPE_VECTOR3: return from_point(*(const wend_vec3*)field);
    default: return copy_of(field);
    }
}

void create_properties(instance* self) {
    for (int list = 0; list < 2; list++) {
        for (const property_info* item = self->type->properties[list]; item && item->name; item++) {
            godot_variant value = initial_value(item);
            store(self, item, &value);
            drop(value);
        }
    }
}

void destroy_properties(instance* self) {
    for (int list = 0; list < 2; list++)
        for (const property_info* item = self->type->properties[list]; item && item->name; item++)
            if (holds_variant(item)) drop(*(godot_variant*)((char*)self + item->offset));
}

static int count_arguments(const method_info* method) {
    int count = 0;
    while (count < MAX_ARGUMENTS && method->arguments[count].name) count++;
    return count;
}

static bool check_arguments(instance* self, const method_info* method, int count,
                            godot_variant** arguments) {
    int wanted = count_arguments(method);
    if (count != wanted)
        return fail(self, WEND_BAD_ARGUMENT, "it takes %d arguments, not %d", wanted, count);
    for (int i = 0; i < count; i++)
        if (!check_type(self, method->arguments[i].name, arguments[i], method->arguments[i].type))
            return false;
    return true;
}

static godot_variant run_method(godot_object* object, void* info, void* data, int count,
                                godot_variant** arguments) {
    (void)object;
    const method_info* method = info;
    instance* self = data;
    godot_variant result = from_nothing();
    if (self) self->action = method->name;
    if (self && check_arguments(self, method, count, arguments))
        result = method->run(self, arguments);
    if (type_of(&result) != GODOT_VARIANT_TYPE_NIL) return result;
    return method->result == GODOT_VARIANT_TYPE_INT ? from_int(GODOT_ERR_INVALID_PARAMETER)
                                                    : empty_value(method->result);
}

static void register_property(void* library, const char* owner, const property_info* property) {
    char range[64];
    godot_property_attributes attributes = {.type = (godot_int)property->type,
                                            .hint = property->hint,
                                            .usage = property->usage ? property->usage
                                                                     : GODOT_PROPERTY_USAGE_DEFAULT,
                                            .default_value = initial_value(property)};
    const char* hint_text = property->hint_text ? property->hint_text : "";
    bool is_int = property->type == GODOT_VARIANT_TYPE_INT;
    if (!property->hint && (is_int || property->type == GODOT_VARIANT_TYPE_REAL)) {
        // The inspector shows a slider unless the range is open.
        snprintf(range, sizeof range, "%.10g,%.10g,%s", property->min, fmin(property->max, 100),
                 is_int ? "1" : "0.001");
        size_t used = strlen(range);
        if (property->max > 100) snprintf(range + used, sizeof range - used, ",or_greater");
        attributes.hint = GODOT_PROPERTY_HINT_RANGE;
        hint_text = range;
    }
    attributes.hint_string = godot.core->godot_string_chars_to_utf8(hint_text);
    godot.script->godot_nativescript_register_property(
        library, owner, property->name, &attributes,
        (godot_property_set_func){.set_func = set_property, .method_data = (void*)property},
        (godot_property_get_func){.get_func = get_property, .method_data = (void*)property});
    godot.core->godot_string_destroy(&attributes.hint_string);
    drop(attributes.default_value);
}

static void register_method(void* library, const char* owner, const method_info* method) {
    godot.script->godot_nativescript_register_method(
        library, owner, method->name, (godot_method_attributes){GODOT_METHOD_RPC_MODE_DISABLED},
        (godot_instance_method){.method = run_method, .method_data = (void*)method});
    godot_method_arg arguments[MAX_ARGUMENTS] = {0}; // A zeroed string is an empty one.
    int count = count_arguments(method);
    for (int i = 0; i < count; i++) {
        arguments[i].name = godot.core->godot_string_chars_to_utf8(method->arguments[i].name);
        arguments[i].type = method->arguments[i].type;
    }
    godot.script_1_1->godot_nativescript_set_method_argument_information(
        library, owner, method->name, count, arguments);
    for (int i = 0; i < count; i++) godot.core->godot_string_destroy(&arguments[i].name);
}

static void register_signal(void* library, const char* owner, const signal_info* info) {
    const char* argument_name = info->argument.name;
    godot_signal_argument argument = {
        .name = godot.core->godot_string_chars_to_utf8(argument_name ? argument_name : ""),
        .type = (godot_int)info->argument.type,
        .usage = GODOT_PROPERTY_USAGE_DEFAULT};
    godot_signal signal = {.name = godot.core->godot_string_chars_to_utf8(info->name),
                           .num_args = argument_name ? 1 : 0,
                           .args = &argument};
    godot.script->godot_nativescript_register_signal(library, owner, &signal);
    godot.core->godot_string_destroy(&signal.name);
    godot.core->godot_string_destroy(&argument.name);
}

void register_members(void* library, const class_info* type) {
    for (int list = 0; list < 2; list++) {
        for (const property_info* item = type->properties[list]; item && item->name; item++)
            register_property(library, type->name, item);
        for (const method_info* item = type->methods[list]; item && item->name; item++)
            register_method(library, type->name, item);
    }
    for (const signal_info* item = type->signals; item && item->name; item++)
        register_signal(library, type->name, item);
}
