// Fills a footprint: triangulates the plane along all its rings, then keeps the triangles that the
// outline winds round and no obstacle does.
#include "bake/surface/triangulate.h"

typedef WENDI_ARRAY(wendi_ring_segment) segment_list;

typedef struct flood {
    const wendi_triangulation* plane;
    int32_t* windings;       // of each ring, round the current triangle
    uint32_t obstacle_count; // that wind round it
    uint32_t* entries;       // for each triangle that was reached, its side on the way in, plus one
    bool* is_floor;
} flood;

static wendi_floor_vertex vertex_at(const wendi_surface* surface, wendi_exact place) {
    wendi_exact point = wendi_onto_lattice(&surface->lattice, surface->up_axis, place);
    int32_t at[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        at[axis] =
            (int32_t)wendi_max_f64(0, wendi_min_f64(point.at[axis] + 0.5, WENDI_LATTICE_SIDE));
    return (wendi_floor_vertex){{at[0], at[1]}, at[2]};
}

static bool list_segments(wendi_pool* pool, const wendi_footprint* footprint,
                          const wendi_surface* surface, segment_list* segments) {
    const wendi_exact* points = footprint->points.items;
    for (uint32_t ring = 0, first = 0; ring < footprint->ring_ends.count; ring++) {
        uint32_t end = footprint->ring_ends.items[ring];
        for (uint32_t i = first; i < end; i++) {
            wendi_ring_segment segment = {
                vertex_at(surface, points[i]).spot,
                vertex_at(surface, points[i + 1 < end ? i + 1 : first]).spot, ring};
            if (!wendi_same_spot(segment.from, segment.to) && !WENDI_PUSH(pool, *segments, segment))
                return false;
        }
        first = end;
    }
    return true;
}

// Steps out of a triangle over one of its sides, and returns the side that it comes in by.
static wendi_side cross(flood* f, wendi_side side) {
    const wendi_side sides[2] = {side, wendi_across(&f->plane->editor.mesh, side)};
    for (uint32_t way = 0; way < 2; way++)
        for (uint32_t i = WENDI_NONE;
             (i = wendi_next_piece(f->plane, sides[way], i)) != WENDI_NONE;) {
            uint32_t ring = f->plane->pieces[i].ring;
            f->obstacle_count -= ring && f->windings[ring];
            f->windings[ring] += way ? 1 : -1;
            f->obstacle_count += ring && f->windings[ring];
        }
    return sides[1];
}

// Depth first from a triangle outside every ring, stepping back the way that it came.
static void mark_floor(flood* f, uint32_t start) {
    f->entries[start] = WENDI_NONE;
    for (uint32_t triangle = start, k = 0; k < 3 || triangle != start;) {
        if (k == 3) {
            triangle = cross(f, f->entries[triangle] - 1) >> 2;
            k = 0;
            continue;
        }
        wendi_side side = 4 * triangle + k++, other = wendi_across(&f->plane->editor.mesh, side);
        if (other == WENDI_NONE || f->entries[other >> 2]) continue;
        triangle = cross(f, side) >> 2;
        k = 0;
        f->entries[triangle] = other + 1;
        f->is_floor[triangle] = f->windings[0] && !f->obstacle_count;
    }
}

static bool add_floor(wendi_pool* pool, const wendi_triangulation* plane,
                      const wendi_footprint* footprint, wendi_surface* surface) {
    const wendi_navmesh* mesh = &plane->editor.mesh;
    flood f = {.plane = plane,
               .windings = WENDI_NEW(pool, int32_t, footprint->ring_ends.count),
               .entries = WENDI_NEW(pool, uint32_t, mesh->triangle_count),
               .is_floor = WENDI_NEW(pool, bool, mesh->triangle_count)};
    uint32_t* names = WENDI_NEW(pool, uint32_t, mesh->vertex_count); // in the surface, plus one
    if (!f.windings || !f.entries || !f.is_floor || !names) return false;
    mark_floor(&f, plane->editor.vertex_sides[mesh->vertex_count - 1] >> 2);
    int32_t height = vertex_at(surface, footprint->points.items[0]).height;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (!f.is_floor[i]) continue;
        wendi_floor_triangle triangle = {.layer = 0};
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t* name = &names[mesh->triangles[i].corners[k]];
            wendi_floor_vertex vertex = {wendi_side_spot(mesh, 4 * i + k), height};
            if (!*name && !WENDI_PUSH(pool, surface->vertices, vertex)) return false;
            if (!*name) *name = surface->vertices.count;
            triangle.corners[k] = *name - 1;
        }
        if (!WENDI_PUSH(pool, surface->triangles, triangle)) return false;
    }
    WENDI_RELEASE(pool, f.windings, f.entries, f.is_floor, names);
    return true;
}

wend_status wendi_fill_footprint(const wendi_bake* bake, const wendi_footprint* footprint,
                                 wendi_surface* surface) {
    wendi_pool* pool = bake->pool;
    segment_list segments = {0};
    wendi_snapped snapped = {0};
    wendi_triangulation plane;
    WENDI_TRY(wendi_report(bake, "footprint", 0));
    if (!list_segments(pool, footprint, surface, &segments) ||
        !wendi_snap_segments(pool, segments.items, segments.count, &snapped) ||
        !wendi_triangulate(pool, &snapped, &plane) || !add_floor(pool, &plane, footprint, surface))
        return wendi_out_of_memory(bake);
    wendi_triangulation_release(pool, &plane);
    WENDI_RELEASE(pool, segments.items, snapped.spots.items, snapped.pieces.items);
    return wendi_report(bake, "footprint", 1);
}
