// A seeded building, the same on every platform: a whole level of closed solids, in metres, y up.
#ifndef WENDI_GENERATE_BUILDING_H
#define WENDI_GENERATE_BUILDING_H

#include "bake/generate/model.h"

enum { WENDI_MIN_STOREYS = 2, WENDI_MAX_STOREYS = 100, WENDI_MAX_BUILDING_ROOMS = 100 };

// Storey n's floor is at n times the height. A corridor runs along x from 0, at this z.
#define WENDI_STOREY_HEIGHT 3.0
#define WENDI_ROOM_SIDE 5.0
#define WENDI_CORRIDOR_MIDDLE 6.25
#define WENDI_STAIRS_LENGTH 6.0 // They stand outside, below x = 0.

typedef struct wendi_building_def {
    uint32_t storeys; // under the roof; 0 for 3
    uint32_t rooms;   // on each side of a corridor; 0 for 4
    uint64_t seed;
} wendi_building_def;

// Stairs at one end reach every storey and the roof. A spiral ramp at the other climbs two storeys.
typedef struct wendi_building {
    wendi_building_def def; // with its defaults filled in
    wendi_model model;
} wendi_building;

// On failure `building` is empty.
wend_status wendi_building_generate(wendi_building_def def, wendi_building* building,
                                    wend_error* error);

// A wendi_model_fn: a building with no yard and no spiral. `def` is a whole wendi_building_def.
void wendi_house_add(wendi_model* model, void* def);

// For wend_baker_add_mesh.
wend_mesh_def wendi_building_mesh(const wendi_building* building);

void wendi_building_free(wendi_building* building);

#endif
