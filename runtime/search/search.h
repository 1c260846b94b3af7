// The node pool and open list that every best-first search uses.
#ifndef WENDI_SEARCH_H
#define WENDI_SEARCH_H

#include "platform/arena.h"
#include "platform/simd.h"
#include "runtime/search/heap.h"

typedef struct wendi_search_node {
    union {
        struct {
            float position[3];
            float cost;
        };
        float lanes[4]; // both, for one load or store
    };
    uint32_t key;
    uint32_t next_in_bucket;
    uint32_t parent;
    uint32_t detail : 31; // the search's own
    uint32_t closed : 1;
} wendi_search_node;

typedef struct wendi_search {
    wendi_search_node* nodes;
    uint32_t* buckets;
    wendi_heap open;
    uint32_t node_count;
    uint32_t node_capacity;
    uint32_t bucket_mask;
} wendi_search;

static inline wendi_search wendi_search_lay_out(uint32_t max_nodes, wendi_arena* arena) {
    wendi_search search = {.node_capacity = max_nodes,
                           .bucket_mask = (1U << wendi_highest_bit(max_nodes)) - 1,
                           .open.capacity = max_nodes + max_nodes / 2};
    search.nodes = wendi_arena_take(arena, max_nodes, sizeof *search.nodes);
    search.buckets = wendi_arena_take(arena, search.bucket_mask + 1, sizeof *search.buckets);
    search.open.entries =
        wendi_arena_take(arena, search.open.capacity + WENDI_HEAP_SPARE, sizeof(uint64_t));
    if (search.buckets) memset(search.buckets, 0xFF, (search.bucket_mask + 1) * sizeof(uint32_t));
    return search;
}

// Takes no time: buckets are never cleared, and wendi_search_bucket sees through stale ones.
WENDI_INLINE void wendi_search_reset(wendi_search* search) {
    search->node_count = 0;
    search->open.count = 0;
}

// The newest node in a key's bucket, or WENDI_NONE. The key's low bits choose the bucket, so nearby
// indices share cache lines; a search whose keys are not indices mixes them first.
WENDI_INLINE uint32_t wendi_search_bucket(const wendi_search* search, uint32_t key) {
    uint32_t head = search->buckets[key & search->bucket_mask];
    bool is_current =
        head < search->node_count && ((search->nodes[head].key ^ key) & search->bucket_mask) == 0;
    return is_current ? head : WENDI_NONE;
}

// The first node with that key in the chain from `index`, or WENDI_NONE.
WENDI_INLINE uint32_t wendi_search_match(const wendi_search* search, uint32_t index, uint32_t key) {
    while (index != WENDI_NONE && search->nodes[index].key != key)
        index = search->nodes[index].next_in_bucket;
    return index;
}

// Adds a node ahead of `head`, its bucket's newest. WENDI_NONE if the pool is full.
WENDI_INLINE uint32_t wendi_search_add(wendi_search* search, uint32_t head, uint32_t key) {
    WENDI_ASSERT(head == wendi_search_bucket(search, key));
    if (search->node_count == search->node_capacity) return WENDI_NONE;
    uint32_t index = search->node_count++;
    search->nodes[index] = (wendi_search_node){
        .cost = INFINITY, .key = key, .next_in_bucket = head, .parent = WENDI_NONE};
    search->buckets[key & search->bucket_mask] = index;
    return index;
}

// The node with that key; a new one has an infinite cost. WENDI_NONE if the pool is full.
WENDI_INLINE uint32_t wendi_search_reach(wendi_search* search, uint32_t key) {
    uint32_t head = wendi_search_bucket(search, key);
    uint32_t found = wendi_search_match(search, head, key);
    return found != WENDI_NONE ? found : wendi_search_add(search, head, key);
}

// Closes and returns the best open node, or WENDI_NONE.
WENDI_INLINE uint32_t wendi_search_close_best(wendi_search* search) {
    while (search->open.count > 0) {
        uint32_t index = wendi_heap_pop(&search->open);
        WENDI_ASSERT(index < search->node_count);
        if (search->nodes[index].closed) continue;
        search->nodes[index].closed = 1;
        return index;
    }
    return WENDI_NONE;
}

WENDI_INLINE wendi_f4 wendi_node_position(const wendi_search_node* node) {
    return wendi_f4_xyz(wendi_f4_load(node->lanes));
}

WENDI_INLINE void wendi_node_arrive(wendi_search_node* node, wendi_f4 position, float cost,
                                    uint32_t parent) {
    wendi_f4_store(node->lanes, position);
    node->cost = cost;
    node->parent = parent;
}

#endif
