// The "links" and "regions" of a level file.
#ifndef WENDI_IMPORT_WALK_FEATURES_H
#define WENDI_IMPORT_WALK_FEATURES_H

#include "bake/import/common/json.h"

#include <wend/bake.h>

typedef struct wendi_filed_region {
    wend_region_def def; // Without its points.
    double* points;      // The caller frees them, also after a failure.
} wendi_filed_region;

// Items are a `wend_link_def` and a `wendi_filed_region`, in the file's units.
wendi_json_item_fn wendi_link_read, wendi_region_read;

wend_status wendi_filed_link_add(wend_link_def link, double scale, wend_baker* baker,
                                 wend_error* error);
wend_status wendi_filed_region_add(wendi_filed_region region, double scale, wend_baker* baker,
                                   wend_error* error);

#endif
