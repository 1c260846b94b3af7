// Where a level file puts a thing.
#ifndef WENDI_IMPORT_PLACEMENT_H
#define WENDI_IMPORT_PLACEMENT_H

#include "bake/import/common/json.h"
#include "bake/import/common/transform.h"

#define WENDI_PLACEMENT_KEYS "position", "rotation", "scale", "matrix"

// Reads those keys of `object`. With none of them, the result is the identity.
wend_status wendi_placement_read(const wendi_json* object, wendi_transform* transform,
                                 wend_error* error);

// Reads [x, y, z] into three doubles.
wend_status wendi_point_read(const wendi_json* node, void* point, wend_error* error);

#endif
