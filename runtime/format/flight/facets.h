// The planes of a mesh within each block, which release 1 kept in place of its triangles. A point
// beside a thin wall lies in one of the wall's own voxels, and only these can tell which side it is
// on.
#ifndef WENDI_FORMAT_FLIGHT_FACETS_H
#define WENDI_FORMAT_FLIGHT_FACETS_H

#include "runtime/format/flight/block.h"

enum { WENDI_FACET_STEPS = 2048, WENDI_MAX_BLOCK_FACETS = 96 };

// The points p, counted from the block's centre, where normal . p = offset. Sorted by key.
typedef struct wendi_facet {
    uint32_t key;
    int16_t normal[3]; // WENDI_FACET_STEPS to a unit, as `offset` is
    int16_t offset;
    uint8_t slices[3]; // along each axis, a bit for each place that has some of the triangles
    uint8_t padding;
} wendi_facet;

_Static_assert(sizeof(wendi_facet) == 16, "blob layout changed");

#endif
