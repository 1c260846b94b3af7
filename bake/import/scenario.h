// The .3dscen format: `version 1`, the map's name, and a row `sx sy sz gx gy gz optimum ratio` per
// query. Version 2 adds a column.
#ifndef WENDI_IMPORT_SCENARIO_H
#define WENDI_IMPORT_SCENARIO_H

#include <wend/level.h>

typedef struct wendi_scenario_row {
    int32_t start[3]; // Voxel indices, which may lie outside the level.
    int32_t goal[3];
    double optimum; // The shortest 26-connected path, in voxels; 0 or less if unknown.
} wendi_scenario_row;

typedef struct wendi_scenario {
    wendi_scenario_row* rows;
    size_t row_count;
} wendi_scenario;

// On failure `scenario` is empty, and the error names the file, the line and the cause.
wend_status wendi_scenario_read(const char* path, wendi_scenario* scenario, wend_error* error);

// A row of a .walkscen file, in the order of its columns. The optimum is a length.
typedef struct wendi_position_row {
    double start[3];
    double goal[3];
    double optimum;
} wendi_position_row;

// Fails in the same way. The caller frees `*rows`.
wend_status wendi_position_rows_read(const char* path, wendi_position_row** rows, size_t* count,
                                     wend_error* error);

void wendi_scenario_free(wendi_scenario* scenario);

// The point that a row's end stands for. In a level from a .3dmap it is the index plus a half.
wend_vec3 wendi_row_end(const wend_level_info* level, const int32_t voxel[3]);

#endif
