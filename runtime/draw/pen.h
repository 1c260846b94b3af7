// Draws lines that lie on the floor.
#ifndef WENDI_DRAW_PEN_H
#define WENDI_DRAW_PEN_H

#include "runtime/draw/painter.h"
#include "runtime/walk/locate/follow_floor.h"

typedef struct wendi_pen {
    const wendi_painter* painter;
    wendi_footing at;
    uint32_t id; // WENDI_NONE for the layer that each line ends on
} wendi_pen;

// Straight there.
static inline void wendi_pen_line_to(void* user, wendi_footing to) {
    wendi_pen* pen = user;
    const wendi_ground* ground = pen->painter->ground;
    wend_vec3 ends[2] = {wendi_from_ground(ground, pen->at.point),
                         wendi_from_ground(ground, to.point)};
    uint32_t id = pen->id == WENDI_NONE ? wendi_floor_layer(&ground->floor, to.triangle) : pen->id;
    wendi_paint(pen->painter, WEND_SHAPE_LINE, ends, id);
    pen->at = to;
}

// Up and down with the floor.
static inline void wendi_pen_follow_floor(wendi_pen* pen, wendi_xy to) {
    const wendi_ground* ground = pen->painter->ground;
    wendi_pen_line_to(pen, wendi_follow_floor(ground, pen->at, to, wendi_pen_line_to, pen));
}

#endif
