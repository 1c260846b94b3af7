// Names of files.
#ifndef WENDI_BAKE_IMPORT_COMMON_PATH_H
#define WENDI_BAKE_IMPORT_COMMON_PATH_H

#include <stdbool.h>
#include <stddef.h>

// In any case. `extension` includes the dot.
bool wendi_has_extension(const char* path, const char* extension);

// What follows the last slash.
const char* wendi_file_name(const char* path);

// The length of the path without its extension.
size_t wendi_stem_length(const char* path);

// Where `name` leads when the file at `path` mentions it; a backslash counts as a slash. The caller
// frees the result, which is NULL if memory ran out.
char* wendi_path_beside(const char* path, const char* name);

// One spelling for all the ways to a file's folder. A link at the end stays, as names in the file
// are relative to it. The caller frees the result, which is NULL if memory ran out.
char* wendi_path_plain(const char* path);

#endif
