// Detour's paths on a surface whose up axis is y.
#ifndef WEND_PERF_DETOUR_H
#define WEND_PERF_DETOUR_H

#include "perf/floors/recast.h"

typedef struct detour detour;

// NULL if Recast fails.
WEND_API detour* detour_create(const wend_vec3* corners, size_t triangle_count, walker agent);

// With no tiles yet. NULL if Detour cannot have so many.
WEND_API detour* detour_create_tiled(wend_vec3 origin, float tile_side, uint32_t tile_count,
                                     walker agent);

// Takes over the tile's data. False if it has more polygons than Detour's references can name.
WEND_API bool detour_add_tile(detour* peer, const recast_tile* tile);

// The tiles and their table, without the search's nodes.
WEND_API size_t detour_mesh_bytes(const detour* peer);

WEND_API void detour_free(detour* peer);

// Locates both ends, searches and straightens. True if the path reaches the goal.
WEND_API bool detour_find_path(detour* peer, wend_vec3 start, wend_vec3 goal);

// The last path's points.
WEND_API const wend_vec3* detour_path(const detour* peer, size_t* count);

#endif
