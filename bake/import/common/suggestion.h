// Finds the known word that a mistyped one was most likely meant to be.
#ifndef WENDI_BAKE_IMPORT_COMMON_SUGGESTION_H
#define WENDI_BAKE_IMPORT_COMMON_SUGGESTION_H

#include <stddef.h>

typedef struct wendi_suggestion {
    const char* typed;
    const char* nearest; // NULL until a word is near enough.
    size_t edits;
} wendi_suggestion;

void wendi_suggestion_consider(wendi_suggestion* suggestion, const char* known);

#endif
