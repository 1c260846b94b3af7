#include "bake/pack/shapes.h"

#include "runtime/format/section_types.h"

enum {
    NARROW = WENDI_ROW_IS_NARROW,
    TRIANGLE = WENDI_ROW_IS_TRIANGLE,
    SIDES = WENDI_ROW_IS_TRIANGLE | WENDI_ROW_HAS_SIDES,
    ROUND = WENDI_COLUMN_IS_ROUND,
    FLAG = WENDI_COLUMN_HAS_FLAG
};

// A row of so many words, and the guess for each that is no corner or neighbour.
#define SHAPE(words, traits, ...)                                                                  \
    (wendi_row_shape) {                                                                            \
        (uint8_t)(((words)-1) | (traits)), {                                                       \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

bool wendi_shape_of(uint32_t kind, uint32_t version, wendi_row_shape* shape) {
    bool is_compact = version == WENDI_COMPACT_VERSION;
    uint32_t width = is_compact ? NARROW : 0;
    switch (kind) {
    case WENDI_GROUND:
    case WENDI_AREA_MARKINGS: *shape = SHAPE(1, 0, ROUND); return true;
    case WENDI_AREA_SUMMARY:
    case WENDI_AREA_ENTRIES:
    case WENDI_FLOOR_CELLS:
    case WENDI_FLOOR_CELL_TRIANGLES:
    case WENDI_NAVMESH_HOMES:
    case WENDI_LEAP_CORNERS:
    case WENDI_AXIS_ENTRIES: *shape = SHAPE(1, width, 1); return true;
    case WENDI_FLOOR_VERTICES: *shape = SHAPE(3, 0, 3 | ROUND, 3 | ROUND, 3 | ROUND); return true;
    case WENDI_FLOOR_TRIANGLES: *shape = SHAPE(7, TRIANGLE | width, 7); return true;
    case WENDI_NAVMESH_TRIANGLES: *shape = SHAPE(8, SIDES, 8 | FLAG, 8); return true;
    case WENDI_AREA_PATCHES: *shape = SHAPE(8, SIDES, 8, 8); return true;
    case WENDI_NAVMESH_DISTANCES: *shape = SHAPE(1, NARROW, 16); return true;
    case WENDI_NAVMESH_PASSAGES: *shape = SHAPE(2, 0, WENDI_GUESS_ROW, 2); return true;
    case WENDI_LEAP_STARTS: *shape = SHAPE(1, 0, 0); return true;
    case WENDI_LEAPS: *shape = SHAPE(6, 0, 5, 1, 6, 6, 6, 6); return true;
    case WENDI_AXIS_NODES: *shape = SHAPE(3, 0, 3 | ROUND, 3 | ROUND, 3); return true;
    // An edge's two arcs. It mostly starts where the last one ended, and ends at a new node.
    case WENDI_AXIS_ARCS:
        *shape =
            SHAPE(6, width, 3, 6 | FLAG, WENDI_GUESS_TWICE_ROW, 6, 6 | FLAG, WENDI_GUESS_TWICE_ROW);
        return true;
    default: return false;
    }
}
