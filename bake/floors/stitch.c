// Snap rounding, storey by storey. Each corner of a piece makes a vertex of the unit square that it
// lies in, and each side is bent through all such squares that it passes near its own height. Sides
// that lay on one line then share their vertices, and a sliver vanishes without leaving a slit.
#include "bake/floors/stitch.h"

#include "bake/floors/ears.h"

#include <stdlib.h>

// The squares lie a little off the lattice's spots. Levels that are drawn on a grid would otherwise
// run along their borders and through their corners, where doubles cannot be trusted to agree.
static const wendi_xy skew = {0.0137281, 0.0291447};

typedef struct rough_triangle {
    uint32_t corners[3];
    int32_t heights[3]; // of its own piece
    uint32_t area;
} rough_triangle;

typedef struct stitched_batch {
    uint32_t* vertices; // of the corners
    WENDI_ARRAY(rough_triangle) triangles;
} stitched_batch;

typedef struct four_spots {
    float x[4], y[4];
} four_spots;

// A piece's outline so far.
typedef struct outliner {
    wendi_indices near, names;
    WENDI_ARRAY(four_spots) spots; // of those that are near
    WENDI_ARRAY(wendi_floor_vertex) ring;
    WENDI_ARRAY(wendi_ear) ears;
    WENDI_ARRAY(wendi_corner_indices) cuts;
    WENDI_ARRAY(uint64_t) stops;
} outliner;

typedef struct stitcher {
    wendi_pool* pool;
    const wendi_floor_pieces* pieces;
    wendi_sheet* sheet;
    double reach; // in height
    wendi_box_tree tree;
    stitched_batch* batches;
    outliner* outliners; // one for each worker
} stitcher;

static int32_t rounded(double value) {
    return (int32_t)(wendi_min_f64(wendi_max_f64(value, 0), WENDI_LATTICE_SIDE) + 0.5);
}

typedef struct vertex_table {
    uint32_t* slots; // vertices, each plus one
    uint32_t bits;
} vertex_table;

// The slot of the vertex that is at a spot and near a height, or an empty one.
WENDI_INLINE uint32_t* find_slot(const stitcher* s, vertex_table table, wendi_floor_vertex wanted,
                                 double band) {
    uint64_t key = (uint64_t)wanted.spot.x << 39 ^ (uint64_t)wanted.spot.y << 14 ^ (uint64_t)band;
    key *= 0x9E3779B97F4A7C15ULL;
    size_t slot = (size_t)((key ^ key >> 32) * 0x9E3779B97F4A7C15ULL >> (64 - table.bits));
    for (; table.slots[slot]; slot = (slot + 1) & (((size_t)1 << table.bits) - 1)) {
        const wendi_floor_vertex* held = &s->sheet->vertices.items[table.slots[slot] - 1];
        if (wendi_same_spot(held->spot, wanted.spot) &&
            fabs((double)held->height - wanted.height) < s->reach)
            break;
    }
    return &table.slots[slot];
}

// Vertices are hashed by their band of heights too, so that storeys do not share a slot.
static uint32_t name_corner(const stitcher* s, vertex_table table, wendi_exact corner) {
    wendi_floor_vertex vertex = {{rounded(corner.at[0] + skew.x), rounded(corner.at[1] + skew.y)},
                                 rounded(corner.at[2])};
    double band = vertex.height / (8 * s->reach) + 1;
    uint32_t* slot = find_slot(s, table, vertex, band);
    if (*slot) return *slot - 1;
    double other = floor(band + 0.125) + floor(band - 0.125) - floor(band);
    uint32_t beside = other == floor(band) ? 0 : *find_slot(s, table, vertex, other);
    if (beside) return beside - 1;
    if (!WENDI_PUSH(s->pool, s->sheet->vertices, vertex)) return WENDI_NONE;
    *slot = s->sheet->vertices.count;
    return *slot - 1;
}

static bool make_vertices(stitcher* s) {
    uint64_t total = 1;
    for (uint32_t i = 0; i < s->pieces->batch_count; i++)
        total += s->pieces->batches[i].corners.count;
    vertex_table table = {.bits = wendi_highest_bit(total) + 1};
    table.slots = WENDI_NEW(s->pool, uint32_t, (size_t)1 << table.bits);
    if (!table.slots) return false;
    for (uint32_t i = 0; i < s->pieces->batch_count; i++) {
        const wendi_piece_batch* batch = &s->pieces->batches[i];
        uint32_t* names = s->batches[i].vertices =
            WENDI_NEW(s->pool, uint32_t, batch->corners.count);
        if (!names) return false;
        for (uint32_t k = 0; k < batch->corners.count; k++) {
            names[k] = name_corner(s, table, batch->corners.items[k]);
            if (names[k] == WENDI_NONE) return false;
        }
    }
    uint32_t count = s->sheet->vertices.count;
    wendi_tree_box* boxes = WENDI_NEW(s->pool, wendi_tree_box, count);
    if (!boxes) return false;
    for (uint32_t i = 0; i < count; i++) {
        wendi_floor_vertex at = s->sheet->vertices.items[i];
        float x = (float)at.spot.x, y = (float)at.spot.y, height = (float)at.height;
        boxes[i] = (wendi_tree_box){{x, y, height}, {x, y, height}};
    }
    bool is_built = wendi_build_box_tree(s->pool, boxes, count, &s->tree);
    WENDI_RELEASE(s->pool, table.slots, boxes);
    return is_built;
}

// Triangulates the ring from `first` on.
static bool fill_loop(const stitcher* s, outliner* o, uint32_t first, uint32_t area,
                      stitched_batch* out) {
    uint32_t count = o->ring.count - first;
    if (count < 3) return true;
    if (!WENDI_RESERVE(s->pool, o->ears, count) || !WENDI_RESERVE(s->pool, o->cuts, count) ||
        !WENDI_RESERVE(s->pool, out->triangles, count))
        return false;
    wendi_ear_job job = {o->ring.items + first, count, .scratch = o->ears.items};
    for (uint32_t i = wendi_cut_ears(job, o->cuts.items); i--;) {
        rough_triangle* triangle = &out->triangles.items[out->triangles.count++];
        triangle->area = area;
        for (uint32_t k = 0; k < 3; k++) {
            triangle->corners[k] = o->names.items[first + o->cuts.items[i].at[k]];
            triangle->heights[k] = job.corners[o->cuts.items[i].at[k]].height;
        }
    }
    return true;
}

// Where a piece is thinner than a square, its outline comes back to a vertex and closes a loop.
WENDI_INLINE bool visit(const stitcher* s, outliner* o, uint32_t vertex, int32_t height,
                        uint32_t area, stitched_batch* out) {
    for (uint32_t i = 0; i < o->names.count; i++) {
        if (o->names.items[i] != vertex) continue;
        if (!fill_loop(s, o, i, area, out)) return false;
        o->names.count = o->ring.count = i + 1;
        return true;
    }
    return WENDI_PUSH(s->pool, o->names, vertex) &&
           WENDI_PUSH(s->pool, o->ring,
                      (wendi_floor_vertex){wendi_sheet_spot(s->sheet, vertex), height});
}

WENDI_INLINE double height_beside(wendi_exact from, wendi_exact to, wendi_spot spot) {
    wendi_xy side = wendi_xy_sub(wendi_xy_of(to), wendi_xy_of(from));
    double part = wendi_xy_dot(wendi_xy_sub((wendi_xy){spot.x, spot.y}, wendi_xy_of(from)), side) /
                  wendi_xy_dot(side, side);
    return from.at[2] + (to.at[2] - from.at[2]) * wendi_min_f64(wendi_max_f64(part, 0), 1);
}

static bool place_near(const stitcher* s, outliner* o) {
    o->spots.count = 0;
    if (!WENDI_RESERVE(s->pool, o->spots, o->near.count / 4 + 1)) return false;
    o->spots.items[o->near.count / 4] = (four_spots){{-1e8F, -1e8F, -1e8F, -1e8F}, {0}};
    for (uint32_t i = 0; i < o->near.count; i++) {
        wendi_spot at = wendi_sheet_spot(s->sheet, o->near.items[i]);
        o->spots.items[i / 4].x[i % 4] = (float)at.x;
        o->spots.items[i / 4].y[i % 4] = (float)at.y;
    }
    return true;
}

// A bit for each that is in the box of two others, is neither, and is within some units of their
// line, whatever floats do.
WENDI_INLINE uint32_t may_lie_between(const four_spots* spots, wendi_spot start, wendi_spot end) {
    wendi_f4 x = wendi_f4_load(spots->x), y = wendi_f4_load(spots->y), zero = wendi_f4_splat(0);
    wendi_f4 back_x = wendi_f4_sub(wendi_f4_splat((float)start.x), x),
             back_y = wendi_f4_sub(wendi_f4_splat((float)start.y), y),
             on_x = wendi_f4_sub(wendi_f4_splat((float)end.x), x),
             on_y = wendi_f4_sub(wendi_f4_splat((float)end.y), y);
    wendi_f4 off =
        wendi_f4_abs(wendi_f4_sub(wendi_f4_mul(back_x, on_y), wendi_f4_mul(back_y, on_x)));
    wendi_f4 behind = wendi_f4_add(wendi_f4_abs(back_x), wendi_f4_abs(back_y)),
             ahead = wendi_f4_add(wendi_f4_abs(on_x), wendi_f4_abs(on_y));
    wendi_f4 outside = wendi_f4_max(wendi_f4_mul(back_x, on_x), wendi_f4_mul(back_y, on_y));
    return wendi_f4_at_most(
               wendi_f4_max(outside,
                            wendi_f4_sub(off, wendi_f4_scale(wendi_f4_add(behind, ahead), 8))),
               zero) &
           ~wendi_f4_at_most(wendi_f4_min(behind, ahead), zero);
}

// Lists the squares that a side passes between those of its ends, in order.
static bool list_stops(const stitcher* s, outliner* o, wendi_exact from, wendi_exact to,
                       const uint32_t ends[2]) {
    wendi_spot start = wendi_sheet_spot(s->sheet, ends[0]),
               end = wendi_sheet_spot(s->sheet, ends[1]);
    o->stops.count = 0;
    for (uint32_t first = 0; first < o->near.count; first += 4)
        for (uint32_t left = may_lie_between(&o->spots.items[first / 4], start, end); left;
             left &= left - 1) {
            uint32_t vertex = o->near.items[first + wendi_lowest_bit(left)];
            wendi_floor_vertex at = s->sheet->vertices.items[vertex];
            wendi_xy side = wendi_xy_sub(wendi_xy_of(to), wendi_xy_of(from)),
                     origin = wendi_xy_step(wendi_xy_of(from), skew, 1);
            double off =
                wendi_xy_cross(side, wendi_xy_sub((wendi_xy){at.spot.x, at.spot.y}, origin));
            if (fabs(off) >= (fabs(side.x) + fabs(side.y)) / 2 ||
                fabs(height_beside(from, to, at.spot) - at.height) >= s->reach)
                continue;
            if (!WENDI_RESERVE(s->pool, o->stops, 1)) return false;
            int32_t behind = abs(at.spot.x - start.x) + abs(at.spot.y - start.y);
            uint64_t stop = (uint64_t)behind << 32 | vertex,
                     *place = o->stops.items + o->stops.count++;
            for (; place > o->stops.items && place[-1] > stop; place--) place[0] = place[-1];
            *place = stop;
        }
    return true;
}

static bool stitch_piece(const stitcher* s, outliner* o, wendi_floor_piece piece,
                         const wendi_exact* corners, const uint32_t* names, stitched_batch* out) {
    uint32_t count = piece.corner_count;
    if (!wendi_find_boxes(s->pool, &s->tree, wendi_box_round(corners, count, 0, s->reach, s->reach),
                          &o->near) ||
        !place_near(s, o))
        return false;
    o->names.count = o->ring.count = 0;
    for (uint32_t k = 0; k < count; k++) {
        uint32_t next = k + 1 < count ? k + 1 : 0;
        if (!visit(s, o, names[k], rounded(corners[k].at[2]), piece.area, out) ||
            !list_stops(s, o, corners[k], corners[next], (uint32_t[]){names[k], names[next]}))
            return false;
        for (uint32_t i = 0; i < o->stops.count; i++) {
            uint32_t vertex = (uint32_t)o->stops.items[i];
            double height =
                height_beside(corners[k], corners[next], wendi_sheet_spot(s->sheet, vertex));
            if (!visit(s, o, vertex, rounded(height), piece.area, out)) return false;
        }
    }
    return fill_loop(s, o, 0, piece.area, out);
}

static void stitch_batch(uint32_t index, uint32_t worker, void* task) {
    const stitcher* s = task;
    const wendi_piece_batch* batch = &s->pieces->batches[index];
    stitched_batch* out = &s->batches[index];
    for (uint32_t i = 0, first = 0; i < batch->pieces.count; i++) {
        if (!stitch_piece(s, &s->outliners[worker], batch->pieces.items[i],
                          batch->corners.items + first, out->vertices + first, out))
            return;
        first += batch->pieces.items[i].corner_count;
    }
    WENDI_RELEASE(s->pool, batch->pieces.items, batch->corners.items, out->vertices);
}

// Where a step has become a ramp, the heights may stray by part of it, so that stairs can be one.
static bool join_batches(const stitcher* s, const wendi_floor_rules* rules, float** middles) {
    wendi_sheet* sheet = s->sheet;
    for (uint32_t i = 0; i < s->pieces->batch_count; i++)
        sheet->triangle_count += s->batches[i].triangles.count;
    uint32_t count = sheet->triangle_count;
    sheet->edges = WENDI_NEW(s->pool, wendi_edge, 3 * (size_t)count);
    sheet->faces = WENDI_NEW(s->pool, wendi_sheet_face, count);
    int32_t* heights = WENDI_NEW(s->pool, int32_t, 3 * (size_t)count);
    *middles = WENDI_NEW(s->pool, float, count);
    if (!sheet->edges || !sheet->faces || !heights || !*middles) return false;
    for (uint32_t i = 0, edge = 0; i < s->pieces->batch_count; i++) {
        for (uint32_t t = 0; t < s->batches[i].triangles.count; t++) {
            const rough_triangle* triangle = &s->batches[i].triangles.items[t];
            sheet->faces[edge / 3].area = triangle->area;
            for (uint32_t k = 0; k < 3; k++, edge++) {
                sheet->edges[edge].from = triangle->corners[k];
                heights[edge] = triangle->heights[k];
            }
        }
        wendi_release(s->pool, s->batches[i].triangles.items);
    }
    if (!wendi_link_sheet(s->pool, sheet)) return false;
    wendi_floor_vertex* vertices = sheet->vertices.items;
    for (uint32_t i = 0; i < sheet->vertices.count; i++) vertices[i].height = 0;
    for (uint32_t edge = 0; edge < 3 * count; edge++) {
        int32_t* height = &vertices[sheet->edges[edge].from].height;
        *height = heights[edge] > *height ? heights[edge] : *height;
    }
    for (uint32_t i = 0; i < count; i++) {
        double lift = 0, sum = 0;
        for (uint32_t edge = 3 * i; edge < 3 * i + 3; edge++) {
            lift = wendi_max_f64(lift, vertices[sheet->edges[edge].from].height - heights[edge]);
            sum += heights[edge];
        }
        sheet->faces[i].spare = (wendi_spare){
            (float)(rules->height_tolerance + wendi_min_f64(1.5 * lift, rules->step)),
            (float)(rules->height_tolerance + wendi_min_f64(lift, rules->step - lift) / 2)};
        (*middles)[i] = (float)(sum / 3);
    }
    wendi_release(s->pool, heights);
    return true;
}

wend_status wendi_stitch_pieces(const wendi_bake* bake, const wendi_floor_rules* rules,
                                const wendi_floor_pieces* pieces, wendi_sheet* sheet,
                                float** middles) {
    uint32_t workers = wendi_worker_count(bake);
    stitcher s = {.pool = bake->pool,
                  .pieces = pieces,
                  .sheet = sheet,
                  .reach = wendi_joining_height(rules),
                  .batches = WENDI_NEW(bake->pool, stitched_batch, pieces->batch_count),
                  .outliners = WENDI_NEW(bake->pool, outliner, workers)};
    if (!s.batches || !s.outliners || !make_vertices(&s)) return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_run(bake, "stitching", stitch_batch, &s, pieces->batch_count));
    for (const outliner* o = s.outliners; o < s.outliners + workers; o++)
        WENDI_RELEASE(s.pool, o->near.items, o->spots.items, o->names.items, o->ring.items,
                      o->ears.items, o->cuts.items, o->stops.items);
    WENDI_RELEASE(s.pool, s.outliners, s.tree.items);
    if (!join_batches(&s, rules, middles)) return wendi_out_of_memory(bake);
    WENDI_RELEASE(s.pool, s.batches, pieces->batches);
    return WEND_OK;
}
