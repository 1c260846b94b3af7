// What all walkers with the same height and filter share in a step.
#ifndef WENDI_CROWD_SCENE_H
#define WENDI_CROWD_SCENE_H

#include "runtime/crowd/land.h"
#include "runtime/pieces/pieces.h"

#include <wend/crowd.h>

typedef struct wendi_threat {
    wendi_xy position, velocity;
    double height, radius;
} wendi_threat;

// What a walker makes of a level.
typedef struct wendi_traits {
    wendi_land land;
    wend_filter filter; // all zero if it takes the step's
    uint32_t frame;     // that the land is of
} wendi_traits;

typedef struct wendi_scene {
    const wendi_threat* threats;
    uint32_t threat_count;
    uint32_t avoidance;
    double seconds;
    double now;
    double storey; // their height: they do not meet a body that is this far above them
    uint32_t noise_seed;
    float snap; // as the tactics give it
    wendi_land land;
    union {
        wendi_plot plot;           // a whole level's only one
        wendi_traveller traveller; // in a world
    };
    const wend_overlay* overlay;
    wend_filter filter; // all zero if there is none
} wendi_scene;

// `def` has its defaults.
wend_status wendi_read_traits(const wend_level* level, const wend_walker_def* def,
                              wendi_traits* traits, wend_error* error);

// For the default traits.
wend_status wendi_scene_init(wendi_scene* scene, const wend_level* level,
                             const wend_crowd_step* step, wendi_threat* threats,
                             uint32_t threat_capacity, wend_error* error);
// `level` is the main one.
void wendi_fit_scene(wendi_scene* scene, const wend_level* level, const wendi_traits* traits);

// Puts a step's hazards, which have been checked, on a chart. `piece` is the one that it is of, or
// NULL.
void wendi_lay_threats(const wend_crowd_step* step, wendi_chart chart,
                       const wendi_moving_piece* piece, wendi_threat* threats);

// As wendi_open_plot, in a world, with the scene's filter and overlay.
wend_status wendi_enter_plot(const wendi_scene* scene, uint32_t cell, wendi_plot* plot);

// Whether a cell of a world has floor that is not loaded.
bool wendi_lacks_tile(const wendi_scene* scene, uint32_t cell);

wendi_exact wendi_velocity_on_chart(const wendi_chart* chart, wend_vec3 velocity);

#endif
