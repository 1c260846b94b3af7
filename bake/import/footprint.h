// A level file's flat floor: an outline less its obstacles.
#ifndef WENDI_BAKE_IMPORT_FOOTPRINT_H
#define WENDI_BAKE_IMPORT_FOOTPRINT_H

#include "bake/import/common/json.h"

#include <wend/bake.h>

// As wend_footprint_def has it. With no rings there is no footprint.
typedef struct wendi_filed_footprint {
    uint32_t* ring_sizes;
    uint32_t ring_count;
    double* points;
    size_t point_count;
    double elevation;
} wendi_filed_footprint;

// The caller frees the footprint, also after a failure.
wend_status wendi_filed_footprint_read(const wendi_json* node, wendi_filed_footprint* footprint,
                                       wend_error* error);

wend_status wendi_filed_footprint_add(const wendi_filed_footprint* footprint, double scale,
                                      wend_baker* baker, wend_error* error);

void wendi_filed_footprint_free(wendi_filed_footprint* footprint);

// A ring is a list of points or a rectangle. `points` needs room for twice its size.
size_t wendi_ring_size(const json_t* ring);
wend_status wendi_ring_read(const wendi_json* node, double* points, wend_error* error);

#endif
