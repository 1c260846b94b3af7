// The tree of records that an FBX file is, whether binary or text.
#ifndef WENDI_BAKE_IMPORT_MESH_FBX_RECORDS_H
#define WENDI_BAKE_IMPORT_MESH_FBX_RECORDS_H

#include "bake/import/mesh/reader.h"

enum { WENDI_FBX_WORDS = 2, WENDI_FBX_IDS = 2 };

typedef struct wendi_fbx_record {
    wendi_field name;
    wendi_field words[WENDI_FBX_WORDS]; // Its first strings. An object's name is without its class.
    int64_t ids[WENDI_FBX_IDS];         // Its first numbers, exactly.
    WENDI_ARRAY(double) numbers;        // All of them, but for arrays that Wend has no use for.
    uint32_t word_count;
    struct wendi_fbx_record *child, *next;
} wendi_fbx_record;

// Returns the root.
const wendi_fbx_record* wendi_read_fbx_records(wendi_mesh_reader* reader);

bool wendi_fbx_is(wendi_field field, const char* word);

// The first child of that name, or else an empty record.
const wendi_fbx_record* wendi_fbx_child(const wendi_fbx_record* record, const char* name);

#endif
