// The JSON files that commands write.
#ifndef WENDI_CLI_WRITERS_H
#define WENDI_CLI_WRITERS_H

#include "bake/cli/common/flags.h"
#include "runtime/format/ground/ground.h"

#include <jansson.h>

// A debris field as a level file, named by the arguments' output, with its prefabs beside it.
wend_status wendi_write_prefab_field(const wendi_arguments* arguments, json_t* report,
                                     wend_error* error);

// A terrain as a level file, likewise, with its meshes beside it.
wend_status wendi_write_terrain(const wendi_arguments* arguments, json_t* report,
                                wend_error* error);

// The rooms of the navigator graph, which must have been baked.
void wendi_write_rooms(const wendi_ground* ground, FILE* stream);

typedef struct wendi_layer_counts {
    uint64_t triangles;
    uint32_t layers;
} wendi_layer_counts;

// Of the default height. All of a world's tiles are loaded.
wend_status wendi_write_layers(const wend_level* level, FILE* stream, wendi_layer_counts* counts,
                               wend_error* error);

#endif
