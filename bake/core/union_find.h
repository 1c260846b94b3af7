// Disjoint sets of the numbers below a count, as an array of parents. A set's root is its least
// member, so nothing depends on the order of the unions.
#ifndef WENDI_BAKE_CORE_UNION_FIND_H
#define WENDI_BAKE_CORE_UNION_FIND_H

#include "platform/bits.h"

static inline void wendi_make_sets(uint32_t* parents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) parents[i] = i;
}

static inline uint32_t wendi_find_set(uint32_t* parents, uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void wendi_unite_sets(uint32_t* parents, uint32_t a, uint32_t b) {
    a = wendi_find_set(parents, a);
    b = wendi_find_set(parents, b);
    parents[wendi_max_u32(a, b)] = wendi_min_u32(a, b);
}

// Replaces each parent by the number of its set, in the order of their roots. Returns how many.
static inline uint32_t wendi_number_sets(uint32_t* parents, uint32_t count) {
    uint32_t set_count = 0;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? set_count++ : parents[parents[i]];
    return set_count;
}

#endif
