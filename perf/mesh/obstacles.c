#include "perf/mesh/obstacles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bake/import/common/path.h"
#include "bake/import/level_file.h"
#include "bake/import/mesh/mesh_file.h"
#include "bake/import/voxel_map.h"
#include "perf/standalone/host.h"

static void add_instance(obstacles* all, const wendi_mesh_instance* instance) {
    for (size_t i = 0; i < instance->part->indices.count; i++)
        memcpy(all->triangles[all->count + i / 3].corners[i % 3].at,
               wendi_mesh_corner(instance, i).at, sizeof(wendi_exact));
    all->count += instance->part->slots.count;
}

static obstacles read_triangles(const char* file_name) {
    wendi_mesh_file file;
    wend_error error;
    if (wendi_mesh_file_read(file_name, &file, &error) != WEND_OK) fail("mesh", error.message);
    obstacles all = {.triangles = allocate(file.triangle_count * sizeof(test_triangle))};
    for (size_t i = 0; i < file.instances.count; i++) add_instance(&all, &file.instances.items[i]);
    wendi_mesh_file_free(&file);
    return all;
}

static test_triangle placed_triangle(const test_triangle* triangle, const double transform[12]) {
    test_triangle placed;
    for (size_t i = 0; i < 9; i++) {
        const double *at = triangle->corners[i / 3].at, *row = &transform[4 * (i % 3)];
        placed.corners[i / 3].at[i % 3] = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
    }
    return placed;
}

static obstacles read_placed_meshes(const char* file_name) {
    wendi_level_file level;
    wend_error error;
    if (wendi_level_file_read(file_name, &level, &error) != WEND_OK) fail("level", error.message);
    if (level.box_count || level.prefab_count || !level.mesh_count ||
        (level.settings.scale != 0 && level.settings.scale != 1))
        fail(file_name, "must have only meshes, and no scale");
    obstacles *meshes = allocate(level.mesh_count * sizeof *meshes), all = {0};
    for (size_t i = 0; i < level.mesh_count; i++) {
        if (level.meshes[i].first == i) meshes[i] = read_triangles(level.meshes[i].path);
        all.count += meshes[level.meshes[i].first].count;
    }
    test_triangle* next = all.triangles = allocate(all.count * sizeof *next);
    for (const wendi_placed_file* placed = level.meshes; placed < level.meshes + level.mesh_count;
         placed++)
        for (size_t i = 0; i < meshes[placed->first].count; i++)
            *next++ = placed_triangle(&meshes[placed->first].triangles[i], placed->transform.m);
    for (size_t i = 0; i < level.mesh_count; i++) obstacles_free(&meshes[i]);
    free(meshes);
    wendi_level_file_free(&level);
    return all;
}

static obstacles read_cubes(const char* file_name) {
    wendi_voxel_map map;
    wend_error error;
    if (wendi_voxel_map_read(file_name, &map, &error) != WEND_OK) fail("map", error.message);
    if (map.grid.listed_are_free) fail(file_name, "lists free voxels, not blocked ones");
    obstacles all = {.cubes = allocate(map.voxel_count * sizeof(wend_voxel))};
    for (; all.count < map.voxel_count; all.count++) all.cubes[all.count] = map.voxels[all.count];
    wendi_voxel_map_free(&map);
    return all;
}

obstacles obstacles_read(const char* file_name) {
    if (wendi_has_extension(file_name, ".json")) return read_placed_meshes(file_name);
    return wendi_is_mesh_path(file_name) ? read_triangles(file_name) : read_cubes(file_name);
}

void obstacles_free(obstacles* all) {
    free(all->triangles);
    free(all->cubes);
}

wend_vec3* obstacle_corners(const obstacles* all) {
    wend_vec3* corners = allocate(3 * all->count * sizeof *corners);
    for (size_t i = 0; i < 3 * all->count; i++) {
        const double* at = all->triangles[i / 3].corners[i % 3].at;
        corners[i] = (wend_vec3){(float)at[0], (float)at[1], (float)at[2]};
    }
    return corners;
}

double obstacle_distance(const obstacles* all, size_t index, test_point point) {
    if (all->triangles) return oracle_point_to_triangle(point, &all->triangles[index]);
    const uint32_t corner[3] = {all->cubes[index].x, all->cubes[index].y, all->cubes[index].z};
    double squared = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double gap = fabs(point.at[axis] - corner[axis] - 0.5) - 0.5;
        if (gap > 0) squared += gap * gap;
    }
    return sqrt(squared);
}
