// Subtracts its cutters from each walkable facet, one convex part at a time.
#include "bake/floors/pieces.h"

#include "bake/floors/cutters.h"

#include <stdlib.h>
#include <string.h>

enum { FACETS_PER_BATCH = 256, MANY_CUTTERS = 48, MANY_CORNERS = 24 };
_Static_assert(MANY_CORNERS + WENDI_MOST_CUTTER_SIDES < WENDI_MOST_CONVEX_CORNERS,
               "each cut adds a corner");

// In lattice units. Shadows that differ by less, as those of one box do, leave no sliver.
static const double shadow_slack = 0.75;

// A part that waits for some cutters.
typedef struct part {
    uint32_t corner_count;
    uint32_t first, end; // in `lists`
} part;

typedef struct carver {
    wendi_cutters cutters;
    WENDI_ARRAY(part) parts;          // these three are stacks
    WENDI_ARRAY(wendi_exact) corners; // of the parts
    wendi_indices lists;
} carver;

typedef struct carve_job {
    carver* carvers; // one for each worker
    wendi_piece_batch* batches;
} carve_job;

static bool push_part(carver* c, const wendi_exact* corners, uint32_t count, uint32_t first) {
    if (count < 3) return true;
    if (!WENDI_RESERVE(c->cutters.pool, c->corners, count)) return false;
    memcpy(c->corners.items + c->corners.count, corners, count * sizeof *corners);
    c->corners.count += count;
    return WENDI_PUSH(c->cutters.pool, c->parts, (part){count, first, c->lists.count});
}

// Leaves the cutters that are near it on top of the lists.
static bool pop_part(carver* c, wendi_convex_polygon* polygon, wendi_tree_box* box,
                     uint32_t* first) {
    part top = c->parts.items[--c->parts.count];
    polygon->count = top.corner_count;
    c->corners.count -= top.corner_count;
    memcpy(polygon->corners, c->corners.items + c->corners.count,
           top.corner_count * sizeof *polygon->corners);
    *first = c->lists.count = top.end;
    if (top.first == top.end) return true;
    if (!WENDI_RESERVE(c->cutters.pool, c->lists, top.end - top.first)) return false;
    *box = wendi_box_round(polygon->corners, polygon->count, 0, 0, 0);
    wendi_f4 reach = wendi_f4_set(box->high[0], box->high[1], -box->low[0], -box->low[1]);
    const wendi_cutter* cutters = c->cutters.all.items;
    uint32_t *lists = c->lists.items, end = top.end;
    for (uint32_t i = top.first; i < top.end; i++) {
        uint32_t cutter = lists[end] = lists[i];
        end += wendi_f4_at_most(reach, wendi_f4_load(cutters[cutter].limits)) == 0;
    }
    c->lists.count = end;
    return true;
}

static bool push_halves(carver* c, wendi_convex_polygon* polygon, wendi_linear line,
                        uint32_t first) {
    wendi_convex_polygon rest;
    wendi_cut_convex(polygon, line, 0, &rest);
    return push_part(c, rest.corners, rest.count, first) &&
           push_part(c, polygon->corners, polygon->count, first);
}

// Whether no side has the whole polygon outside it.
WENDI_INLINE bool may_meet(const wendi_linear* sides, uint32_t count,
                           const wendi_convex_polygon* polygon, double slack) {
    for (uint32_t k = 0; k < count; k++)
        if (wendi_linear_over(sides[k], polygon->corners, polygon->count).low >= -slack)
            return false;
    return true;
}

// Pushes what is left of the polygon for the cutters from `next` on. False if the cutter misses it.
static bool apply(carver* c, const wendi_cutter* cutter, const wendi_convex_polygon* polygon,
                  uint32_t next) {
    const wendi_linear* sides = c->cutters.sides.items + cutter->first_side;
    double slack = cutter->kind == WENDI_SHADOW ? shadow_slack : WENDI_HAIR;
    if (!may_meet(sides, cutter->side_count, polygon, slack)) return false;
    // A floor that is too short for a ramp and a landing is all ramp.
    double ramp = cutter->kind == WENDI_RISER ? c->cutters.rules->ramp : 0;
    uint32_t part_count = c->parts.count, corner_count = c->corners.count;
    wendi_convex_polygon inside, outside;
    inside.count = polygon->count;
    memcpy(inside.corners, polygon->corners, polygon->count * sizeof *polygon->corners);
    for (uint32_t k = 0; k < cutter->side_count; k++) {
        wendi_linear side = {sides[k].x, sides[k].y, sides[k].constant - ramp};
        wendi_value_range range = wendi_linear_over(side, inside.corners, inside.count);
        if (range.low >= -slack) {
            c->parts.count = part_count;
            c->corners.count = corner_count;
            return false;
        }
        if (range.high <= slack + ramp) continue;
        wendi_cut_convex(&inside, side, 0, &outside);
        // The pool remembers a failure.
        (void)push_part(c, outside.corners, outside.count, next);
    }
    if (cutter->kind != WENDI_RISER) return true;
    return c->parts.count > part_count && push_part(c, inside.corners, inside.count, next);
}

static bool add_piece(wendi_pool* pool, const wendi_convex_polygon* polygon, uint8_t area,
                      wendi_piece_batch* batch) {
    if (!WENDI_RESERVE(pool, batch->corners, polygon->count)) return false;
    memcpy(batch->corners.items + batch->corners.count, polygon->corners,
           polygon->count * sizeof *polygon->corners);
    batch->corners.count += polygon->count;
    return WENDI_PUSH(pool, batch->pieces, (wendi_floor_piece){(uint8_t)polygon->count, area});
}

static bool carve_part(carver* c, uint8_t area, wendi_piece_batch* batch) {
    wendi_convex_polygon polygon;
    wendi_tree_box box = {{0}, {0}};
    uint32_t first;
    if (!pop_part(c, &polygon, &box, &first)) return false;
    uint32_t count = c->lists.count - first, half = polygon.count / 2;
    if (count && polygon.count > MANY_CORNERS) {
        if (!push_part(c, polygon.corners, half + 1, first)) return false;
        polygon.corners[half - 1] = polygon.corners[0];
        return push_part(c, polygon.corners + half - 1, polygon.count - half + 1, first);
    }
    // Halving keeps the lists short, and the cuts too.
    uint32_t axis = box.high[1] - box.low[1] > box.high[0] - box.low[0];
    if (count > MANY_CUTTERS && box.high[axis] - box.low[axis] > 2 * c->cutters.rules->headroom)
        return push_halves(
            c, &polygon,
            (wendi_linear){1 - axis, axis, -floor(((double)box.low[axis] + box.high[axis]) / 2)},
            first);
    for (uint32_t i = first; i < first + count; i++)
        if (apply(c, &c->cutters.all.items[c->lists.items[i]], &polygon, i + 1)) return true;
    return add_piece(c->cutters.pool, &polygon, area, batch);
}

// The large first, as they spare the work of the small, and risers last, on what is left.
static int compare_cutters(const void* first, const void* second) {
    const wendi_cutter *a = first, *b = second;
    if ((a->kind == WENDI_RISER) != (b->kind == WENDI_RISER))
        return a->kind == WENDI_RISER ? 1 : -1;
    if (a->size != b->size) return a->size > b->size ? -1 : 1;
    return a->first_side < b->first_side ? -1 : 1;
}

static void sort_cutters(wendi_cutter* cutters, uint32_t count) {
    if (count > MANY_CUTTERS) qsort(cutters, count, sizeof *cutters, compare_cutters);
    for (uint32_t i = 1; count <= MANY_CUTTERS && i < count; i++) {
        wendi_cutter held = cutters[i], *place = &cutters[i];
        for (; place > cutters && compare_cutters(&held, place - 1) < 0; place--)
            *place = place[-1];
        *place = held;
    }
}

static void cut_to_bounds(const wendi_bounds* bounds, wendi_convex_polygon* polygon) {
    wendi_bounds own = wendi_no_bounds();
    for (uint32_t i = 0; i < polygon->count; i++) wendi_bounds_add(&own, polygon->corners[i]);
    if (wendi_bounds_hold(bounds, own.low) && wendi_bounds_hold(bounds, own.high)) return;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double x = axis == 0, y = axis == 1, rise = axis == 2;
        wendi_cut_convex(polygon, (wendi_linear){x, y, -bounds->high.at[axis]}, rise, NULL);
        wendi_cut_convex(polygon, (wendi_linear){-x, -y, bounds->low.at[axis]}, -rise, NULL);
    }
}

static bool carve_facet(carver* c, uint32_t index, wendi_piece_batch* batch) {
    wendi_cutters* cutters = &c->cutters;
    const wendi_floor_facet* facet = &cutters->facets->items[index];
    wendi_convex_polygon outline;
    outline.count = facet->count;
    memcpy(outline.corners, facet->corners, sizeof facet->corners);
    cut_to_bounds(&cutters->rules->bounds, &outline);
    if (outline.count < 3) return true;
    c->lists.count = c->parts.count = c->corners.count = 0;
    if (!wendi_find_cutters(cutters, index, &outline) ||
        !WENDI_RESERVE(cutters->pool, c->lists, cutters->all.count))
        return false;
    if (!cutters->all.count) return add_piece(cutters->pool, &outline, facet->area, batch);
    sort_cutters(cutters->all.items, cutters->all.count);
    for (uint32_t i = 0; i < cutters->all.count; i++) c->lists.items[c->lists.count++] = i;
    uint32_t before = batch->pieces.count;
    if (!push_part(c, outline.corners, outline.count, 0)) return false;
    while (c->parts.count)
        if (!carve_part(c, facet->area, batch)) return false;
    if (batch->pieces.count == before && cutters->headroom < INFINITY)
        batch->most_cramped_headroom =
            wendi_max_f64(batch->most_cramped_headroom, cutters->headroom);
    return true;
}

static void carve_batch(uint32_t index, uint32_t worker, void* task) {
    const carve_job* job = task;
    carver* c = &job->carvers[worker];
    const wendi_floor_facets* facets = c->cutters.facets;
    uint32_t end = wendi_min_u32((index + 1) * FACETS_PER_BATCH, facets->count);
    for (uint32_t i = index * FACETS_PER_BATCH; i < end; i++)
        if (facets->items[i].is_walkable && !carve_facet(c, i, &job->batches[index])) return;
}

wend_status wendi_carve_facets(const wendi_bake* bake, const wendi_floor_rules* rules,
                               const wendi_floor_facets* facets, wendi_floor_pieces* pieces) {
    wendi_pool* pool = bake->pool;
    uint32_t workers = wendi_worker_count(bake);
    pieces->batch_count = (facets->count + FACETS_PER_BATCH - 1) / FACETS_PER_BATCH;
    pieces->batches = WENDI_NEW(pool, wendi_piece_batch, pieces->batch_count);
    carve_job job = {WENDI_NEW(pool, carver, workers), pieces->batches};
    wendi_tree_box* boxes = WENDI_NEW(pool, wendi_tree_box, facets->count);
    if (!job.carvers || !job.batches || !boxes) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < facets->count; i++)
        boxes[i] = wendi_box_round(facets->items[i].corners, facets->items[i].count, 0, 0, 0);
    wendi_box_tree tree;
    if (!wendi_build_box_tree(pool, boxes, facets->count, &tree)) return wendi_out_of_memory(bake);
    wendi_release(pool, boxes);
    for (uint32_t i = 0; i < workers; i++)
        job.carvers[i].cutters =
            (wendi_cutters){.pool = pool, .rules = rules, .facets = facets, .tree = &tree};
    WENDI_TRY(wendi_run(bake, "floors", carve_batch, &job, pieces->batch_count));
    for (const carver* c = job.carvers; c < job.carvers + workers; c++)
        WENDI_RELEASE(pool, c->cutters.all.items, c->cutters.sides.items, c->cutters.near.items,
                      c->cutters.ahead.items, c->parts.items, c->corners.items, c->lists.items);
    WENDI_RELEASE(pool, job.carvers, tree.items);
    return WEND_OK;
}
