#include "instance.h"

#include <stdarg.h>
#include <stdio.h>

typedef void print_fn(const char* message, const char* function, const char* file, int line);

instance* instance_of(godot_object* object, const class_info* type) {
    if (!object || godot.script_1_1->godot_nativescript_get_type_tag(object) != type) return NULL;
    return godot.script->godot_nativescript_get_userdata(object);
}

// Where Godot expects a source file, this names the node or the resource.
static void report(const instance* self, print_fn* print, const char* format, va_list values) {
    char message[1024], function[96], place[512] = "";
    vsnprintf(message, sizeof message, format, values);
    snprintf(function, sizeof function, "%s.%s", self->type->name, self->action);
    bool is_node = is_class(self->object, "Node");
    if (is_node ? take_bool(CALL(self->object, "is_inside_tree"))
                : is_class(self->object, "Resource"))
        take_text(CALL(self->object, "get_path"), place, sizeof place);
    print(message, function, place[0] ? place : self->type->name, 0);
}

bool report_failure(instance* self, bool is_once, wend_status status, const char* format, ...) {
    self->status = status;
    if (is_once && self->has_complained) return false;
    self->has_complained |= is_once;
    va_list values;
    va_start(values, format);
    report(self, godot.core->godot_print_error, format, values);
    va_end(values);
    return false;
}

void warn(const instance* self, const char* format, ...) {
    va_list values;
    va_start(values, format);
    report(self, godot.core->godot_print_warning, format, values);
    va_end(values);
}

void emit(const instance* self, const char* signal, godot_variant argument) {
    godot_variant arguments[] = {from_text("emit_signal"), from_text(signal), argument};
    size_t count = type_of(&argument) == GODOT_VARIANT_TYPE_NIL ? 2 : 3;
    drop(call_method(self->object, "call_deferred", arguments, count));
}
