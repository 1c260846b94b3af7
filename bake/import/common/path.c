#include "bake/import/common/path.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char* wendi_file_name(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t wendi_stem_length(const char* path) {
    const char* dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
}

bool wendi_has_extension(const char* path, const char* extension) {
    const char* at = path + wendi_stem_length(path);
    for (; *at && tolower((uint8_t)*at) == *extension; at++) extension++;
    return !*at && !*extension;
}

char* wendi_path_beside(const char* path, const char* name) {
    size_t folder_length = name[0] == '/' ? 0 : (size_t)(wendi_file_name(path) - path);
    char* joined = calloc(folder_length + strlen(name) + 1, 1);
    if (!joined) return NULL;
    memcpy(joined, path, folder_length);
    for (char* at = joined + folder_length; *name; name++)
        *at++ = (char)(*name == '\\' ? '/' : *name);
    return joined;
}

char* wendi_path_plain(const char* path) {
    char* folder = wendi_path_beside(path, ".");
    char* resolved = folder ? realpath(folder, NULL) : NULL;
    free(folder);
    char* plain = NULL;
    if (!resolved || asprintf(&plain, "%s/%s", resolved, wendi_file_name(path)) < 0)
        plain = strdup(path);
    free(resolved);
    return plain;
}
