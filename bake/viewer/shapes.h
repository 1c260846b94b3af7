// The shapes of one kind of data, as a table for each type.
#ifndef WENDI_VIEWER_SHAPES_H
#define WENDI_VIEWER_SHAPES_H

#include "bake/viewer/lattice.h"
#include "bake/viewer/table.h"

#include <wend/draw.h>

enum { WENDI_SHAPE_TYPES = WEND_SHAPE_BOX + 1 };

// Starts as all zero. A row is the id, the first point, and the others less the first.
typedef struct wendi_shapes {
    wendi_table tables[WENDI_SHAPE_TYPES];
} wendi_shapes;

// `steps` holds x, y and z of each point. A quad needs only its first three.
void wendi_shapes_add(wendi_shapes* shapes, uint32_t type, uint32_t id, const int32_t* steps);

// As wendi_table_finish, with a key for each type.
wend_status wendi_shapes_finish(wendi_shapes* shapes, wend_status outcome, json_t* object,
                                wend_error* error);

// Adds the corridor of the path on the current line, whose numbers are known to be good. A path
// that does not keep to the floor, such as a flier's or one that takes a link, has none.
wend_status wendi_shapes_add_corridor(wendi_shapes* shapes, const wendi_baked_level* baked,
                                      const wendi_text* text, uint32_t row, wend_error* error);

#endif
