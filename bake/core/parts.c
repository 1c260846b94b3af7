#include "bake/core/parts.h"

#include "runtime/format/blob/blob.h"

enum { VERTICES_PER_WORD = 8 };

wendi_parts wendi_one_part(const wendi_soup* soup) {
    wendi_parts parts = {.count = 1,
                         .held = soup,
                         .bounds = wendi_no_bounds(),
                         .triangle_count = soup->triangles.count};
    for (uint32_t i = 0; i < soup->triangles.count; i++)
        for (uint32_t k = 0; k < 3; k++)
            wendi_bounds_add(&parts.bounds, soup->vertices.items[soup->triangles.items[i].at[k]]);
    return parts;
}

static uint32_t checksum_of(const wendi_soup* soup) {
    if (soup->triangles.count == 0) return 0;
    uint32_t sum = wendi_checksum(WENDI_CHECKSUM_START, soup->areas.items, soup->areas.count);
    sum = wendi_checksum(sum, soup->vertices.items, soup->vertices.count * sizeof(wendi_exact));
    return wendi_checksum(sum, soup->triangles.items,
                          soup->triangles.count * sizeof *soup->triangles.items);
}

static uint64_t* filter_word(const wendi_part* part, wendi_exact point, uint64_t* bits) {
    uint64_t hash = wendi_hash_point(point);
    uint64_t other = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL;
    *bits = 1ULL << (other >> 58) | 1ULL << (other >> 52 & 63) | 1ULL << (other >> 46 & 63);
    return &part->filter[(hash >> 32) * part->filter_words >> 32];
}

bool wendi_part_may_have(const wendi_part* part, wendi_exact point) {
    if (!wendi_bounds_hold(&part->bounds, point)) return false;
    uint64_t bits, word = *filter_word(part, point, &bits);
    return (word & bits) == bits;
}

typedef struct measurer {
    wendi_pool* pool;
    wendi_parts* parts;
} measurer;

static wend_status measure(const wendi_bake* bake, const wendi_soup* soup, uint32_t index,
                           void* user) {
    const measurer* self = user;
    wendi_parts* parts = self->parts;
    wendi_part* part = &parts->items[index];
    uint32_t words = soup->vertices.count / VERTICES_PER_WORD + 1;
    *part = (wendi_part){wendi_one_part(soup).bounds, soup->triangles.count, checksum_of(soup),
                         WENDI_NEW(self->pool, uint64_t, words), words};
    if (!part->filter) return wendi_out_of_memory(bake);
    if (part->triangle_count == 0) return WEND_OK;
    for (uint32_t i = 0; i < soup->vertices.count; i++) {
        uint64_t bits, *word = filter_word(part, soup->vertices.items[i], &bits);
        *word |= bits;
    }
    wendi_bounds_add(&parts->bounds, part->bounds.low);
    wendi_bounds_add(&parts->bounds, part->bounds.high);
    parts->triangle_count += part->triangle_count;
    if (parts->triangle_count <= WEND_MAX_TRIANGLES) return WEND_OK;
    return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                      "the level has more than %d triangles; bake its collision geometry instead",
                      WEND_MAX_TRIANGLES);
}

wend_status wendi_measure_parts(const wendi_bake* bake, wendi_parts* parts) {
    if (parts->count == 1) {
        *parts = wendi_one_part(parts->held);
        return WEND_OK;
    }
    parts->bounds = wendi_no_bounds();
    parts->triangle_count = 0;
    parts->items = WENDI_NEW(bake->pool, wendi_part, parts->count);
    if (!parts->items) return wendi_out_of_memory(bake);
    return wendi_visit_parts(bake, "measuring", parts, measure, &(measurer){bake->pool, parts});
}

void wendi_release_filters(wendi_pool* pool, wendi_parts* parts) {
    for (uint32_t i = 0; parts->items && i < parts->count; i++) {
        wendi_release(pool, parts->items[i].filter);
        parts->items[i].filter = NULL;
    }
}

wend_status wendi_fetch_part(const wendi_bake* bake, const wendi_parts* parts, uint32_t part,
                             wendi_soup* soup) {
    if (part + 1 == parts->count) {
        *soup = *parts->held;
        return WEND_OK;
    }
    WENDI_TRY(parts->fetch(bake, parts->source, part, soup));
    const wendi_part* known = &parts->items[part];
    bool is_measured = known->filter_words > 0;
    if (!is_measured ||
        (known->triangle_count == soup->triangles.count && known->checksum == checksum_of(soup)))
        return WEND_OK;
    return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                      "part %u of the geometry has changed since the baker first read it", part);
}

wend_status wendi_visit_part(const wendi_bake* bake, const wendi_parts* parts, uint32_t part,
                             wendi_part_visitor* visit, void* user) {
    wendi_pool pool;
    wendi_pool_init(&pool, bake->pool->allocator);
    wendi_bake own = *bake;
    own.pool = &pool;
    wendi_soup soup;
    wend_status status = wendi_fetch_part(&own, parts, part, &soup);
    if (status == WEND_OK) status = visit(&own, &soup, part, user);
    wendi_pool_release_all(&pool);
    return status;
}

wend_status wendi_visit_parts(const wendi_bake* bake, const char* stage, const wendi_parts* parts,
                              wendi_part_visitor* visit, void* user) {
    for (uint32_t i = 0; i < parts->count; i++) {
        WENDI_TRY(wendi_visit_part(bake, parts, i, visit, user));
        if (parts->count > 1)
            WENDI_TRY(wendi_report(bake, stage, (float)(i + 1) / (float)parts->count));
    }
    return WEND_OK;
}
