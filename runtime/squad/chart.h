// The one frame of voxels in which fliers move through a level, however many tiles it has.
#ifndef WENDI_SQUAD_CHART_H
#define WENDI_SQUAD_CHART_H

#include "runtime/fly/trace/flier.h"

typedef struct wendi_air_chart {
    wendi_f4 low, high; // the level's bounds
    // Has no geometry, so it outlives the level. In a world its corner is the nearest to the host's
    // origin, so that floats are as fine here as in the game.
    wendi_flight frame;
    const wendi_world* world; // NULL if the level was baked whole
    wendi_tiling cells;       // the fliers' own, in the frame
    float rounding;           // how far rounding to floats can move a position
} wendi_air_chart;

// The level serves fliers.
void wendi_draw_chart(wendi_air_chart* chart, const wend_level* level);

// As wendi_flier_init, in the chart's frame.
wend_status wendi_chart_flier(const wendi_air_chart* chart, const wend_level* level,
                              const wend_fly_options* options, wendi_flier* flier);

// Judged as the caller would, against the bounds in floats. False for NaN.
bool wendi_is_on_chart(const wendi_air_chart* chart, wend_vec3 place);

static inline wend_vec3 wendi_chart_to_level(const wendi_air_chart* chart, wendi_f4 point) {
    return wendi_to_level(&chart->frame, wendi_exact_of(point));
}

static inline wendi_f4 wendi_chart_to_voxels(const wendi_air_chart* chart, wend_vec3 place) {
    return wendi_rounded(wendi_to_voxels(&chart->frame, place));
}

// The nearest point that is `margin` inside the level's bounds.
static inline wendi_f4 wendi_chart_inside(const wendi_air_chart* chart, wendi_f4 point,
                                          float margin) {
    wendi_f4 inset = wendi_f4_set(margin, margin, margin, 0);
    return wendi_f4_clamp(point, wendi_f4_add(chart->low, inset), wendi_f4_sub(chart->high, inset));
}

#endif
