// Judges paths through an assembled field against its prefabs. Each segment is carried into each
// prefab's own voxels, so nothing is shared with the stamping. Prints a JSON object a path.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/import/level_file.h"
#include "perf/fly/referee.h"
#include "perf/standalone/host.h"
#include "runtime/format/level.h"

typedef struct prefab {
    dense_map map;
    double corner[3];
    double voxel_size;
    bool owns_map;
} prefab;

static void copy_leaf(const wendi_octree* tree, wendi_voxel corner, dense_map* map) {
    for (uint64_t leaf = wendi_leaf_at(tree, corner); leaf; leaf &= leaf - 1) {
        wendi_voxel voxel = wendi_leaf_voxel(corner, wendi_lowest_bit(leaf));
        if (wendi_in_bounds(tree, voxel)) dense_map_set(map, voxel.at, true);
    }
}

static prefab read_prefab(const char* path) {
    void* block = NULL;
    const wendi_flight* flight = &load_level(path, &block)->flight;
    if (flight->radius_count == 0) fail(path, "no flight data");
    const wendi_octree* tree = &flight->tree;
    prefab read = {.voxel_size = flight->voxel_size, .owns_map = true};
    memcpy(read.corner, flight->corner, sizeof read.corner);
    memcpy(read.map.size, tree->counts, sizeof read.map.size);
    read.map.bits = allocate(dense_map_bytes(&read.map));
    for (int32_t z = 0; z < tree->counts[2]; z += 4)
        for (int32_t y = 0; y < tree->counts[1]; y += 4)
            for (int32_t x = 0; x < tree->counts[0]; x += 4)
                copy_leaf(tree, (wendi_voxel){{x, y, z}}, &read.map);
    free(block);
    return read;
}

// One for each placement.
static prefab* read_prefabs(const wendi_level_file* level) {
    prefab* prefabs = allocate((level->prefab_count + 1) * sizeof *prefabs);
    for (size_t i = 0; i < level->prefab_count; i++) {
        size_t first = 0;
        while (strcmp(level->prefabs[first].path, level->prefabs[i].path) != 0) first++;
        prefabs[i] = first == i ? read_prefab(level->prefabs[i].path) : prefabs[first];
        prefabs[i].owns_map = first == i;
    }
    return prefabs;
}

// The transform is rigid, so its transpose undoes the turn.
static void to_voxels(const prefab* piece, const double m[12], const double point[3],
                      double voxels[3]) {
    for (size_t i = 0; i < 3; i++) {
        double own =
            m[i] * (point[0] - m[3]) + m[4 + i] * (point[1] - m[7]) + m[8 + i] * (point[2] - m[11]);
        voxels[i] = (own - piece->corner[i]) / piece->voxel_size;
    }
}

static bool is_clear_of(const prefab* piece, const double m[12], const double from[3],
                        const double to[3]) {
    double a[3], b[3];
    to_voxels(piece, m, from, a);
    to_voxels(piece, m, to, b);
    for (size_t i = 0; i < 3; i++)
        if (fmax(a[i], b[i]) < 0 || fmin(a[i], b[i]) > piece->map.size[i]) return true;
    return referee_clears(&piece->map, a, b);
}

static const char* judge(const wendi_level_file* level, const prefab* prefabs, const route* path) {
    for (uint32_t at = 1; at < path->count; at++)
        for (size_t i = 0; i < level->prefab_count; i++)
            if (!is_clear_of(&prefabs[i], level->prefabs[i].transform.m, path->points[at - 1],
                             path->points[at]))
                return "invalid";
    return path->count ? "valid" : "none";
}

static void read_route(char* line, route* path) {
    uint32_t count = 0;
    for (char* end = NULL; count < 3 * ROUTE_CAPACITY; line = end, count++) {
        path->points[count / 3][count % 3] = strtod(line, &end);
        if (end == line) break;
    }
    path->count = count / 3;
}

static double straight_length(const route* path) {
    const double *a = path->points[0], *b = path->points[path->count ? path->count - 1 : 0];
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fputs("usage: wend_fly_field LEVEL.json PATHS\n"
              "The prefabs are .wend files, placed rigidly; PATHS is from wend run --paths.\n",
              stderr);
        return 2;
    }
    wendi_level_file level;
    wend_error error;
    if (wendi_level_file_read(argv[1], &level, &error) != WEND_OK) fail("level", error.message);
    prefab* prefabs = read_prefabs(&level);
    size_t bytes = 0;
    char* text = read_file(argv[2], &bytes);
    route* path = allocate(sizeof *path);
    for (char* line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        read_route(line, path);
        printf("{\"verdict\": \"%s\", \"length\": %.4f, \"straight\": %.4f}\n",
               judge(&level, prefabs, path), route_length(path), straight_length(path));
    }
    for (size_t i = 0; i < level.prefab_count; i++)
        if (prefabs[i].owns_map) free(prefabs[i].map.bits);
    free(path);
    free(text);
    free(prefabs);
    wendi_level_file_free(&level);
    return 0;
}
