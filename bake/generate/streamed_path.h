// Whole paths in a level that streams.
#ifndef WENDI_GENERATE_STREAMED_PATH_H
#define WENDI_GENERATE_STREAMED_PATH_H

#include "bake/generate/path_finder.h"

// As wendi_path_finder_find, in as many calls as it takes. WEND_NOT_LOADED if there is no room for
// the next tile. If a tile fails to load, `error` says why.
wend_status wendi_find_streamed_path(const wendi_baked_level* baked, wendi_path_finder* finder,
                                     wend_vec3 start, wend_vec3 goal, wend_error* error);

#endif
