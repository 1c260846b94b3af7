#include "runtime/fly/trace/beam.h"

const wendi_wide_branch wendi_solid_branch = {.occupied = UINT64_MAX};

#define ROW(first) (first), (first) + 1, (first) + 2, (first) + 3
#define PLANE(first) ROW(first), ROW((first) + 0x100), ROW((first) + 0x200), ROW((first) + 0x300)
const uint32_t wendi_cell_offsets[64] = {PLANE(0), PLANE(0x10000), PLANE(0x20000), PLANE(0x30000)};

#define FOUR(value)                                                                                \
    { value, value, value, value }
const float wendi_cell_scales[7][4] = {FOUR(1),       FOUR(0x1p-2F),  FOUR(0x1p-4F), FOUR(0x1p-6F),
                                       FOUR(0x1p-8F), FOUR(0x1p-10F), FOUR(0x1p-12F)};

#define SPREAD(place) (((place)&1) | ((place)&2) << 2)
#define MOVE(x, y, z)                                                                              \
    {                                                                                              \
        {3 - 2 * (x), 2 * (y)-3, 3 - 2 * (y), 2 * (z)-3, 3 - 2 * (z), 2 * (x)-3},                  \
            63 - SPREAD(x) - 2 * SPREAD(y) - 4 * SPREAD(z)                                         \
    }
#define MOVE_ROW(y, z) MOVE(0, y, z), MOVE(1, y, z), MOVE(2, y, z), MOVE(3, y, z)
#define MOVE_PLANE(z) MOVE_ROW(0, z), MOVE_ROW(1, z), MOVE_ROW(2, z), MOVE_ROW(3, z)
const wendi_cell_move wendi_cell_moves[64] = {MOVE_PLANE(0), MOVE_PLANE(1), MOVE_PLANE(2),
                                              MOVE_PLANE(3)};

const uint64_t wendi_cell_column = 0x0001000100010001;

// The cells before place `end` of an axis.
#define BEFORE_X(end) (((1ULL << (end)) - 1) * 0x1111111111111111ULL)
#define BEFORE_Y(end) (((1ULL << 4 * (end)) - 1) * 0x0001000100010001ULL)
#define BEFORE_Z(end) ((1ULL << 8 * (end) << 8 * (end)) - 1)
#define RANGES(first, kept) (kept), ~first(1) & (kept), ~first(2) & (kept), ~first(3) & (kept)
#define PROJECTION(first, second)                                                                  \
    {                                                                                              \
        RANGES(first, second(4)), RANGES(first, second(3)), RANGES(first, second(2)),              \
            RANGES(first, second(1))                                                               \
    }
const uint64_t wendi_cells_in_range[3][16] = {
    PROJECTION(BEFORE_X, BEFORE_Y), PROJECTION(BEFORE_Y, BEFORE_Z), PROJECTION(BEFORE_Z, BEFORE_X)};
