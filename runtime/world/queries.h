// The public queries that need no search, in one level that is whole or in tiles. They take an
// overlay's pieces for their hulls.
#ifndef WENDI_WORLD_QUERIES_H
#define WENDI_WORLD_QUERIES_H

#include "platform/rigid.h"

#include <wend/corridor.h>
#include <wend/fly.h>
#include <wend/walk.h>

wend_status wendi_level_walk_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                     const wend_walk_options* options, wend_walk_hit* hit);
wend_status wendi_level_walk_move(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                  const wend_walk_options* options, wend_walk_hit* hit);
wend_status wendi_level_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                    const wend_fly_options* options, wend_fly_hit* hit);
wend_status wendi_level_walk_clearance(const wend_level* level, wend_vec3 point, float max_distance,
                                       const wend_walk_options* options, wend_walk_hit* hit);
wend_status wendi_level_walk_nearest_free(const wend_level* level, wend_vec3 point,
                                          float max_distance, const wend_walk_options* options,
                                          wend_floor_point* floor);
wend_status wendi_level_fly_nearest_free(const wend_level* level, wend_vec3 point,
                                         float max_distance, const wend_fly_options* options,
                                         wend_vec3* nearest);
wend_status wendi_level_walk_check_path(const wend_level* level, const wend_path* path,
                                        uint32_t first, const wend_walk_options* options,
                                        uint32_t* blocked);
wend_status wendi_level_fly_check_path(const wend_level* level, const wend_path* path,
                                       uint32_t first, const wend_fly_options* options,
                                       uint32_t* blocked);
wend_status wendi_level_fly_smooth_path(const wend_level* level, const wend_path* path,
                                        const wend_fly_options* options, wend_path* smooth);

// The route can be read, and `rigid`, unless it is NULL, carries it into the level. The corridor is
// empty, and is in the level's own coordinates.
wend_status wendi_level_walk_corridor(const wend_level* level, const wendi_rigid* rigid,
                                      const wend_path* route, const wend_walk_options* options,
                                      wend_corridor* corridor);

#endif
