// The flight queries that need no search, within one tile.
#ifndef WENDI_FLY_QUERIES_H
#define WENDI_FLY_QUERIES_H

#include <wend/fly.h>

// Of the part of the ray between two fractions. The hit is told as of the whole.
wend_status wendi_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to, double first,
                              double last, const wend_fly_options* options, wend_fly_hit* hit);

#endif
