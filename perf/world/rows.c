// Prints a .walkscen across a generated terrain of seed 0: from the ground near one edge to that
// near the opposite one. No navigation data has a say, so some ends are on cliffs or in walls.
// With `roads` they are on roads, which all lead to each other.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/generate/terrain.h"
#include "platform/random.h"

enum { ROAD_ENDS = 128 }; // In metres.

// The lower side of a cell that ends by `limit`.
static int32_t random_cell(uint64_t* seed, int32_t limit) {
    return WENDI_LAND_CELL * (int32_t)wendi_random_below(seed, (uint32_t)(limit / WENDI_LAND_CELL));
}

// The middle of the road at or before a place, or else of the first.
static int32_t road_before(int32_t at) {
    return WENDI_FIRST_ROAD + (at - WENDI_FIRST_ROAD) / WENDI_ROAD_PITCH * WENDI_ROAD_PITCH;
}

// On the diagonal that the cell's two triangles share.
static void print_middle(const wendi_landscape* land, int32_t x, int32_t z) {
    wend_vec3 a = wendi_land_point(land, x, z);
    wend_vec3 b = wendi_land_point(land, x + WENDI_LAND_CELL, z + WENDI_LAND_CELL);
    printf("%.9g %.9g %.9g ", (a.x + b.x) / 2.0, (a.y + b.y) / 2.0, (a.z + b.z) / 2.0);
}

int main(int argc, char** argv) {
    bool has_roads = argc == 4 && strcmp(argv[3], "roads") == 0;
    int64_t size = argc == 3 || has_roads ? strtol(argv[1], NULL, 10) : 0;
    if (size < WENDI_MIN_TERRAIN_SIZE || size > WENDI_MAX_TERRAIN_SIZE) {
        fputs("usage: wend_world_rows TERRAIN_SIZE ROWS [roads]\n", stderr);
        return 2;
    }
    wendi_landscape land = {.size = (int32_t)size};
    int32_t last_cell = (land.size / WENDI_LAND_CELL - 1) * WENDI_LAND_CELL;
    uint64_t seed = 0, rows = strtoull(argv[2], NULL, 10);
    puts("version 1\nterrain");
    for (uint64_t row = 0; row < rows; row++) {
        for (uint64_t end = 0; end < 2; end++) {
            int32_t along = random_cell(&seed, land.size);
            int32_t across = random_cell(&seed, has_roads ? ROAD_ENDS : land.size / 8);
            if (has_roads) along = road_before(along);
            if (end != row / 2 % 2) across = last_cell - across;
            print_middle(&land, row % 2 ? along : across, row % 2 ? across : along);
        }
        puts("0 0");
    }
    return 0;
}
