// Shapes a route: pulls it tight and then, if it has a margin, moves it off the walls.
#ifndef WENDI_FLY_SMOOTH_MARGIN_H
#define WENDI_FLY_SMOOTH_MARGIN_H

#include "runtime/fly/smooth/tighten.h"
#include "runtime/fly/trace/leeway.h"

typedef enum wendi_shaping {
    WENDI_PULLING_TIGHT,
    WENDI_RETRACTING,
    WENDI_PULLING_WIDE
} wendi_shaping;

// A walk along the tight route, which leaves new points behind it.
typedef struct wendi_widener {
    wendi_f4 leg_start, last_direction;
    wendi_f4 source;     // where the last new point came from, which sees it
    uint32_t corner;     // the end of the leg, which is the first of the old points
    float along, stride; // on the leg
    float end_gaps[2];
    float gap; // at the last new point, or -1 if that is not known
    uint32_t walks;
    bool was_held; // that point
} wendi_widener;

typedef struct wendi_shaper {
    wendi_widener widener;
    wendi_tightener tightener;
    wendi_shaping phase;
    float margin; // in voxels
} wendi_shaper;

// `margin` and the tightener's `marks` must be set.
void wendi_shape_begin(wendi_shaper* state, const wendi_polyline* route);

// False once the route is done.
bool wendi_shape_step(wendi_shaper* state, wendi_polyline* route, wendi_sight* sight);

// Leaves the route clear, however many steps it has had.
void wendi_shape_end(wendi_shaper* state, wendi_polyline* route);

#endif
