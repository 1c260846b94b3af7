#include "bake/surface/twins.h"

#include "bake/surface/link.h"
#include "platform/random.h"

#include <stdlib.h>

// In lattice units. Patches whose mean heights are this near are one floor.
#define SAME_HEIGHT 16.0

// Triangles that are joined by paired sides.
typedef struct patch {
    uint64_t rim; // a hash of its open sides
    double area, volume;
    uint32_t rank;
    uint32_t first, count; // among the members
    uint32_t rim_count;
} patch;

static int compare_patches(const void* first, const void* second) {
    const patch *a = first, *b = second;
    if (a->rim != b->rim) return a->rim < b->rim ? -1 : 1;
    if (a->rank != b->rank) return a->rank > b->rank ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

// `members[first]` is its seed.
static patch flood(const wendi_surface* surface, uint32_t* members, uint32_t first, bool* is_seen) {
    patch found = {.first = first, .count = 1};
    for (uint32_t i = first; i < first + found.count; i++) {
        const wendi_floor_triangle* triangle = &surface->triangles.items[members[i]];
        double area = (double)wendi_surface_turn(surface, members[i]);
        found.area += area;
        found.rank = wendi_max_u32(found.rank, triangle->layer);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = triangle->neighbours[k];
            found.volume += area * surface->vertices.items[triangle->corners[k]].height / 3;
            if (next == WENDI_NONE) {
                uint64_t side =
                    (uint64_t)triangle->corners[k] << 32 | triangle->corners[wendi_next_corner(k)];
                found.rim += wendi_random(&side);
                found.rim_count++;
            } else if (!is_seen[next]) {
                is_seen[next] = true;
                members[first + found.count++] = next;
            }
        }
    }
    return found;
}

// A warped polygon has other heights with other cuts. A vault over a floor is no twin of it.
static bool are_twins(const patch* a, const patch* b) {
    bool are_polygons = a->count + 2 == a->rim_count && b->count + 2 == b->rim_count;
    return a->rim == b->rim && a->rim_count == b->rim_count &&
           (are_polygons || fabs(a->volume / a->area - b->volume / b->area) <= SAME_HEIGHT);
}

wend_status wendi_drop_twins(const wendi_bake* bake, wendi_surface* surface, uint32_t* changes) {
    uint32_t count = surface->triangles.count;
    uint32_t* members = WENDI_NEW(bake->pool, uint32_t, count);
    bool* is_seen = WENDI_NEW(bake->pool, bool, count);
    WENDI_ARRAY(patch) patches = {0};
    if (!members || !is_seen) return wendi_out_of_memory(bake);
    for (uint32_t seed = 0, first = 0; seed < count; seed++) {
        if (is_seen[seed]) continue;
        is_seen[seed] = true;
        members[first] = seed;
        patch found = flood(surface, members, first, is_seen);
        first += found.count;
        if (!WENDI_PUSH(bake->pool, patches, found)) return wendi_out_of_memory(bake);
    }
    if (patches.count > 1) qsort(patches.items, patches.count, sizeof(patch), compare_patches);
    for (uint32_t kept = 0, i = 1; i < patches.count; i++) {
        const patch* own = &patches.items[i];
        if (!are_twins(&patches.items[kept], own)) {
            kept = i;
            continue;
        }
        for (uint32_t k = 0; k < own->count; k++)
            wendi_drop_triangle(surface, members[own->first + k]);
        *changes += own->count;
    }
    WENDI_RELEASE(bake->pool, members, is_seen, patches.items);
    return WEND_OK;
}
