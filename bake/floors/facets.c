#include "bake/floors/facets.h"

#include "bake/core/union_find.h"

#include <stdlib.h>

// In lattice units. A needle is too thin to have a plane, and the margin covers the gap it leaves.
static const double needle = 0.01, flat_enough = 0.25;

static wendi_exact normal_of(const wendi_floor_facet* facet) {
    const wendi_exact* at = facet->corners;
    return wendi_exact_cross(wendi_exact_sub(at[2], at[0]),
                             wendi_exact_sub(at[facet->count == 4 ? 3 : 0], at[1]));
}

void wendi_fit_plane(wendi_floor_facet* facet) {
    wendi_exact normal = normal_of(facet);
    facet->plane = (wendi_linear){-normal.at[0] / normal.at[2], -normal.at[1] / normal.at[2], 0};
    facet->plane.constant =
        facet->corners[0].at[2] - wendi_linear_at(facet->plane, facet->corners[0]);
}

static int compare_points(const wendi_exact* a, const wendi_exact* b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a->at[axis] != b->at[axis]) return a->at[axis] < b->at[axis] ? -1 : 1;
    return 0;
}

static int compare_triangles(const void* first, const void* second) {
    const wendi_floor_facet *a = first, *b = second;
    int order = 0;
    for (uint32_t k = 0; k < 3 && !order; k++)
        order = compare_points(&a->corners[k], &b->corners[k]);
    return order;
}

static void swap(wendi_exact* a, wendi_exact* b) {
    wendi_exact held = *a;
    *a = *b;
    *b = held;
}

WENDI_INLINE void place_triangle(const wendi_soup* soup, const wendi_surface* surface,
                                 uint32_t index, wendi_exact corners[3]) {
    for (uint32_t k = 0; k < 3; k++)
        corners[k] = wendi_onto_lattice(&surface->lattice, surface->up_axis,
                                        soup->vertices.items[soup->triangles.items[index].at[k]]);
}

// The same however the triangle was wound, with its longest side first. False for a needle.
static bool make_facet(wendi_triangle triangle, const wendi_floor_rules* rules,
                       wendi_floor_facet* facet) {
    wendi_exact* at = triangle.corners;
    for (uint32_t k = 0; k < 3; k++)
        if (compare_points(&at[k & 1], &at[(k & 1) + 1]) > 0) swap(&at[k & 1], &at[(k & 1) + 1]);
    uint32_t first = 0;
    double longest = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_exact side = wendi_exact_sub(at[wendi_next_corner(k)], at[k]);
        first = wendi_exact_dot(side, side) > longest ? k : first;
        longest = wendi_max_f64(longest, wendi_exact_dot(side, side));
    }
    *facet =
        (wendi_floor_facet){{at[first], at[wendi_next_corner(first)],
                             at[wendi_previous_corner(first)], at[wendi_previous_corner(first)]},
                            .count = 3};
    wendi_exact normal = normal_of(facet);
    double square = wendi_exact_dot(normal, normal), up = normal.at[2];
    if (up < 0) swap(&facet->corners[0], &facet->corners[1]);
    facet->is_walkable = square <= up * up * (1 + rules->steepest * rules->steepest);
    return square > needle * needle * longest;
}

// Of a face that is given twice, the copy that may be floor says what its area is.
static void drop_repeats(wendi_floor_facets* facets, uint32_t first) {
    uint32_t count = first + 1;
    for (uint32_t i = count; i < facets->count; i++) {
        const wendi_floor_facet* facet = &facets->items[i];
        wendi_floor_facet* last = &facets->items[count - 1];
        if (compare_triangles(last, facet))
            facets->items[count++] = *facet;
        else if (facet->is_walkable && (!last->is_walkable || facet->area > last->area))
            *last = *facet;
    }
    facets->count = count;
}

// Orders the triangles from `first` on, which share a place in the Morton order, by their corners.
static void settle_ties(wendi_floor_facets* facets, uint32_t first) {
    wendi_floor_facet* run = facets->items + first;
    uint32_t count = facets->count - first;
    if (count > 16) qsort(run, count, sizeof *run, compare_triangles);
    for (uint32_t i = 1; i < count; i++) {
        wendi_floor_facet held = run[i], *place = &run[i];
        for (; place > run && compare_triangles(&held, place - 1) < 0; place--) *place = place[-1];
        *place = held;
    }
    drop_repeats(facets, first);
}

static bool list_triangles(wendi_pool* pool, const wendi_soup* soup, const wendi_shells* shells,
                           const wendi_surface* surface, const wendi_floor_rules* rules,
                           wendi_floor_facets* facets) {
    uint32_t count = soup->triangles.count;
    wendi_tree_box* boxes = WENDI_NEW(pool, wendi_tree_box, count);
    if (!boxes) return false;
    for (uint32_t i = 0; i < count; i++) {
        wendi_exact corners[3];
        place_triangle(soup, surface, i, corners);
        boxes[i] = wendi_box_round(corners, 3, 0, 0, 0);
    }
    uint64_t* keys = wendi_order_boxes(pool, boxes, count);
    wendi_release(pool, boxes);
    if (!keys || !WENDI_RESERVE(pool, *facets, count)) return false;
    // In a loop of their own, the misses of the cache overlap.
    for (uint32_t i = 0; i < count; i++)
        place_triangle(soup, surface, wendi_box_of_key(keys[i]), facets->items[i].corners);
    for (uint32_t i = 0, run = 0; i < count; i++) {
        uint32_t index = wendi_box_of_key(keys[i]);
        const wendi_exact* at = facets->items[i].corners;
        wendi_triangle triangle = {{at[0], at[1], at[2]}};
        wendi_floor_facet* facet = &facets->items[facets->count];
        facets->count += make_facet(triangle, rules, facet);
        facet->area = soup->areas.items[index];
        if (facet->is_walkable)
            facet->is_walkable =
                !wendi_is_underside(shells, index, wendi_triangle_normal(&triangle).at[2]);
        if (i + 1 < count && (keys[i] ^ keys[i + 1]) >> WENDI_BOX_INDEX_BITS == 0) continue;
        if (facets->count - run > 1) settle_ties(facets, run);
        run = facets->count;
    }
    wendi_release(pool, keys);
    return true;
}

static bool continues(const wendi_floor_facet* a, uint32_t side, const wendi_floor_facet* b,
                      uint32_t other) {
    const wendi_exact *from = &a->corners[side], *to = &a->corners[wendi_next_corner(side)],
                      *start = &b->corners[other], *end = &b->corners[wendi_next_corner(other)];
    return a->is_walkable == b->is_walkable &&
           ((wendi_is_same_point(*from, *end) && wendi_is_same_point(*to, *start)) ||
            (!a->is_walkable && wendi_is_same_point(*from, *start) &&
             wendi_is_same_point(*to, *end)));
}

// Finds the rims, the patches of walkable triangles that they go round, and for each triangle a
// later one that shares its longest side, or 0.
static bool pair_sides(wendi_pool* pool, wendi_floor_facets* facets, uint32_t* patches,
                       uint32_t* partners) {
    wendi_make_sets(patches, facets->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < facets->count; i++) count += facets->items[i].is_walkable ? 3 : 1;
    uint32_t bits = wendi_highest_bit(count + 1) + 1;
    uint32_t* heads = WENDI_NEW(pool, uint32_t, (size_t)1 << bits); // sides, each plus one
    uint32_t* nexts = WENDI_NEW(pool, uint32_t, 3 * (size_t)facets->count);
    if (!heads || !nexts) return false;
    for (uint32_t i = 0; i < facets->count; i++) {
        wendi_floor_facet* facet = &facets->items[i];
        for (uint32_t k = 0; k < (facet->is_walkable ? 3U : 1U); k++) {
            uint64_t hash = wendi_hash_point(facet->corners[k]) +
                            wendi_hash_point(facet->corners[wendi_next_corner(k)]);
            uint32_t* link = &heads[hash >> (64 - bits)];
            while (*link && !continues(facet, k, &facets->items[(*link - 1) / 3], (*link - 1) % 3))
                link = &nexts[*link - 1];
            if (!*link) {
                *link = 3 * i + k + 1;
                facet->rims |= (uint8_t)((uint32_t)facet->is_walkable << k);
                continue;
            }
            uint32_t other = *link - 1;
            *link = nexts[other];
            facets->items[other / 3].rims &= (uint8_t) ~(1U << other % 3);
            if (facet->is_walkable) wendi_unite_sets(patches, other / 3, i);
            if (k == 0 && other % 3 == 0) partners[other / 3] = i;
        }
    }
    WENDI_RELEASE(pool, heads, nexts);
    return true;
}

// The top of a bolt or a leaf is clutter, and no floor. If it was part of one, it leaves a crack.
static bool drop_specks(wendi_pool* pool, const wendi_floor_rules* rules,
                        wendi_floor_facets* facets, uint32_t* patches) {
    float* areas = WENDI_NEW(pool, float, wendi_number_sets(patches, facets->count));
    if (!areas) return false;
    for (uint32_t i = 0; i < facets->count; i++)
        if (facets->items[i].is_walkable)
            areas[patches[i]] += (float)(normal_of(&facets->items[i]).at[2] / 2);
    for (uint32_t i = 0; i < facets->count; i++) {
        if (areas[patches[i]] >= rules->foot * rules->foot / 4) continue;
        facets->items[i].is_walkable = false;
        facets->items[i].rims = 0;
    }
    wendi_release(pool, areas);
    return true;
}

// Two triangles make a convex shape if they lie to either side of the longest side of both.
static bool merge(wendi_floor_facet* a, const wendi_floor_facet* b) {
    const wendi_exact *at = a->corners, apex = b->corners[2];
    wendi_exact normal = normal_of(a), out = wendi_exact_sub(apex, at[0]);
    double off = wendi_exact_dot(normal, out);
    if (a->area != b->area ||
        off * off > flat_enough * flat_enough * wendi_exact_dot(normal, normal) ||
        wendi_exact_dot(wendi_exact_cross(wendi_exact_sub(at[1], at[0]), out), normal) >= 0)
        return false;
    *a = (wendi_floor_facet){{at[0], apex, at[1], at[2]},
                             .count = 4,
                             .area = a->area,
                             .rims = (uint8_t)(b->rims >> 1 | a->rims << 1),
                             .is_walkable = a->is_walkable};
    return true;
}

bool wendi_list_facets(wendi_pool* pool, const wendi_soup* soup, const wendi_shells* shells,
                       const wendi_surface* surface, const wendi_floor_rules* rules,
                       wendi_floor_facets* facets) {
    if (!list_triangles(pool, soup, shells, surface, rules, facets)) return false;
    uint32_t* partners = WENDI_NEW(pool, uint32_t, facets->count);
    uint32_t* patches = WENDI_NEW(pool, uint32_t, facets->count);
    if (!partners || !patches || !pair_sides(pool, facets, patches, partners) ||
        !drop_specks(pool, rules, facets, patches))
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < facets->count; i++) {
        wendi_floor_facet *facet = &facets->items[i], *partner = &facets->items[partners[i]];
        if (!facet->count) continue;
        if (partners[i] && merge(facet, partner)) partner->count = 0;
        if (facet->is_walkable) wendi_fit_plane(facet);
        facets->items[count++] = *facet;
    }
    facets->count = count;
    WENDI_RELEASE(pool, partners, patches);
    return true;
}
