// The settings for walkers, which both flags and a level file give.
#ifndef WENDI_IMPORT_WALK_SETTINGS_H
#define WENDI_IMPORT_WALK_SETTINGS_H

#include "bake/import/common/json.h"

#include <wend/bake.h>

// A choice is one more than its place among its names, which end with NULL.
enum { WENDI_LAYERS_HEIGHT = 1, WENDI_LAYERS_LOCAL, WENDI_LAYERS_ILP };
enum { WENDI_WEIGH_COUNT = 1, WENDI_WEIGH_LENGTH };
extern const char* const wendi_layer_method_names[];
extern const char* const wendi_layer_weight_names[];

typedef struct wendi_optional_seed {
    uint64_t value;
    bool is_given;
} wendi_optional_seed;

typedef struct wendi_heights {
    float items[WEND_MAX_WALKER_HEIGHTS]; // the default first
    uint32_t count;
} wendi_heights;

// False if there are too many.
bool wendi_heights_add(wendi_heights* heights, float height);

// Zero is unset. Lengths are in baked units.
typedef struct wendi_walk_settings {
    wendi_heights heights;
    float step;
    float slope;
    float cell;
    float effort;
    float time_limit;
    uint32_t layers;
    uint32_t layer_weights;
    wendi_optional_seed seed;
    bool closes_seams; // Overrules a fallback that keeps them.
    bool keeps_seams;
    bool skips_reduction;
} wendi_walk_settings;

#define WENDI_WALK_SETTING_KEYS                                                                    \
    "height", "step", "slope", "cell", "close_seams", "layers", "layer_weights", "reduction",      \
        "effort", "seed", "time_limit"

// Reads those keys of `object`.
wend_status wendi_walk_settings_read(const wendi_json* object, wendi_walk_settings* settings,
                                     wend_error* error);

// Takes from `fallback` whatever is unset.
void wendi_walk_settings_fill(wendi_walk_settings* settings, const wendi_walk_settings* fallback);

// Without the bounds, and it points into `settings`. The ILP is no method of the bake library, and
// starts from the default.
wend_ground_def wendi_walk_settings_def(const wendi_walk_settings* settings, bool is_surface);

// In any case. 0 if `name` is NULL or not among them.
uint32_t wendi_choice_named(const char* const* names, const char* name);

// For a setting that may be 0, which would otherwise stand for its default.
float wendi_zero_as_given(float value);

#endif
