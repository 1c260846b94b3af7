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

// Infinite if the nearest point of the side is an end.
static double gap_to_side(const wendi_floor* floor, const uint32_t corners[3], uint32_t side,
                          uint32_t vertex, double* along) {
    wendi_exact point = wendi_floor_point(floor, vertex),
                from = wendi_floor_point(floor, corners[side]),
                to = wendi_floor_point(floor, corners[wendi_next_corner(side)]);
    *along = wendi_nearest_fraction(wendi_exact_sub(point, from), wendi_exact_sub(to, from));
    if (*along <= 0 || *along >= 1) return INFINITY;
    return wendi_exact_distance(point, wendi_exact_lerp(from, to, *along));
}

// The side that the corner across from it lies on, or WENDI_NONE unless the triangle is a sliver.
static uint32_t base_of_sliver(const wendi_surface* surface, uint32_t triangle, double tolerance) {
    wendi_floor floor = wendi_floor_of(surface);
    const uint32_t* corners = surface->triangles.items[triangle].corners;
    double along;
    for (uint32_t k = 0; k < 3; k++)
        if (gap_to_side(&floor, corners, k, corners[wendi_previous_corner(k)], &along) <= tolerance)
            return k;
    return WENDI_NONE;
}

// A triangle with a corner on its own open side is a T-junction in disguise, and rounding may have
// folded it over its neighbours. Dropping it opens their sides in turn.
static wend_status drop_slivers(const wendi_bake* bake, double tolerance, wendi_surface* surface,
                                uint32_t* changes) {
    wendi_floor_triangle* triangles = surface->triangles.items;
    wendi_indices opened = {0};
    for (uint32_t next = 0; next < surface->triangles.count || opened.count > 0;) {
        uint32_t index = opened.count > 0 ? opened.items[--opened.count] : next++;
        wendi_floor_triangle old = triangles[index];
        if (wendi_max_u32(wendi_max_u32(old.neighbours[0], old.neighbours[1]), old.neighbours[2]) !=
            WENDI_NONE)
            continue;
        uint32_t base = base_of_sliver(surface, index, tolerance);
        if (base == WENDI_NONE || old.neighbours[base] != WENDI_NONE) continue;
        wendi_drop_triangle(surface, index);
        ++*changes;
        for (uint32_t k = 0; k < 3; k++) {
            if (old.neighbours[k] == WENDI_NONE) continue;
            uint32_t* back = triangles[old.neighbours[k]].neighbours;
            for (uint32_t i = 0; i < 3; i++)
                if (back[i] == index) back[i] = WENDI_NONE;
            if (!WENDI_PUSH(bake->pool, opened, old.neighbours[k]))
                return wendi_out_of_memory(bake);
        }
    }
    wendi_release(bake->pool, opened.items);
    return WEND_OK;
}

static void find_at(wendi_pool* pool, const wendi_floor* floor, uint32_t vertex, double tolerance,
                    bool is_stranded, junction_array* found) {
    wendi_spot spot = floor->vertices[vertex].spot;
    uint32_t cell = wendi_grid_cell(&floor->grid, spot.x, spot.y);
    for (uint32_t i = wendi_cell_start(floor, cell); i < wendi_cell_start(floor, cell + 1); i++) {
        wendi_floor_triangle triangle =
            wendi_floor_triangle_at(floor, wendi_cell_triangle(floor, i));
        const uint32_t* corners = triangle.corners;
        if (corners[0] == vertex || corners[1] == vertex || corners[2] == vertex) continue;
        double least = INFINITY, place = 0, along;
        for (uint32_t k = 0; k < 3; k++) {
            if (triangle.neighbours[k] != WENDI_NONE && !is_stranded) continue;
            double gap = gap_to_side(floor, corners, k, vertex, &along);
            if (gap < least) place = k + along;
            least = wendi_min_f64(least, gap);
        }
        if (least <= tolerance)
            (void)WENDI_PUSH(pool, *found,
                             (junction){wendi_cell_triangle(floor, i), vertex, place});
    }
}

static wend_status find_junctions(const wendi_bake* bake, const wendi_surface* surface,
                                  int32_t tolerance, const bool* is_stranded,
                                  junction_array* found) {
    wendi_floor floor = wendi_floor_of(surface);
    WENDI_TRY(wendi_fill_cells(bake, tolerance, WENDI_CELLS_PER_TRIANGLE, &floor));
    bool* is_done = WENDI_NEW(bake->pool, bool, floor.vertex_count);
    if (!is_done) return wendi_out_of_memory(bake);
    for (uint32_t side = 0; side < 3 * floor.triangle_count; side++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(&floor, side / 3);
        uint32_t vertex = triangle.corners[side % 3];
        if ((triangle.neighbours[side % 3] != WENDI_NONE && !is_stranded[vertex]) ||
            is_done[vertex])
            continue;
        is_done[vertex] = true;
        find_at(bake->pool, &floor, vertex, tolerance, is_stranded[vertex], found);
    }
    WENDI_RELEASE(bake->pool, is_done, floor.cell_starts.items, floor.cell_triangles.items);
    return wendi_report(bake, "seams", 1);
}

// Leaves it out if it is folded over, as the part of a thin triangle may be. There must be room.
static void add_part(wendi_surface* surface, uint32_t a, uint32_t b, uint32_t c, uint32_t layer) {
    uint32_t index = surface->triangles.count;
    surface->triangles.items[index] = (wendi_floor_triangle){.corners = {a, b, c}, .layer = layer};
    surface->triangles.count += wendi_surface_turn(surface, index) > 0;
}

// Fans the first side that has junctions from the corner across. The other sides wait a round.
static void split(wendi_surface* surface, const junction* junctions, uint32_t count) {
    wendi_floor_triangle old = surface->triangles.items[junctions->triangle];
    wendi_drop_triangle(surface, junctions->triangle);
    uint32_t side = wendi_min_u32((uint32_t)junctions->place, 2), from = old.corners[side];
    uint32_t apex = old.corners[wendi_previous_corner(side)];
    for (uint32_t i = 0; i < count && junctions[i].place <= side + 1; i++) {
        add_part(surface, from, junctions[i].vertex, apex, old.layer);
        from = junctions[i].vertex;
    }
    add_part(surface, from, old.corners[wendi_next_corner(side)], apex, old.layer);
}

void wendi_find_stranded(const wendi_surface* surface, int32_t tolerance, bool* is_stranded) {
    for (uint32_t i = 0; i < surface->triangles.count; i++) {
        // Less than the tolerance, to leave the thin triangles of a fine curve alone.
        uint32_t base = base_of_sliver(surface, i, tolerance / 4.0);
        if (base != WENDI_NONE)
            is_stranded[surface->triangles.items[i].corners[wendi_previous_corner(base)]] = true;
    }
}

wend_status wendi_close_seams(const wendi_bake* bake, int32_t tolerance, const bool* is_stranded,
                              wendi_surface* surface, uint32_t* changes) {
    junction_array found = {0};
    WENDI_TRY(drop_slivers(bake, tolerance, surface, changes));
    WENDI_TRY(find_junctions(bake, surface, tolerance, is_stranded, &found));
    if (found.count == 0) return WEND_OK;
    qsort(found.items, found.count, sizeof *found.items, compare_junctions);
    for (uint32_t first = 0, end = 0; first < found.count; first = end, ++*changes) {
        while (end < found.count && found.items[end].triangle == found.items[first].triangle) end++;
        if (!WENDI_RESERVE(bake->pool, surface->triangles, end - first + 1))
            return wendi_out_of_memory(bake);
        // A sliver passes its junctions on to the triangle behind it.
        if (base_of_sliver(surface, found.items[first].triangle, tolerance) != WENDI_NONE)
            wendi_drop_triangle(surface, found.items[first].triangle);
        else
            split(surface, &found.items[first], end - first);
    }
    wendi_release(bake->pool, found.items);
    return WEND_OK;
}
