// Only operations that IEEE 754 rounds exactly, so that every platform gets the same bits.
#include "bake/generate/landscape.h"

#include "bake/generate/model.h"
#include "platform/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    HILL_PITCH = 128, // Roads and rivers keep to the borders of these squares, and hills inside.
    RIVER_PITCH = 2048,
    BRIDGE_HALF_SIDE = 16,
    FLAT_BLEND = 26, // from a village or a bridge to open land
    // With these, neighbours move apart by under half a cell, so no triangle is turned over.
    BEND = 16,
    BEND_WAVELENGTH = 128,
    BEND_BLEND = 96,
};

// Too steep to stand on, however far a cell is stretched. The banks meet, so there is no bed.
#define BANK_SLOPE 1.75

uint64_t wendi_land_seed(const wendi_landscape* land, wendi_land_feature feature, int32_t x,
                         int32_t z) {
    uint64_t place = (uint64_t)feature << 56 ^ (uint64_t)(uint32_t)x << 28 ^ (uint32_t)z;
    return wendi_random(&place) ^ land->seed;
}

// From 0 to 1, with no slope at either end.
static double ease(double share) {
    if (share <= 0) return 0;
    return share >= 1 ? 1 : share * share * (3 - 2 * share);
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

// Value noise, from -1 to 1.
static double noise(const wendi_landscape* land, wendi_land_feature feature, int32_t wavelength,
                    int32_t x, int32_t z) {
    double corners[4];
    for (int32_t i = 0; i < 4; i++) {
        uint64_t seed =
            (uint64_t)wavelength +
            wendi_land_seed(land, feature, x / wavelength + i % 2, z / wavelength + i / 2);
        corners[i] = 2.0 * wendi_random_unit(&seed) - 1;
    }
    double across = ease((double)(x % wavelength) / wavelength);
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
               ease((double)(z % wavelength) / wavelength));
}

// Of the lines at `first` and every `pitch` after it that leave room for a village.
static int32_t nearest_line(const wendi_landscape* land, int32_t first, int32_t pitch, int32_t at) {
    int32_t index = (at - first + pitch / 2) / pitch;
    int32_t last = (land->size - WENDI_VILLAGE_HALF_SIDE - first) / pitch;
    return first + pitch * (index < last ? index : last);
}

static int32_t nearest_road(const wendi_landscape* land, int32_t at) {
    return nearest_line(land, WENDI_FIRST_ROAD, WENDI_ROAD_PITCH, at);
}

// The first is near the middle of a small world, so that many paths need a bridge.
static int32_t nearest_river(const wendi_landscape* land, int32_t x) {
    int32_t middle = (land->size < RIVER_PITCH ? land->size : RIVER_PITCH) / 2;
    int32_t road = WENDI_FIRST_ROAD + middle / WENDI_ROAD_PITCH * WENDI_ROAD_PITCH;
    return nearest_line(land, road + HILL_PITCH, RIVER_PITCH, x);
}

int32_t wendi_land_road_distance(const wendi_landscape* land, int32_t at) {
    return abs(at - nearest_road(land, at));
}

int32_t wendi_land_river_distance(const wendi_landscape* land, int32_t x) {
    return abs(x - nearest_river(land, x));
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t edge_distance(const wendi_landscape* land, int32_t x, int32_t z) {
    return least(least(x, land->size - x), least(z, land->size - z));
}

// A flat square.
typedef struct site {
    int32_t x, z;
    int32_t distance; // from the point that it is nearest to; negative inside
} site;

static site site_at(int32_t site_x, int32_t site_z, int32_t half_side, int32_t x, int32_t z) {
    int32_t across = abs(x - site_x), along = abs(z - site_z);
    return (site){site_x, site_z, (across > along ? across : along) - half_side};
}

static site nearest_site(const wendi_landscape* land, int32_t x, int32_t z) {
    int32_t road = nearest_road(land, z);
    site village = site_at(nearest_road(land, x), road, WENDI_VILLAGE_HALF_SIDE, x, z);
    site bridge = site_at(nearest_river(land, x), road, BRIDGE_HALF_SIDE, x, z);
    return bridge.distance < village.distance ? bridge : village;
}

bool wendi_land_is_wild(const wendi_landscape* land, int32_t x, int32_t z) {
    int32_t road = least(wendi_land_road_distance(land, x), wendi_land_road_distance(land, z));
    int32_t way = least(road - WENDI_ROAD_HALF_WIDTH,
                        wendi_land_river_distance(land, x) - WENDI_RIVER_HALF_WIDTH);
    return least(way, least(edge_distance(land, x, z), nearest_site(land, x, z).distance)) >
           WENDI_LAND_CELL;
}

static double relief(const wendi_landscape* land, int32_t x, int32_t z) {
    static const struct {
        int32_t wavelength;
        double height;
    } octaves[] = {{640, 18}, {160, 5}, {40, 1}, {12, 0.2}};
    double height = 0;
    for (size_t i = 0; i < sizeof octaves / sizeof *octaves; i++)
        height += octaves[i].height * noise(land, WENDI_LAND_RELIEF, octaves[i].wavelength, x, z);
    return height;
}

// Each square has a hill. One in four is a crag, with flanks too steep to climb.
static double hill(const wendi_landscape* land, int32_t x, int32_t z) {
    const int32_t shift = HILL_PITCH - WENDI_FIRST_ROAD;
    int32_t column = (x + shift) / HILL_PITCH, row = (z + shift) / HILL_PITCH;
    uint64_t seed = wendi_land_seed(land, WENDI_LAND_HILL, column, row);
    double radius = mix(30, 48, wendi_random_unit(&seed));
    double play = HILL_PITCH / 2.0 - 1.2 * radius - WENDI_ROAD_HALF_WIDTH;
    double across = x - column * HILL_PITCH - mix(-play, play, wendi_random_unit(&seed));
    double along = z - row * HILL_PITCH - mix(-play, play, wendi_random_unit(&seed));
    double share = wendi_random_unit(&seed);
    double height = radius * (column % 2 > row % 2 ? mix(0.75, 1.1, share) : mix(0, 0.45, share));
    radius *= 1 + 0.2 * noise(land, WENDI_LAND_HILL_OUTLINE, 28, x, z);
    return height * ease(1 - sqrt(across * across + along * along) / radius);
}

wend_vec3 wendi_land_point(const wendi_landscape* land, int32_t x, int32_t z) {
    site flat = nearest_site(land, x, z);
    double height = relief(land, x, z) + hill(land, x, z);
    // Villages and bridges lie far enough apart that only one blends in.
    if (flat.distance < FLAT_BLEND)
        height =
            mix(relief(land, flat.x, flat.z), height, ease((double)flat.distance / FLAT_BLEND));
    int32_t into_river = WENDI_RIVER_HALF_WIDTH - wendi_land_river_distance(land, x);
    if (into_river > 0) height -= BANK_SLOPE * into_river;
    double bend = BEND * ease((double)least(flat.distance, edge_distance(land, x, z)) / BEND_BLEND);
    return wendi_model_point(x + bend * noise(land, WENDI_LAND_BEND_X, BEND_WAVELENGTH, x, z),
                             height,
                             z + bend * noise(land, WENDI_LAND_BEND_Z, BEND_WAVELENGTH, x, z));
}
