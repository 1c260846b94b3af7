// A level's triangles as soups that are fetched one at a time, so that they need not all be held.
#ifndef WENDI_BAKE_CORE_PARTS_H
#define WENDI_BAKE_CORE_PARTS_H

#include "bake/core/soup.h"

typedef struct wendi_part {
    wendi_bounds bounds;
    uint32_t triangle_count;
    uint32_t checksum;
    uint64_t* filter; // a Bloom filter of its vertices
    uint32_t filter_words;
} wendi_part;

// The soup is allocated from the bake's pool, which is empty.
typedef wend_status wendi_fetch_fn(const wendi_bake* bake, const void* source, uint32_t part,
                                   wendi_soup* soup);

typedef struct wendi_parts {
    uint32_t count;
    const wendi_soup* held; // the last part, which is never fetched
    wendi_fetch_fn* fetch;
    const void* source;

    // As measured.
    wendi_part* items; // NULL if the held one is alone
    wendi_bounds bounds;
    uint64_t triangle_count;
} wendi_parts;

wendi_parts wendi_one_part(const wendi_soup* soup);
wend_status wendi_measure_parts(const wendi_bake* bake, wendi_parts* parts);

// Never false for a point that is one of its corners.
bool wendi_part_may_have(const wendi_part* part, wendi_exact point);
void wendi_release_filters(wendi_pool* pool, wendi_parts* parts);

// As wendi_fetch_fn, but it fails if the part is not as it was measured.
wend_status wendi_fetch_part(const wendi_bake* bake, const wendi_parts* parts, uint32_t part,
                             wendi_soup* soup);

// The bake's pool is released after each visit.
typedef wend_status wendi_part_visitor(const wendi_bake* bake, const wendi_soup* soup,
                                       uint32_t part, void* user);
wend_status wendi_visit_part(const wendi_bake* bake, const wendi_parts* parts, uint32_t part,
                             wendi_part_visitor* visit, void* user);
wend_status wendi_visit_parts(const wendi_bake* bake, const char* stage, const wendi_parts* parts,
                              wendi_part_visitor* visit, void* user);

#endif
