#include "bake/surface/seams.h"

#include "bake/surface/cells.h"
#include "bake/surface/link.h"

#include <stdlib.h>

typedef struct junction {
    uint32_t triangle;
    uint32_t vertex;
    double place; // round the triangle: the side, plus the fraction along it
} junction;

typedef WENDI_ARRAY(junction) junction_array;

static int compare_junctions(const void* first, const void* second) {
    const junction *a = first, *b = second;
    if (a->triangle != b->triangle) return a->triangle < b->triangle ? -1 : 1;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static void find_at(wendi_pool* pool, const wendi_floor* floor, uint32_t vertex, double tolerance,
                    junction_array* found) {
    wendi_exact point = wendi_floor_point(floor, vertex);
    uint32_t cell = wendi_grid_cell(&floor->grid, point.at[0], point.at[1]);
    for (uint32_t i = floor->cell_starts[cell]; i < floor->cell_starts[cell + 1]; i++) {
        const wendi_floor_triangle* triangle = &floor->triangles[floor->cell_triangles[i]];
        const uint32_t* corners = triangle->corners;
        if (corners[0] == vertex || corners[1] == vertex || corners[2] == vertex) continue;
        for (uint32_t k = 0; k < 3; k++) {
            if (triangle->neighbours[k] != WENDI_NONE) continue;
            wendi_exact from = wendi_floor_point(floor, corners[k]);
            wendi_exact to = wendi_floor_point(floor, corners[wendi_next_corner(k)]);
            double along =
                wendi_nearest_fraction(wendi_exact_sub(point, from), wendi_exact_sub(to, from));
            if (along > 0 && along < 1 &&
                wendi_exact_distance(point, wendi_exact_lerp(from, to, along)) <= tolerance)
                (void)WENDI_PUSH(pool, *found,
                                 (junction){floor->cell_triangles[i], vertex, k + along});
        }
    }
}

static wend_status find_junctions(const wendi_bake* bake, const wendi_surface* surface,
                                  int32_t tolerance, junction_array* found) {
    wendi_floor floor = wendi_floor_of(surface);
    WENDI_TRY(wendi_fill_cells(bake, tolerance, &floor));
    bool* is_done = WENDI_NEW(bake->pool, bool, floor.vertex_count);
    if (!is_done) return wendi_out_of_memory(bake);
    for (uint32_t side = 0; side < 3 * floor.triangle_count; side++) {
        const wendi_floor_triangle* triangle = &floor.triangles[side / 3];
        uint32_t vertex = triangle->corners[side % 3];
        if (triangle->neighbours[side % 3] != WENDI_NONE || is_done[vertex]) continue;
        is_done[vertex] = true;
        find_at(bake->pool, &floor, vertex, tolerance, found);
    }
    WENDI_RELEASE(bake->pool, is_done, floor.cell_starts, floor.cell_triangles);
    return wendi_report(bake, "seams", 1);
}

// Replaces a triangle by a fan round its centre that takes in its junctions.
static bool split(wendi_pool* pool, wendi_surface* surface, const junction* junctions,
                  uint32_t count) {
    wendi_floor_triangle old = surface->triangles.items[junctions->triangle];
    wendi_floor_vertex sum = {{0, 0}, 0};
    for (uint32_t k = 0; k < 3; k++) {
        wendi_floor_vertex corner = surface->vertices.items[old.corners[k]];
        sum = (wendi_floor_vertex){{sum.spot.x + corner.spot.x, sum.spot.y + corner.spot.y},
                                   sum.height + corner.height};
    }
    uint32_t centre = surface->vertices.count;
    if (!WENDI_PUSH(pool, surface->vertices,
                    (wendi_floor_vertex){{sum.spot.x / 3, sum.spot.y / 3}, sum.height / 3}) ||
        !WENDI_RESERVE(pool, surface->triangles, count + 3))
        return false;
    surface->triangles.items[junctions->triangle] =
        (wendi_floor_triangle){0}; // no area, so dropped
    uint32_t from = old.corners[0];
    for (uint32_t side = 0, next = 0; side < 3;) {
        bool is_junction = next < count && junctions[next].place < side + 1;
        uint32_t to =
            is_junction ? junctions[next++].vertex : old.corners[wendi_next_corner(side++)];
        surface->triangles.items[surface->triangles.count++] =
            (wendi_floor_triangle){.corners = {centre, from, to}, .layer = old.layer};
        from = to;
    }
    return true;
}

wend_status wendi_mend_seams(const wendi_bake* bake, int32_t tolerance, bool closes,
                             wendi_surface* surface) {
    junction_array found = {0};
    WENDI_TRY(wendi_pair_sides(bake, surface));
    WENDI_TRY(find_junctions(bake, surface, tolerance, &found));
    if (found.count == 0) return WEND_OK;
    qsort(found.items, found.count, sizeof *found.items, compare_junctions);
    if (!closes) {
        wendi_floor floor = wendi_floor_of(surface);
        wendi_exact place = wendi_off_lattice(&surface->lattice, surface->up_axis,
                                              wendi_floor_point(&floor, found.items->vertex));
        WENDI_WARN(
            bake,
            "%u T-junctions are walls, one at (%g, %g, %g); close seams to join the floors there",
            found.count, place.at[0], place.at[1], place.at[2]);
    }
    for (uint32_t first = 0, end = 0; closes && first < found.count; first = end) {
        while (end < found.count && found.items[end].triangle == found.items[first].triangle) end++;
        if (!split(bake->pool, surface, &found.items[first], end - first))
            return wendi_out_of_memory(bake);
    }
    wendi_release(bake->pool, found.items);
    return WEND_OK;
}
