#include "bake/import/walk_settings.h"

#include "platform/error.h"

#include <float.h>
#include <math.h>
#include <strings.h>

const char* const wendi_layer_method_names[] = {"height", "local", "ilp", NULL};
const char* const wendi_layer_weight_names[] = {"count", "length", NULL};

uint32_t wendi_choice_named(const char* const* names, const char* name) {
    for (uint32_t i = 0; name && names[i]; i++)
        if (strcasecmp(names[i], name) == 0) return i + 1;
    return 0;
}

float wendi_zero_as_given(float value) {
    return value == 0 ? FLT_MIN : value;
}

bool wendi_heights_add(wendi_heights* heights, float height) {
    for (uint32_t i = 0; i < heights->count; i++)
        if (heights->items[i] == height) return true;
    if (heights->count == WEND_MAX_WALKER_HEIGHTS) return false;
    heights->items[heights->count++] = height;
    return true;
}

// One number, or a list.
static wend_status read_heights(const wendi_json* object, wendi_heights* heights,
                                wend_error* error) {
    wendi_json node = wendi_json_member(object, "height");
    size_t listed = json_array_size(node.value);
    *heights = (wendi_heights){0};
    for (size_t i = 0; node.value && (i == 0 || i < listed); i++) {
        wendi_json item = listed ? wendi_json_item(&node, i) : node;
        double height = 0;
        WENDI_TRY(wendi_json_positive(&item, &height, error));
        if (!wendi_heights_add(heights, (float)height))
            return WENDI_JSON_FAIL(&node, error, "a level has at most %d walker heights",
                                   WEND_MAX_WALKER_HEIGHTS);
    }
    return WEND_OK;
}

static wend_status read_zero_or_more(const wendi_json* object, const char* key, float* target,
                                     wend_error* error) {
    wendi_json node = wendi_json_member(object, key);
    if (!node.value) return WEND_OK;
    WENDI_TRY(wendi_json_length(&node, target, error));
    *target = wendi_zero_as_given(*target);
    return WEND_OK;
}

static wend_status read_choice(const wendi_json* object, const char* key, const char* const* names,
                               const char* wanted, uint32_t* target, wend_error* error) {
    wendi_json node = wendi_json_member(object, key);
    *target = wendi_choice_named(names, json_string_value(node.value));
    return *target || !node.value ? WEND_OK : wendi_json_unexpected(&node, wanted, error);
}

static wend_status read_seed(const wendi_json* object, wendi_optional_seed* seed,
                             wend_error* error) {
    wendi_json node = wendi_json_member(object, "seed");
    if (!node.value) return WEND_OK;
    // Some writers give every number a point. Past 2^53 such a number has lost digits.
    double real = json_real_value(node.value);
    json_int_t whole = json_integer_value(node.value);
    if (!json_is_number(node.value) || whole < 0 || real < 0 || real > 0x1p53 ||
        real != floor(real))
        return wendi_json_unexpected(&node, "a whole number of 0 or more", error);
    *seed =
        (wendi_optional_seed){json_is_real(node.value) ? (uint64_t)real : (uint64_t)whole, true};
    return WEND_OK;
}

wend_status wendi_walk_settings_read(const wendi_json* object, wendi_walk_settings* settings,
                                     wend_error* error) {
    WENDI_TRY(read_heights(object, &settings->heights, error));
    WENDI_TRY(read_zero_or_more(object, "step", &settings->step, error));
    WENDI_TRY(wendi_json_size_key(object, "slope", &settings->slope, error));
    WENDI_TRY(wendi_json_size_key(object, "cell", &settings->cell, error));
    WENDI_TRY(wendi_json_size_key(object, "effort", &settings->effort, error));
    WENDI_TRY(read_zero_or_more(object, "time_limit", &settings->time_limit, error));
    WENDI_TRY(read_choice(object, "layers", wendi_layer_method_names,
                          "\"height\", \"local\" or \"ilp\"", &settings->layers, error));
    WENDI_TRY(read_choice(object, "layer_weights", wendi_layer_weight_names,
                          "\"count\" or \"length\"", &settings->layer_weights, error));
    bool closes_seams = true;
    WENDI_TRY(wendi_json_switch(object, "close_seams", &closes_seams, error));
    settings->keeps_seams = !closes_seams;
    bool reduces = true;
    WENDI_TRY(wendi_json_switch(object, "reduction", &reduces, error));
    settings->skips_reduction = !reduces;
    return read_seed(object, &settings->seed, error);
}

void wendi_walk_settings_fill(wendi_walk_settings* settings, const wendi_walk_settings* fallback) {
    if (settings->heights.count == 0) settings->heights = fallback->heights;
    if (settings->step == 0) settings->step = fallback->step;
    if (settings->slope == 0) settings->slope = fallback->slope;
    if (settings->cell == 0) settings->cell = fallback->cell;
    if (settings->effort == 0) settings->effort = fallback->effort;
    if (settings->time_limit == 0) settings->time_limit = fallback->time_limit;
    if (!settings->layers) settings->layers = fallback->layers;
    if (!settings->layer_weights) settings->layer_weights = fallback->layer_weights;
    if (!settings->seed.is_given) settings->seed = fallback->seed;
    if (!settings->closes_seams) settings->keeps_seams |= fallback->keeps_seams;
    settings->skips_reduction |= fallback->skips_reduction;
}

wend_ground_def wendi_walk_settings_def(const wendi_walk_settings* settings, bool is_surface) {
    wend_ground_def def = {.struct_size = sizeof def,
                           .agent_height = settings->heights.items[0],
                           .other_heights = settings->heights.items + 1,
                           .other_height_count =
                               settings->heights.count ? settings->heights.count - 1 : 0,
                           .step_height = settings->step,
                           .slope_degrees = settings->slope,
                           .cell_size = settings->cell,
                           .layer_effort = settings->effort,
                           .layer_seed = settings->seed.value};
    if (settings->layers == WENDI_LAYERS_LOCAL) def.layer_method = WEND_LAYERS_LOCAL;
    if (is_surface) def.flags |= WEND_GROUND_AS_GIVEN;
    if (is_surface && settings->keeps_seams) def.flags |= WEND_GROUND_KEEP_SEAMS;
    if (settings->layer_weights == WENDI_WEIGH_LENGTH) def.flags |= WEND_GROUND_WEIGH_LENGTH;
    return def;
}
