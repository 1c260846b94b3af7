#include "runtime/crowd/route.h"

#include "runtime/search/result.h"

enum { MOST_SKIPPED = 8 };

_Static_assert(sizeof(wendi_chunk) == 64, "a chunk is a cache line");

typedef struct writer {
    wendi_route_pool* pool;
    wendi_stored_route route;
    wendi_chunk* chunk;
    uint32_t chunks_left;
    wendi_exact last;
} writer;

static bool open_chunk(writer* out) {
    wendi_route_pool* pool = out->pool;
    if (out->chunks_left == 0) return false;
    out->chunks_left--;
    pool->used++;
    uint32_t index = pool->first_free;
    if (index == WENDI_NO_CHUNK)
        index = pool->untouched++;
    else
        pool->first_free = pool->chunks[index].next;
    if (out->chunk)
        out->chunk->next = index & WENDI_NO_CHUNK;
    else
        out->route.first_chunk = index;
    out->chunk = &pool->chunks[index];
    *out->chunk = (wendi_chunk){.next = WENDI_NO_CHUNK};
    return true;
}

static bool put(writer* out, wendi_exact point, bool has_link) {
    if ((!out->chunk || out->chunk->count == WENDI_CHUNK_POINTS) && !open_chunk(out)) return false;
    wendi_chunk* chunk = out->chunk;
    for (uint32_t axis = 0; axis < 3; axis++)
        chunk->points[chunk->count][axis] = (float)point.at[axis];
    chunk->links = (chunk->links | (uint32_t)has_link << chunk->count) & 31U;
    chunk->count++;
    out->route.length += (float)wendi_xy_distance(wendi_xy_of(out->last), wendi_xy_of(point));
    out->last = point;
    return true;
}

static bool passes_near(wendi_exact from, wendi_exact to, const wendi_exact* points, uint32_t count,
                        double tolerance) {
    wendi_xy step = wendi_xy_sub(wendi_xy_of(to), wendi_xy_of(from));
    double square = wendi_xy_dot(step, step) + 1e-9;
    for (uint32_t i = 0; i < count; i++) {
        double share =
            wendi_xy_dot(wendi_xy_sub(wendi_xy_of(points[i]), wendi_xy_of(from)), step) / square;
        wendi_exact foot = wendi_exact_lerp(from, to, wendi_min_f64(wendi_max_f64(share, 0), 1));
        if (!(wendi_exact_distance(foot, points[i]) < tolerance)) return false;
    }
    return true;
}

static bool has_link(const wend_path* path, uint32_t point) {
    return path->details && point + 1 < path->point_count && path->details[point].link != 0;
}

wendi_stored_route wendi_route_store(wendi_route_pool* pool, const wendi_chart* chart,
                                     const wend_path* path, double tolerance,
                                     uint32_t most_chunks) {
    wendi_exact skipped[MOST_SKIPPED], next = wendi_onto_chart(chart, path->points[0]);
    writer out = {.pool = pool,
                  .route.first_chunk = WENDI_NO_CHUNK,
                  .chunks_left = wendi_min_u32(most_chunks, pool->capacity - pool->used),
                  .last = next};
    for (uint32_t i = 0, count = 0; i < path->point_count; i++) {
        wendi_exact point = skipped[count++] = next;
        if (i + 1 < path->point_count) {
            next = wendi_onto_chart(chart, path->points[i + 1]);
            if (i > 0 && count < MOST_SKIPPED && !has_link(path, i) && !has_link(path, i - 1) &&
                passes_near(out.last, next, skipped, count, tolerance))
                continue;
        }
        if (!put(&out, point, has_link(path, i))) return out.route;
        count = 0;
    }
    out.route.is_whole = true;
    return out.route;
}

void wendi_route_free(wendi_route_pool* pool, uint32_t first_chunk) {
    for (uint32_t index = first_chunk; index != WENDI_NO_CHUNK; pool->used--) {
        uint32_t next = pool->chunks[index].next;
        pool->chunks[index].next = pool->first_free & WENDI_NO_CHUNK;
        pool->first_free = index;
        index = next;
    }
}

bool wendi_route_is_sound(const wendi_chart* chart, const wend_path* path) {
    if (!wendi_holds_route(path)) return false;
    for (uint32_t i = 0; i < path->point_count; i++)
        if (!(wendi_exact_length(wendi_onto_chart(chart, path->points[i])) < WENDI_FARTHEST))
            return false;
    return true;
}
