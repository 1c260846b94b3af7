#include "bake/generate/path_finder.h"

#include "platform/bits.h"
#include "platform/error.h"

#include <math.h>
#include <stdlib.h>
#include <wend/host.h>

enum { FIRST_FLIER_POINTS = 4096, FIRST_WALKER_POINTS = 65536 };

static bool reserve_points(wend_path* path, uint32_t capacity, bool has_details) {
    if (capacity <= path->point_capacity) return true;
    wend_vec3* points = realloc(path->points, capacity * sizeof *points);
    if (!points) return false;
    path->points = points;
    if (has_details) {
        wend_point_detail* details = realloc(path->details, capacity * sizeof *details);
        if (!details) return false;
        path->details = details;
    }
    path->point_capacity = capacity;
    return true;
}

static uint32_t choose_nodes(const wend_level* level, uint32_t asked, uint32_t for_method) {
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(level, &world);
    // On a world, a quarter of a context is left for the search within a tile.
    uint32_t usual =
        world.tile_size > 0 ? wendi_max_u32(world.suggested_nodes, 4 * for_method) : for_method;
    return asked ? asked : usual;
}

// `status` is that of making the context.
static wend_status finish(wendi_path_finder* finder, wend_status status, uint32_t max_nodes,
                          wend_error* error) {
    uint32_t capacity = finder->walk_context ? FIRST_WALKER_POINTS : FIRST_FLIER_POINTS;
    finder->path.struct_size = sizeof finder->path;
    if (status == WEND_OK && !reserve_points(&finder->path, capacity, finder->walk_context))
        status = WEND_OUT_OF_MEMORY;
    if (status == WEND_OK) return WEND_OK;
    wendi_path_finder_free(finder);
    return WENDI_FAIL(error, status, "cannot make a search context of %u nodes: %s", max_nodes,
                      wend_status_name(status));
}

wend_status wendi_path_finder_create(const wend_level* level, const wend_fly_options* options,
                                     uint32_t max_nodes, wendi_path_finder* finder,
                                     wend_error* error) {
    wend_fly_context_def def = {
        .struct_size = sizeof def,
        .max_nodes = choose_nodes(level, max_nodes, wend_fly_suggested_nodes(options->method))};
    *finder =
        (wendi_path_finder){level, .flier = *options, .context_bytes = wend_fly_context_size(&def)};
    wend_status status = wend_host_create_fly_context(NULL, &def, &finder->fly_context, NULL);
    return finish(finder, status, def.max_nodes, error);
}

wend_status wendi_path_finder_create_walker(const wend_level* level,
                                            const wend_walk_options* options, uint32_t max_nodes,
                                            wendi_path_finder* finder, wend_error* error) {
    wend_walk_context_def def = {
        .struct_size = sizeof def,
        .max_nodes = choose_nodes(level, max_nodes, wend_walk_suggested_nodes(options->method))};
    *finder = (wendi_path_finder){level, .walker = *options,
                                  .context_bytes = wend_walk_context_size(&def)};
    wend_status status = wend_host_create_walk_context(NULL, &def, &finder->walk_context, NULL);
    return finish(finder, status, max_nodes, error);
}

void wendi_path_finder_free(wendi_path_finder* finder) {
    free(finder->path.points);
    free(finder->path.details);
    wend_host_destroy(finder->fly_context);
    wend_host_destroy(finder->walk_context);
    *finder = (wendi_path_finder){0};
}

static wend_status resume(wendi_path_finder* finder) {
    return finder->walk_context
               ? wend_walk_resume(finder->level, finder->walk_context, 0, &finder->path)
               : wend_fly_resume(finder->level, finder->fly_context, 0, &finder->path);
}

static wend_status grow_to_fit(wendi_path_finder* finder, wend_status status) {
    return status == WEND_OUT_OF_POINTS &&
                   reserve_points(&finder->path, finder->path.point_count, finder->walk_context)
               ? resume(finder)
               : status;
}

wend_status wendi_path_finder_find(wendi_path_finder* finder, wend_vec3 start, wend_vec3 goal) {
    const wend_level* level = finder->level;
    wend_walk_context* walk = finder->walk_context;
    wend_path* path = &finder->path;
    return grow_to_fit(
        finder,
        walk ? wend_walk_find_path(level, walk, start, goal, &finder->walker, path)
             : wend_fly_find_path(level, finder->fly_context, start, goal, &finder->flier, path));
}

wend_status wendi_path_finder_resume(wendi_path_finder* finder) {
    return grow_to_fit(finder, resume(finder));
}

double wendi_path_finder_length(const wendi_path_finder* finder) {
    if (finder->walk_context) return finder->path.length;
    const wend_vec3* points = finder->path.points;
    double length = 0;
    for (uint32_t i = 1; i < finder->path.point_count; i++) {
        double x = (double)points[i].x - points[i - 1].x;
        double y = (double)points[i].y - points[i - 1].y;
        double z = (double)points[i].z - points[i - 1].z;
        length += sqrt(x * x + y * y + z * z);
    }
    return length;
}
