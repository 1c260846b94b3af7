// Indicative routes, as chains of cache lines from a pool.
#ifndef WENDI_CROWD_ROUTE_H
#define WENDI_CROWD_ROUTE_H

#include "runtime/crowd/land.h"

// In lattice units: far outside any level, and far from overflow.
#define WENDI_FARTHEST (16.0 * WENDI_LATTICE_SIDE)

enum { WENDI_CHUNK_POINTS = 5, WENDI_NO_CHUNK = (1 << 24) - 1 };

typedef struct wendi_chunk {
    float points[WENDI_CHUNK_POINTS][3]; // x, y and height
    uint32_t next : 24;
    uint32_t count : 3;
    uint32_t links : 5; // bit k: a link leads on from point k
} wendi_chunk;

typedef struct wendi_route_pool {
    wendi_chunk* chunks;
    uint32_t capacity;
    uint32_t untouched; // chunks from here on have never been used
    uint32_t first_free;
    uint32_t used;
} wendi_route_pool;

// Eight times a chunk, plus a point of it.
typedef uint32_t wendi_route_point;

typedef struct wendi_route_place {
    wendi_route_point point;
    float along; // toward the next point
} wendi_route_place;

typedef struct wendi_stored_route {
    uint32_t first_chunk; // WENDI_NO_CHUNK if not even two points fit
    float length;         // of the part that was stored
    bool is_whole;
} wendi_stored_route;

static inline wendi_route_pool wendi_route_pool_over(wendi_chunk* chunks, uint32_t capacity) {
    return (wendi_route_pool){.chunks = chunks, .capacity = capacity, .first_free = WENDI_NO_CHUNK};
}

// Stores as much as fits in `most_chunks`. A point within `tolerance` of the line that would
// replace it is left out.
wendi_stored_route wendi_route_store(wendi_route_pool* pool, const wendi_chart* chart,
                                     const wend_path* path, double tolerance, uint32_t most_chunks);

void wendi_route_free(wendi_route_pool* pool, uint32_t first_chunk);

// Whether a caller's route can be read, and has only points that are finite and near the level.
bool wendi_route_is_sound(const wendi_chart* chart, const wend_path* path);

WENDI_INLINE wendi_exact wendi_route_at(const wendi_chunk* chunks, wendi_route_point point) {
    const float* at = chunks[point >> 3].points[point & 7];
    return (wendi_exact){{at[0], at[1], at[2]}};
}

// WENDI_NONE after the last.
WENDI_INLINE wendi_route_point wendi_route_next(const wendi_chunk* chunks,
                                                wendi_route_point point) {
    const wendi_chunk* chunk = &chunks[point >> 3];
    if ((point & 7) + 1 < chunk->count) return point + 1;
    return chunk->next == WENDI_NO_CHUNK ? WENDI_NONE : (uint32_t)chunk->next << 3;
}

WENDI_INLINE bool wendi_route_has_link(const wendi_chunk* chunks, wendi_route_point point) {
    return (uint32_t)chunks[point >> 3].links >> (point & 7) & 1;
}

#endif
