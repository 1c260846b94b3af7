#include "bake/surface/link.h"

#include <stdlib.h>

typedef struct sortable {
    uint32_t place; // a Morton code, so that neighbours are near in memory
    uint32_t corners[3];
    uint32_t area;
} sortable;

static int compare_sortables(const void* first, const void* second) {
    const sortable *a = first, *b = second;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    for (uint32_t k = 0; k < 3; k++)
        if (a->corners[k] != b->corners[k]) return a->corners[k] < b->corners[k] ? -1 : 1;
    return 0;
}

// Counter-clockwise from the least vertex, so that a repeated triangle looks the same. False if it
// has no area.
static bool make_sortable(const wendi_surface* surface, uint32_t index, sortable* out) {
    const uint32_t* corners = surface->triangles.items[index].corners;
    wendi_spot a = wendi_surface_spot(surface, index, 0), b = wendi_surface_spot(surface, index, 1);
    wendi_spot c = wendi_surface_spot(surface, index, 2);
    int64_t turn = wendi_turn(a, b, c);
    uint32_t corner = corners[1] < corners[0];
    if (corners[2] < corners[corner]) corner = 2;
    for (uint32_t k = 0; k < 3; k++) {
        out->corners[k] = corners[corner];
        corner = turn > 0 ? wendi_next_corner(corner) : wendi_previous_corner(corner);
    }
    out->area = surface->triangles.items[index].layer;
    out->place =
        wendi_morton((uint32_t)(a.x + b.x + c.x) >> 16, (uint32_t)(a.y + b.y + c.y) >> 16, 0);
    return turn != 0;
}

static wend_status tidy_triangles(const wendi_bake* bake, wendi_surface* surface) {
    sortable* sorted = WENDI_NEW(bake->pool, sortable, surface->triangles.count);
    if (!sorted) return wendi_out_of_memory(bake);
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->triangles.count; i++)
        count += make_sortable(surface, i, &sorted[count]);
    qsort(sorted, count, sizeof *sorted, compare_sortables);
    surface->triangles.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && compare_sortables(&sorted[i - 1], &sorted[i]) == 0) {
            uint32_t* area = &surface->triangles.items[surface->triangles.count - 1].layer;
            *area = wendi_max_u32(*area, sorted[i].area);
            continue;
        }
        const uint32_t* corners = sorted[i].corners;
        surface->triangles.items[surface->triangles.count++] =
            (wendi_floor_triangle){{corners[0], corners[1], corners[2]},
                                   {WENDI_NONE, WENDI_NONE, WENDI_NONE},
                                   sorted[i].area};
    }
    wendi_release(bake->pool, sorted);
    if (surface->triangles.count > WENDI_MAX_FLOOR_TRIANGLES)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the floor has %u triangles and the limit is %d",
                          surface->triangles.count, WENDI_MAX_FLOOR_TRIANGLES);
    return WEND_OK;
}

// A side is three times its triangle plus its first corner.
static uint32_t end_of(const wendi_surface* surface, uint32_t side, uint32_t end) {
    return surface->triangles.items[side / 3].corners[(side + end) % 3];
}

wend_status wendi_pair_sides(const wendi_bake* bake, wendi_surface* surface) {
    WENDI_TRY(tidy_triangles(bake, surface));
    uint32_t count = 3 * surface->triangles.count;
    uint64_t* sides = WENDI_NEW(bake->pool, uint64_t, count);
    if (!sides) return wendi_out_of_memory(bake);
    // Two stable sorts, by the greater vertex and then the lesser, bring equal sides together.
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t side = pass ? (uint32_t)sides[i] : i;
            uint32_t a = end_of(surface, side, 0), b = end_of(surface, side, 1);
            sides[i] = (uint64_t)(pass ? wendi_min_u32(a, b) : wendi_max_u32(a, b)) << 32 | side;
        }
        if (!wendi_sort(bake->pool, sides, count, 32)) return wendi_out_of_memory(bake);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t side = (uint32_t)sides[first],
                 sum = end_of(surface, side, 0) + end_of(surface, side, 1);
        while (end < count && sides[end] >> 32 == sides[first] >> 32 &&
               end_of(surface, (uint32_t)sides[end], 0) +
                       end_of(surface, (uint32_t)sides[end], 1) ==
                   sum)
            end++;
        uint32_t other = (uint32_t)sides[end - 1];
        if (end - first != 2 || end_of(surface, side, 0) != end_of(surface, other, 1)) continue;
        surface->triangles.items[side / 3].neighbours[side % 3] = other / 3;
        surface->triangles.items[other / 3].neighbours[other % 3] = side / 3;
    }
    wendi_release(bake->pool, sides);
    return WEND_OK;
}

// Gives one new vertex to every corner of the fan that `corner` is in.
static void name_fan(const wendi_floor_triangle* triangles, uint32_t corner, uint32_t name,
                     uint32_t* names) {
    uint32_t vertex = triangles[corner / 3].corners[corner % 3];
    names[corner] = name;
    for (uint32_t way = 0; way < 2; way++)
        for (uint32_t at = corner;;) {
            uint32_t next =
                triangles[at / 3].neighbours[way ? wendi_previous_corner(at % 3) : at % 3];
            if (next == WENDI_NONE) break;
            for (at = 3 * next; triangles[next].corners[at % 3] != vertex;) at++;
            if (names[at] != WENDI_NONE) break;
            names[at] = name;
        }
}

static wend_status take_areas(const wendi_bake* bake, wendi_surface* surface) {
    for (uint32_t i = 0; i < surface->triangles.count; i++) {
        uint32_t* area = &surface->triangles.items[i].layer;
        if (*area == 0) continue;
        if (!surface->areas)
            surface->areas = WENDI_NEW(bake->pool, uint8_t, surface->triangles.count);
        if (!surface->areas) return wendi_out_of_memory(bake);
        surface->areas[i] = (uint8_t)*area;
        *area = 0;
    }
    return WEND_OK;
}

wend_status wendi_link_surface(const wendi_bake* bake, wendi_surface* surface) {
    WENDI_TRY(wendi_pair_sides(bake, surface));
    WENDI_TRY(take_areas(bake, surface));
    wendi_floor_triangle* triangles = surface->triangles.items;
    uint32_t count = 3 * surface->triangles.count;
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, count);
    if (!names) return wendi_out_of_memory(bake);
    for (uint32_t corner = 0; corner < count; corner++) names[corner] = WENDI_NONE;
    wendi_floor_vertex* old = surface->vertices.items;
    surface->vertices.items = NULL;
    surface->vertices.count = surface->vertices.capacity = 0;
    for (uint32_t corner = 0; corner < count; corner++) {
        if (names[corner] != WENDI_NONE) continue;
        name_fan(triangles, corner, surface->vertices.count, names);
        if (!WENDI_PUSH(bake->pool, surface->vertices,
                        old[triangles[corner / 3].corners[corner % 3]]))
            return wendi_out_of_memory(bake);
    }
    for (uint32_t corner = 0; corner < count; corner++)
        triangles[corner / 3].corners[corner % 3] = names[corner];
    WENDI_RELEASE(bake->pool, old, names);
    return wendi_report(bake, "surface", 1);
}
