// The flight queries that need no search, within one tile.
#ifndef WENDI_FLY_QUERIES_H
#define WENDI_FLY_QUERIES_H

#include <wend/fly.h>

// Of the part of the ray between two fractions. The hit is told as of the whole.
wend_status wendi_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to, double first,
                              double last, const wend_fly_options* options, wend_fly_hit* hit);

// The public calls, within one tile.
wend_status wendi_fly_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                   const wend_fly_options* options, wend_vec3* nearest);
wend_status wendi_fly_check_path(const wend_level* level, const wend_path* path, uint32_t first,
                                 const wend_fly_options* options, uint32_t* blocked);
wend_status wendi_fly_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                   const wend_fly_options* options, uint64_t* seed,
                                   wend_vec3* point);

#endif
