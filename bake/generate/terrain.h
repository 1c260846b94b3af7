// A seeded open world, the same on every platform, in metres with y up. It is made a chunk at a
// time, and its houses and bridges are a few models, each placed many times.
#ifndef WENDI_GENERATE_TERRAIN_H
#define WENDI_GENERATE_TERRAIN_H

#include "bake/generate/landscape.h"
#include "bake/generate/model.h"

enum { WENDI_MIN_TERRAIN_SIZE = 256, WENDI_MAX_TERRAIN_SIZE = 16384, WENDI_CHUNK_SIDE = 256 };

// The structures are the houses, from 0, and then the bridge.
enum { WENDI_HOUSE_COUNT = 6, WENDI_BRIDGE = WENDI_HOUSE_COUNT, WENDI_STRUCTURE_COUNT };

enum { WENDI_MAX_CHUNK_STRUCTURES = 17 }; // a village's plots, and a bridge

typedef struct wendi_placed_structure {
    uint32_t structure;
    wend_vec3 position;
    double cosine, sine; // of its turn about y
} wendi_placed_structure;

typedef struct wendi_terrain_chunk {
    int32_t x, z;        // its origin, which the model is about
    wendi_model model;   // the ground with its trees and rocks
    uint32_t first_road; // The triangles from this one on are road.
    wendi_placed_structure structures[WENDI_MAX_CHUNK_STRUCTURES]; // in the world's coordinates
    uint32_t structure_count;
} wendi_terrain_chunk;

// `x` and `z` are multiples of WENDI_CHUNK_SIDE, below the size. The caller frees the model.
wend_status wendi_chunk_generate(const wendi_landscape* land, int32_t x, int32_t z,
                                 wendi_terrain_chunk* chunk, wend_error* error);

wend_status wendi_structure_generate(const wendi_landscape* land, uint32_t structure,
                                     wendi_model* model, wend_error* error);

#endif
