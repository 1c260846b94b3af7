// Bakes a level in tiles with Recast, and races Wend and Detour on it. Prints Recast's figures as a
// line of JSON, and then what passes.h describes.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "perf/mesh/obstacles.h"
#include "perf/standalone/host.h"
#include "perf/walk/passes.h"

typedef struct bin {
    wend_vec3* corners;
    size_t count; // of triangles
} bin;

typedef struct tiling {
    walker agent;
    float side;
    wend_vec3 low, high;
    int32_t columns, rows;
    bin* bins; // row by row
} tiling;

typedef struct totals {
    double tile_microseconds;
    size_t packed_bytes;
    uint32_t polygon_count;
} totals;

static void find_bounds(const wend_vec3* corners, size_t count, wend_vec3* low, wend_vec3* high) {
    *low = *high = corners[0];
    for (const wend_vec3* at = corners; at < corners + count; at++) {
        *low = (wend_vec3){fminf(low->x, at->x), fminf(low->y, at->y), fminf(low->z, at->z)};
        *high = (wend_vec3){fmaxf(high->x, at->x), fmaxf(high->y, at->y), fmaxf(high->z, at->z)};
    }
}

static int32_t tile_at(const tiling* tiles, float offset, int32_t count) {
    return (int32_t)fminf(fmaxf(offset / tiles->side, 0), (float)(count - 1));
}

// Only counts while a bin has no array.
static void add_to_bins(const tiling* tiles, const wend_vec3 triangle[3]) {
    wend_vec3 low, high;
    find_bounds(triangle, 3, &low, &high);
    float border = recast_tile_border(tiles->agent);
    int32_t first_column = tile_at(tiles, low.x - border - tiles->low.x, tiles->columns);
    int32_t last_column = tile_at(tiles, high.x + border - tiles->low.x, tiles->columns);
    int32_t last_row = tile_at(tiles, high.z + border - tiles->low.z, tiles->rows);
    for (int32_t row = tile_at(tiles, low.z - border - tiles->low.z, tiles->rows); row <= last_row;
         row++)
        for (int32_t column = first_column; column <= last_column; column++) {
            bin* own = &tiles->bins[row * tiles->columns + column];
            if (own->corners) memcpy(&own->corners[3 * own->count], triangle, 3 * sizeof *triangle);
            own->count++;
        }
}

static void fill_bins(tiling* tiles, const wend_vec3* corners, size_t triangle_count) {
    find_bounds(corners, 3 * triangle_count, &tiles->low, &tiles->high);
    tiles->columns = (int32_t)fmaxf(1, ceilf((tiles->high.x - tiles->low.x) / tiles->side));
    tiles->rows = (int32_t)fmaxf(1, ceilf((tiles->high.z - tiles->low.z) / tiles->side));
    size_t count = (size_t)tiles->columns * (size_t)tiles->rows;
    tiles->bins = allocate(count * sizeof *tiles->bins);
    for (size_t i = 0; i < triangle_count; i++) add_to_bins(tiles, &corners[3 * i]);
    for (bin* own = tiles->bins; own < tiles->bins + count; own++)
        *own = (bin){allocate((3 * own->count + 1) * sizeof *corners), 0};
    for (size_t i = 0; i < triangle_count; i++) add_to_bins(tiles, &corners[3 * i]);
}

static size_t packed_size(const recast_tile* tile) {
    size_t room = ZSTD_compressBound(tile->bytes);
    void* packed = allocate(room);
    size_t bytes = ZSTD_compress(packed, room, tile->data, tile->bytes, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(bytes)) fail("zstd", ZSTD_getErrorName(bytes));
    free(packed);
    return bytes;
}

// What a game does to rebake a tile: Recast's steps, and joining the result to its neighbours.
static void bake_tile(const tiling* tiles, int32_t index, detour* peer, totals* sum) {
    recast_tile tile = {.column = index % tiles->columns, .row = index / tiles->columns};
    tile.low = (wend_vec3){tiles->low.x + (float)tile.column * tiles->side, tiles->low.y,
                           tiles->low.z + (float)tile.row * tiles->side};
    tile.high = (wend_vec3){tile.low.x + tiles->side, tiles->high.y, tile.low.z + tiles->side};
    const bin* own = &tiles->bins[index];
    double began = thread_microseconds();
    if (!recast_bake_tile(own->corners, own->count, tiles->agent, &tile))
        fail("Recast", "made no tile");
    sum->tile_microseconds += thread_microseconds() - began;
    if (!tile.data) return;
    sum->packed_bytes += packed_size(&tile); // before Detour writes its links into the data
    sum->polygon_count += tile.polygon_count;
    began = thread_microseconds();
    if (!detour_add_tile(peer, &tile)) fail("Detour", "cannot name so many polygons in a tile");
    sum->tile_microseconds += thread_microseconds() - began;
}

static detour* bake_peer(const char* level_path, tiling* tiles) {
    obstacles level = obstacles_read(level_path);
    if (!level.triangles) fail(level_path, "has no triangles");
    wend_vec3* corners = obstacle_corners(&level);
    double began = thread_microseconds();
    fill_bins(tiles, corners, level.count);
    double bin_microseconds = thread_microseconds() - began;
    free(corners);
    obstacles_free(&level);
    int32_t count = tiles->columns * tiles->rows;
    detour* peer = detour_create_tiled(tiles->low, tiles->side, (uint32_t)count, tiles->agent);
    if (!peer) fail("Detour", "cannot have so many tiles");
    totals sum = {0};
    for (int32_t i = 0; i < count; i++) {
        bake_tile(tiles, i, peer, &sum);
        free(tiles->bins[i].corners);
    }
    free(tiles->bins);
    printf("{\"tiles\": %" PRId32 ", \"polygons\": %" PRIu32
           ", \"resident_bytes\": %zu, \"bytes\": %zu, "
           "\"seconds\": %.4f, \"tile_seconds\": %.6f}\n",
           count, sum.polygon_count, detour_mesh_bytes(peer), sum.packed_bytes,
           (bin_microseconds + sum.tile_microseconds) / 1e6, sum.tile_microseconds / count / 1e6);
    return peer;
}

int main(int argc, char** argv) {
    if (argc != 9) {
        fputs("usage: wend_world_race LEVEL.json LEVEL.wend SCENARIO.walkscen TILE RADIUS HEIGHT "
              "STEP CELL\n",
              stderr);
        return 2;
    }
    tiling tiles = {.side = strtof(argv[4], NULL),
                    .agent = {strtof(argv[5], NULL), strtof(argv[6], NULL), strtof(argv[7], NULL),
                              strtof(argv[8], NULL)}};
    if (!(tiles.agent.cell > 0 && tiles.agent.step > 0 && tiles.side > 0) ||
        fmodf(tiles.side, tiles.agent.cell) != 0)
        fail("TILE", "must be a multiple of CELL, and both must be above zero, as must STEP");
    detour* peer = bake_peer(argv[1], &tiles);
    race_passes(argv[2], argv[3], SIZE_MAX, tiles.agent.radius, peer);
    detour_free(peer);
    return 0;
}
