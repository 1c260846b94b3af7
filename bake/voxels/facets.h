// Gathers the distinct planes of the triangles in each block. runtime/format/flight/facets.h says
// why.
#ifndef WENDI_BAKE_FACETS_H
#define WENDI_BAKE_FACETS_H

#include "bake/core/pool.h"
#include "runtime/format/flight/facets.h"

typedef struct wendi_facet_link {
    wendi_facet facet;
    uint32_t next; // an index plus one, or 0
} wendi_facet_link;

typedef struct wendi_facet_chain {
    uint32_t newest; // an index plus one, or 0
    bool is_rough;   // the block has too many planes for them to be worth keeping
} wendi_facet_chain;

// All zero is empty. Chains are indexed as the blocks of a voxel set are.
typedef struct wendi_facet_set {
    WENDI_ARRAY(wendi_facet_chain) chains;
    WENDI_ARRAY(wendi_facet_link) links;
} wendi_facet_set;

// The facet of the plane through `point`, in the block round `first`, for the voxels from `first`
// to `last_x`. Either direction of `normal` gives the same one.
wendi_facet wendi_make_facet(wendi_exact normal, wendi_exact point, wendi_voxel first,
                             int32_t last_x);

// These report a lack of memory through the pool.
void wendi_facet_set_add(wendi_pool* pool, wendi_facet_set* set, uint32_t block, wendi_facet facet);
void wendi_facet_set_merge(wendi_pool* pool, wendi_facet_set* into, uint32_t into_block,
                           const wendi_facet_set* from, uint32_t from_block);

// The facets in order, or NULL if memory ran out.
wendi_facet* wendi_facet_set_list(wendi_pool* pool, const wendi_facet_set* set, uint32_t* count);

void wendi_facet_set_release(wendi_pool* pool, wendi_facet_set* set);

#endif
