#include "bake/voxels/facets.h"

#include <stdlib.h>

static int16_t quantised(double value) {
    return (int16_t)floor(
        wendi_min_f64(wendi_max_f64(value * WENDI_FACET_STEPS + 0.5, -INT16_MAX), INT16_MAX));
}

wendi_facet wendi_make_facet(wendi_exact normal, wendi_exact point, wendi_voxel first,
                             int32_t last_x) {
    double sign = 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabs(normal.at[axis]) * WENDI_FACET_STEPS > 1) sign = normal.at[axis] > 0 ? 1 : -1;
    wendi_exact centre = wendi_exact_in(wendi_block_voxel(first, 0), WENDI_BLOCK_SIDE / 2.0);
    wendi_facet facet = {
        .key = wendi_block_key(first),
        .offset = quantised(sign * wendi_exact_dot(normal, wendi_exact_sub(point, centre)))};
    for (uint32_t axis = 0; axis < 3; axis++) {
        facet.normal[axis] = quantised(sign * normal.at[axis]);
        facet.slices[axis] = (uint8_t)(1U << (first.at[axis] & 7));
    }
    facet.slices[0] = (uint8_t)((2U << (last_x & 7)) - facet.slices[0]);
    return facet;
}

static wendi_facet_chain* chain_of(wendi_pool* pool, wendi_facet_set* set, uint32_t block) {
    while (set->chains.count <= block)
        if (!WENDI_PUSH(pool, set->chains, (wendi_facet_chain){0})) return NULL;
    return &set->chains.items[block];
}

static int32_t compare_planes(const wendi_facet* a, const wendi_facet* b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a->normal[axis] != b->normal[axis]) return a->normal[axis] - b->normal[axis];
    return a->offset - b->offset;
}

void wendi_facet_set_add(wendi_pool* pool, wendi_facet_set* set, uint32_t block,
                         wendi_facet facet) {
    wendi_facet_chain* chain = chain_of(pool, set, block);
    if (!chain || chain->is_rough) return;
    uint32_t length = 0;
    for (uint32_t at = chain->newest; at; at = set->links.items[at - 1].next, length++) {
        wendi_facet* known = &set->links.items[at - 1].facet;
        if (compare_planes(known, &facet) != 0) continue;
        for (uint32_t axis = 0; axis < 3; axis++) known->slices[axis] |= facet.slices[axis];
        return;
    }
    if (length == WENDI_MAX_BLOCK_FACETS)
        *chain = (wendi_facet_chain){.is_rough = true};
    else if (WENDI_PUSH(pool, set->links, (wendi_facet_link){facet, chain->newest}))
        chain->newest = set->links.count;
}

void wendi_facet_set_merge(wendi_pool* pool, wendi_facet_set* into, uint32_t into_block,
                           const wendi_facet_set* from, uint32_t from_block) {
    if (from_block >= from->chains.count) return;
    wendi_facet_chain source = from->chains.items[from_block];
    wendi_facet_chain* chain = chain_of(pool, into, into_block);
    if (chain && source.is_rough) *chain = source;
    for (uint32_t at = source.newest; at; at = from->links.items[at - 1].next)
        wendi_facet_set_add(pool, into, into_block, from->links.items[at - 1].facet);
}

static int compare_facets(const void* first, const void* second) {
    const wendi_facet *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return compare_planes(a, b);
}

wendi_facet* wendi_facet_set_list(wendi_pool* pool, const wendi_facet_set* set, uint32_t* count) {
    wendi_facet* facets = WENDI_NEW(pool, wendi_facet, set->links.count);
    if (!facets) return NULL;
    *count = 0;
    for (uint32_t block = 0; block < set->chains.count; block++)
        for (uint32_t at = set->chains.items[block].newest; at; at = set->links.items[at - 1].next)
            facets[(*count)++] = set->links.items[at - 1].facet;
    qsort(facets, *count, sizeof *facets, compare_facets);
    return facets;
}

void wendi_facet_set_release(wendi_pool* pool, wendi_facet_set* set) {
    WENDI_RELEASE(pool, set->chains.items, set->links.items);
    *set = (wendi_facet_set){0};
}
