#include "runtime/fly/trace/beam.h"

const wendi_wide_branch wendi_solid_branch = {.occupied = UINT64_MAX};

#define ROW(first) (first), (first) + 1, (first) + 2, (first) + 3
#define PLANE(first) ROW(first), ROW((first) + 0x100), ROW((first) + 0x200), ROW((first) + 0x300)
const uint32_t wendi_cell_offsets[64] = {PLANE(0), PLANE(0x10000), PLANE(0x20000), PLANE(0x30000)};

#define FOUR(value)                                                                                \
    { value, value, value, value }
const float wendi_cell_scales[7][4] = {FOUR(1),       FOUR(0x1p-2F),  FOUR(0x1p-4F), FOUR(0x1p-6F),
                                       FOUR(0x1p-8F), FOUR(0x1p-10F), FOUR(0x1p-12F)};

// `slab` is the cells at place 0 of an axis, and `step` the bits from one place to the next.
#define KEPT(out, place, slab, step) ((out) >> (place)&1 ? 0 : (slab) << (place) * (step))
#define RANGE(out, slab, step)                                                                     \
    (KEPT(out, 0, slab, step) | KEPT(out, 1, slab, step) | KEPT(out, 2, slab, step) |              \
     KEPT(out, 3, slab, step))
#define RANGES(out, slab, step)                                                                    \
    RANGE(out, slab, step), RANGE((out) + 1, slab, step), RANGE((out) + 2, slab, step),            \
        RANGE((out) + 3, slab, step)
#define AXIS(slab, step)                                                                           \
    { RANGES(0, slab, step), RANGES(4, slab, step), RANGES(8, slab, step), RANGES(12, slab, step) }
const uint64_t wendi_cells_in_range[3][16] = {AXIS(0x1111111111111111ULL, 1),
                                              AXIS(0x000F000F000F000FULL, 4), AXIS(0xFFFFULL, 16)};
