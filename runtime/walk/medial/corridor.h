// Gathers a corridor's disks, from each piece of a route that lies in one level or tile.
#ifndef WENDI_WALK_MEDIAL_CORRIDOR_H
#define WENDI_WALK_MEDIAL_CORRIDOR_H

#include "runtime/walk/medial/axis_retraction.h"
#include "runtime/walk/query/query.h"

#include <wend/corridor.h>

// It must not move while a piece is open.
typedef struct wendi_corridor_builder {
    wend_corridor result;
    double least_joint; // the radius of the smallest disk that is worth putting between two tiles
    wendi_walk_query query;
    wendi_stand start;     // of the open piece
    wendi_footing footing; // under `last`
    wendi_axis_disk last;
    bool has_last, is_at_border;
    wendi_retraction retraction;
} wendi_corridor_builder;

// Unless a link or nothing came before it, `start` is where the last piece ended.
wend_status wendi_open_corridor_piece(wendi_corridor_builder* self, const wend_level* level,
                                      const wend_walk_options* options, wend_vec3 start);

// False if a wall is in the way.
static inline bool wendi_extend_corridor(wendi_corridor_builder* self, wendi_xy to) {
    return wendi_cross_slabs(&self->retraction.walk, to);
}

void wendi_close_corridor_piece(wendi_corridor_builder* self, uint32_t link);

#endif
