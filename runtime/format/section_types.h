// The tag and item size of each kind of section.
#ifndef WENDI_FORMAT_SECTION_TYPES_H
#define WENDI_FORMAT_SECTION_TYPES_H

#include "runtime/format/blob/sections.h"

typedef struct wendi_section_type {
    uint32_t tag;
    uint32_t item_bytes;
} wendi_section_type;

extern const wendi_section_type wendi_section_types[WENDI_SECTION_KINDS];

// Of an item in a section of that version, or 0 if the kind has no such version.
uint32_t wendi_item_bytes(uint32_t kind, uint32_t version);

#endif
