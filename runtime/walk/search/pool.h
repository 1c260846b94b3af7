// Lets a search outgrow its node pool. The oldest closed node gives up its place, and leaves a few
// bits in a table that say which way its cell was entered. If open nodes alone fill the pool, some
// are dropped, and are found again from the table once the others have run out.
#ifndef WENDI_WALK_SEARCH_POOL_H
#define WENDI_WALK_SEARCH_POOL_H

#include "runtime/search/search.h"
#include "runtime/walk/areas/cells.h"

// A node's parent is the count of nodes that were closed before that one.

enum { WENDI_PAGE_WORDS = 8 };

// The bits of a run of triangles or patches. `plane` tells the kinds of index apart.
typedef struct wendi_page {
    uint32_t plane, first_word, next_in_bucket;
    uint32_t words[WENDI_PAGE_WORDS];
} wendi_page;

// Each value is stored plus one. Any lower plane is a triangle that an overlay has changed, and is
// as the plane of patches for its cells.
#define WENDI_SIDE_PLANE (WENDI_NONE - 0)  // by triangle: its entry side
#define WENDI_PATCH_PLANE (WENDI_NONE - 1) // by patch: the step back
#define WENDI_TURN_PLANE (WENDI_NONE - 2)  // by a patch's entry side: the one before it
#define WENDI_LINK_PLANE (WENDI_NONE - 3)  // less the triangle, by patch: the link that led there

typedef struct wendi_page_table {
    wendi_page* pages;
    uint32_t* buckets;
    uint32_t count, capacity, bucket_mask;
    bool is_full;
} wendi_page_table;

typedef struct wendi_recycler {
    uint32_t* closed; // a ring of node indices, in the order that they were closed
    uint32_t closed_count, evicted_count;
    uint32_t ring_end;
    uint32_t first_free; // chained by `parent`
    uint32_t free_count;
    wendi_page_table table;
    bool has_dropped; // since the last scan of the table began
    uint64_t scanned; // bits of the table
} wendi_recycler;

wendi_recycler wendi_recycler_lay_out(uint32_t max_nodes, uint32_t pages, wendi_arena* arena);
void wendi_reset_pool(wendi_search* search, wendi_recycler* recycler);

static inline void wendi_empty_table(wendi_page_table* table) {
    table->count = 0;
    table->is_full = false;
}

// `width` is 2, 4 or 32.
uint32_t wendi_table_get(const wendi_page_table* table, uint32_t plane, uint32_t index,
                         uint32_t width);

// Keeps the first value that an index gets. Returns whether that is this one.
bool wendi_table_put(wendi_page_table* table, uint32_t plane, uint32_t index, uint32_t width,
                     uint32_t value);

// As wendi_search_add, but it also takes the places of evicted nodes.
WENDI_INLINE uint32_t wendi_add_node(wendi_search* search, wendi_recycler* recycler, uint32_t head,
                                     uint32_t key) {
    if (search->node_count < search->node_capacity) return wendi_search_add(search, head, key);
    recycler->has_dropped |= recycler->free_count == 0;
    if (recycler->free_count == 0) return WENDI_NONE;
    uint32_t index = recycler->first_free;
    recycler->first_free = search->nodes[index].parent;
    recycler->free_count--;
    search->nodes[index] =
        (wendi_search_node){.cost = INFINITY, .key = key, .next_in_bucket = head};
    search->buckets[key & search->bucket_mask] = index;
    return index;
}

void wendi_drop_open_node(wendi_search* search, wendi_recycler* recycler);

WENDI_INLINE void wendi_open_node(wendi_search* search, wendi_recycler* recycler, float priority,
                                  uint32_t index) {
    wendi_heap_push(&search->open, priority, index);
    if (search->open.count == search->open.capacity) wendi_drop_open_node(search, recycler);
}

// Closes and returns the best open node, or WENDI_NONE. Its children's parent is then
// `closed_count` less one.
WENDI_INLINE uint32_t wendi_close_node(wendi_search* search, wendi_recycler* recycler) {
    uint32_t index = wendi_search_close_best(search);
    if (index == WENDI_NONE) return index;
    recycler->closed[recycler->ring_end] = index;
    recycler->ring_end =
        recycler->ring_end + 1 == search->node_capacity ? 0 : recycler->ring_end + 1;
    recycler->closed_count++;
    return index;
}

// Whether the next expansion could find the pool full.
WENDI_INLINE bool wendi_needs_room(const wendi_search* search, const wendi_recycler* recycler) {
    return search->node_capacity - search->node_count + recycler->free_count <
           wendi_min_u32(search->node_capacity / 2, 16);
}

// Frees a node. If that was a closed one, copies it out for the caller to put in the table.
bool wendi_evict_node(wendi_search* search, wendi_recycler* recycler, wendi_search_node* evicted);

// NULL if it has been evicted.
static inline const wendi_search_node* wendi_parent_of(const wendi_search* search,
                                                       const wendi_recycler* recycler,
                                                       const wendi_search_node* node) {
    if (node->parent >= recycler->closed_count || node->parent < recycler->evicted_count)
        return NULL;
    return &search->nodes[recycler->closed[node->parent % search->node_capacity]];
}

// The next entry of the table, for a search that has no node left. False once a whole scan has led
// to no more drops. An entry may be empty.
bool wendi_scan_table(wendi_recycler* recycler, uint32_t width, uint32_t* plane, uint32_t* index);

#endif
