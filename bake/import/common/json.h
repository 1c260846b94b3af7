// Strict reading of JSON files. Errors name the file, and the line or the key's path.
#ifndef WENDI_BAKE_IMPORT_COMMON_JSON_H
#define WENDI_BAKE_IMPORT_COMMON_JSON_H

#include "platform/error.h"
#include "platform/os/file.h"

#include <jansson.h>

// A value and the way to it. A node must not outlive its parent.
typedef struct wendi_json {
    json_t* value; // NULL if the key is absent.
    const char* path;
    const struct wendi_json* parent;
    const char* key; // NULL for an item of a list.
    size_t index;
} wendi_json;

// Takes UTF-8. `flags` are Jansson's. The caller releases `root->value` with json_decref.
wend_status wendi_json_parse(const char* path, wendi_file text, size_t flags, wendi_json* root,
                             wend_error* error);

wendi_json wendi_json_member(const wendi_json* object, const char* key);
wendi_json wendi_json_item(const wendi_json* list, size_t index);

// "" unless the key has a string.
const char* wendi_json_text(const wendi_json* object, const char* key);

// Puts "FILE: KEY.PATH: " before the message in `error`, and returns `status`.
wend_status wendi_json_blame(const wendi_json* node, wend_status status, wend_error* error);

#define WENDI_JSON_FAIL(node, error, ...)                                                          \
    (wendi_json_blame(node, WENDI_FAIL(error, WEND_BAD_INPUT, __VA_ARGS__), error),                \
     (wend_status)WEND_BAD_INPUT)

// The error for a value that is absent, or is not `wanted`.
wend_status wendi_json_unexpected(const wendi_json* node, const char* wanted, wend_error* error);

// Checks that the node is an object with none but these keys, which end with NULL.
wend_status wendi_json_expect_object(const wendi_json* node, const char* const* keys,
                                     wend_error* error);

// Reads a list of exactly `count` numbers; `wanted` describes it.
wend_status wendi_json_numbers(const wendi_json* node, size_t count, const char* wanted,
                               double* numbers, wend_error* error);

// Reads a number above 0 that a float can hold.
wend_status wendi_json_positive(const wendi_json* node, double* number, wend_error* error);

// The same for a number of 0 or more.
wend_status wendi_json_length(const wendi_json* node, float* length, wend_error* error);

wend_status wendi_json_whole(const wendi_json* node, uint32_t least, uint32_t most, uint32_t* whole,
                             wend_error* error);

// These three read a key of `object`. If it is absent, the target stays as it is.
wend_status wendi_json_size_key(const wendi_json* object, const char* key, float* size,
                                wend_error* error);
wend_status wendi_json_whole_key(const wendi_json* object, const char* key, uint32_t least,
                                 uint32_t most, uint32_t* whole, wend_error* error);
wend_status wendi_json_switch(const wendi_json* object, const char* key, bool* is_on,
                              wend_error* error);

typedef wend_status wendi_json_item_fn(const wendi_json* node, void* item, wend_error* error);

// Reads a list, which may be absent, into zeroed items. `items` is the address of a pointer of
// their type, which the caller frees, also after a failure.
wend_status wendi_json_list(const wendi_json* list, wendi_json_item_fn* read, size_t item_bytes,
                            void* items, size_t* count, wend_error* error);

#endif
