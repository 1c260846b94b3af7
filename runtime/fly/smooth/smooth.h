// Turns a path into a curve through its corners.
#ifndef WENDI_FLY_SMOOTH_SMOOTH_H
#define WENDI_FLY_SMOOTH_SMOOTH_H

#include <wend/fly.h>

// Where a curve may go.
typedef struct wendi_curve_room {
    wend_vec3 low, high;
    bool (*is_clear)(const void* user, wend_vec3 from, wend_vec3 to); // with half a skin to spare
    const void* user;
} wendi_curve_room;

wend_status wendi_curve_path(const wendi_curve_room* room, const wend_path* path,
                             wend_path* smooth);

// The public call, within one tile.
wend_status wendi_fly_smooth_path(const wend_level* level, const wend_path* path,
                                  const wend_fly_options* options, wend_path* smooth);

#endif
