#include "bake/import/common/json.h"

#include "bake/import/common/encoding.h"
#include "bake/import/common/suggestion.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTE_LENGTH = 60 };

// Whether the token that ends at `end` is the digits after a comma, as in 0,5.
static bool follows_decimal_comma(const wendi_file* text, size_t end) {
    size_t at = end < text->size ? end : text->size;
    while (at > 0 && isdigit((uint8_t)text->bytes[at - 1])) at--;
    return at < end && at >= 2 && text->bytes[at - 1] == ',' &&
           isdigit((uint8_t)text->bytes[at - 2]);
}

static const char* syntax_hint(const json_error_t* fault, const wendi_file* text) {
    _Static_assert(JSON_PARSER_MAX_DEPTH == 2048, "the hint and docs/guide/input-files.md give it");
    if (json_error_code(fault) == json_error_stack_overflow)
        return "; JSON may be nested 2048 deep";
    // The position may stop just short of the last token's end.
    bool is_in_last_token =
        (size_t)fault->position + 1 >= text->size && !strchr("}\r\n", text->bytes[text->size - 1]);
    if (json_error_code(fault) == json_error_premature_end_of_input || is_in_last_token)
        return "; the file is cut short, or a bracket is missing";
    if (json_error_code(fault) == json_error_invalid_utf8) return "; save the file as UTF-8";
    if (strstr(fault->text, "near '/'")) return "; JSON has no comments";
    if (follows_decimal_comma(text, (size_t)fault->position))
        return "; write numbers with a decimal point";
    if (strstr(fault->text, "near '\xE2\x80") || strstr(fault->text, "near '''"))
        return "; JSON takes only straight double quotes";
    if (strstr(fault->text, "near '\xC2\xA0")) return "; that is a no-break space";
    if (strstr(fault->text, "invalid escape")) return "; write paths with / or \\\\";
    if (strstr(fault->text, "near ']'") || strstr(fault->text, "near '}'"))
        return "; look for a comma too many or a bracket too few";
    return "";
}

wend_status wendi_json_parse(const char* path, wendi_file text, size_t flags, wendi_json* root,
                             wend_error* error) {
    *root = (wendi_json){.path = path};
    text = wendi_trimmed(text);
    if (text.size == 0) return WENDI_FAIL(error, WEND_BAD_INPUT, "%s: the file is empty", path);
    json_error_t fault;
    errno = 0;
    root->value = json_loadb(text.bytes, text.size, flags, &fault);
    if (root->value) return WEND_OK;
    // Jansson reports no cause for that, or a wrong one.
    if (errno == ENOMEM) return wendi_no_memory_to_read(path, error);
    return WENDI_FAIL(error, WEND_BAD_INPUT, "%s:%d:%d: %s%s", path, fault.line, fault.column,
                      fault.text, syntax_hint(&fault, &text));
}

wendi_json wendi_json_member(const wendi_json* object, const char* key) {
    return (wendi_json){json_object_get(object->value, key), object->path, object, key, 0};
}

wendi_json wendi_json_item(const wendi_json* list, size_t index) {
    return (wendi_json){json_array_get(list->value, index), list->path, list, NULL, index};
}

const char* wendi_json_text(const wendi_json* object, const char* key) {
    const char* text = json_string_value(json_object_get(object->value, key));
    return text ? text : "";
}

wend_status wendi_json_blame(const wendi_json* node, wend_status status, wend_error* error) {
    if (!error) return status;
    wend_error text = *error;
    const char* separator = ": ";
    for (; node->parent; node = node->parent) {
        if (node->key) {
            wendi_describe(error, status, "%s%s%s", node->key, separator, text.message);
        } else {
            wendi_describe(error, status, "[%zu]%s%s", node->index, separator, text.message);
        }
        separator = node->key ? "." : "";
        text = *error;
    }
    return WENDI_FAIL(error, status, "%s: %s", node->path, text.message);
}

// As JSON in ASCII, which is safe to show on a terminal.
static void quote(const json_t* value, char letters[QUOTE_LENGTH + sizeof "..."]) {
    char* whole = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    snprintf(letters, QUOTE_LENGTH + sizeof "...", "%.*s%s", QUOTE_LENGTH, whole ? whole : "",
             whole && strlen(whole) > QUOTE_LENGTH ? "..." : "");
    free(whole);
}

wend_status wendi_json_unexpected(const wendi_json* node, const char* wanted, wend_error* error) {
    if (!node->value) return WENDI_JSON_FAIL(node, error, "missing; it takes %s", wanted);
    char found[QUOTE_LENGTH + sizeof "..."];
    quote(node->value, found);
    return WENDI_JSON_FAIL(node, error, "expected %s, found %s", wanted, found);
}

static wend_status check_key(const wendi_json* object, const char* key, const char* const* keys,
                             wend_error* error) {
    wendi_suggestion suggestion = {.typed = key};
    char known[sizeof(wend_error)] = "";
    for (size_t i = 0; keys[i]; i++) {
        if (strcmp(keys[i], key) == 0) return WEND_OK;
        wendi_suggestion_consider(&suggestion, keys[i]);
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "", keys[i]);
    }
    char typed[QUOTE_LENGTH + sizeof "..."];
    json_t* string = json_string(key);
    quote(string, typed);
    json_decref(string);
    if (!suggestion.nearest)
        return WENDI_JSON_FAIL(object, error, "unknown key %s; the keys here are %s", typed, known);
    return WENDI_JSON_FAIL(object, error, "unknown key %s; did you mean \"%s\"?", typed,
                           suggestion.nearest);
}

wend_status wendi_json_expect_object(const wendi_json* node, const char* const* keys,
                                     wend_error* error) {
    json_t* object = node->value;
    if (!json_is_object(object)) return wendi_json_unexpected(node, "an object, {...}", error);
    for (void* at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        WENDI_TRY(check_key(node, json_object_iter_key(at), keys, error));
    return WEND_OK;
}

wend_status wendi_json_numbers(const wendi_json* node, size_t count, const char* wanted,
                               double* numbers, wend_error* error) {
    if (json_array_size(node->value) != count) return wendi_json_unexpected(node, wanted, error);
    for (size_t i = 0; i < count; i++) {
        wendi_json item = wendi_json_item(node, i);
        if (!json_is_number(item.value)) return wendi_json_unexpected(&item, "a number", error);
        numbers[i] = json_number_value(item.value);
    }
    return WEND_OK;
}

wend_status wendi_json_positive(const wendi_json* node, double* number, wend_error* error) {
    *number = json_number_value(node->value);
    if (*number >= FLT_MIN && *number <= FLT_MAX) return WEND_OK;
    return wendi_json_unexpected(node, "a number above 0", error);
}

wend_status wendi_json_length(const wendi_json* node, float* length, wend_error* error) {
    double number = json_number_value(node->value);
    if (!json_is_number(node->value) || number < 0 || number > FLT_MAX)
        return wendi_json_unexpected(node, "a number of 0 or more", error);
    *length = (float)number;
    return WEND_OK;
}

wend_status wendi_json_whole(const wendi_json* node, uint32_t least, uint32_t most, uint32_t* whole,
                             wend_error* error) {
    double number = json_number_value(node->value);
    if (json_is_number(node->value) && number == floor(number) && number >= least &&
        number <= most) {
        *whole = (uint32_t)number;
        return WEND_OK;
    }
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %u to %u", least, most);
    return wendi_json_unexpected(node, wanted, error);
}

wend_status wendi_json_size_key(const wendi_json* object, const char* key, float* size,
                                wend_error* error) {
    wendi_json node = wendi_json_member(object, key);
    double number = *size;
    if (node.value) WENDI_TRY(wendi_json_positive(&node, &number, error));
    *size = (float)number;
    return WEND_OK;
}

wend_status wendi_json_whole_key(const wendi_json* object, const char* key, uint32_t least,
                                 uint32_t most, uint32_t* whole, wend_error* error) {
    wendi_json node = wendi_json_member(object, key);
    return node.value ? wendi_json_whole(&node, least, most, whole, error) : WEND_OK;
}

wend_status wendi_json_switch(const wendi_json* object, const char* key, bool* is_on,
                              wend_error* error) {
    wendi_json node = wendi_json_member(object, key);
    if (!node.value) return WEND_OK;
    if (!json_is_boolean(node.value)) return wendi_json_unexpected(&node, "true or false", error);
    *is_on = json_is_true(node.value);
    return WEND_OK;
}

wend_status wendi_json_list(const wendi_json* list, wendi_json_item_fn* read, size_t item_bytes,
                            void* items, size_t* count, wend_error* error) {
    if (!list->value) return WEND_OK;
    if (!json_is_array(list->value)) return wendi_json_unexpected(list, "a list, [...]", error);
    char* block = calloc(json_array_size(list->value) + 1, item_bytes);
    memcpy(items, &block, sizeof block);
    if (!block) return wendi_no_memory_to_read(list->path, error);
    *count = json_array_size(list->value);
    for (size_t i = 0; i < *count; i++) {
        wendi_json item = wendi_json_item(list, i);
        WENDI_TRY(read(&item, block + i * item_bytes, error));
    }
    return WEND_OK;
}
