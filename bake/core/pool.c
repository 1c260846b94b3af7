#include "bake/core/pool.h"

#include <stdlib.h>
#include <string.h>

static void* allocate_with_malloc(size_t bytes, void* user) {
    (void)user;
    return malloc(bytes);
}

static void release_with_free(void* block, void* user) {
    (void)user;
    free(block);
}

wend_allocator wendi_allocator_or_default(wend_allocator allocator) {
    if (allocator.allocate) return allocator;
    return (wend_allocator){allocate_with_malloc, release_with_free, NULL};
}

void wendi_pool_init(wendi_pool* pool, wend_allocator allocator) {
    pool->allocator = allocator;
    pool->newest = NULL;
    atomic_init(&pool->locked, false);
    atomic_init(&pool->failed, false);
}

// Held only while two pointers change, so spinning is cheaper than sleeping.
static void lock(wendi_pool* pool) {
    while (atomic_exchange_explicit(&pool->locked, true, memory_order_acquire)) continue;
}

static void unlock(wendi_pool* pool) {
    atomic_store_explicit(&pool->locked, false, memory_order_release);
}

static void* allocate_raw(wendi_pool* pool, size_t count, size_t item_bytes) {
    wendi_pool_link* link = NULL;
    if (count <= SIZE_MAX / 2 / item_bytes)
        link = pool->allocator.allocate(sizeof *link + count * item_bytes, pool->allocator.user);
    if (!link) {
        atomic_store(&pool->failed, true);
        return NULL;
    }
    lock(pool);
    *link = (wendi_pool_link){.next = pool->newest};
    if (link->next) link->next->previous = link;
    pool->newest = link;
    unlock(pool);
    return link + 1;
}

void* wendi_allocate(wendi_pool* pool, size_t count, size_t item_bytes) {
    void* block = allocate_raw(pool, count, item_bytes);
    return block ? memset(block, 0, count * item_bytes) : NULL;
}

void wendi_release(wendi_pool* pool, const void* block) {
    if (!block) return;
    wendi_pool_link* link = (wendi_pool_link*)block - 1;
    lock(pool);
    if (link->next) link->next->previous = link->previous;
    *(link->previous ? &link->previous->next : &pool->newest) = link->next;
    unlock(pool);
    pool->allocator.release(link, pool->allocator.user);
}

void wendi_release_each(wendi_pool* pool, const void* const* blocks, size_t count) {
    for (size_t i = 0; i < count; i++) wendi_release(pool, blocks[i]);
}

void wendi_pool_release_all(wendi_pool* pool) {
    while (pool->newest) wendi_release(pool, pool->newest + 1);
    atomic_store(&pool->failed, false);
}

void* wendi_grow(wendi_pool* pool, void* items, uint32_t* capacity, uint64_t needed,
                 size_t item_bytes) {
    uint64_t roomy = (uint64_t)*capacity + *capacity / 2 + 16;
    if (roomy < needed) roomy = needed;
    void* grown = allocate_raw(pool, roomy <= UINT32_MAX ? (size_t)roomy : SIZE_MAX, item_bytes);
    if (!grown) return items;
    if (items) memcpy(grown, items, *capacity * item_bytes);
    wendi_release(pool, items);
    *capacity = (uint32_t)roomy;
    return grown;
}
