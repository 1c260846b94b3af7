// The shape of a generated terrain, as a function of its seed and of a point of its lattice. Roads
// and rivers run along the lattice's lines, which noise then bends.
#ifndef WENDI_GENERATE_LANDSCAPE_H
#define WENDI_GENERATE_LANDSCAPE_H

#include <wend/base.h>

// In metres, before the lattice is bent. Roads run both ways, with a village where two cross.
enum {
    WENDI_LAND_CELL = 4,
    WENDI_FIRST_ROAD = 64,
    WENDI_ROAD_PITCH = 512,
    WENDI_ROAD_HALF_WIDTH = WENDI_LAND_CELL,
    WENDI_RIVER_HALF_WIDTH = 2 * WENDI_LAND_CELL,
    WENDI_VILLAGE_HALF_SIDE = 60,
};

typedef struct wendi_landscape {
    int32_t size; // of a side, which starts at zero
    uint64_t seed;
} wendi_landscape;

// Each has draws of its own at every point.
typedef enum wendi_land_feature {
    WENDI_LAND_BEND_X,
    WENDI_LAND_BEND_Z,
    WENDI_LAND_RELIEF,
    WENDI_LAND_HILL,
    WENDI_LAND_HILL_OUTLINE,
    WENDI_LAND_PROP,
    WENDI_LAND_PLOT,
    WENDI_LAND_HOUSE,
} wendi_land_feature;

// A seed for wendi_random.
uint64_t wendi_land_seed(const wendi_landscape* land, wendi_land_feature feature, int32_t x,
                         int32_t z);

// Where a point of the lattice lies. Villages and the banks at a bridge are flat and are not bent.
// Exact in floats.
wend_vec3 wendi_land_point(const wendi_landscape* land, int32_t x, int32_t z);

// To the middle of the nearest road that crosses an axis, along that axis.
int32_t wendi_land_road_distance(const wendi_landscape* land, int32_t at);

// Rivers run along z.
int32_t wendi_land_river_distance(const wendi_landscape* land, int32_t x);

// Whether a point is well clear of roads, rivers, villages and the world's edge.
bool wendi_land_is_wild(const wendi_landscape* land, int32_t x, int32_t z);

#endif
