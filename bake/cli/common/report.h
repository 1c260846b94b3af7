// A command's results: one JSON object, printed as such or as lines for people.
#ifndef WENDI_BAKE_CLI_COMMON_REPORT_H
#define WENDI_BAKE_CLI_COMMON_REPORT_H

#include "bake/import/baked_level.h"

#include <jansson.h>

void wendi_report_count(json_t* report, const char* key, uint64_t count);
void wendi_report_real(json_t* report, const char* key, double value, int32_t decimals);
void wendi_report_text(json_t* report, const char* key, const char* text);

// A float with the fewest digits that read back as it.
json_t* wendi_json_float(float value);

// [x, y, z] in the input's own coordinates.
json_t* wendi_json_point(const wendi_baked_level* baked, wend_vec3 point);

// The flier sizes, and the voxels' size and counts.
void wendi_report_size(json_t* report, const wend_level_info* info);
void wendi_report_grid(json_t* report, const wend_level_info* info);

// The floor's triangles, layers and connections.
void wendi_report_ground(json_t* report, const wend_level_info* info);
void wendi_report_graphs(json_t* report, const wend_level* level);

// Nothing unless it is a world. Follows wendi_report_grid.
void wendi_report_world(json_t* report, const wendi_baked_level* baked);

// What an exact solver proved.
void wendi_report_bound(json_t* report, double lower_bound, bool is_optimal);

// To standard output.
void wendi_report_print(json_t* report, bool as_json);

typedef struct wendi_answer {
    wend_status status;
    uint32_t work;
    bool fell_back; // The default method answered.
    double microseconds;
    double length_ratio; // Over the optimum; 0 without a path or an optimum.
} wendi_answer;

// The statistics of `wend run`. Reorders `answers`.
void wendi_report_answers(json_t* report, wendi_answer* answers, size_t count);

#endif
