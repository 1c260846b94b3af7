// The baker's memory. A pool remembers its blocks, so a stage that fails just returns and the bake
// releases everything at once.
#ifndef WENDI_BAKE_CORE_POOL_H
#define WENDI_BAKE_CORE_POOL_H

#include <stdatomic.h>
#include <wend/bake.h>

typedef struct wendi_pool_link {
    _Alignas(WEND_ALIGNMENT) struct wendi_pool_link* next;
    struct wendi_pool_link* previous;
} wendi_pool_link;

// Workers may share one.
typedef struct wendi_pool {
    wend_allocator allocator;
    wendi_pool_link* newest;
    atomic_bool locked;
    atomic_bool failed; // stays set, so that workers need not report it
} wendi_pool;

// Fills in malloc and free where the host gave no allocator.
wend_allocator wendi_allocator_or_default(wend_allocator allocator);

void wendi_pool_init(wendi_pool* pool, wend_allocator allocator);
void wendi_pool_release_all(wendi_pool* pool);

// Zeroed items, or NULL. A count of 0 gives a valid block.
void* wendi_allocate(wendi_pool* pool, size_t count, size_t item_bytes);

// Accepts NULL.
void wendi_release(wendi_pool* pool, const void* block);

void wendi_release_each(wendi_pool* pool, const void* const* blocks, size_t count);
#define WENDI_RELEASE(pool, ...)                                                                   \
    wendi_release_each(pool, (const void*[]){__VA_ARGS__},                                         \
                       sizeof((const void*[]){__VA_ARGS__}) / sizeof(void*))

#define WENDI_NEW(pool, type, count) ((type*)wendi_allocate(pool, count, sizeof(type)))

// A growing array. All zero is empty.
#define WENDI_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type* items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef WENDI_ARRAY(uint32_t) wendi_indices;

// Returns `items`, moved if need be to hold `needed`. On failure `*capacity` stays too small.
void* wendi_grow(wendi_pool* pool, void* items, uint32_t* capacity, uint64_t needed,
                 size_t item_bytes);

// Makes room for `extra` more items. False if memory ran out, which leaves the array as it was.
#define WENDI_RESERVE(pool, array, extra)                                                          \
    ((uint64_t)(array).count + (extra) <= (array).capacity ||                                      \
     ((array).items = wendi_grow(pool, (array).items, &(array).capacity,                           \
                                 (uint64_t)(array).count + (extra), sizeof *(array).items),        \
      (uint64_t)(array).count + (extra) <= (array).capacity))

#define WENDI_PUSH(pool, array, ...)                                                               \
    (WENDI_RESERVE(pool, array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

#endif
