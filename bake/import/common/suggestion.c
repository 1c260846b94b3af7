#include "bake/import/common/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_WORD = 63, MOST_EDITS = 2 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Levenshtein distance, ignoring case.
static size_t count_edits(const char* typed, const char* known, size_t known_length) {
    size_t row[LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= known_length; i++) row[i] = i;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= known_length; i++) {
            bool differs = tolower((uint8_t)*typed) != tolower((uint8_t)known[i - 1]);
            size_t replaced = diagonal + differs;
            diagonal = row[i];
            row[i] = least(replaced, least(row[i], row[i - 1]) + 1);
        }
    }
    return row[known_length];
}

void wendi_suggestion_consider(wendi_suggestion* suggestion, const char* known) {
    size_t known_length = least(strlen(known), LONGEST_WORD);
    size_t typed_length = strlen(suggestion->typed);
    size_t edits = count_edits(suggestion->typed, known, known_length);
    bool is_abbreviation = typed_length > 2 && strncmp(suggestion->typed, known, typed_length) == 0;
    // As voxel_size is of voxel.
    bool is_longer_form = known_length > 2 && strncmp(suggestion->typed, known, known_length) == 0;
    if (is_abbreviation || is_longer_form) edits = least(edits, 1);
    if (edits > MOST_EDITS || 2 * edits > known_length) return;
    if (suggestion->nearest && suggestion->edits <= edits) return;
    suggestion->nearest = known;
    suggestion->edits = edits;
}
