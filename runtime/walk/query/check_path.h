// Walks a path again, to see whether it is still good.
#ifndef WENDI_WALK_QUERY_CHECK_PATH_H
#define WENDI_WALK_QUERY_CHECK_PATH_H

#include "runtime/walk/query/query.h"

// Where the walk has got to.
typedef struct wendi_path_checker {
    const wendi_walk_query* query;
    wendi_xy point;
    uint32_t triangle, patch;
} wendi_path_checker;

void wendi_retread_from(wendi_path_checker* state, const wendi_stand* stand);

bool wendi_retread_way(wendi_path_checker* state, wendi_xy to);

// An `id` of 0 accepts any link.
bool wendi_retread_link(wendi_path_checker* state, wend_vec3 from, wend_vec3 to, uint32_t id);

// Whether the walk has ended at `place`, and not above or below it.
bool wendi_retread_ends_at(const wendi_path_checker* state, wend_vec3 place);

// The public call, within one tile. The path has a point `*index`, which moves on to the stretch
// that is blocked.
wend_status wendi_walk_check_path(const wend_level* level, const wend_path* path,
                                  const wend_walk_options* options, uint32_t* index);

#endif
