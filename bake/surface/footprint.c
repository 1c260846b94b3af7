// Fills a footprint: triangulates the plane along all its rings, then keeps the triangles that the
// outline winds round and no obstacle does.
#include "bake/surface/triangulate.h"

typedef WENDI_ARRAY(wendi_ring_segment) segment_list;

// A ring that runs along an edge, with or against it.
typedef struct passage {
    uint32_t next; // on the same edge; lists end at 0
    uint32_t ring;
    int32_t direction;
} passage;

typedef struct flood {
    const wendi_sheet* sheet;
    uint32_t* first_passages; // for each edge
    passage* passages;
    int32_t* windings;       // of each ring, round the current triangle
    uint32_t obstacle_count; // that wind round it
    uint32_t* entries;       // for each triangle that was reached, its edge on the way in, plus one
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
            wendi_ring_segment segment = {vertex_at(surface, points[i]).spot,
                                     vertex_at(surface, points[i + 1 < end ? i + 1 : first]).spot,
                                     ring};
            if (!wendi_same_spot(segment.from, segment.to) && !WENDI_PUSH(pool, *segments, segment))
                return false;
        }
        first = end;
    }
    return true;
}

static void list_passages(flood* f, const wendi_snapped* snapped) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < snapped->pieces.count; i++) {
        wendi_snapped_piece piece = snapped->pieces.items[i];
        uint32_t edge = wendi_find_edge(f->sheet, piece.from, piece.to);
        for (int32_t direction = 1; direction >= -1; direction -= 2) {
            f->passages[count] = (passage){f->first_passages[edge], piece.ring, direction};
            f->first_passages[edge] = count++;
            edge = f->sheet->edges.items[edge].twin;
        }
    }
}

// Steps out of a triangle over one of its edges, and returns the edge that it comes in by.
static uint32_t cross(flood* f, uint32_t edge) {
    for (uint32_t i = f->first_passages[edge]; i; i = f->passages[i].next) {
        uint32_t ring = f->passages[i].ring;
        f->obstacle_count -= ring && f->windings[ring];
        f->windings[ring] -= f->passages[i].direction;
        f->obstacle_count += ring && f->windings[ring];
    }
    return f->sheet->edges.items[edge].twin;
}

// Depth first from a triangle outside every ring, stepping back the way that it came.
static void mark_floor(flood* f, uint32_t start) {
    f->entries[start] = WENDI_NONE;
    for (uint32_t triangle = start, side = 0; side < 3 || triangle != start;) {
        if (side == 3) {
            triangle = cross(f, f->entries[triangle] - 1) / 3;
            side = 0;
            continue;
        }
        uint32_t edge = 3 * triangle + side++, twin = f->sheet->edges.items[edge].twin;
        if (twin == WENDI_NONE || f->entries[twin / 3]) continue;
        triangle = cross(f, edge) / 3;
        side = 0;
        f->entries[triangle] = twin + 1;
        f->is_floor[triangle] = f->windings[0] && !f->obstacle_count;
    }
}

static bool keep_floor(wendi_pool* pool, const wendi_snapped* snapped, uint32_t ring_count,
                       wendi_sheet* sheet) {
    uint32_t triangle_count = sheet->edges.count / 3;
    flood f = {.sheet = sheet,
               .first_passages = WENDI_NEW(pool, uint32_t, sheet->edges.count),
               .passages = WENDI_NEW(pool, passage, 2 * (size_t)snapped->pieces.count + 1),
               .windings = WENDI_NEW(pool, int32_t, ring_count),
               .entries = WENDI_NEW(pool, uint32_t, triangle_count),
               .is_floor = WENDI_NEW(pool, bool, triangle_count)};
    if (!f.first_passages || !f.passages || !f.windings || !f.entries || !f.is_floor) return false;
    list_passages(&f, snapped);
    mark_floor(&f, sheet->exits[snapped->spots.count] / 3);
    for (uint32_t i = 0; i < triangle_count; i++)
        if (!f.is_floor[i]) sheet->edges.items[3 * i].from = WENDI_NONE;
    wendi_release(pool, f.first_passages);
    wendi_release(pool, f.passages);
    wendi_release(pool, f.windings);
    wendi_release(pool, f.entries);
    wendi_release(pool, f.is_floor);
    return true;
}

wend_status wendi_fill_footprint(const wendi_bake* bake, const wendi_footprint* footprint,
                                 wendi_surface* surface) {
    wendi_pool* pool = bake->pool;
    segment_list segments = {0};
    wendi_snapped snapped = {0};
    wendi_sheet sheet = {0};
    WENDI_TRY(wendi_report(bake, "footprint", 0));
    if (!list_segments(pool, footprint, surface, &segments) ||
        !wendi_snap_segments(pool, segments.items, segments.count, &snapped) ||
        !wendi_triangulate_pieces(pool, &snapped, &sheet) ||
        !keep_floor(pool, &snapped, footprint->ring_ends.count, &sheet))
        return wendi_out_of_memory(bake);
    wendi_release(pool, segments.items);
    wendi_release(pool, snapped.spots.items);
    wendi_release(pool, snapped.pieces.items);
    int32_t height = vertex_at(surface, footprint->points.items[0]).height;
    for (uint32_t i = 0; i < sheet.vertices.count; i++) sheet.vertices.items[i].height = height;
    WENDI_TRY(wendi_sheet_finish(bake, &sheet, surface));
    return wendi_report(bake, "footprint", 1);
}
