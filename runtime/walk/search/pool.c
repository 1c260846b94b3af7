#include "runtime/walk/search/pool.h"

enum { PAGE_BITS = 32 * WENDI_PAGE_WORDS };

wendi_recycler wendi_recycler_lay_out(uint32_t max_nodes, uint32_t pages, wendi_arena* arena) {
    wendi_recycler recycler = {
        .table = {.capacity = pages, .bucket_mask = (1U << wendi_highest_bit(pages / 2)) - 1}};
    wendi_page_table* table = &recycler.table;
    table->pages = wendi_arena_take(arena, pages, sizeof *table->pages);
    table->buckets = wendi_arena_take(arena, table->bucket_mask + 1, sizeof *table->buckets);
    recycler.closed = wendi_arena_take(arena, max_nodes, sizeof *recycler.closed);
    if (table->buckets) memset(table->buckets, 0xFF, (table->bucket_mask + 1) * sizeof(uint32_t));
    return recycler;
}

void wendi_reset_pool(wendi_search* search, wendi_recycler* recycler) {
    wendi_search_reset(search);
    *recycler = (wendi_recycler){.closed = recycler->closed, .table = recycler->table};
    wendi_empty_table(&recycler->table);
}

static uint32_t bucket_of(const wendi_page_table* table, uint32_t plane, uint32_t first_word) {
    return (plane * 0x9E3779B1U + first_word / WENDI_PAGE_WORDS) & table->bucket_mask;
}

// As with the nodes, buckets are never cleared, and a stale one is seen through.
static uint32_t head_of(const wendi_page_table* table, uint32_t bucket) {
    uint32_t head = table->buckets[bucket];
    return head < table->count && bucket_of(table, table->pages[head].plane,
                                            table->pages[head].first_word) == bucket
               ? head
               : WENDI_NONE;
}

static wendi_page* find_page(const wendi_page_table* table, uint32_t plane, uint32_t word) {
    uint32_t at = head_of(table, bucket_of(table, plane, word));
    for (; at != WENDI_NONE; at = table->pages[at].next_in_bucket)
        if (table->pages[at].plane == plane &&
            word - table->pages[at].first_word < WENDI_PAGE_WORDS)
            return &table->pages[at];
    return NULL;
}

uint32_t wendi_table_get(const wendi_page_table* table, uint32_t plane, uint32_t index,
                         uint32_t width) {
    uint64_t bit = (uint64_t)index * width;
    const wendi_page* page = find_page(table, plane, (uint32_t)(bit / 32));
    return page ? page->words[bit / 32 % WENDI_PAGE_WORDS] >> bit % 32 & UINT32_MAX >> (32 - width)
                : 0;
}

bool wendi_table_put(wendi_page_table* table, uint32_t plane, uint32_t index, uint32_t width,
                     uint32_t value) {
    uint64_t bit = (uint64_t)index * width;
    uint32_t word = (uint32_t)(bit / 32);
    wendi_page* page = find_page(table, plane, word);
    if (!page) {
        table->is_full |= table->count == table->capacity;
        if (table->is_full) return false;
        uint32_t bucket = bucket_of(table, plane, word);
        page = &table->pages[table->count];
        *page = (wendi_page){plane, word - word % WENDI_PAGE_WORDS, head_of(table, bucket), {0}};
        table->buckets[bucket] = table->count++;
    }
    uint32_t* bits = &page->words[word % WENDI_PAGE_WORDS];
    if (*bits >> bit % 32 & UINT32_MAX >> (32 - width)) return false;
    *bits |= value << bit % 32;
    return true;
}

// It counts as closed, so that the heap's entries for it are skipped.
static void free_node(wendi_search* search, wendi_recycler* recycler, uint32_t index) {
    wendi_search_node* node = &search->nodes[index];
    uint32_t* place = &search->buckets[node->key & search->bucket_mask];
    while (*place != index) place = &search->nodes[*place].next_in_bucket;
    *place = node->next_in_bucket;
    node->closed = 1;
    node->parent = recycler->first_free;
    recycler->first_free = index;
    recycler->free_count++;
}

// The heap's last entry is a leaf, so it is seldom among the best.
void wendi_drop_open_node(wendi_search* search, wendi_recycler* recycler) {
    uint32_t index = (uint32_t)search->open.entries[search->open.count--];
    if (search->nodes[index].closed) return;
    free_node(search, recycler, index);
    recycler->has_dropped = true;
}

bool wendi_evict_node(wendi_search* search, wendi_recycler* recycler, wendi_search_node* evicted) {
    if (recycler->evicted_count == recycler->closed_count) {
        wendi_drop_open_node(search, recycler);
        return false;
    }
    uint32_t index = recycler->closed[recycler->evicted_count++ % search->node_capacity];
    *evicted = search->nodes[index];
    free_node(search, recycler, index);
    return true;
}

bool wendi_scan_table(wendi_recycler* recycler, uint32_t width, uint32_t* plane, uint32_t* index) {
    if (recycler->scanned == (uint64_t)recycler->table.count * PAGE_BITS) recycler->scanned = 0;
    if (recycler->scanned == 0) {
        if (!recycler->has_dropped) return false;
        recycler->has_dropped = false;
    }
    const wendi_page* page = &recycler->table.pages[recycler->scanned / PAGE_BITS];
    *plane = page->plane;
    *index = page->first_word * (32 / width) + (uint32_t)(recycler->scanned % PAGE_BITS) / width;
    recycler->scanned += width;
    return true;
}
