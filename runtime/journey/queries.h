// The public queries that search, in one level that is whole or in tiles.
#ifndef WENDI_JOURNEY_QUERIES_H
#define WENDI_JOURNEY_QUERIES_H

#include <wend/fly.h>
#include <wend/walk.h>

wend_status wendi_level_walk_find_path(const wend_level* level, wend_walk_context* context,
                                       wend_vec3 start, wend_vec3 goal,
                                       const wend_walk_options* options, wend_path* path);
wend_status wendi_level_fly_find_path(const wend_level* level, wend_fly_context* context,
                                      wend_vec3 start, wend_vec3 goal,
                                      const wend_fly_options* options, wend_path* path);
wend_status wendi_level_walk_resume(const wend_level* level, wend_walk_context* context,
                                    uint32_t work_slice, wend_path* path);
wend_status wendi_level_fly_resume(const wend_level* level, wend_fly_context* context,
                                   uint32_t work_slice, wend_path* path);
wend_status wendi_level_walk_reachable(const wend_level* level, wend_walk_context* context,
                                       wend_vec3 start, wend_vec3 goal,
                                       const wend_walk_options* options);
wend_status wendi_level_fly_reachable(const wend_level* level, wend_fly_context* context,
                                      wend_vec3 start, wend_vec3 goal,
                                      const wend_fly_options* options);
wend_status wendi_level_walk_random_point(const wend_level* level, wend_vec3 start,
                                          float max_distance, const wend_walk_options* options,
                                          uint64_t* seed, wend_floor_point* point);
wend_status wendi_level_fly_random_point(const wend_level* level, wend_vec3 start,
                                         float max_distance, const wend_fly_options* options,
                                         uint64_t* seed, wend_vec3* point);

#endif
