// Carves arrays from one block. With no block it only measures, so that one layout routine serves
// both the size query and the real thing.
#ifndef WENDI_ARENA_H
#define WENDI_ARENA_H

#include "platform/assert.h"
#include "platform/error.h"

#ifdef WENDI_GUARD_ARENAS
#include <sanitizer/asan_interface.h>
#endif

enum { WENDI_CACHE_LINE = 64 };

typedef struct wendi_arena {
    uint8_t* block;
    uint64_t used;
} wendi_arena;

static inline bool wendi_is_aligned(const void* block) {
    return block && (uintptr_t)block % WEND_ALIGNMENT == 0;
}

// 0 where a size does not fit the platform's size_t.
static inline size_t wendi_size_or_zero(uint64_t bytes) {
    return bytes == (size_t)bytes ? (size_t)bytes : 0;
}

// For a block of at least `needed` bytes, which is 0 if the def of `what` is invalid.
static inline wend_status wendi_check_block(const char* what, const void* block, size_t bytes,
                                            size_t needed, wend_error* error) {
    if (needed == 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the %s's def has a bad struct_size, or a pool size out of range", what);
    if (!wendi_is_aligned(block))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the %s's block is NULL, or does not start at a multiple of %d bytes",
                          what, WEND_ALIGNMENT);
    if (bytes >= needed) return WEND_OK;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the %s needs %zu bytes, and its block has %zu",
                      what, needed, bytes);
}

static inline wendi_arena wendi_arena_over(void* block) {
    // Arrays start on cache lines. Measuring assumes the worst start that WEND_ALIGNMENT allows.
    if (!block) return (wendi_arena){NULL, WENDI_CACHE_LINE};
    return (wendi_arena){(uint8_t*)block + (0 - (uintptr_t)block) % WENDI_CACHE_LINE, 0};
}

static inline void* wendi_arena_take(wendi_arena* arena, uint64_t count, size_t item_bytes) {
    void* taken = arena->block ? arena->block + arena->used : NULL;
    WENDI_ASSERT((uintptr_t)taken % WENDI_CACHE_LINE == 0);
    uint64_t bytes = count * item_bytes;
    uint64_t room = (bytes + WENDI_CACHE_LINE - 1) & ~(uint64_t)(WENDI_CACHE_LINE - 1);
#ifdef WENDI_GUARD_ARENAS // For fuzzing: AddressSanitizer sees a step from one array to the next.
    room += WENDI_CACHE_LINE;
    if (taken) {
        ASAN_UNPOISON_MEMORY_REGION(taken, bytes);
        ASAN_POISON_MEMORY_REGION((uint8_t*)taken + bytes, room - bytes);
    }
#endif
    arena->used += room;
    return taken;
}

// For a block on the stack, which its guards would outlive.
static inline void wendi_arena_unguard(void* block, size_t bytes) {
#ifdef WENDI_GUARD_ARENAS
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
#else
    (void)block, (void)bytes;
#endif
}

#endif
